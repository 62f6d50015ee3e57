// A world with places in it. Its rivers, sites and roads are planned for the whole, on a grid of bounded size, and its
// cells are made in fixed chunks, so that a region has exactly what the whole has there.
#pragma once

#include "base/limits.hpp"
#include "overworld/biomes.hpp"
#include "overworld/roads.hpp"
#include "overworld/village.hpp"

namespace gk::overworld {

inline constexpr SizeLimit world_limit{16384, int64_t{1} << 28, "cells", "an overworld"};

class Overworld {
public:
    Overworld(Recipe own_recipe, const CoastOptions& options, Rect part, Host& host);
    Overworld(const Overworld&) = delete;
    Overworld& operator=(const Overworld&) = delete;

    /// Calls `visit(const Placed&)` for the houses and landmarks in the region, and for some round it.
    template <class Visit>
    void for_each_building(Visit visit) const {
        for (const Village& village : villages_) std::ranges::for_each(village.buildings, visit);
    }
    /// The same, and then for the props.
    template <class Visit>
    void for_each_placed(Visit visit) const {
        for_each_building(visit);
        for (const std::vector<Placed>& chunk : props_) std::ranges::for_each(chunk, visit);
    }
    /// The start, the villages and the doors that lie in the region.
    std::vector<Footprint> places() const;
    const std::vector<Crossing>& crossings() const { return paving_.crossings; }
    Heights heights(Rect area) const;

    const Recipe recipe;
    const Rect region;
    /// The region, and one cell more all round.
    Patch cells;

private:
    Patch paved_ground(Rect area) const;
    void build_villages(Rect area, int threads);
    std::vector<Placed> make_chunk(Rect chunk);

    Seed seed_;
    Topography land_;
    Rivers rivers_;
    Biomes biomes_;
    Sites sites_;
    /// How far a picture may reach from its footprint, and a prop look for what it is near.
    int margin_ = 0;
    Paving paving_;
    BoxIndex paving_index_;
    /// One for each site, and empty if it is far from the region.
    std::vector<Village> villages_;
    std::vector<std::vector<Placed>> props_;
};

}  // namespace gk::overworld
