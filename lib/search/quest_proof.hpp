// Whether a course can be won, and whether a player can get stuck in it. Both searches are exact.
#pragma once

#include "games/quest/quest.hpp"

namespace gk::quest {

inline constexpr int usual_budget = 50'000'000;

struct Proof {
    /// Input that wins, if any does.
    std::optional<std::vector<Hold>> route{};
    /// With a route they are traps, and otherwise what stops the hero. With neither, the budget ran out.
    std::vector<Problem> problems{};
    /// 1 in each cell that the hero can touch.
    Grid reach{};
};

/// Of a course with no faults. A route has won by the real rules.
Proof prove(const Course& course, int64_t budget);

/// The states that a search may still look at.
class Budget {
public:
    struct Spent {};

    explicit Budget(int64_t states) : left_(states) {}
    /// Throws `Spent` past the end.
    void spend(int64_t states) {
        left_ -= states;
        if (left_ < 0) throw Spent();
    }
    /// For what stays in memory. However large the budget is, this much is all that a search may keep.
    void keep(size_t bytes) {
        kept_ += bytes;
        if (kept_ > most_bytes) throw Spent();
    }
    void release(size_t bytes) { kept_ -= bytes; }

private:
    static constexpr size_t most_bytes = 96 << 20;

    int64_t left_;
    size_t kept_ = 0;
};

/// Each fills in the proof as it goes, so what it has found stands when the budget is spent.
void prove_topdown(const Course& course, Budget& budget, Proof& proof);
void prove_platformer(const Course& course, Budget& budget, Proof& proof);

}  // namespace gk::quest
