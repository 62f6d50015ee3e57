#include "games/runner/routes.hpp"

#include <bit>

namespace gk::runner {
namespace {

/// A guard farther off than this many cells of search only heads the hero's way.
constexpr size_t most_routed = 4096;
constexpr int64_t most_kept_cells = 1 << 20;

}  // namespace

bool expects_to_step(const Grid& cells, Point from, Point step) {
    const auto seen = [&](Point p) { return cell_at(cells, p) == hole ? uint8_t{brick} : cell_at(cells, p); };
    if (!can_fall_into(seen(from))) return false;
    if (step == below) return can_fall_into(seen(from + step));
    const bool held =
        seen(from) == ladder || (step != above && (seen(from) == rope || can_stand_on(seen(from + below))));
    return held && can_enter(seen(from + step));
}

Routes::Routes(const Grid& level)
    : cells_{level, with_exits_shown(level)},
      kept_(std::bit_ceil<size_t>(
          std::clamp<int64_t>(most_kept_cells / level.size().area(), 1, 2 * level.size().area()))) {}

const Plane<uint16_t>& Routes::steps_to(const Quarry& quarry) {
    const int shown = quarry.exits_shown ? 1 : 0;
    const Grid& cells = cells_[shown];
    const int number = (shown * cells.height() + quarry.cell.y) * cells.width() + quarry.cell.x;
    auto& [mapped_for, steps, routed] = kept_[number & (kept_.size() - 1)];
    if (mapped_for == quarry) return steps;
    if (!mapped_for) steps = Plane<uint16_t>(cells.size());
    mapped_for = quarry;
    for (const Point cell : routed) steps[cell] = 0;
    routed.assign(1, quarry.cell);
    steps[quarry.cell] = 1;
    for (size_t next = 0; next < std::min(routed.size(), most_routed); ++next)
        for (const Point step : neighbors4) {
            const Point from = routed[next] - step;
            if (steps.value_or(from, 1) != 0 || !expects_to_step(cells, from, step)) continue;
            steps[from] = static_cast<uint16_t>(steps[routed[next]] + 1);
            routed.push_back(from);
        }
    return steps;
}

}  // namespace gk::runner
