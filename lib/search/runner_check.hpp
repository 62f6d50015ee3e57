#pragma once

#include "games/replay.hpp"

namespace gk::runner {

struct Examination {
    /// Why it can't be won, if that is proved.
    std::vector<Problem> problems{};
    /// Input that has won by the real rules, and idles no longer than it has to.
    std::optional<std::vector<Hold>> win{};
    bool has_guard_free_route = false;
};

struct ExamOptions {
    /// In states.
    int64_t budget = 0;
    bool with_guards = false;
};

/// Tries to prove a level broken, and then to win it.
Examination examine(const Grid& level, const ExamOptions& options);

}  // namespace gk::runner
