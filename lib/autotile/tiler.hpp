// From codes to tiles.
#pragma once

#include "autotile/overlay.hpp"

namespace gk {

/// Turns codes into tiles: by autotiling for terrain, and otherwise by taking the code as the tile id.
class Tiler {
public:
    /// For a game, or a flat-colored set.
    explicit Tiler(Tileset tileset) : tileset_(std::make_shared<const Tileset>(std::move(tileset))) {}
    Tiler(Tileset tileset, const std::vector<std::string>& terrains);
    /// Autotiles a dungeon's floor and walls from the two terrains named, in that order, or from the first two.
    static Tiler for_dungeon(Tileset tileset, const std::vector<std::string>& floor_and_wall);
    /// Autotiles if the legend or the tileset is of terrain, with the legend's own terrains if the tileset has them.
    static Tiler for_legend(const Legend& legend, Tileset tileset);

    const Tileset& tileset() const { return *tileset_; }
    /// Null unless it autotiles terrain.
    const Legend* terrains() const;
    bool is_solid(uint8_t terrain) const;
    /// Tells a map what its codes alone don't: that any terrain may touch any other, and which are solid.
    void describe(Map& map) const;
    /// What the set that draws the lowest coast matches.
    SetType coast_type() const { return (overlay_ ? overlay_->autotiler(1) : *autotiler_).type(); }
    /// The tiles that would do for the top of a cell whose neighbors are all in `bordered`. Null if there is none.
    const Choices* find(const Grid& bordered, Point p) const;

    /// A map that has only codes, with tiles that are chosen on demand. Variants follow its `seed` property.
    Map dress(Map map) const;

private:
    Plane<Gid> tiles_by_code(const Grid& codes, bool is_lowest, Point first, const Location& where) const;
    std::vector<Layer> dress_layer(Layer layer, Size size, bool is_lowest, const Placing& placing) const;

    TilesetPtr tileset_;
    std::shared_ptr<const Autotiler> autotiler_;
    std::shared_ptr<const Overlay> overlay_;
    /// The terrain of a dungeon's walls, which is 0 or 1. Its floor is the other.
    std::optional<uint8_t> wall_;
};

}  // namespace gk
