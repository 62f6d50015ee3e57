#include "overworld/road_network.hpp"

#include <queue>

namespace gk::overworld {
namespace {

class Network {
public:
    Network(const Topography& land, const Rivers& rivers, const Sites& sites, Seed seed) : nodes_(land.nodes) {
        for_each_point(nodes_.bounds(), [&](Point p) {
            if (sites.passable[p] == 0) return;
            Node& node = nodes_[p];
            node.cell = land.cell_of(p);
            node.elevation = land.elevation(node.cell);
            const bool is_wet = rivers.distances()[p] <= 4 * subcell;
            const bool is_built_on = !sites.detours(square_round(node.cell, 1)).empty();
            node.may_fork = !is_wet && !is_built_on;
            // Hard and easy patches make a road wind over even ground.
            const int going = 20 + fixed_mul(swell(seed, p, 4), 13);
            node.cost =
                going + (is_wet ? 16 : 0) + (is_built_on ? 60 : 0) + (land.inland(node.cell) < 7 * subcell ? 10 : 0);
        });
        for (const Terminal& terminal : sites.terminals) {
            Node& node = nodes_[terminal.node];
            node.cell = terminal.cell;
            node.is_stop = node.may_fork = true;
        }
        for (std::vector<Terminal> left = sites.terminals; !left.empty();) {
            const auto nearest =
                std::ranges::min_element(left, {}, [&](const Terminal& one) { return nodes_[one.node].spent; });
            join(nearest->node);
            left.erase(nearest);
        }
    }

    std::vector<Stretch> stretches() const {
        std::vector<Stretch> all;
        for (int number = 0; number < std::ssize(roads_); ++number) {
            const std::vector<Point>& road = roads_[number];
            for (size_t i = 0; i < road.size(); ++i) {
                const Node& node = nodes_[road[i]];
                if (i > 0) all.back().cells.push_back(node.cell);
                if (node.is_stop && i + 1 < road.size()) all.push_back({{node.cell}, number});
            }
            if (road.size() > 1) all.back().ends_road = true;
        }
        return all;
    }

private:
    struct Node {
        Point cell;
        int elevation = 0;
        /// 0 where no road can go.
        int cost = 0;
        /// The way to the nearest road, and its cost.
        std::optional<Point> toward;
        int spent = INT32_MAX;
        bool may_fork = false;
        bool is_stop = false;
    };

    /// A site that no road can reach is the first of its landmass.
    void join(Point site) {
        std::vector<Point>& road = roads_.emplace_back(1, site);
        while (const std::optional<Point> next = nodes_[road.back()].toward) road.push_back(*next);
        nodes_[road.back()].is_stop = true;
        std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> frontier;
        const auto reach = [&](Point p, int spent, std::optional<Point> toward) {
            if (spent >= nodes_[p].spent) return;
            nodes_[p].spent = spent;
            nodes_[p].toward = toward;
            frontier.emplace(spent, p.y * nodes_.width() + p.x);
        };
        for (const Point p : road)
            if (nodes_[p].may_fork) reach(p, 0, std::nullopt);
        while (!frontier.empty()) {
            const auto [spent, index] = frontier.top();
            frontier.pop();
            const Point p{index % nodes_.width(), index / nodes_.width()};
            if (spent > nodes_[p].spent) continue;
            for (int d = 0; d < 8; ++d) {
                const Point q = p + neighbors8[d];
                if (cost_of(q) == 0 || cost_of({p.x, q.y}) == 0 || cost_of({q.x, p.y}) == 0) continue;
                const int climb = std::abs(nodes_[q].elevation - nodes_[p].elevation) / 128;
                reach(q, spent + cost_of(q) * (d % 2 == 0 ? 5 : 7) + climb, p);
            }
        }
    }

    int cost_of(Point p) const { return nodes_.contains(p) ? nodes_[p].cost : 0; }

    Plane<Node> nodes_;
    /// Each from a site to the road that it joined.
    std::vector<std::vector<Point>> roads_;
};

}  // namespace

std::vector<Stretch> plan_stretches(const Topography& topography, const Rivers& rivers, const Sites& sites, Seed seed) {
    return Network(topography, rivers, sites, seed).stretches();
}

}  // namespace gk::overworld
