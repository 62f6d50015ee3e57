#include "games/quest/quest.hpp"

namespace gk::quest {
namespace {

Action action_of(const Controls& controls) {
    if (controls.has(Button::jump)) return Action::jump;
    if (controls.direction().y == 0) return Action::none;
    return controls.direction().y < 0 ? Action::climb_up : Action::climb_down;
}

}  // namespace

Mode mode_of(const Movement& movement) {
    return movement.type == Movement::platformer ? Mode::platformer : Mode::topdown;
}

Setup setup_for(std::span<const Course> courses, int margin) {
    uint32_t checksum = 0;
    for (const Course& course : courses) checksum = course.checksum(checksum);
    return {.mode = mode_of(courses[0].movement),
            .level = courses[0].name,
            .levels = static_cast<int>(courses.size()),
            .checksum = checksum,
            .margin = courses[0].is_platformer() ? margin : 0};
}

Attempt::Attempt(const Course& played) : course(&played), cell(played.start) {
    if (!played.is_platformer()) return;
    left = fit(played, played.start).value();
    motion = first_motion(played);
}

void Attempt::step(const Controls& controls) {
    gained.clear();
    if (outcome != Outcome::playing) return;
    if (course->is_platformer())
        run(controls);
    else
        walk(controls);
}

Point Attempt::feet() const {
    if (course->is_platformer()) return {left + course->physics->body.width / 2, motion.feet};
    return center_of(cell) + Point{0, cell_unit / 2} - facing * (stride_ticks_left * cell_unit / ticks_per_stride);
}

void Attempt::run(const Controls& controls) {
    const int across = controls.direction().x;
    const int full = course->physics->step;
    const int distance = controls.aim.x == 0 ? full : std::min(full, std::abs(controls.aim.x));
    const Point before = feet();
    left = slide(*course, held, left, motion.feet, across * distance);
    const Tick tick = settle(*course, held, left, motion, action_of(controls));
    motion = tick.motion;
    is_moving = feet() != before;
    if (across != 0) facing = {across, 0};
    if (tick.deadly)
        outcome = Outcome::lost;
    else
        gain(tick.gained, tick.at_goal);
}

void Attempt::walk(const Controls& controls) {
    if (stride_ticks_left > 0) {
        --stride_ticks_left;
        return;
    }
    const auto can_enter = [&](Point p) {
        return !course->blocks(p, held) || (course->role_at(p) == Role::door &&
                                            course->ring(course->things[course->at(p).thing].lock, held).unspent > 0);
    };
    // With two keys down he turns where he can, so that a side passage is easy to take.
    const Point wish = controls.direction();
    const Point turn = facing.x == 0 ? Point{wish.x, 0} : Point{0, wish.y};
    const Point way = turn != Point{} && (turn == wish || can_enter(cell + turn)) ? turn : wish - turn;
    is_moving = way != Point{} && can_enter(cell + way);
    if (way != Point{}) facing = way;
    if (!is_moving) return;

    cell = cell + way;
    stride_ticks_left = ticks_per_stride - 1;
    const Role role = course->role_at(cell);
    const bool is_gain = role == Role::collect || role == Role::key || role == Role::door;
    if (role == Role::hazard)
        outcome = Outcome::lost;
    else
        gain(is_gain ? Things{course->at(cell).thing} - held : Things(), role == Role::goal || !course->has_goal);
}

void Attempt::gain(const Things& things, bool at_goal) {
    gained = things;
    if (!gained.empty()) held = held | gained;
    for (const int thing : gained) coins_taken_ += course->things[thing].role() == Role::collect ? 1 : 0;
    if (at_goal && coins_left() == 0) outcome = Outcome::won;
}

void Campaign::step(const Controls& controls) {
    ticks_after += attempt.outcome == Outcome::playing ? 0 : 1;
    attempt.step(controls);
    if (outcome() != Outcome::playing || ticks_after < ticks_per_second) return;
    attempt = Attempt(courses[++level]);
    ticks_after = 0;
}

Outcome Campaign::outcome() const {
    return attempt.outcome == Outcome::won && level + 1 < std::ssize(courses) ? Outcome::playing : attempt.outcome;
}

}  // namespace gk::quest
