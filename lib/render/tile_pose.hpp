#pragma once

#include "map/map.hpp"

namespace gk {

/// A tile as a cell shows it: flipped, turned, fitted and moved.
struct TilePose {
    /// `map` must have the tile.
    TilePose(const Map& map, Gid tile);

    /// Whether flips alone make it from the tile's own pixels.
    bool is_plain() const { return degrees == 0 && size == flipped_size(); }
    /// Where a point of the tile's own pixels lies from the middle of the posed tile.
    Spot operator()(Spot own) const;
    /// Of its `picture`, which has the same middle.
    Size picture_size() const;
    /// Shows the tile `frame` of the same tileset in its place.
    Image picture(int frame) const;

    TileRef source;
    Gid flips = 0;
    /// Clockwise. Only a hexagonal map has any.
    int degrees = 0;
    /// Before it is turned.
    Size size;
    /// From the bottom left corner of the cell's box.
    Spot middle;

private:
    Size flipped_size() const;
};

}  // namespace gk
