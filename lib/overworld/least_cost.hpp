// A* over cells, for a way that goes north, east, south and west, and pays to turn.
#pragma once

#include <queue>

#include "base/plane.hpp"

namespace gk::overworld {

struct StepCost {
    /// 0 where the way can't go.
    int enter = 0;
    int turn = 0;
};

/// The cells from `from` to the cheapest one where `estimate(Point)` is 0, or none if there is no way within `area`.
/// `cost(Point)` gives a `StepCost`.
template <class Cost, class Estimate>
std::vector<Point> least_cost_way(Rect area, Point from, Cost cost, Estimate estimate) {
    constexpr int unknown = -1;
    struct Visit {
        StepCost step{unknown};
        /// For each heading that it is entered on: the cost so far, and the heading before.
        std::array<int, 4> spent{INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};
        std::array<uint8_t, 4> before{};
    };
    Plane<Visit> visits(area.size());
    const auto visit = [&](Point p) -> Visit& {
        Visit& one = visits[p - area.origin()];
        if (one.step.enter == unknown) one.step = cost(p);
        return one;
    };
    // The estimate of the whole, the cell and the heading, in one number.
    std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> frontier;
    const auto reach = [&](Point p, int heading, int spent, int before) {
        Visit& one = visit(p);
        if (spent >= one.spent[heading]) return;
        one.spent[heading] = spent;
        one.before[heading] = static_cast<uint8_t>(before);
        const Point in = p - area.origin();
        frontier.push(static_cast<uint64_t>(spent + estimate(p)) << 34 | static_cast<uint64_t>(in.y) << 18 |
                      static_cast<uint64_t>(in.x << 2 | heading));
    };
    if (!area.contains(from) || visit(from).step.enter == 0) return {};
    for (int heading = 0; heading < 4; ++heading) reach(from, heading, 0, heading);
    while (!frontier.empty()) {
        const uint64_t next = frontier.top();
        frontier.pop();
        const Point p =
            area.origin() + Point{static_cast<int>(next >> 2 & 0xffff), static_cast<int>(next >> 18 & 0xffff)};
        int heading = static_cast<int>(next & 3);
        const Visit& here = visit(p);
        const int left = estimate(p);
        if (static_cast<int>(next >> 34) > here.spent[heading] + left) continue;
        if (left == 0) {
            std::vector<Point> way{p};
            while (way.back() != from) {
                const Point last = way.back();
                way.push_back(last - neighbors4[heading]);
                heading = visit(last).before[heading];
            }
            return {way.rbegin(), way.rend()};
        }
        for (const int turn : {0, 1, 3}) {
            const int onward = (heading + turn) % 4;
            const Point q = p + neighbors4[onward];
            if (!area.contains(q) || visit(q).step.enter == 0) continue;
            reach(q, onward, here.spent[heading] + visit(q).step.enter + (turn == 0 ? 0 : here.step.turn), heading);
        }
    }
    return {};
}

}  // namespace gk::overworld
