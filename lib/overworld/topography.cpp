#include "overworld/topography.hpp"

#include <numeric>

#include "level/flood.hpp"

namespace gk::overworld {
namespace {

constexpr int most_nodes = 1 << 14;
/// In coarse cells. It keeps sums small where there is no coast in sight.
constexpr int limit_of_reach = 1 << 10;

Plane<int> signed_distances(const Grid& land, Metric metric) {
    const Plane<int> to_land = distances_from(land, metric);
    const Plane<int> to_sea = distances_from(where_cells(land, std::logical_not()), metric);
    return make_plane(land.size(), [&](Point p) { return to_sea[p] - to_land[p]; });
}

CoastOptions with_one_land_terrain(CoastOptions options) {
    options.terrains = 2;
    return options;
}

}  // namespace

Topography::Topography(const CoastOptions& options, Host& host)
    : size(options.size),
      wraps(options.shape == WorldShape::wrap),
      pitch(std::max(2, isqrt(size.area() / most_nodes))),
      nodes{ceil_div(size.width, pitch), ceil_div(size.height, pitch)},
      breadth(isqrt(land_cells(size, options.land))),
      seed_(options.seed.derive(41)),
      coast_(coast_world(with_one_land_terrain(options), host)),
      coarse_(coast_.coarse()),
      steps_inland_(signed_distances(coarse_.terrains, chessboard)),
      chamfer_inland_(signed_distances(coarse_.terrains, chamfer)),
      summit_(std::ranges::max(coarse_.heights.values())) {}

int Topography::sure_radius(int coarse_steps) const {
    // One coarse cell in each row and column is pinched to less than its scale, and roughening takes a cell more.
    const int doubt = coarse_.drift == 0 ? 0 : coarse_.drift + 1;
    return (std::min(coarse_steps, limit_of_reach) - 1 - doubt) * coarse_.scale - 1;
}

int Topography::clearance(Point cell) const {
    const int to_border = std::min({cell.x, cell.y, size.width - 1 - cell.x, size.height - 1 - cell.y});
    return std::min(to_border, sure_radius(steps_inland_[coarse_cell(cell)]));
}

int Topography::sea_room(Point cell) const {
    return sure_radius(-steps_inland_[coarse_cell(cell)]);
}

int Topography::inland(Point cell) const {
    const int distance = std::clamp(chamfer_inland_[coarse_cell(cell)], -limit_of_reach, limit_of_reach);
    return (distance - (distance > 0 ? 1 : -1)) * coarse_.scale * subcell / chamfer.straight;
}

int Topography::elevation(Point cell) const {
    return scale(std::max(0, height(cell) - sea_level()), fixed_one, std::max(1, summit_ - sea_level()));
}

Patch Topography::land(Rect area) const {
    const Point middle{area.x + area.width / 2, area.y + area.height / 2};
    const int radius = std::max(area.width, area.height) / 2 + 1;
    if (clearance(middle) >= radius) return {area, Grid(area.size(), 1)};
    if (!wraps && sea_room(middle) >= radius) return Patch(area);
    const Rect felt = area.grown(edge_reach);
    return {area,
            with_drawn_edges({felt, Cells<uint8_t>(wraps ? felt : whole(size), coast_.cells).in(felt)}, size, seed_)};
}

Plane<int> Topography::landmasses() const {
    const Areas areas = find_areas(coarse_.terrains);
    // Whatever reaches the edge of a world that wraps may be joined round the back.
    std::vector<int> numbers(areas.sizes.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    const Rect inside = areas.index.bounds().grown(-1);
    for_each_point(areas.index.bounds(), [&](Point p) {
        if (!inside.contains(p) && areas.index[p] != unreached) numbers[areas.index[p]] = 0;
    });
    return make_plane(nodes, [&](Point node) {
        const int area = areas.index[coarse_cell(cell_of(node))];
        return area == unreached ? unreached : numbers[area];
    });
}

}  // namespace gk::overworld
