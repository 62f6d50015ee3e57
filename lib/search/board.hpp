#pragma once

// The runner's rules in whole cells, with guards off and exact to the tick.

#include "games/runner/field.hpp"

namespace gk::runner {

/// `wait` lasts until the oldest hole closes.
enum class Move : uint8_t { left, right, up, down, dig_left, dig_right, wait };

/// A move, and how long its key is held. That includes any fall that follows.
struct Step {
    Move move = Move::wait;
    int ticks = 0;
};
using Steps = std::vector<Step>;

constexpr Controls controls_of(Move move) {
    constexpr std::array buttons{Button::left, Button::right,    Button::up,
                                 Button::down, Button::dig_left, Button::dig_right};
    return move == Move::wait ? Controls{} : pressing(buttons[static_cast<int>(move)]);
}

/// The way that a run or a dig faces.
constexpr Point side_of(Move move) {
    return {move == Move::left || move == Move::dig_left ? -1 : 1, 0};
}

/// The hero between two moves, and what it has done to the board.
struct Position {
    Point cell;
    int gold_left = 0;
    int tick = 0;
    /// The latest of its changes, each of which names the one before. 0 is none.
    int changes = 0;
};

/// A hole, or gold that was taken.
struct Change {
    static constexpr int forever = INT32_MAX;

    Point cell;
    int until = forever;
    int previous = 0;

    bool is_hole() const { return until != forever; }
};

/// A level with no holes and some of its gold. Positions share the changes that they have in common.
class Board {
public:
    explicit Board(const Grid& level);

    /// Without the hero and the guards.
    const Grid& cells() const { return cells_; }
    void set_gold(Point cell, bool present) { cells_[cell] = present ? gold : empty; }
    /// Ends the life of every position that has changes.
    void forget_changes() { changes_.resize(1); }

    /// Nothing if the move is blocked or deadly.
    std::optional<Position> after(Position from, Move move);
    /// Falls until something holds the hero, or the level is won.
    std::optional<Position> landed(Position from);

    bool is_won(const Position& at) const { return at.gold_left == 0 && (!has_exit_ || at.cell.y == 0); }
    /// Whether the hero, having landed, can stay until every hole has closed.
    bool can_rest(const Position& at) const { return cells_[at.cell] != brick; }

    /// How many cells and changes have been looked at, which a long fall or a long macro move makes many for one move.
    int64_t looks() const { return looks_; }

    /// Calls `visit(Change)` for the open holes and the gold taken, latest first.
    template <class Visit>
    void for_each_change(const Position& at, Visit&& visit) const {
        for (int i = at.changes; i != 0; i = changes_[i].previous)
            if (changes_[i].until > at.tick) visit(changes_[i]);
    }

private:
    uint8_t seen_from(const Position& at, Point cell);
    bool is_held(const Position& at);
    bool pass(Position& at, Point step, int ticks);
    void add_change(Position& at, Point cell, int until);

    Grid cells_;
    bool has_exit_;
    std::vector<Change> changes_{1};
    int64_t looks_ = 0;
};

}  // namespace gk::runner
