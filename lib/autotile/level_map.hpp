#pragma once

// Between levels, whose cells are codes, and maps, whose cells are tiles.

#include "autotile/autotile.hpp"
#include "level/draft.hpp"

namespace gk {

/// Turns codes into tiles: by autotiling for terrain, and otherwise by taking the code as the tile id.
class Tiler {
public:
    /// For a game, or a flat-colored set.
    explicit Tiler(Tileset tileset) : tileset_(std::move(tileset)) {}
    Tiler(Tileset tileset, const std::vector<std::string>& terrains)
        : tileset_(std::move(tileset)), autotiler_(Autotiler(tileset_, terrains)) {}

    const Tileset& tileset() const { return tileset_; }
    Tileset& tileset() { return tileset_; }
    const std::optional<Autotiler>& autotiler() const { return autotiler_; }

    /// Variants follow the level's `seed` property.
    Plane<Gid> tiles(const LazyLevel& level, int layer, Rect area) const;

private:
    Tileset tileset_;
    std::optional<Autotiler> autotiler_;
};

/// The level's objects as rectangles on a grid of `tile_size`.
std::vector<MapObject> map_objects(const LevelInfo& level, Size tile_size);

Map map_of(const LazyLevel& level, const Tiler& tiler, Host& host);

/// Each tile layer becomes a layer of codes: the terrain, for a set that tilegen made, and otherwise the tile id.
DraftLevel draft_of(const Map& map);

/// For each tile of a set that tilegen made, the terrain of its cell, or -1. Empty for any other set.
std::vector<int> cell_terrains(const Tileset& tileset);

}  // namespace gk
