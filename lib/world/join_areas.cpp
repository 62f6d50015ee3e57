#include "world/join_areas.hpp"

#include "base/disjoint_sets.hpp"
#include "level/flood.hpp"

namespace gk {
namespace {

void open_junctions(Grid& open, Plane<int>& areas, DisjointSets& sets, std::vector<Point>& opened) {
    for (size_t wanted = 4; wanted >= 2; --wanted)
        for_each_point(open.bounds(), [&](Point p) {
            if (open[p] != 0) return;
            std::array<int, 4> met{};
            size_t count = 0;
            for (const Point step : neighbors4) {
                const int area = areas.value_or(p + step, unreached);
                if (area != unreached && std::count(met.begin(), met.begin() + count, sets.find(area)) == 0)
                    met[count++] = sets.find(area);
            }
            if (count < wanted) return;
            for (size_t i = 1; i < count; ++i) sets.join(met[i], met[0]);
            areas[p] = met[0];
            open[p] = 1;
            opened.push_back(p);
        });
}

}  // namespace

std::vector<Point> cells_to_join(Grid open) {
    Areas areas = find_areas(open);
    DisjointSets sets(areas.sizes.size());
    std::vector<Point> opened;
    open_junctions(open, areas.index, sets, opened);

    // Every area spreads through the closed cells at once; where two meet is the shortest tunnel between them.
    Plane<int> depth(open.size());
    Plane<Point> came_from(open.size());
    std::vector<Point> queue = find_cells(open, 1);
    std::vector<std::pair<Point, Point>> meetings;
    for (size_t next = 0; next < queue.size(); ++next)
        for (const Point step : neighbors4) {
            const Point from = queue[next];
            const Point to = from + step;
            if (!open.contains(to)) continue;
            if (areas.index[to] == unreached) {
                areas.index[to] = areas.index[from];
                depth[to] = depth[from] + 1;
                came_from[to] = from;
                queue.push_back(to);
            } else if (sets.find(areas.index[to]) != sets.find(areas.index[from])) {
                meetings.emplace_back(from, to);
            }
        }
    std::ranges::stable_sort(meetings, {}, [&](const auto& ends) { return depth[ends.first] + depth[ends.second]; });
    for (const auto& [one, other] : meetings)
        if (sets.join(areas.index[one], areas.index[other]))
            for (Point p : {one, other})
                for (; open[p] == 0; p = came_from[p]) {
                    open[p] = 1;
                    opened.push_back(p);
                }
    return opened;
}

}  // namespace gk
