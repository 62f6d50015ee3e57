// Where villages and plateaus stand, and the ground that roads must then find their way over.
#pragma once

#include "overworld/rivers.hpp"

namespace gk::overworld {

struct VillageSite {
    /// On its square.
    Point middle;
    /// All that it builds lies within this, and no other site's does.
    Rect bounds;
    /// It faces the square, and is placed before the roads so that no village is left with none.
    Placed first_house;
};

struct Plateau {
    /// They overlap, and enclose nothing.
    std::vector<Rect> slabs;
    Rect stairs;
};

/// A place that a road must come to.
struct Terminal {
    Point node;
    Point cell;
};

class Sites {
public:
    /// All but the seed must outlive it.
    Sites(const Topography& topography, const Rivers& rivers, const Recipe& recipe, Seed seed);

    /// The land, its water and plateaus, and the first houses as solid.
    Patch ground(Rect area) const;
    /// Boxes round the plateaus and first houses that touch `area`. Each holds a way round what is in it.
    std::vector<Rect> detours(Rect area) const;

    /// 1 for the nodes that a road is sure to fit at and between. They are joined on each landmass.
    Grid passable;
    std::vector<VillageSite> villages;
    std::vector<Plateau> plateaus;
    std::vector<Terminal> terminals;
    /// A dry cell on the largest landmass.
    Point start;

private:
    Patch wild_ground(Rect area) const;
    void find_passable_nodes();
    void place_villages(Seed seed);
    void place_plateaus(Seed seed);
    bool try_plateau(Point node, Random& random);
    Point lonely_start() const;

    const Topography& land_;
    const Rivers& rivers_;
    const Recipe& recipe_;
    /// 1 for the passable nodes of the largest landmass.
    Grid mainland_;
    /// For each village and then each plateau.
    std::vector<Rect> detours_;
    BoxIndex index_;
};

/// A road's cells round a point of its course.
constexpr Rect brush_at(Point p, int width) {
    return rect_at(p - Point{(width - 1) / 2, (width - 1) / 2}, {width, width});
}

}  // namespace gk::overworld
