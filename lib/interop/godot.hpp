#pragma once

#include "tileart/layout.hpp"

namespace gk {

/// A TileSet resource for Godot 4, with one terrain set. `image` is the sheet's path from the resource.
void write_godot4(Output& output, const Sheet& sheet, const Tileset& tileset, const std::string& image);

/// The same for Godot 3, which has no terrains: each transition is an autotile, and the lowest terrain a plain tile.
void write_godot3(Output& output, const Sheet& sheet, const Tileset& tileset, const std::string& image);

}  // namespace gk
