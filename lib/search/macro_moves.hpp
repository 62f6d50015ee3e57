#pragma once

// A macro move is all that the hero can do from one dig until its holes have closed again.

#include <functional>

#include "search/board.hpp"
#include "search/tally.hpp"

namespace gk::runner {

/// Far more than a usual state takes. The budget counts this many as one more state, so that it bounds the time too.
inline constexpr int64_t looks_per_state = 512;

/// How closely a macro move is searched. Distances are in cells, along the longer axis.
struct Effort {
    /// As a spread: each hole is beside the last or lower down, which is how a deep pit is dug.
    static constexpr int in_rows = 0;

    /// Two positions count as one unless their holes differ this near the hero: sideways, above and below.
    int beside;
    int above;
    int below;
    /// How far from an open hole the next may be dug.
    int spread;
    /// How far from an open hole the hero may go.
    int leash;
    int most_states;
};

/// Searches the quickest moves first. One object serves many searches, to keep its memory.
class MacroSearch {
public:
    /// Calls `arrive(position)` wherever the hero can rest or has won, until that returns false.
    /// Returns how many states it found.
    int search(Board& board, const Position& start, const Effort& effort,
               const std::function<bool(const Position&)>& arrive);
    /// To the position that `arrive` is being told of.
    Steps steps() const;

private:
    struct State {
        Position at;
        int parent = 0;
        Move move = Move::wait;
    };

    std::vector<State> states_;
    int current_ = 0;
    /// The earliest tick of each position, or 0. One that is forgotten costs only some repeated work.
    Tally visits_{1};
};

}  // namespace gk::runner
