#pragma once

// The hero's ways through a level as if it had no guards: the graph behind the estimates of the search with them.
//
// A place is a cell, with the holes that must be open to go on from it. Most places need none. The rest lie within
// macro moves: the light ones from every cell, and those of a winning route, however deep they dig.

#include "games/runner/runner.hpp"
#include "search/macro_moves.hpp"
#include "search/strides.hpp"

namespace gk::runner {

class Ways {
public:
    /// What it takes to get somewhere. Giving up a part of the level for good is worse than any delay.
    struct Cost {
        static constexpr int never = INT32_MAX;

        int places_given_up = never;
        int ticks = 0;

        bool is_possible() const { return places_given_up != never; }
        bool operator<(const Cost& other) const {
            return std::pair(places_given_up, ticks) < std::pair(other.places_given_up, other.ticks);
        }
    };

    /// The ways to pass through one cell.
    struct Approach {
        /// From each place.
        std::vector<Cost> costs;
        /// The place where those that give up least leave the hero.
        int end = 0;
    };

    /// `route` is what `find_route` gave for the level, or empty. Past `most_looks` the rest is left unmapped.
    Ways(const Grid& level, const Steps& route, int64_t most_looks);

    /// Sets `found` to the places that the hero is in.
    void find_places(const Attempt& attempt, std::vector<int>& found) const;
    /// Whether a place needs any holes.
    bool is_among_holes(int place) const { return !places_[place].holes.empty(); }

    /// Returns for how many approaches there is now room. Those given before may be gone.
    size_t make_room();
    const Approach& approach(Point cell);

    /// The work done since this was last asked, in the unit of `Board::looks`.
    int64_t take_looks() { return std::exchange(looks_, 0); }

private:
    struct Edge {
        int from = 0;
        int to = 0;
        int ticks = 0;
        /// The highest row that it passes through in the column where it ends.
        int top = 0;
    };
    struct NeededHole {
        Point cell;
        /// For how long it must stay open.
        int ticks = 0;
    };
    struct Place {
        std::vector<NeededHole> holes;
        std::vector<int> onward;
        std::vector<Edge> arrivals;
        /// How many places can't be reached from it, once that has been asked.
        std::optional<int> given_up;
    };

    int plain_place(Point cell) const { return cell.y * among_holes_.width() + cell.x; }
    void add_edge(int from, int to, const Stride& stride);
    void add_digging(const std::vector<Stride>& strides);
    void add_moves_from(Point cell, Board& board, MacroSearch& search);
    std::vector<Edge> edges_through(Point cell) const;
    int given_up_at(int place);

    std::vector<Place> places_;
    /// For each cell, its places that need holes.
    Plane<std::vector<int>> among_holes_;
    Plane<Approach> approaches_;
    size_t kept_approaches_ = 0;
    int64_t looks_ = 0;
};

}  // namespace gk::runner
