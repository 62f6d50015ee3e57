#pragma once

#include "games/replay.hpp"
#include "map/map.hpp"

namespace gk {

enum class Verdict { ok, winnable, unknown, broken };
inline constexpr std::array<std::string_view, 4> verdict_names{"ok", "winnable", "unknown", "broken"};

/// A report lists only so many for a level, so a check may stop once it has found more.
inline constexpr size_t most_listed_problems = 20;

struct Finding {
    Verdict verdict = Verdict::ok;
    /// Those of a winnable level are its traps.
    std::vector<Problem> problems{};
    /// For a winnable level. It has been played through the real rules.
    std::optional<Replay> replay{};
    /// Why the level that was checked may not be the one that was meant.
    std::vector<std::string> doubts{};
    /// What might settle a verdict that is unknown.
    std::string advice{};
    /// If it is kept, 1 in each cell that the hero of a game with roles can touch.
    Grid reach{};
};

struct CheckOptions {
    bool solve = false;
    /// How many states a solver may look at for one level.
    int64_t budget = 0;
    /// By how many percent a platformer's speed and jump are lowered.
    int margin = 0;
    bool keeps_reach = false;
    /// Whether a runner level is solved with its guards on.
    bool guards = false;
};

/// Whether it names a game, or says how its own is played.
inline bool has_rules(const Legend& legend) {
    return legend.game != Game::none || legend.movement;
}

/// One finding a level, by the rules of `legend`. Levels are checked in parallel.
std::vector<Finding> check_levels(const Legend& legend, std::span<const Map> levels, const CheckOptions& options,
                                  Host& host);

}  // namespace gk
