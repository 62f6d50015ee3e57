#pragma once

#include "games/replay.hpp"
#include "map/map.hpp"

namespace gk {

enum class Verdict { ok, winnable, unknown, broken };
inline constexpr std::array<std::string_view, 4> verdict_names{"ok", "winnable", "unknown", "broken"};

struct Finding {
    Verdict verdict = Verdict::ok;
    /// Each starts with its cell, where it has one.
    std::vector<std::string> problems{};
    /// For a winnable level. It has been played through the real rules.
    std::optional<Replay> replay{};
};

struct CheckOptions {
    bool solve = false;
    /// How many states the runner's solver may look at for one level.
    int64_t budget = 0;
};

/// One finding a level, by the rules of `game`. Levels are checked in parallel.
std::vector<Finding> check_levels(Game game, std::span<const Map> levels, const CheckOptions& options, Host& host);

}  // namespace gk
