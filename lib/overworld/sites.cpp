#include "overworld/sites.hpp"

#include "level/flood.hpp"

namespace gk::overworld {
namespace {

/// Room for all its houses, with their lanes and gaps.
int village_radius(const Recipe& recipe) {
    Size largest;
    for (const int house : recipe.villages.houses) {
        const Size cells = cells_of_picture(Placed::at({}, house), recipe).size();
        largest = {std::max(largest.width, cells.width), std::max(largest.height, cells.height)};
    }
    const int64_t lot = int64_t{largest.width + 2} * (largest.height + 1 + recipe.roads.width);
    return std::max(isqrt(lot * recipe.villages.size * 2) / 2,
                    std::max(largest.width, largest.height) + 2 * recipe.roads.width + 2);
}

Plateau random_plateau(Point middle, int radius, int stairs_width, Random& random) {
    Plateau plateau;
    const int least = (stairs_width + 1) / 2 + 2;
    // The slabs reach to points round an oval, and share its middle.
    constexpr int lobes = 6;
    const Seed outline{static_cast<uint64_t>(random.below(INT32_MAX))};
    for (int slab = 0, slabs = 3 * radius; slab < slabs; ++slab) {
        const int angle = slab * full_turn / slabs;
        const int reach = radius + fixed_mul(smooth_noise(outline, angle * lobes, 0, {lobes, 1}), radius * 2 / 5);
        const Point tip{fixed_mul(icos(angle), reach * 5 / 4) / 2 * 2, fixed_mul(isin(angle), reach * 9 / 10) / 2 * 2};
        plateau.slabs.push_back(unite(square_round(middle, 1), square_round(middle + tip, 1)));
    }
    const Rect deepest = std::ranges::max(plateau.slabs, {}, &Rect::bottom);
    plateau.slabs.push_back(
        {deepest.x + deepest.width / 2 - least, middle.y, 2 * least, std::max(deepest.bottom() - middle.y, 4)});
    const Rect lowest = plateau.slabs.back();
    plateau.stairs = {lowest.x + 2, lowest.bottom() - 1, stairs_width, 1};
    return plateau;
}

Rect bounds_of_slabs(const Plateau& plateau) {
    Rect box;
    for (const Rect slab : plateau.slabs) box = unite(box, slab);
    return box;
}

}  // namespace

Sites::Sites(const Topography& topography, const Rivers& rivers, const Recipe& recipe, Seed seed)
    : land_(topography), rivers_(rivers), recipe_(recipe) {
    find_passable_nodes();
    place_villages(seed.derive(0));
    start = villages.empty() ? lonely_start() : villages[0].middle;
    place_plateaus(seed.derive(1));
    index_ = {detours_, 32};
}

void Sites::find_passable_nodes() {
    const Areas areas = find_areas(make_plane(land_.nodes, [&](Point node) -> uint8_t {
        return land_.clearance(land_.cell_of(node)) >= land_.pitch / 2 + recipe_.roads.width ? 1 : 0;
    }));
    // Where a neck is too narrow for a road, only the larger side is settled.
    const Plane<int> landmasses = land_.landmasses();
    std::map<int, int> settled;
    for (int area = 0; area < std::ssize(areas.sizes); ++area) {
        int& best = settled.try_emplace(landmasses[areas.firsts[area]], area).first->second;
        if (areas.sizes[area] > areas.sizes[best]) best = area;
    }
    const int largest = areas.largest();
    passable = make_plane(land_.nodes, [&](Point node) -> uint8_t {
        return areas.index[node] != unreached && settled.at(landmasses[node]) == areas.index[node] ? 1 : 0;
    });
    mainland_ = make_plane(land_.nodes, [&](Point node) -> uint8_t { return areas.index[node] == largest ? 1 : 0; });
}

void Sites::place_villages(Seed seed) {
    if (recipe_.villages.count.asked == 0) return;
    const int radius = village_radius(recipe_);
    std::vector<std::pair<int, Point>> candidates;
    for (const Point node : find_cells(passable, 1)) {
        const Point cell = land_.cell_of(node);
        const auto rise = [&](Point step) {
            return std::abs(land_.elevation(cell + step * land_.pitch * 2) -
                            land_.elevation(cell - step * land_.pitch * 2));
        };
        const int to_water = std::min(land_.inland(cell), rivers_.distances()[node]) / subcell;
        const int off_best = std::abs(to_water - radius * 4 / 5 - land_.pitch / 2);
        candidates.emplace_back(signed_noise(seed, node) / 5 - rise({1, 0}) - rise({0, 1}) -
                                    scale(off_best, fixed_one, radius + land_.pitch) + mainland_[node] * fixed_one / 3,
                                node);
    }
    const int width = recipe_.roads.width;
    const auto try_village = [&](Point node) {
        const Point middle = land_.cell_of(node);
        const int cutout = recipe_.villages.houses[white_noise(seed, node) % recipe_.villages.houses.size()];
        const Cutout& house = recipe_.cutouts[cutout];
        const Point door{middle.x, brush_at(middle, width).y - 1};
        const Placed first = Placed::at(door - Point{house.door, house.footprint.height}, cutout);
        const Rect detour = cells_of_picture(first, recipe_).grown(width);
        const Rect clear = unite(detour, brush_at(middle, width).grown(2));
        if (!wild_ground(clear).all(clear, cell::is_free)) return false;
        villages.push_back({middle, square_round(middle, radius), first});
        detours_.push_back(detour);
        terminals.push_back({node, middle});
        return true;
    };
    // The last node of a row may be nearer than the pitch.
    const int gap = ceil_div(2 * radius + 2, land_.pitch) + 1;
    const int usual = std::clamp(land_.breadth / (2 * radius), 1, 128);
    recipe_.villages.count.check(spread_out(candidates, recipe_.villages.count.or_usual(usual), gap, try_village),
                                 "village");
    const auto home = std::ranges::find_if(
        villages, [&](const VillageSite& one) { return mainland_[land_.node_of(one.middle)] != 0; });
    if (home == villages.end()) return;
    std::swap(detours_[0], detours_[home - villages.begin()]);
    std::swap(villages[0], *home);
}

bool Sites::try_plateau(Point node, Random& random) {
    const int width = recipe_.roads.width;
    const int most = std::clamp(land_.breadth / 12, 5, 24);
    Plateau plateau = random_plateau(land_.cell_of(node), random.between(most * 2 / 3, most), width, random);
    const Rect detour = bounds_of_slabs(plateau).grown(width + 1);
    const Point foot = plateau.stairs.origin() + Point{(width - 1) / 2, (width - 1) / 2 + 2};
    const Point stop = land_.node_of(foot);
    const auto is_in_the_way = [&](Rect other) { return overlap(other, detour); };
    if (passable[stop] == 0 || detour.contains(start) || std::ranges::count(terminals, stop, &Terminal::node) > 0 ||
        std::ranges::any_of(villages, is_in_the_way, &VillageSite::bounds) ||
        std::ranges::any_of(detours_, is_in_the_way))
        return false;
    const Patch ground = wild_ground(detour);
    if (!std::ranges::all_of(plateau.slabs,
                             [&](Rect slab) { return ground.all(slab.grown(width + 1), cell::is_free); }))
        return false;
    plateaus.push_back(std::move(plateau));
    detours_.push_back(detour);
    terminals.push_back({stop, foot});
    return true;
}

void Sites::place_plateaus(Seed seed) {
    if (recipe_.plateaus.count.asked == 0) return;
    std::vector<std::pair<int, Point>> candidates;
    for (const Point node : find_cells(passable, 1))
        if (rivers_.distances()[node] > 5 * subcell)
            candidates.emplace_back(land_.elevation(land_.cell_of(node)) + signed_noise(seed, node) / 8, node);
    Random random(seed);
    const int count = recipe_.plateaus.count.or_usual(std::clamp(land_.breadth / 40, 1, 64));
    recipe_.plateaus.count.check(
        spread_out(candidates, count, 2, [&](Point node) { return try_plateau(node, random); }), "plateau");
    const Point home = land_.node_of(start);
    if (villages.empty() && !plateaus.empty() && passable[home] != 0 &&
        std::ranges::count(terminals, home, &Terminal::node) == 0)
        terminals.push_back({home, land_.cell_of(home)});
}

Point Sites::lonely_start() const {
    Point best;
    const auto rank = [&](Point node) {
        const int inland = land_.inland(land_.cell_of(node));
        return std::tuple(mainland_[node], std::min(inland, rivers_.distances()[node]), inland);
    };
    for_each_point(whole(land_.nodes), [&](Point node) { best = rank(node) > rank(best) ? node : best; });
    const Point wanted = land_.cell_of(best);
    for (int radius = 8; radius < 2 * std::max(land_.size.width, land_.size.height); radius *= 4) {
        const Patch ground = wild_ground(intersect(square_round(wanted, radius), whole(land_.size)));
        if (const auto found = nearest_open(where_cells(ground.cells, cell::is_dry), wanted - ground.area.origin()))
            return *found + ground.area.origin();
    }
    fail("--land", "the world has no dry land to start on; raise --size or --land");
}

Patch Sites::wild_ground(Rect area) const {
    Patch patch = land_.land(area);
    rivers_.draw(patch);
    // Nothing is built across the edge of a world that wraps.
    if (land_.wraps && intersect(area, whole(land_.size)) != area)
        for_each_point(area, [&](Point p) { patch[p] |= land_.size.contains(p) ? uint8_t{0} : cell::solid; });
    return patch;
}

Patch Sites::ground(Rect area) const {
    Patch patch = wild_ground(area);
    for (const size_t site : index_.touching(area)) {
        if (site < villages.size()) {
            patch.mark(cells_of_picture(villages[site].first_house, recipe_), cell::solid);
            continue;
        }
        const Plateau& plateau = plateaus[site - villages.size()];
        Patch raised(detours_[site]);
        for (const Rect slab : plateau.slabs) raised.mark(slab, cell::plateau);
        for_each_point(intersect(area, bounds_of_slabs(plateau)), [&](Point p) {
            if (raised[p] == 0) return;
            patch[p] |= cell::plateau;
            if (!raised.all(square_round(p, 1), std::identity())) patch[p] |= cell::solid;
        });
    }
    return patch;
}

std::vector<Rect> Sites::detours(Rect area) const {
    std::vector<Rect> boxes;
    for (const int site : index_.touching(area)) boxes.push_back(detours_[site]);
    return boxes;
}

}  // namespace gk::overworld
