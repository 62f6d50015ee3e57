// What stands in a walker's way within cells.
#pragma once

#include <unordered_map>

#include "level/box_index.hpp"
#include "map/map.hpp"

namespace gk {

/// The collision shapes of a map's tiles, and the water that corner tiles show, as pixels.
class TileSolids {
public:
    /// `map` must outlive it, and hold its tiles in memory.
    explicit TileSolids(const Map& map);

    bool empty() const { return masks_.empty(); }
    /// Whether anything solid lies in these pixels of the map's picture.
    bool blocks(Rect pixels) const;
    /// `open` less the cells whose tiles have anything solid.
    Grid clear_cells(Grid open) const;

private:
    /// A tile where it is drawn.
    struct Placed {
        Gid tile;
        Rect box;
    };

    void add_shapes(const MapTileset& entry);
    void add_drawn_water(const MapTileset& entry, const std::string& water);
    void add_objects(const Layer& layer);
    bool meets(const Placed& placed, Rect pixels) const;

    const Map& map_;
    Projection projection_;
    /// By tile number.
    std::unordered_map<Gid, Grid> masks_;
    /// How far a tile may lie from its cell, in pixels.
    int overhang_ = 0;
    std::vector<Placed> objects_;
    BoxIndex object_index_;
};

}  // namespace gk
