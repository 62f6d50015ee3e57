#pragma once

#include "godot/cell_shape.hpp"
#include "godot/resources.hpp"

namespace gk::godot {

/// The terrain sets of a TileSet, from those of any number of tilesets.
class Terrains {
public:
    Terrains(CellShape::Kind shape, Resources& resources) : shape_(shape), resources_(resources) {}

    void add(const Map& map, const MapTileset& entry);

    /// The lines for the TileSet.
    const std::string& settings() const { return settings_; }
    /// The lines for a tile, each after `key`.
    std::string lines_of(Gid tile, std::string_view key) const;

private:
    /// Terrains count from 0, and none is -1.
    struct Label {
        int set = 0;
        int middle = -1;
        std::array<int, 8> around{};
    };

    void add_set(const Map& map, const MapTileset& entry, const TerrainSet& set);

    CellShape::Kind shape_;
    Resources& resources_;
    int sets_ = 0;
    std::string settings_;
    std::map<Gid, Label> labels_;
};

}  // namespace gk::godot
