// Coins without a state for each set of them.
//
// A region is a group of ledges that all lead to each other. A coin that a flight within it takes can be had whenever
// the hero is there, so it needs no thought. Only the flights that leave a region are searched with coins watched, and
// each region keeps the largest sets of coins that can be taken from it on a way to a goal.
#pragma once

#include "search/ledges.hpp"

namespace gk::quest {

/// One flight of a plan.
struct Leg {
    static constexpr int to_goal = -1;

    int from;
    int to;
    Things watched{};
    /// What is held at its end.
    int held = 0;
};

/// Coins that can all be taken on one way from a region to a goal.
struct Haul {
    Things coins;
    Leg exit;
    /// Which haul of the next region it goes on with.
    int next = 0;
};

struct Region {
    std::vector<int> ledges;
    /// A flight within it for each coin that has one.
    std::map<int, Leg> errands{};
    std::vector<Haul> hauls{};
};

struct Regions {
    /// The ledges watch no coins.
    Regions(Sky& sky, const Ledges& ledges);

    const Region& of(int ledge) const { return all[index[ledge]]; }

    /// No flight leads to an earlier one.
    std::vector<Region> all;
    /// By ledge.
    std::vector<int> index;
};

}  // namespace gk::quest
