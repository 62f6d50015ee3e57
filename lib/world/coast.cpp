#include "world/coast.hpp"

#include "level/flood.hpp"
#include "world/enlarge.hpp"

namespace gk {
namespace {

/// The grid that decides what is global, and the steps from it to the full size.
struct Pyramid {
    Relief coarse;
    Bands bands;
    std::vector<Enlargement> steps;

    Relief area(Rect wanted, size_t level) const {
        if (level > 0)
            return steps[level - 1].apply(area(steps[level - 1].parents_of(wanted), level - 1), wanted, bands);
        const auto wrapped = [&](const auto& plane) {
            return make_plane(wanted.size(), [&](Point p) {
                p = p + wanted.origin();
                return plane[plane.contains(p) ? p : Point{wrap(p.x, plane.width()), wrap(p.y, plane.height())}];
            });
        };
        return {wrapped(coarse.heights), wrapped(coarse.terrains)};
    }

    template <class T>
    Plane<T> finest(Rect wanted, Plane<T> Relief::*part) const {
        return make_in_blocks(wanted, [&](Rect block) { return area(block, steps.size()).*part; });
    }

    /// Out of `all_land`, after two steps at most: later ones move the coast too little to matter.
    int land_share() const {
        const size_t level = std::min<size_t>(steps.size(), 2);
        const Size size = level == 0 ? coarse.terrains.size() : steps[level - 1].size();
        const Grid cells = make_in_blocks(whole(size), [&](Rect block) { return area(block, level).terrains; });
        return scale(size.area() - std::ranges::count(cells.values(), 0), all_land, size.area());
    }

