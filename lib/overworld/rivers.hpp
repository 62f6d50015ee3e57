// Rivers and lakes: planned as a tree on the nodes, and drawn for any area.
#pragma once

#include "level/box_index.hpp"
#include "overworld/recipe.hpp"
#include "overworld/topography.hpp"

namespace gk::overworld {

/// The least radius of a row of discs whose cells all join at their sides.
inline constexpr int thinnest_brook = subcell * 15 / 16;

/// A straight piece of water, before it is bent. Its places and radii are in `subcell` steps.
struct Reach {
    struct End {
        Point place;
        int radius;
        /// The height of the water, which never rises downstream.
        int level;
    };
    End upper;
    End lower;
};

class Rivers {
public:
    Rivers(const Topography& topography, const Recipe& recipe, Seed seed);

    /// Marks the land that they cover.
    void draw(Patch& patch) const;
    /// Lowers or raises the land that they cover to the water's level. `patch` has them drawn, and the same area.
    void carve(const Patch& patch, Heights& heights) const;

    /// For each node, about how many `subcell` steps away the nearest is.
    const Plane<int>& distances() const { return distances_; }

private:
    /// Calls `visit(Point cell, int level)` for each cell of `area` under water, perhaps many times.
    template <class Visit>
    void for_each_wet_cell(Rect area, Visit visit) const;

    Meander meander_;
    std::vector<Reach> reaches_;
    BoxIndex index_;
    Plane<int> distances_;
};

}  // namespace gk::overworld
