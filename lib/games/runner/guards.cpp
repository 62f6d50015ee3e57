#include "games/runner/guards.hpp"

namespace gk::runner {
namespace {

constexpr int dead_ticks = 2 * ticks_per_second;
constexpr Size touching{10, 12};
constexpr int percent_picking_up = 35;
constexpr int percent_dropping = 6;
/// When another guard is in the way. By chance, or two that meet head on would mirror each other forever.
constexpr int percent_turning_back = 10;

void drop_gold(Guard& guard, Grid& cells, Point at) {
    if (guard.gold && cell_at(cells, at) == empty) {
        cells[at] = gold;
        guard.gold.reset();
    }
}

}  // namespace

std::vector<Point> respawn_cells(const Grid& cells) {
    std::vector<Point> found;
    for (int y = 0; y < cells.height() && found.empty(); ++y)
        for (int x = 0; x < cells.width(); ++x)
            if (const uint8_t cell = cells[{x, y}]; cell == empty || cell == guard || cell == hero)
                found.push_back({x, y});
    return found;
}

Guards::Guards(const Grid& cells, const std::vector<Point>& starts) {
    if (starts.empty()) return;
    lists_ = CellLists(std::ssize(starts) <= few_guards ? Size{1, 1} : cells.size());
    respawns_ = std::make_shared<const std::vector<Point>>(respawn_cells(cells));
    routes_ = std::make_shared<Routes>(cells);
    for (const Point start : starts) {
        lists_.insert(static_cast<int>(guards_.size()), start);
        guards_.push_back({{start * cell_pixels}});
    }
}

Point Guards::choose_heading(const Guard& guard, const Grid& cells, Point hero_cell) const {
    const Point cell = guard.body.cell();
    if (quarry_) {
        const Plane<uint16_t>& steps = routes_->steps_to(*quarry_);
        for (const Point step : neighbors4)
            if (steps[cell] > 1 && steps.value_or(cell + step, 0) == steps[cell] - 1 &&
                expects_to_step(cells, cell, step))
                return step;
    }
    return {std::clamp(hero_cell.x - cell.x, -1, 1), 0};
}

template <class Counts>
bool Guards::any_near(Point pixel, int except, const Counts& counts) {
    const Point cell = Body{pixel}.cell();
    bool found = false;
    const auto check = [&](int index) {
        const Guard& other = guards_[index];
        const Point cells_apart = other.body.cell() - cell;
        if (std::abs(cells_apart.x) > 1 || std::abs(cells_apart.y) > 1) return;
        const Point gap = other.body.pixel - pixel;
        ++collision_checks;
        found = found || (index != except && other.body.gait != Gait::die && std::abs(gap.x) < touching.width &&
                          std::abs(gap.y) < touching.height && counts(other));
    };
    if (std::ssize(guards_) > few_guards)
        lists_.for_each(rect_at(cell, {1, 1}).grown(1), check);
    else
        for (int index = 0; index < std::ssize(guards_); ++index) check(index);
    return found;
}

bool Guards::touch(const Body& body) {
    return !guards_.empty() && any_near(body.pixel, -1, [](const Guard& /*guard*/) { return true; });
}

void Guards::arrive(Guard& guard, Grid& cells) {
    const Point cell = guard.body.cell();
    if (cells[cell] == hole && guard.body.gait == Gait::fall) {
        cells[cell] = filled_hole;
        guard.trap = cell;
        guard.wait = trapped_ticks;
        guard.body.gait = Gait::trapped;
        drop_gold(guard, cells, cell + above);
    } else if (cells[cell] == gold && !guard.gold && random_.percent(percent_picking_up)) {
        cells[cell] = empty;
        guard.gold = cell;
    } else if (guard.gold && can_stand_on(cell_at(cells, cell + below)) && random_.percent(percent_dropping)) {
        drop_gold(guard, cells, cell);
    }
}

void Guards::escape(Guard& guard, Grid& cells, Point hero_cell) {
    const Point rim = guard.trap.value() + above;
    int side = hero_cell.x < rim.x ? -1 : 1;
    if (!can_enter(cell_at(cells, rim + Point{side, 0}))) side = -side;
    if (!can_enter(cell_at(cells, rim))) return;
    guard.heading = {side, 0};
    guard.body.gait = Gait::climb;
    guard.body.pixel.y -= 1;
    ++guard.body.strides;
}

void Guards::advance(int index, Grid& cells, Point hero_cell) {
    Guard& guard = guards_[index];
    if (guard.trap && guard.body.pixel.y > (guard.trap->y - 1) * cell_pixels) return escape(guard, cells, hero_cell);
    if (guard.body.offset() == Point{} && !guard.trap) guard.heading = choose_heading(guard, cells, hero_cell);
    Body moved = guard.body;
    if (!move(moved, cells, guard.heading)) guard.heading = Point{} - guard.heading;
    const auto in_the_way = [&](const Guard& other) {
        return length_squared(other.body.pixel - moved.pixel) < length_squared(other.body.pixel - guard.body.pixel);
    };
    if (any_near(moved.pixel, index, in_the_way)) {
        if (random_.percent(percent_turning_back)) guard.heading = Point{} - guard.heading;
        return;
    }
    const bool arrived = moved.pixel != guard.body.pixel && moved.offset() == Point{};
    guard.body = moved;
    if (guard.trap && moved.cell() != *guard.trap + above) {
        cells[*guard.trap] = hole;
        guard.trap.reset();
    }
    if (arrived) arrive(guard, cells);
}

void Guards::step(Grid& cells, const Quarry& quarry, int tick) {
    collision_checks = 0;
    if (guards_.empty() || tick < waking_ticks) return;
    if (tick % run_ticks == 0) quarry_ = quarry;
    for (int index = 0; index < std::ssize(guards_); ++index) {
        Guard& guard = guards_[index];
        const Body before = guard.body;
        if (guard.wait > 0) {
            --guard.wait;
        } else if (guard.body.gait == Gait::die) {
            const Point cell = random_.pick(*respawns_);
            if (length_squared(cell - quarry.cell) > 4) guard.body = {cell * cell_pixels};
        } else if (tick % 2 == 0 || (guard.body.gait == Gait::fall && !is_held(guard.body, cells))) {
            advance(index, cells, quarry.cell);
        }
        if (guard.body.pixel != before.pixel) lists_.move(index, before.cell(), guard.body.cell());
    }
}

void Guards::bury(Grid& cells, Point cell) {
    if (guards_.empty()) return;
    lists_.for_each(rect_at(cell, {1, 1}).grown(1), [&](int index) {
        Guard& guard = guards_[index];
        if (guard.trap == cell) guard.trap.reset();
        if (guard.body.cell() != cell) return;
        if (guard.trap) cells[*guard.trap] = hole;
        // Where other gold lies there by now, the guard keeps its own.
        if (guard.gold) drop_gold(guard, cells, *guard.gold);
        guard = {.body = {.pixel = guard.body.pixel, .gait = Gait::die}, .gold = guard.gold, .wait = dead_ticks};
    });
}

}  // namespace gk::runner
