#pragma once

#include "games/quest/motion.hpp"
#include "games/replay.hpp"

namespace gk::quest {

/// How long a top-down hero takes over a cell.
inline constexpr int ticks_per_stride = 8;

Mode mode_of(const Movement& movement);
/// For a game on exactly these courses, which were lowered by `margin`.
Setup setup_for(std::span<const Course> courses, int margin);

/// One try at a course that has no faults, and that outlives it.
class Attempt {
public:
    explicit Attempt(const Course& played);
    void step(const Controls& controls);

    /// The middle of the bottom of his box.
    Point feet() const;
    Point middle() const {
        return course->physics ? feet() - Point{0, course->physics->body.height / 2} : center_of(cell);
    }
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

/// Courses in turn, with a pause after each. It is lost with the first that is.
class Campaign {
public:
    explicit Campaign(std::vector<Course> played) : courses(std::move(played)), attempt(courses[0]) {}
    Campaign(const Campaign&) = delete;
    Campaign& operator=(const Campaign&) = delete;

    void step(const Controls& controls);
    Outcome outcome() const;

    const std::vector<Course> courses;
    int level = 0;
    Attempt attempt;
    /// Since the attempt ended.
    int ticks_after = 0;
};

}  // namespace gk::quest
