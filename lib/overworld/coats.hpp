// Lets any terrain lie on any other. An overlay's tiles do that as they are. Where a set draws a terrain only on one
// partner, the map brings copies of those tiles with the partner's colors keyed out.
#pragma once

#include "overworld/own_tiles.hpp"
#include "overworld/surfaces.hpp"

namespace gk::overworld {

/// The tiles round the edge of a terrain, by canonical mask. A mask that has none is empty.
struct Edges {
    SetType type = SetType::mixed;
    /// On the partner. An overlay has none.
    std::array<Choices, 256> opaque{};
    /// On anything.
    std::array<Choices, 256> clear{};
};

/// One terrain, with its tiles numbered as the map has them.
struct Coat {
    Surface surface;
    Choices plain{};
    /// For each coat before it, the edges that were drawn on that one, if any.
    std::vector<std::shared_ptr<const Edges>> on{};
    /// For the rest. Without them, it is drawn in squares.
    std::shared_ptr<const Edges> usual{};
    /// Whether it has the sea's foam round it, and so lies under any later coat that meets the water.
    bool has_shore = false;
};

/// `surfaces` are lowest first, and `tilesets` the map's.
std::vector<Coat> make_coats(const std::vector<Surface>& surfaces, std::span<const MapTileset> tilesets, OwnTiles& own,
                             Host& host);

/// For each of their tiles that has collision shapes, one that looks the same and has none.
std::map<Gid, Gid> shapeless_twins(const std::vector<Coat>& coats, const Map& map, OwnTiles& own);

}  // namespace gk::overworld
