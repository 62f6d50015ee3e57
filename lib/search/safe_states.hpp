#pragma once

#include <functional>

#include "search/board.hpp"

namespace gk::runner {

/// The safe states found so far, by number, each with the way to it. State 0 is the start, which may be in the air.
class SafeStates {
public:
    explicit SafeStates(const Grid& level);

    /// Makes a state of `at`, which `get_steps()` leads to from `parent`, unless one as good is there already.
    /// Drops those that it dominates.
    std::optional<int> add(int parent, const Board& board, const Position& at, const std::function<Steps()>& get_steps);

    Position position(int state) const { return {states_[state].cell, states_[state].gold_left}; }
    /// Makes the board as it is at `state`. It must be the same board every time.
    Position set_up(int state, Board& board);
    bool is_dropped(int state) const { return states_[state].dropped; }
    bool took_gold(int state) const { return states_[state].gold_left != states_[states_[state].parent].gold_left; }
    Steps route_to(int state) const;

    size_t bytes() const;
    /// The work of comparing gold, in the unit of `Board::looks`.
    int64_t looks() const { return looks_; }

private:
    /// A bit for each gold of the level, set while it is still there.
    using GoldSet = std::span<const uint64_t>;

    struct State {
        Point cell;
        int gold_left = 0;
        /// Where its set starts in `gold_sets_`.
        int gold_set = 0;
        int parent = 0;
        /// Its steps from the parent end here, and begin where those of the state numbered before it end.
        int steps_end = 0;
        /// The next state on the same cell that is not dropped, or 0.
        int rival = 0;
        bool dropped = false;
    };

    GoldSet gold_set(int start) const { return GoldSet(gold_sets_).subspan(start, left_.size()); }
    bool dominates_rivals(const Position& at);

    /// In reading order.
    std::vector<Point> golds_;
    /// The set of the position being added.
    std::vector<uint64_t> left_;
    std::vector<uint64_t> gold_sets_;
    int set_on_board_ = 0;
    std::vector<State> states_;
    Plane<int> first_rivals_;
    Steps steps_;
    int64_t looks_ = 0;
};

}  // namespace gk::runner
