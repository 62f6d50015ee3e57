#include "overworld/rivers.hpp"

#include "overworld/drainage.hpp"

namespace gk::overworld {
namespace {

/// How much further out a bank may be than the flow alone would have it.
constexpr int most_swelling = subcell * 3 / 4;

}  // namespace

template <class Visit>
void Rivers::for_each_wet_cell(Rect area, Visit visit) const {
    const auto flood_disc = [&](Point middle, int radius, int level) {
        for_each_point(intersect(area, square_round(cell_at(middle), radius / subcell + 1)), [&](Point p) {
            if (length_squared(middle_of(p) - middle) <= int64_t{radius} * radius) visit(p, level);
        });
    };
    for (const int index : index_.touching(area)) {
        const auto& [upper, lower] = reaches_[index];
        const Point span = lower.place - upper.place;
        const int steps = 1 + ihypot(span.x, span.y) / (2 * subcell);
        Point before = upper.place + meander_(upper.place);
        for (int step = 1; step <= steps; ++step) {
            const Point straight = part_way(upper.place, lower.place, step, steps);
            const Point bent = straight + meander_(straight);
            const int usual = upper.radius + scale(lower.radius - upper.radius, step, steps);
            const int radius = usual + fixed_mul(std::max(0, swell(meander_.seed, straight, 5 * subcell)),
                                                 std::min(most_swelling, 2 * (usual - thinnest_brook)));
            const int level = upper.level + scale(lower.level - upper.level, step - 1, steps);
            const int discs = 1 + ihypot(bent.x - before.x, bent.y - before.y) * 3 / radius;
            for (int disc = 0; disc <= discs; ++disc) flood_disc(part_way(before, bent, disc, discs), radius, level);
            before = bent;
        }
    }
}

Rivers::Rivers(const Topography& topography, const Recipe& recipe, Seed seed)
    : meander_{seed.derive(0), 4, std::max(12, 3 * topography.pitch)},
      reaches_(plan_reaches(topography, recipe, meander_, seed.derive(1))) {
    std::vector<Rect> boxes;
    Grid wet(topography.nodes);
    for (const auto& [upper, lower] : reaches_) {
        const int spread = (std::max(upper.radius, lower.radius) + most_swelling) / subcell + 2 + meander_.reach();
        boxes.push_back(unite(square_round(cell_at(upper.place), spread), square_round(cell_at(lower.place), spread)));
        const Point node = topography.node_of(cell_at(upper.place + meander_(upper.place)));
        wet.fill(square_round(node, upper.radius / subcell / topography.pitch), 1);
    }
    index_ = {std::move(boxes), 4 * (topography.pitch + meander_.reach())};
    distances_ = distances_from(wet, chamfer);
    for (int& distance : distances_.values())
        distance = std::min(distance, topography.nodes.width + topography.nodes.height) * topography.pitch * subcell /
                   chamfer.straight;
}

void Rivers::draw(Patch& patch) const {
    Patch wet(patch.area.grown(despike_reach));
    bool any = false;
    for_each_wet_cell(wet.area, [&](Point p, int /*level*/) { wet[p] = 1, any = true; });
    if (!any) return;
    wet.cells = despiked(std::move(wet.cells));
    for_each_point(patch.area, [&](Point p) {
        if (wet[p] != 0 && cell::is_land(patch[p])) patch[p] |= cell::river;
    });
}

void Rivers::carve(const Patch& patch, Heights& heights) const {
    constexpr int dry = INT32_MAX;
    const Rect felt = patch.area.grown(despike_reach);
    Plane<int> levels(felt.size(), dry);
    for_each_wet_cell(felt, [&](Point p, int level) {
        int& lowest = levels[p - felt.origin()];
        lowest = std::min(lowest, level);
    });
    for_each_point(patch.area, [&](Point p) {
        if ((patch[p] & cell::river) == 0) return;
        int level = levels[p - felt.origin()];
        // A notch that was filled drains into all the water round it.
        if (level == dry) {
            level = 0;
            for_each_point(square_round(p - felt.origin(), despike_reach),
                           [&](Point q) { level = levels[q] == dry ? level : std::max(level, levels[q]); });
        }
        heights[p - patch.area.origin()] = static_cast<uint16_t>(level);
    });
}

}  // namespace gk::overworld
