#include "games/quest/motion.hpp"

namespace gk::quest {
namespace {

/// He climbs one a tick.
constexpr int rung = cell_unit / 10;

template <class Test>
bool any_cell(Rect cells, Test test) {
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x)
            if (test(Point{x, y})) return true;
    return false;
}

/// A body that moves only up and down.
struct Shaft {
    const Course& course;
    const Things& held;
    int left;

    template <class Test>
    bool any_in_row(int row, Test test) const {
        const Rect columns = cells_of(body_at(course, left, 0));
        return any_cell({columns.x, row, columns.width, 1}, test);
    }

    bool holds_ladder(int feet) const { return has_ladder(course, body_at(course, left, feet)); }
    bool is_over_ladder(int feet) const { return has_ladder(course, {left, feet, course.physics->body.width, 1}); }
    bool is_supported(int feet) const { return lower(feet, 1) == feet || holds_ladder(feet); }

    /// Where his feet come to.
    int raise(int feet, int distance) const {
        const int head = feet - course.physics->body.height;
        for (int row = floor_div(head, cell_unit) - 1; (row + 1) * cell_unit > head - distance; --row)
            if (any_in_row(row, [&](Point p) { return course.blocks(p, held); }))
                return feet - (head - (row + 1) * cell_unit);
        return feet - distance;
    }

    int lower(int feet, int distance, bool through_platforms = false) const {
        const auto stops = [&](Point p) {
            return course.blocks(p, held) || (!through_platforms && course.is_floor(p));
        };
        for (int row = ceil_div(feet, cell_unit); row * cell_unit < feet + distance; ++row)
            if (any_in_row(row, stops)) return row * cell_unit;
        return feet + distance;
    }
};

/// Where his feet come to, if he has a ladder to climb.
std::optional<int> climb(const Shaft& shaft, int feet, Action action) {
    if (action == Action::climb_up && shaft.holds_ladder(feet)) return shaft.raise(feet, wrap(feet - 1, rung) + 1);
    if (action == Action::climb_down && (shaft.holds_ladder(feet) || shaft.is_over_ladder(feet)))
        return shaft.lower(feet, rung - wrap(feet, rung), shaft.is_over_ladder(feet));
    return std::nullopt;
}

Physics::Launch launch_of(const Physics& physics, const Motion& motion) {
    if (motion.phase == 0 && motion.air_jumps_used > 0) return physics.launch_in_air(motion.feet);
    return {motion.phase, physics.fall(motion.phase)};
}

Motion jumped(Motion motion) {
    if (!motion.rests()) ++motion.air_jumps_used;
    motion.phase = 0;
    return motion;
}

Motion fly(const Shaft& shaft, Motion motion) {
    const Physics& physics = *shaft.course.physics;
    const auto [phase, distance] = launch_of(physics, motion);
    motion.phase = phase;
    const int wanted = motion.feet + distance;
    const bool rises = motion.phase < physics.apex;
    motion.feet = rises ? shaft.raise(motion.feet, -distance) : shaft.lower(motion.feet, distance);
    if (!rises && shaft.lower(motion.feet, 1) == motion.feet)
        motion.phase = Motion::at_rest;
    else
        motion.phase = motion.feet == wanted ? motion.phase + 1 : physics.apex;
    return motion;
}

Motion move(const Shaft& shaft, Motion motion, Action action) {
    const int apex = shaft.course.physics->apex;
    if (action == Action::jump && can_jump(shaft.course, motion)) motion = jumped(motion);
    motion.jump_held = action == Action::jump;
    if (const auto feet = motion.phase >= apex ? climb(shaft, motion.feet, action) : std::nullopt)
        return {.air_jumps_used = motion.air_jumps_used, .feet = *feet};
    if (motion.rests() && shaft.is_supported(motion.feet)) return motion;
    if (motion.rests()) motion.phase = apex;
    return fly(shaft, motion);
}

/// Takes what the box overlaps, and then opens the doors that it lies against.
void touch(const Course& course, const Things& held, Rect box, Tick& tick) {
    const auto gain = [&](int thing) {
        if (!contains(held, thing)) tick.gained = tick.gained | Things{thing};
    };
    const auto ring_of = [&](int thing) { return course.ring(course.things[thing].lock, held | tick.gained); };
    for_each_point(tick.swept, [&](Point p) {
        const Role role = course.role_at(p);
        const int thing = course.at(p).thing;
        tick.deadly |= role == Role::hazard;
        tick.at_goal |= role == Role::goal;
        if (role == Role::collect || (role == Role::key && !ring_of(thing).opens_all)) gain(thing);
    });
    if (held.empty() && tick.gained.empty()) return;
    for_each_point(cells_of(box.grown(1)), [&](Point p) {
        if (course.role_at(p) != Role::door) return;
        const KeyRing ring = ring_of(course.at(p).thing);
        if (ring.opens_all || ring.unspent > 0) gain(course.at(p).thing);
    });
}

}  // namespace

