// From codes to tiles.
#pragma once

#include "autotile/autotile.hpp"

namespace gk {

/// Turns codes into tiles: by autotiling for terrain, and otherwise by taking the code as the tile id.
class Tiler {
public:
    /// For a game, or a flat-colored set.
    explicit Tiler(Tileset tileset) : tileset_(std::make_shared<const Tileset>(std::move(tileset))) {}
    Tiler(Tileset tileset, const std::vector<std::string>& terrains) : Tiler(std::move(tileset)) {
        autotiler_ = std::make_shared<const Autotiler>(*tileset_, terrains);
    }
    /// Autotiles if the legend or the tileset is of terrain, with the legend's own terrains if the tileset has them.
    static Tiler for_legend(const Legend& legend, Tileset tileset);

    const std::shared_ptr<const Autotiler>& autotiler() const { return autotiler_; }

    /// A map that has only codes, with tiles that are chosen on demand. Variants follow its `seed` property.
    Map dress(Map map) const;

private:
    Plane<Gid> tiles_by_code(const Grid& codes, bool is_lowest, Point first, const Location& where) const;

    TilesetPtr tileset_;
    std::shared_ptr<const Autotiler> autotiler_;
};

}  // namespace gk
