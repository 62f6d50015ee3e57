#include "search/board.hpp"

namespace gk::runner {

Board::Board(const Grid& level) : cells_(level), has_exit_(std::ranges::count(level.values(), exit_ladder) > 0) {
    for (uint8_t& cell : cells_.values())
        if (cell == hero || cell == guard) cell = empty;
}

uint8_t Board::seen_from(const Position& at, Point cell) {
    ++looks_;
    const uint8_t code = cell_at(cells_, cell);
    if (code == exit_ladder && at.gold_left == 0) return ladder;
    if (code != brick && code != gold) return code;
    for (int i = at.changes; i != 0; i = changes_[i].previous, ++looks_)
        if (changes_[i].cell == cell) return changes_[i].until > at.tick ? uint8_t{empty} : code;
    return code;
}

bool Board::is_held(const Position& at) {
    const uint8_t own = cells_[at.cell];
    return own == ladder || own == rope || (own == exit_ladder && at.gold_left == 0) ||
           can_stand_on(seen_from(at, at.cell + below));
}

void Board::add_change(Position& at, Point cell, int until) {
    changes_.push_back({cell, until, at.changes});
    at.changes = static_cast<int>(changes_.size()) - 1;
}

/// Both cells must stay open all the while, since a brick that returns kills the hero or pushes it out of step.
bool Board::pass(Position& at, Point step, int ticks) {
    at.tick += ticks;
    if (seen_from(at, at.cell) == brick) return false;
    at.cell = at.cell + step;
    const uint8_t entered = seen_from(at, at.cell);
    if (entered == gold) {
        add_change(at, at.cell, Change::forever);
        --at.gold_left;
    }
    return step == below ? can_fall_into(entered) : can_enter(entered);
}

std::optional<Position> Board::landed(Position from) {
    while (!is_won(from) && !is_held(from))
        if (!pass(from, below, climb_ticks)) return std::nullopt;
    return from;
}

std::optional<Position> Board::after(Position from, Move move) {
    const Point side = side_of(move);
    bool done = false;
    switch (move) {
    case Move::left:
    case Move::right: done = can_enter(seen_from(from, from.cell + side)) && pass(from, side, run_ticks); break;
    case Move::up: done = seen_from(from, from.cell) == ladder && pass(from, above, climb_ticks); break;
    case Move::down: done = pass(from, below, climb_ticks); break;
    case Move::dig_left:
    case Move::dig_right:
        done =
            seen_from(from, from.cell + side + below) == brick && leaves_room_to_dig(seen_from(from, from.cell + side));
        if (done) add_change(from, from.cell + side + below, from.tick + dig_ticks + hole_ticks);
        from.tick += dig_ticks;
        break;
    case Move::wait:
        // Changes come latest first, so the oldest hole has the last word.
        for_each_change(Position(from), [&](const Change& change) {
            if (change.is_hole()) from.tick = change.until;
            done = done || change.is_hole();
        });
        break;
    }
    return done && seen_from(from, from.cell) != brick ? landed(from) : std::nullopt;
}

}  // namespace gk::runner
