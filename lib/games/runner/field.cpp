#include "games/runner/field.hpp"

#include "level/flood.hpp"

namespace gk::runner {
namespace {

constexpr int ladder_reach = cell_pixels / 4;

constexpr int sign(int value) {
    return std::clamp(value, -1, 1);
}

bool try_climb(Body& body, const Grid& cells, int direction) {
    const Point cell = body.cell();
    const Point offset = body.offset();
    const uint8_t own = cell_at(cells, cell);
    const uint8_t under = cell_at(cells, cell + below);
    const bool in_reach = std::abs(offset.x) <= ladder_reach;
    const bool up = offset.y > 0 || (in_reach && own == ladder && can_enter(cell_at(cells, cell + above)));
    const bool down =
        offset.y < 0 || (can_fall_into(under) && (own == rope || (in_reach && (own == ladder || under == ladder))));
    if (direction == 0 || !(direction < 0 ? up : down)) return false;
    body.pixel = body.pixel + Point{-offset.x, direction};
    body.gait = Gait::climb;
    return true;
}

bool try_run(Body& body, const Grid& cells, int direction) {
    if (direction == 0) return false;
    body.facing = direction;
    const Point offset = body.offset();
    const uint8_t beside = cell_at(cells, body.cell() + Point{direction, 0});
    if (offset.x * direction >= 0 && !can_enter(beside)) return false;
    if (offset.y != 0 && beside != rope) {
        body.pixel.y -= sign(offset.y);
        return true;
    }
    body.pixel = body.pixel + Point{direction * cell_pixels / run_ticks, -offset.y};
    body.gait = cell_at(cells, body.cell()) == rope ? Gait::hang : Gait::run;
    return true;
}

/// A brick that returns pushes out whoever only overlaps it.
void leave_walls(Body& body, const Grid& cells) {
    const Point offset = body.offset();
    if (!can_fall_into(cell_at(cells, body.cell() + Point{sign(offset.x), sign(offset.y)})))
        body.pixel = body.pixel - offset;
}

}  // namespace

Grid with_exits_shown(Grid level) {
    std::ranges::replace(level.values(), uint8_t{exit_ladder}, uint8_t{ladder});
    return level;
}

bool is_held(const Body& body, const Grid& cells) {
    const uint8_t own = cell_at(cells, body.cell());
    const int drop = body.offset().y;
    return own == ladder || (drop == 0 && own == rope) ||
           (drop >= 0 && can_stand_on(cell_at(cells, body.cell() + below)));
}

bool move(Body& body, const Grid& cells, Point wish) {
    leave_walls(body, cells);
    if (!is_held(body, cells)) {
        // Half over an edge there is no way back, and the fall starts from the middle of the gap.
        const int slide = -sign(body.offset().x);
        body.pixel = body.pixel + (slide != 0 ? Point{slide * cell_pixels / run_ticks, 0} : below);
        if (slide == 0) body.gait = Gait::fall;
    } else if (!try_climb(body, cells, wish.y) && !try_run(body, cells, wish.x)) {
        const uint8_t own = cell_at(cells, body.cell());
        const bool on_rungs =
            body.offset().y != 0 ||
            (own == ladder && (body.gait == Gait::climb || can_fall_into(cell_at(cells, body.cell() + below))));
        body.gait = own == rope ? Gait::hang : Gait::stand;
        if (on_rungs) body.gait = Gait::climb;
        return false;
    }
    ++body.strides;
    return true;
}

std::vector<Problem> cast_problems(const Grid& level) {
    std::vector<Problem> problems;
    const std::vector<Point> heroes = find_cells(level, hero);
    if (heroes.empty()) problems.push_back({std::nullopt, "there is no hero; a level needs exactly one"});
    for (size_t i = 1; i < heroes.size(); ++i)
        problems.push_back({heroes[i], fmt::format("another hero, after the one at cell {}; keep one", heroes[0])});
    for_each_point(level.bounds(), [&](Point p) {
        if (level[p] > exit_ladder)
            problems.push_back({p, fmt::format("code {} means nothing in the runner", level[p])});
    });
    return problems;
}

}  // namespace gk::runner
