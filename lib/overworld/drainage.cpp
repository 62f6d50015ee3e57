#include "overworld/drainage.hpp"

#include <queue>

namespace gk::overworld {
namespace {

/// In cells.
constexpr int shortest_river = 10;
constexpr int least_gap_between_rivers = 8;
constexpr int widest_lake = 14;
constexpr int brook_length = 12;

class Drainage {
public:
    Drainage(const Topography& topography, const Meander& meander, Seed seed)
        : land_(topography), seed_(seed), nodes_(topography.nodes), crowded_(topography.nodes) {
        for_each_point(nodes_.bounds(), [&](Point p) { place_node(p, meander); });
        flood();
    }

    /// Returns how many it added. Each either joins a river or has a mouth of its own.
    int add_courses(int count, bool joins) {
        const int gap = std::max(2, least_gap_between_rivers / land_.pitch);
        return spread_out(springs(), count, gap, [&](Point spring) { return try_course(spring, joins); });
    }

    /// Lets the flow gather and the level fall from the springs down, and rounds off the corners of the grid.
    void settle() {
        for (size_t i = order_.size(); i-- > 0;) {
            Node& node = nodes_[order_[i]];
            if (!node.is_river) continue;
            Node& below = nodes_[node.down];
            node.flow += land_.pitch;
            below.flow += node.flow;
            below.level = std::min(below.level, node.level);
            if (!below.main_source || nodes_[*below.main_source].flow < node.flow) below.main_source = order_[i];
        }
        for (int round = 0; round < 2; ++round)
            for (const Point p : order_) {
                Node& node = nodes_[p];
                if (node.is_outlet || !node.main_source) continue;
                const Point sum = node.place * 2 + nodes_[node.down].place + nodes_[*node.main_source].place;
                node.place = {sum.x / 4, sum.y / 4};
            }
    }

    std::vector<Reach> reaches(int width) const {
        const auto end_at = [&](const Node& node, int flow) {
            const int grown = width * subcell / 2 + std::min(isqrt(flow) * subcell / 12, 5 * subcell);
            const int brook = thinnest_brook + flow * width * subcell / 4 / brook_length;
            return Reach::End{node.place, std::min(grown, brook), node.level};
        };
        std::vector<Reach> all;
        for (const Point p : order_) {
            const Node& node = nodes_[p];
            if (node.is_river)
                all.push_back({end_at(node, node.flow - land_.pitch), end_at(nodes_[node.down], node.flow)});
        }
        return all;
    }

    /// A lake is a few wide arms from a place on a river, by choice from its spring.
    int add_lakes(int count, std::vector<Reach>& reaches) const {
        const int radius = std::clamp(land_.breadth / 28, 3, widest_lake);
        std::vector<std::pair<int, Point>> shores;
        for (const Point p : order_)
            if (nodes_[p].is_river && land_.clearance(land_.cell_of(p)) >= 2 * radius + 3)
                shores.emplace_back(signed_noise(seed_.derive(3), p) + (nodes_[p].main_source ? 0 : fixed_one), p);
        return spread_out(shores, count, ceil_div(5 * radius, land_.pitch), [&](Point p) {
            if (is_near_another_river(p, ceil_div(4 * radius + 2, land_.pitch))) return false;
            Random random(seed_.derive(white_noise(seed_, p)));
            const Node& node = nodes_[p];
            Reach::End root{node.place, radius * subcell * 5 / 6, node.level};
            for (int arm = 0; arm < 6; ++arm) {
                const Point place = random.point_in(square_round(root.place, radius * subcell * 7 / 4));
                const Reach::End tip{place, random.between(radius * subcell / 2, root.radius), node.level};
                reaches.push_back({tip, root});
                if (arm == 2) root.place = tip.place;
            }
            return true;
        });
    }

private:
    struct Node {
        Point place;
        Point down;
        Point mouth;
        std::optional<Point> main_source;
        int level = 0;
        /// In cells: the way down to the sea, and all the river that drains through it.
        int length = 0;
        int flow = 0;
        bool is_outlet = false;
        bool is_reached = false;
        bool is_river = false;
    };

    /// An outlet is sure to be in the sea. A world that wraps has none at its edge, and no river there either.
    void place_node(Point p, const Meander& meander) {
        Node& node = nodes_[p];
        const Point cell = land_.cell_of(p);
        node.place = middle_of(cell);
        node.level = std::max(land_.sea_level(), land_.height(cell));
        if (land_.wraps && !whole(land_.size).grown(-meander.reach() - 8).contains(cell)) {
            node.is_reached = true;
        } else if (!land_.wraps && !nodes_.bounds().grown(-1).contains(p)) {
            const auto outward = [](int at, int count) { return at == 0 ? -1 : int{at == count - 1}; };
            const Point way{outward(p.x, nodes_.width()), outward(p.y, nodes_.height())};
            node.place = node.place + way * ((land_.pitch + meander.reach()) * subcell);
            node.is_outlet = true;
        } else {
            const int room = land_.sea_room(cell);
            node.is_outlet = room > meander.reach() ||
                             (land_.inland(cell) < 0 && land_.sea_room(cell_at(node.place + meander(node.place))) >= 1);
        }
        if (node.is_outlet) node.level = land_.sea_level();
    }

