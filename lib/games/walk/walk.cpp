#include "games/walk/walk.hpp"

namespace gk {
namespace {

constexpr int walk_speed = 3 * cell_unit / ticks_per_second;
constexpr int ticks_between_turns = 9;
constexpr int idle_ticks = ticks_of(4000);
constexpr int gesture_ticks = ticks_of(1000);

}  // namespace

bool Walk::fits(Point where) {
    const int reach = footing.reach;
    const std::array<Point, 4> corners{{{-reach, -reach}, {reach, -reach}, {-reach, reach}, {reach, reach}}};
    const auto is_open = [&](Point corner) {
        ++collision_checks;
        return open.value_or(footing.cell_under(where + corner), 0) != 0;
    };
    return std::ranges::all_of(corners, is_open) && !(footing.is_blocked && footing.is_blocked(where));
}

void Walk::steer(Point direction) {
    if (steering == Steering::direct) {
        pace = direction == Point{} ? 0 : 1;
        if (pace != 0) facing = facing_toward(direction);
        return;
    }
    pace = -direction.y;
    if (direction.x == 0)
        turn_ticks = 0;
    else if (turn_ticks++ % ticks_between_turns == 0)
        facing = wrap(facing + direction.x, 8);
}

void Walk::advance(int speed) {
    const Point heading = neighbors8[facing] * (facing % 2 == 0 ? speed : speed * 181 / 256);
    const Point before = place;
    // One axis at a time, so that the hero slides along a wall.
    for (const Point move : {Point{heading.x, 0}, Point{0, heading.y}})
        if (fits(place + move)) place = place + move;
    walked += ihypot(place.x - before.x, place.y - before.y);
}

Walk::Action Walk::next_action(const Controls& controls) const {
    if (pace != 0) return controls.has(Button::run) ? Action::run : Action::walk;
    if (action == Action::walk || action == Action::run) return Action::stand;
    if (action != Action::stand && action_ticks >= gesture_ticks) return Action::stand;
    if (controls.has(Button::shout)) return Action::shout;
    if (controls.has(Button::talk)) return Action::talk;
    return action == Action::stand && action_ticks >= idle_ticks ? Action::pause : action;
}

void Walk::step(const Controls& controls) {
    sounds.clear();
    collision_checks = 0;
    if (controls.since(std::exchange(before_, controls)).has(Button::steer))
        steering = steering == Steering::direct ? Steering::turning : Steering::direct;
    const Point direction = controls.direction();
    steer(direction);
    const Action before = std::exchange(action, next_action(controls));
    action_ticks = action != before || (action == Action::stand && direction.x != 0) ? 0 : action_ticks + 1;
    if (action != before && action == Action::talk) sounds.push_back(Sound::talk);
    if (action != before && action == Action::shout) sounds.push_back(Sound::shout);
    if (pace != 0) advance(pace * walk_speed * (action == Action::run ? 3 : 2) / 2);
}

}  // namespace gk
