#pragma once

#include "godot/atlas.hpp"
#include "godot/terrains.hpp"

namespace gk::godot {

/// How a TileMapLayer names a tile, in the order of its bytes.
struct TileName {
    static constexpr uint16_t no_source = 0xffff;

    uint16_t source = no_source;
    uint16_t x = 0;
    uint16_t y = 0;
    uint16_t alternative = 0;
};

/// All of a map's tilesets as one TileSet.
class TileSet {
public:
    /// `used` are the tiles that cells have, with their flips. A tile that `is_solid` fills its cell.
    TileSet(const Map& map, const std::set<Gid>& used, std::function<bool(Gid)> is_solid, Resources& resources);

    /// What the resource says.
    const std::string& lines() const { return lines_; }
    /// No source for a tile that can't be drawn.
    TileName name_of(Gid tile) const { return tile < by_number_.size() ? by_number_[tile] : name_of_flipped(tile); }

private:
    TileName name_of_flipped(Gid tile) const;
    void add_atlas(const Atlas& atlas, const std::map<Gid, std::vector<Gid>>& flipped);
    Point origin_of(Gid tile) const;
    std::string tile_lines(Gid tile, const std::string& key);
    std::string custom_data(const std::string& key, Property one);

    const Map& map_;
    std::function<bool(Gid)> is_solid_;
    Resources& resources_;
    CellShape shape_;
    Terrains terrains_;
    std::vector<TileName> by_number_;
    std::map<Gid, TileName> by_flips_;
    std::vector<std::string> sources_;
    bool has_shapes_ = false;
    /// The index and type of each custom data layer, by name.
    std::map<std::string, std::pair<size_t, int>> data_layers_;
    std::string lines_;
};

}  // namespace gk::godot
