// The coast and the heights, and the bounded grid of nodes that everything with a reach is planned on.
#pragma once

#include "overworld/fields.hpp"
#include "world/coast.hpp"

namespace gk::overworld {

class Topography {
public:
    Topography(const CoastOptions& options, Host& host);

    /// 1 for land. Any area may be asked for.
    Patch land(Rect area) const;
    Heights heights(Rect area) const { return coast_.heights(area); }
    int sea_level() const { return coarse_.sea_level; }

    /// The radius of a square round a cell that is sure to be land and within the world, or less than 0.
    int clearance(Point cell) const;
    /// The same for the sea.
    int sea_room(Point cell) const;
    /// About how far from the coast, in `subcell` steps, and negative at sea.
    int inland(Point cell) const;
    /// About how high, from 0 at the shore to 1 at the summit, in fixed point.
    int elevation(Point cell) const;
    int height(Point cell) const { return coarse_.heights[coarse_cell(cell)]; }
    /// For each node, a number that it shares with all others on its landmass, or `unreached`.
    Plane<int> landmasses() const;

    Point cell_of(Point node) const { return size.nearest(node * pitch + Point{pitch / 2, pitch / 2}); }
    Point node_of(Point cell) const { return nodes.nearest({cell.x / pitch, cell.y / pitch}); }

    const Size size;
    const bool wraps;
    /// The cells from one node to the next.
    const int pitch;
    const Size nodes;
    /// The side of a square as large as the land.
    const int breadth;

private:
    Point coarse_cell(Point cell) const { return coarse_.cell_over(size.nearest(cell)); }
    int sure_radius(int coarse_steps) const;

    Seed seed_;
    Landscape coast_;
    CoarseWorld coarse_;
    /// On the coarse grid, the distance to the other side of the coast, negative at sea.
    Plane<int> steps_inland_;
    Plane<int> chamfer_inland_;
    int summit_;
};

}  // namespace gk::overworld