bool has_ladder(const Course& course, Rect box) {
    return course.has_ladders && any_cell(cells_of(box), [&](Point p) { return course.at(p).ground == Role::ladder; });
}

std::optional<int> fit(const Course& course, Point cell) {
    const int room = cell_unit - course.physics->body.width;
    for (const int inset : {room / 2, 0, room}) {
        const int left = cell.x * cell_unit + inset;
        const Rect cells = cells_of(body_at(course, left, (cell.y + 1) * cell_unit));
        if (!any_cell(cells, [&](Point p) { return course.blocks(p, {}); })) return left;
    }
    return std::nullopt;
}

Motion first_motion(const Course& course) {
    return {.phase = course.physics->apex, .feet = (course.start.y + 1) * cell_unit};
}

bool can_jump(const Course& course, const Motion& motion) {
    return !motion.jump_held && (motion.rests() || motion.air_jumps_used < course.physics->air_jumps);
}

int slide(const Course& course, const Things& held, int left, int feet, int distance) {
    const Rect from = cells_of(body_at(course, left, feet));
    const Rect to = cells_of(body_at(course, left + distance, feet));
    const auto is_wall = [&](int column) {
        return any_cell({column, from.y, 1, from.height}, [&](Point p) { return course.blocks(p, held); });
    };
    for (int column = from.right(); column < to.right(); ++column)
        if (is_wall(column)) return column * cell_unit - course.physics->body.width;
    for (int column = from.x - 1; column >= to.x; --column)
        if (is_wall(column)) return (column + 1) * cell_unit;
    return left + distance;
}

Tick settle(const Course& course, const Things& held, int left, Motion motion, Action action) {
    Tick tick{move({course, held, left}, motion, action)};
    const int feet = tick.motion.feet;
    const Rect box = unite(body_at(course, left, motion.feet), body_at(course, left, feet));
    tick.swept = cells_of(box);
    tick.deadly = body_at(course, left, feet).y >= course.size().height * cell_unit;
    tick.at_goal = !course.has_goal || (course.movement.ends_right && tick.swept.right() == course.size().width);
    touch(course, held, box, tick);
    if (!tick.motion.rests()) return tick;

    // A ladder may have ended, or the floor have been a door.
    const Things more = tick.gained.empty() ? Things() : held | tick.gained;
    if (Shaft{course, more.empty() ? held : more, left}.is_supported(feet))
        tick.motion.air_jumps_used = 0;
    else
        tick.motion.phase = course.physics->apex;
    return tick;
}

std::pair<int, int> rows_in_sight(const Course& course, const Motion& motion, Action action) {
    const Physics& physics = *course.physics;
    const int distance = action == Action::jump ? launch_of(physics, jumped(motion)).fall
                                                : physics.fall(motion.rests() ? physics.apex : motion.phase);
    const Rect cells = cells_of(unite(body_at(course, 0, motion.feet + std::min(distance, -rung)),
                                      body_at(course, 0, motion.feet + std::max(distance, rung)))
                                    .grown(1));
    return {cells.y, cells.bottom()};
}

}  // namespace gk::quest
