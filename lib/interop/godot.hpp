#pragma once

#include "tileart/sheet.hpp"

namespace gk {

/// A sheet as it was laid out, and the path of its image from the resource.
struct GodotTiles {
    const Sheet& sheet;
    Placement placement;
    const Tileset& tileset;
    std::string image;
};

/// A TileSet resource for Godot 4.
void write_godot4(Output& output, const GodotTiles& tiles, Host& host);

/// The same for Godot 3, which has no terrains: each transition is an autotile, and the lowest terrain a plain tile.
void write_godot3(Output& output, const GodotTiles& tiles, Host& host);

}  // namespace gk
