// From the codes of a game that a legend describes to a finished map.
#pragma once

#include "autotile/tiler.hpp"

namespace gk {

/// Autotiles the kinds that are terrains, shows a tile for the rest, and makes objects of the things. What the tileset
/// has no tile for gets an icon.
class GameTiler {
public:
    /// `floor_and_wall` may name the terrains of open space and of the first solid kind. `host` outlives it.
    GameTiler(Legend legend, std::optional<Tileset> tileset, const std::vector<std::string>& floor_and_wall,
              Host& host);

    /// Of a map that has only codes, in its first layer. The result reads back as the same level.
    Map dress(const Map& level) const;

private:
    void choose_tiles();
    void choose_terrains(const std::vector<std::string>& floor_and_wall);
    Map terrain_map(const Map& level, const Grid& ground) const;
    void mend(const Map& map, const Grid& cells, Plane<Gid>& tiles) const;

    /// With the terrain or tile that each kind is drawn as, where the tileset has one.
    Legend legend_;
    TilesetPtr art_;
    TilesetPtr icons_;
    std::optional<Tiler> terrain_tiler_;
    /// By code, the terrain's place in the tiler's order, and the tile.
    std::array<uint8_t, max_kinds> terrain_of_{};
    std::array<Gid, max_kinds> tile_of_{};
    std::array<Gid, max_kinds> icon_of_{};
    Host* host_;
};

/// Gives tiles to a map that has only codes.
using Dresser = std::function<Map(Map)>;
/// For any legend. With no tileset, it draws in the legend's colors.
Dresser dresser_for(const Legend& legend, std::optional<Tileset> tileset, Host& host);

/// Gives an icon to each object that `legend` names and that has no tile.
void show_named_objects(Map& map, const Legend& legend);

}  // namespace gk
