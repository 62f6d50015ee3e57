#pragma once

#include "games/quest/motion.hpp"
#include "games/replay.hpp"

namespace gk::quest {

/// How long a top-down hero takes over a cell.
inline constexpr int ticks_per_stride = 8;

/// One try at a course that has no faults, and that outlives it.
class Attempt {
public:
    explicit Attempt(const Course& played);
    void step(const Controls& controls);

    /// The middle of the bottom of his box.
    Point feet() const;
    int coins_left() const { return static_cast<int>(course->coins.size()) - coins_taken_; }

    const Course* course;
    Outcome outcome = Outcome::playing;
    Things held;
    /// What the last tick added to `held`.
    Things gained;
    Point facing{1, 0};
    bool is_moving = false;

    // Of a platformer.
    int left = 0;
    Motion motion;

    // Of a top-down game. He is in the cell as soon as he sets out for it.
    Point cell;
    int stride_ticks_left = 0;

private:
    void run(const Controls& controls);
    void walk(const Controls& controls);
    void gain(const Things& things, bool at_goal);

    int coins_taken_ = 0;
};

}  // namespace gk::quest
