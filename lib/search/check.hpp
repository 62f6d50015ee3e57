#pragma once

#include "map/map.hpp"
#include "search/quest_proof.hpp"

namespace gk {

enum class Verdict { ok, winnable, unknown, broken };
inline constexpr std::array<std::string_view, 4> verdict_names{"ok", "winnable", "unknown", "broken"};

struct Finding {
    Verdict verdict = Verdict::ok;
    /// Each starts with its cell, where it has one. Those of a winnable level are its traps.
    std::vector<std::string> problems{};
    /// For a winnable level. It has been played through the real rules.
    std::optional<Replay> replay{};
    /// Why the level that was checked may not be the one that was meant.
    std::vector<std::string> doubts{};
    /// What might settle a verdict that is unknown.
    std::string advice{};
    /// If pictures are asked for. That of a runner level has only its problems.
    std::shared_ptr<const quest::Proof> proof{};
};

struct CheckOptions {
    bool solve = false;
    /// How many states a solver may look at for one level.
    int64_t budget = 0;
    /// By how many percent a platformer's speed and jump are lowered.
    int margin = 0;
    bool keeps_proofs = false;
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
