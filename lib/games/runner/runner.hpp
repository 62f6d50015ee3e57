#pragma once

#include "games/replay.hpp"
#include "games/runner/guards.hpp"

namespace gk::runner {

inline constexpr int gold_points = 250;

struct Hole {
    Point cell;
    /// The tick at whose start the brick returns.
    int closes = 0;
};

/// One attempt at one level.
struct Attempt {
    /// `level` has exactly one hero.
    Attempt(const Grid& level, bool with_guards);
    void step(const Controls& controls);
    bool is_at_goal() const { return gold_left == 0 && (exits.empty() || body.pixel.y == 0); }

    /// Without the hero and the guards. Exit ladders turn into ladders with the last gold.
    Grid cells;
    Body body;
    Guards guards;
    std::vector<Point> exits;
    /// Oldest first.
    std::vector<Hole> holes;
    /// The brick being dug, and for how many ticks so far.
    std::optional<Point> digging;
    int dug_ticks = 0;
    int gold_left = 0;
    int score = 0;
    int tick = 0;
    Outcome outcome = Outcome::playing;
    Sounds sounds;

private:
    void close_holes();
    bool start_digging(int direction);
    void dig();
    void take_gold();
    void end(Outcome result);
};

bool wins(const Grid& level, bool with_guards, const std::vector<Hold>& input);

/// Levels one after another, with a few lives for them all.
struct Campaign {
    static constexpr int starting_lives = 5;
    static constexpr int interlude_ticks = 3 * ticks_per_second / 2;

    /// Refuses a level that can't be played, by name.
    Campaign(std::vector<Level> all, bool with_guards);
    void step(const Controls& controls);

    /// What a lost attempt took counts only until the next one starts.
    int64_t score() const { return banked + attempt.score; }
    Outcome outcome() const;

    std::vector<Level> levels;
    bool guards;
    Attempt attempt;
    int level = 0;
    int lives = starting_lives;
    int64_t banked = 0;
    /// Since the attempt ended.
    int ticks_after = 0;
};

}  // namespace gk::runner
