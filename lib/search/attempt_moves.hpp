#pragma once

// Whole-cell moves played by the real rules, guards and all.

#include "games/runner/runner.hpp"
#include "search/board.hpp"

namespace gk::runner {

/// False where the cells around the hero rule a move out.
bool can_try(const Attempt& attempt, Move move);

/// Holds a step's key for its ticks, and then until the hero can choose again or the attempt is over.
void play(Attempt& attempt, const Step& step);

/// An attempt with guards, at the first tick when the hero can choose a move or it is over.
Attempt after_landing(const Grid& level);

/// Attempts that differ only by a few pixels or ticks share one.
uint64_t fingerprint(const Attempt& attempt);

/// About what a copy takes, counted alike on every machine.
int64_t bytes_of(const Attempt& attempt);

/// Adds a cell and a number to a hash.
constexpr uint64_t hashed(uint64_t hash, Point cell, int number) {
    return mix64(hash + (static_cast<uint64_t>(cell.x) << 44) + (static_cast<uint64_t>(cell.y) << 24) +
                 static_cast<uint64_t>(number));
}

}  // namespace gk::runner
