// Maps with a layer for each terrain, from sets that lie over transparency.
#pragma once

#include "autotile/autotile.hpp"

namespace gk {

class Overlay {
public:
    /// Nothing unless these terrains, or with no names the tileset's usual ones, can only be drawn in layers.
    static std::optional<Overlay> of(const Tileset& tileset, std::vector<std::string> names);

    const Legend& legend() const { return legend_; }
    /// For a terrain above the ground. Its codes are 1 for that terrain and 0 for nothing.
    const Autotiler& autotiler(int terrain) const { return sets_[terrain - 1]; }

    /// The plain tiles of the lowest terrain: without shapes, and with any that it has.
    const Choices& ground() const { return covered_ground_; }
    const Choices& open_ground() const { return open_ground_; }
    /// The twin of a tile that is used under a later terrain, or else the tile itself.
    Gid buried(Gid tile) const;
    /// 1 for each cell that a terrain's layer covers, whether or not it shows there.
    Cells<uint8_t> reach(int terrain, const Cells<uint8_t>& codes) const;

    /// In place of one layer of codes. Only the lowest of a map has the ground.
    std::vector<Layer> layers_for(const Layer& coded, Size size, bool is_lowest, const Placing& placing) const;

private:
    Plane<Gid> tiles(int terrain, const Cells<uint8_t>& codes, Rect area, const Placing& placing) const;
    Plane<Gid> all_tiles(int terrain, const Grid& codes, Rect held, Rect area, const Placing& placing) const;

    Legend legend_;
    /// The plain tiles of the lowest terrain, for where nothing lies over it and for where something does.
    Choices open_ground_;
    Choices covered_ground_;
    std::vector<Autotiler> sets_;
    bool has_shore_ = false;
    /// By tile number, whether it hides all that is under it.
    std::vector<bool> opaque_;
    /// By tile number, the twin to use under a later terrain.
    std::map<Gid, Gid> buried_;
};

/// On each layer of an overlay.
inline const std::string code_property = "terrain_code";

bool has_overlay_layers(const Map& map);
/// The codes of such a map: for each cell, the terrain on top.
Cells<uint8_t> top_terrains_of(const Map& map);
/// The same, held. Nothing for any other map.
std::optional<Grid> top_terrains(const Map& map);
/// What such a map calls them, by code.
std::vector<std::string> layered_terrains(const Map& map);
/// Turns a map that has no other tile layers back into one layer of codes.
void flatten_overlay(Map& map);

}  // namespace gk