    /// Valleys are cut into the heights, since on a plain dome all rivers would run apart.
    int rough_height(Point p) const {
        const Point cell = land_.cell_of(p);
        const int wavelength = std::max(4 * land_.pitch, std::min(land_.breadth / 5, 12 * land_.pitch));
        return land_.elevation(cell) + std::abs(swell(seed_.derive(0), cell, wavelength)) / 4 +
               signed_noise(seed_.derive(1), p) / 40;
    }

    void flood() {
        std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> frontier;
        const auto drain_into = [&](Point p) {
            order_.push_back(p);
            for (const Point step : neighbors8) {
                const Point q = p + step;
                if (!nodes_.contains(q) || nodes_[q].is_outlet || std::exchange(nodes_[q].is_reached, true)) continue;
                nodes_[q].down = p;
                nodes_[q].mouth = nodes_[p].is_outlet ? q : nodes_[p].mouth;
                nodes_[q].length = nodes_[p].length + land_.pitch;
                frontier.emplace(rough_height(q), q.y * nodes_.width() + q.x);
            }
        };
        for_each_point(nodes_.bounds(), [&](Point p) {
            if (nodes_[p].is_outlet) drain_into(p);
        });
        while (!frontier.empty()) {
            const int index = frontier.top().second;
            frontier.pop();
            drain_into({index % nodes_.width(), index / nodes_.width()});
        }
    }

    /// The higher half of the land, the highest and furthest from the sea first.
    std::vector<std::pair<int, Point>> springs() const {
        std::vector<std::pair<int, Point>> found;
        for (const Point p : order_)
            if (land_.clearance(land_.cell_of(p)) >= 0 && !nodes_[p].is_outlet) found.emplace_back(nodes_[p].level, p);
        std::ranges::stable_sort(found, std::greater(), &std::pair<int, Point>::first);
        found.resize(found.size() / 2);
        for (auto& [score, p] : found)
            score = scale(nodes_[p].length, fixed_one, land_.breadth) + land_.elevation(land_.cell_of(p)) / 4;
        return found;
    }

    /// A lake that joined two rivers would cut the land in two.
    bool is_near_another_river(Point p, int reach) const {
        bool found = false;
        for_each_point(intersect(square_round(p, reach), nodes_.bounds()),
                       [&](Point q) { found = found || (nodes_[q].is_river && nodes_[q].mouth != nodes_[p].mouth); });
        return found;
    }

    /// Refuses one that is short, or that runs beside another river for longer than it takes to join it.
    bool try_course(Point spring, bool joins) {
        const int gap = std::max(1, least_gap_between_rivers / land_.pitch);
        std::vector<Point> course;
        int alongside = 0;
        Point end = spring;
        for (; !nodes_[end].is_river && !nodes_[end].is_outlet; end = nodes_[end].down) {
            course.push_back(end);
            alongside += crowded_[end];
            if (alongside > (joins ? 3 * gap : 0)) return false;
        }
        const int apart = static_cast<int>(course.size()) - alongside;
        if (joins == nodes_[end].is_outlet || apart < 2 || (apart + alongside / 2) * land_.pitch < shortest_river)
            return false;
        for (const Point p : course) {
            nodes_[p].is_river = true;
            crowded_.fill(square_round(p, gap), 1);
        }
        return true;
    }

    const Topography& land_;
    Seed seed_;
    Plane<Node> nodes_;
    /// From the sea up, so that each comes after the one that it drains into.
    std::vector<Point> order_;
    /// 1 near a river.
    Grid crowded_;
};

}  // namespace

std::vector<Reach> plan_reaches(const Topography& topography, const Recipe& recipe, const Meander& meander, Seed seed) {
    Drainage drainage(topography, meander, seed);
    const int rivers =
        drainage.add_courses(recipe.rivers.count.or_usual(std::clamp(topography.breadth / 40, 1, 64)), /*joins=*/false);
    recipe.rivers.count.check(rivers, "river");
    drainage.add_courses(rivers * std::clamp(topography.breadth / 80, 1, 3), /*joins=*/true);
    drainage.settle();
    std::vector<Reach> reaches = drainage.reaches(recipe.rivers.width);
    recipe.rivers.lakes.check(drainage.add_lakes(recipe.rivers.lakes.or_usual((rivers + 1) / 2), reaches), "lake");
    return reaches;
}

}  // namespace gk::overworld
