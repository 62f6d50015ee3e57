#include "world/scatter.hpp"

#include "level/flood.hpp"

namespace gk {
namespace {

constexpr Size house_footprint{3, 2};

Size footprint_of(const std::string& kind) {
    return kind == "house" ? house_footprint : Size{1, 1};
}

class Scatterer {
public:
    Scatterer(const Landscape& world, int64_t objects, Seed seed)
        : size_(world.size), ground_(world.ground()), random_(seed.derive(30)) {
        const Areas islands = find_areas(ground_.terrains);
        if (islands.sizes.empty()) fail("--scatter", "the world has no land to put objects on; raise --size or --land");
        const int largest = islands.largest();
        Rect bounds;
        for_each_point(ground_.terrains.bounds(), [&](Point p) {
            if (islands.index[p] == largest)
                bounds = unite(bounds, rect_at(p, {1, 1}));
            else
                ground_.terrains[p] = 0;
        });
        const Point first = world_cell(bounds.grown(2).origin());
        const Point end = world_cell({bounds.right() + 2, bounds.bottom() + 2});
        land_bounds_ = intersect(whole(size_), rect_at(first, {end.x - first.x, end.y - first.y}));
        const int64_t land = size_.area() / ground_.terrains.size().area() * islands.sizes[largest];
        gap_ = std::max(1, isqrt(land / objects) / 4);
        bucket_side_ = 2 * isqrt(land_bounds_.size().area() / objects) + 1;
        taken_ =
            Plane<std::vector<Rect>>({land_bounds_.width / bucket_side_ + 1, land_bounds_.height / bucket_side_ + 1});
    }

    /// As near the middle as there is room.
    Rect place_start() {
        const Grid& terrains = ground_.terrains;
        const Grid inland = where_cells(terrains, [](uint8_t terrain) { return terrain > 1; });
        const Point middle{terrains.width() / 2, terrains.height() / 2};
        const Point goal = nearest_open(inland, middle).value_or(nearest_open(terrains, middle).value());
        Point cell = size_.nearest(world_cell(goal));
        while (ground_.cell_over(cell) != goal) {
            const Point off = goal - ground_.cell_over(cell);
            cell = cell + Point{std::clamp(off.x, -1, 1), std::clamp(off.y, -1, 1)};
        }
        return take(rect_at(cell, {1, 1}));
    }

    /// The first tries keep off the beach and gather in groves; later ones settle for any room.
    std::optional<Rect> place(Size footprint, Seed groves) {
        constexpr int choosy_tries = 60;
        for (int tries = 0; tries < 20'000; ++tries) {
            const Rect cells = rect_at(random_.point_in(land_bounds_), footprint);
            const bool choosy = tries < choosy_tries;
            if (choosy && grove_density(groves, cells.origin()) < random_.below(fixed_one) - fixed_one / 3) continue;
            if (stands_on(cells.grown(1), choosy ? 2 : 1) && is_free(cells.grown(tries < 4 * choosy_tries ? gap_ : 1)))
                return take(cells);
        }
        return std::nullopt;
    }

private:
    Point world_cell(Point p) const {
        return {scale(p.x, size_.width, ground_.terrains.width()), scale(p.y, size_.height, ground_.terrains.height())};
    }

    int grove_density(Seed seed, Point p) const {
        const int side = std::max(12, gap_ * 10);
        return smooth_noise(seed, scale(p.x, fixed_one, side), scale(p.y, fixed_one, side), size_);
    }

    bool stands_on(Rect cells, int lowest) const {
        bool fits = intersect(cells, whole(size_)) == cells;
        for_each_point(cells, [&](Point p) { fits = fits && ground_.terrains[ground_.cell_over(p)] >= lowest; });
        return fits;
    }

    Point bucket_of(Point cell) const {
        cell = land_bounds_.size().nearest(cell - land_bounds_.origin());
        return {cell.x / bucket_side_, cell.y / bucket_side_};
    }

    bool is_free(Rect cells) const {
        const Point first = bucket_of(cells.grown(house_footprint.width).origin());
        const Point last = bucket_of({cells.right(), cells.bottom()});
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                for (const Rect other : taken_[{x, y}])
                    if (!intersect(other, cells).empty()) return false;
        return true;
    }

    Rect take(Rect cells) { return taken_[bucket_of(cells.origin())].emplace_back(cells); }

    Size size_;
    Ground ground_;
    Random random_;
    Rect land_bounds_;
    int gap_ = 1;
    int bucket_side_ = 1;
    /// Footprints, by where their first cell lies in `land_bounds_`.
    Plane<std::vector<Rect>> taken_;
};

}  // namespace

std::vector<Footprint> scatter_objects(const Landscape& world, std::vector<ScatterOrder> orders, Seed seed) {
    int64_t total = 0;
    for (const ScatterOrder& order : orders) total += order.count;
    if (total > max_scattered) fail("--scatter", "{} objects are past the limit of {}", total, max_scattered);
    Scatterer scatterer(world, total + 1, seed);
    std::vector<Footprint> objects{{std::string(start_kind), scatterer.place_start()}};
    std::ranges::stable_sort(orders, {}, [](const ScatterOrder& order) { return -footprint_of(order.kind).area(); });
    for (const auto& [kind, count] : orders) {
        const Seed groves = seed.derive(kind);
        for (int placed = 0; placed < count; ++placed) {
            const auto cells = scatterer.place(footprint_of(kind), groves);
            if (!cells)
                fail("--scatter", "there is room for only {} of the {} '{}'; ask for fewer, or raise --size or --land",
                     placed, count, kind);
            objects.push_back({kind, *cells});
        }
    }
    return objects;
}

std::vector<Footprint> objects_in(const std::vector<Footprint>& objects, Rect region) {
    std::vector<Footprint> inside;
    for (const auto& [kind, cells] : objects)
        if (region.contains(cells.origin()))
            inside.push_back({kind, rect_at(cells.origin() - region.origin(), intersect(cells, region).size())});
    return inside;
}

}  // namespace gk