    CoarseWorld coarse_world() const {
        return {.terrains = coarse.terrains,
                .heights = coarse.heights,
                .scale = 1 << steps.size(),
                // All the steps together move a coast by less than two coarse cells.
                .drift = steps.empty() ? 0 : 2,
                .sea_level = bands.floors[1],
                .cell_over = [steps = steps](Point cell) {
                    for (size_t level = steps.size(); level-- > 0;)
                        cell = {steps[level].across.parent(cell.x), steps[level].down.parent(cell.y)};
                    return cell;
                }};
    }
};

Ground ground_under(const CoarseWorld& coarse) {
    const auto lowest_near = [&](Point p) {
        uint8_t lowest = max_terrains;
        for_each_point(rect_at(p, {1, 1}).grown(coarse.drift),
                       [&](Point q) { lowest = std::min(lowest, coarse.terrains.value_or(q, 0)); });
        return lowest;
    };
    return {make_plane(coarse.terrains.size(), lowest_near), coarse.cell_over};
}

/// Each half the one before, down to the coarse grid's.
std::vector<Size> halvings(Size size) {
    std::vector<Size> sizes{size};
    while (size.area() > 1 << 17 && std::min(size.width, size.height) >= 64) {
        size = {(size.width + 1) / 2, (size.height + 1) / 2};
        sizes.push_back(size);
    }
    return sizes;
}

std::vector<Enlargement> plan_steps(const std::vector<Size>& sizes, Seed seed, bool wraps) {
    std::vector<Enlargement> steps;
    int roughness = 64000 / isqrt(sizes.back().area());
    for (auto size = sizes.rbegin() + 1; size != sizes.rend(); ++size) {
        // Each step pinches in another place, so that no part of the world is squeezed twice.
        const int twentieths = 3 + static_cast<int>(steps.size()) * 7 % 15;
        const auto axis = [&](int length) { return DoubledAxis{length, length * twentieths / 40}; };
        steps.push_back({.across = axis(size->width),
                         .down = axis(size->height),
                         .seed = seed.derive(steps.size() + 20),
                         .roughness = roughness,
                         .wraps = wraps});
        roughness = roughness * 3 / 5;
    }
    return steps;
}

/// The highest cell of the largest island that the plain sea level would leave.
Point main_peak(const Heights& heights, Rect area, int count) {
    const Areas islands = find_areas(highest_cells(heights, area, count));
    const int largest = islands.largest();
    Point peak = islands.firsts[largest];
    for_each_point(area, [&](Point p) {
        if (islands.index[p] == largest && heights[p] > heights[peak]) peak = p;
    });
    return peak;
}

int shore_of(const Heights& heights, const Grid& land) {
    int shore = 65535;
    for_each_point(land.bounds(), [&](Point p) { shore = land[p] != 0 ? std::min<int>(shore, heights[p]) : shore; });
    return shore;
}

/// The land of `count` cells. For one landmass, whatever else stands above its shore is mirrored under the sea.
Grid settle_land(Heights& heights, WorldShape shape, int count) {
    const Rect area = heights.bounds().grown(shape == WorldShape::wrap ? 0 : -1);
    if (!is_one_landmass(shape)) return highest_cells(heights, area, count);
    Grid land = grow_landmass(heights, area, main_peak(heights, area, count), count);
    const int shore = shore_of(heights, land);
    for_each_point(heights.bounds(), [&](Point p) {
        if (land[p] == 0 && heights[p] > shore) heights[p] = static_cast<uint16_t>(std::max(0, 2 * shore - heights[p]));
    });
    return land;
}

/// Enlarging gains or loses land where much of the coast is steep, so the sea level is tried until the result fits.
void fit_land(Pyramid& pyramid, const Heights& heights, const CoastOptions& options) {
    constexpr int point = all_land / 100;
    int aim = options.land;
    int too_little = 0;
    int too_much = all_land;
    // Each try settles for a little less.
    for (int tolerance = point / 4; tolerance <= point * 3 / 4; tolerance += point / 20) {
        Relief& relief = pyramid.coarse;
        relief.heights = heights;
        const Grid land = settle_land(relief.heights, options.shape, std::max(1, land_cells(heights.size(), aim)));
        flatten_shores(relief.heights, shore_of(relief.heights, land), options.size, options.seed);
        pyramid.bands = cut_terrains(relief, land, options.terrains, options.shape == WorldShape::wrap);
        if (pyramid.steps.empty()) return;
        const int excess = pyramid.land_share() - options.land;
        if (std::abs(excess) < tolerance) return;
        if (excess < 0)
            too_little = aim;
        else
            too_much = aim;
        aim -= excess;
        if (aim <= too_little || aim >= too_much || too_much - too_little < 3 * point)
            aim = (too_little + too_much) / 2;
    }
    fail("--land", "this seed's coast can't be held within a point of {} percent at {}; ask for less",
         options.land / point, options.size);
}

void check_room(const CoastOptions& options, Size coarse) {
    if (std::min(options.size.width, options.size.height) < min_coast_side)
        fail("--size", "{} is too small for a coast; the smallest is {}x{}", options.size, min_coast_side,
             min_coast_side);
    const int64_t room = whole(coarse).grown(-1).size().area();
    if (options.shape != WorldShape::wrap && land_cells(coarse, options.land) > room)
        fail("--land", "the border is water, so a {} world holds at most {} percent; ask for less, or for --shape wrap",
             options.size, room * 100 / coarse.area());
}

}  // namespace

Landscape coast_world(const CoastOptions& options, Host& host) {
    const std::vector<Size> sizes = halvings(options.size);
    const Size coarse = sizes.back();
    const bool wraps = options.shape == WorldShape::wrap;
    check_room(options, coarse);
    // Sinking the outlying islands in the sketch makes the same ones go at every size.
    Heights sketch = sketch_landform(options.shape, options.size, options.seed);
    if (is_one_landmass(options.shape)) settle_land(sketch, options.shape, land_cells(sketch.size(), options.land));

    const auto pyramid = std::make_shared<Pyramid>();
    pyramid->steps = plan_steps(sizes, options.seed, wraps);
    fit_land(*pyramid, detail_landform(sketch, coarse, options.seed), options);
    if (const int shown = std::ranges::max(pyramid->coarse.terrains.values()) + 1; shown < options.terrains)
        host.warn({}, fmt::format("the land is wide enough for only {} of the {} terrains; raise --size or --land",
                                  shown, options.terrains));
    return {.size = options.size,
            .wraps = wraps,
            .cells = [pyramid](Rect area) { return pyramid->finest(area, &Relief::terrains); },
            .heights = [pyramid](Rect area) { return pyramid->finest(area, &Relief::heights); },
            .ground = [pyramid] { return ground_under(pyramid->coarse_world()); },
            .coarse = [pyramid] { return pyramid->coarse_world(); }};
}

}  // namespace gk
