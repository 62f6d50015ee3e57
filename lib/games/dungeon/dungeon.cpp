#include "games/dungeon/dungeon.hpp"

#include "base/text.hpp"
#include "level/flood.hpp"

namespace gk::dungeon {
namespace {

/// The `stairs` nearest to `wanted`, or else the nearest open cell.
Point landing(const Level& floor, Cell stairs, Point wanted) {
    auto cell = nearest_open(where_cells(floor.grid, [&](uint8_t code) { return code == stairs; }), wanted);
    if (!cell) cell = nearest_open(where_cells(floor.grid, is_open), wanted);
    if (!cell) fail(floor.where, "the floor has no cell that can be walked on");
    return *cell;
}

Point start_of(const Level& floor) {
    return landing(floor, stairs_up, {floor.grid.size().width / 2, floor.grid.size().height / 2});
}

/// Stairs that lead to `other` must have their match there.
void match_stairs(const Grid& floor, Cell stairs, const Level& other, std::vector<Problem>& problems) {
    const bool down = stairs == stairs_down;
    const std::vector<Point> cells = find_cells(floor, stairs);
    if (cells.empty())
        problems.push_back(
            {std::nullopt, fmt::format("there are no stairs {} to '{}'; add some", down ? "down" : "up", other.name)});
    for (const Point cell : cells)
        if (other.grid.value_or(cell, unused) != (down ? stairs_up : stairs_down))
            problems.push_back(
                {cell, fmt::format("these stairs {} have no stairs {} at the same cell of '{}'; line them up",
                                   down ? "down" : "up", down ? "up" : "down", other.name)});
}

}  // namespace

Descent::Descent(std::vector<Level> all) : floors(std::move(all)), hero(start_of(floors.at(0))) {
    for (const Level& level : floors) {
        // A floor that can't be stood on is refused now, and not on arrival.
        start_of(level);
        seen.emplace_back(level.grid.size());
    }
    look_around();
}

bool Descent::can_see(Point cell) const {
    const Point gap = cell - hero;
    if (length_squared(gap) > sight * (sight + 1) || !cells().contains(cell)) return false;
    const int length = std::max(std::abs(gap.x), std::abs(gap.y));
    // A line that passes exactly between two cells is open if either way round is.
    return std::ranges::any_of(std::array{length - 1, length}, [&](int rounding) {
        for (int i = 1; i < length; ++i) {
            const auto along = [&](int distance) { return floor_div(2 * distance * i + rounding, 2 * length); };
            if (!is_open(cells()[hero + Point{along(gap.x), along(gap.y)}])) return false;
        }
        return true;
    });
}

void Descent::look_around() {
    for_each_point(rect_at(hero, {1, 1}).grown(sight), [&](Point cell) {
        if (can_see(cell)) seen[floor][cell] = 1;
    });
}

void Descent::arrive(int on_floor, Cell stairs) {
    floor = on_floor;
    hero = landing(floors[floor], stairs, hero);
    sounds = {outcome() == Outcome::won ? Sound::win : Sound::stairs};
}

void Descent::take_step(Point direction) {
    facing = direction;
    const uint8_t ahead = cells().value_or(hero + direction, stone);
    if (!is_open(ahead)) return;
    hero = hero + direction;
    ++steps;
    sounds = {Sound::step};
    if (ahead == stairs_down) arrive(floor + 1, stairs_up);
    if (ahead == stairs_up && floor > 0) arrive(floor - 1, stairs_down);
    look_around();
}

void Descent::step(const Controls& controls) {
    sounds.clear();
    const Controls pressed = controls.since(std::exchange(before_, controls));
    const int repeating = ++held_ticks_ - ticks_before_repeat;
    std::optional<Point> direction;
    for (size_t i = 0; i < step_buttons.size(); ++i) {
        const bool repeats = controls.has(step_buttons[i]) && repeating >= 0 && repeating % ticks_between_repeats == 0;
        if (repeats && (!direction || neighbors4[i] == facing)) direction = neighbors4[i];
        if (!pressed.has(step_buttons[i])) continue;
        direction = neighbors4[i];
        held_ticks_ = 0;
        break;
    }
    if (direction && outcome() == Outcome::playing) take_step(*direction);
}

std::vector<Problem> floor_problems(std::span<const Level> floors, size_t index) {
    const Grid& floor = floors[index].grid;
    const Areas areas = find_areas(where_cells(floor, is_open));
    if (areas.sizes.empty()) return {{std::nullopt, "there is no cell that can be walked on"}};
    std::vector<Problem> problems;
    const Point start = start_of(floors[index]);
    for (int area = 0; area < std::ssize(areas.sizes); ++area)
        if (area != areas.index[start])
            problems.push_back(
                {areas.firsts[area], fmt::format("an area of {} is cut off from the start at cell {}; open a way to it",
                                                 count_of(areas.sizes[area], "cell"), start)});
    if (index > 0) match_stairs(floor, stairs_up, floors[index - 1], problems);
    if (index + 1 < floors.size()) match_stairs(floor, stairs_down, floors[index + 1], problems);
    return problems;
}

std::vector<Hold> way_down(const Level& floor) {
    const Plane<int> steps = walking_distances(where_cells(floor.grid, is_open), find_cells(floor.grid, stairs_down));
    Replay replay;
    for (Point cell = start_of(floor); steps[cell] > 0;) {
        size_t way = 0;
        while (steps.value_or(cell + neighbors4[way], unreached) != steps[cell] - 1) ++way;
        cell = cell + neighbors4[way];
        replay.add({}, Descent::ticks_between_repeats - 1);
        replay.add(pressing(step_buttons[way]));
    }
    return replay.input;
}

}  // namespace gk::dungeon
