// One tick of a platformer's hero. The player and the solver both move him with these functions alone.
//
// A tick is a `slide` across and then a `settle` up or down. Speed across changes at once, so all that he carries from
// tick to tick is a place and a `Motion`.
#pragma once

#include <climits>
#include <tuple>

#include "games/quest/course.hpp"

namespace gk::quest {

enum class Action : uint8_t { none, jump, climb_up, climb_down };

/// The order is that in which they follow each other in a flight.
struct Motion {
    /// The phase of one who stands, or holds a ladder.
    static constexpr int at_rest = INT_MAX;

    int air_jumps_used = 0;
    int phase = at_rest;
    /// The button must be let go before it jumps again.
    bool jump_held = false;
    int feet = 0;

    bool rests() const { return phase == at_rest; }
    bool operator==(const Motion&) const = default;
    bool operator<(const Motion& other) const {
        return std::tie(air_jumps_used, phase, jump_held, feet) <
               std::tie(other.air_jumps_used, other.phase, other.jump_held, other.feet);
    }
};

struct Tick {
    Motion motion;
    /// The cells that the body has passed through.
    Rect swept{};
    bool deadly = false;
    /// It wins if all coins are taken.
    bool at_goal = false;
    Things gained{};
};

/// `left` is the left side of his box.
inline Rect body_at(const Course& course, int left, int feet) {
    return rect_at({left, feet - course.physics->body.height}, course.physics->body);
}
/// Whether a box overlaps a ladder.
bool has_ladder(const Course& course, Rect box);
/// Where the left side of a body is that stands in this cell, if one fits.
std::optional<int> fit(const Course& course, Point cell);
Motion first_motion(const Course& course);
bool can_jump(const Course& course, const Motion& motion);

/// Where his left side comes to, on moving across by `distance` or until something blocks him.
int slide(const Course& course, const Things& held, int left, int feet, int distance);
Tick settle(const Course& course, const Things& held, int left, Motion motion, Action action);
/// The rows that `settle` may look at.
std::pair<int, int> rows_in_sight(const Course& course, const Motion& motion, Action action);

}  // namespace gk::quest
