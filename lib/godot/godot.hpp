// Godot's tile sets and scenes, as text resources.
#pragma once

#include "tileart/sheet.hpp"
#include "tiled/tiled.hpp"

namespace gk {

/// A TileSet resource for Godot 4.
void write_godot4(Output& output, const Tileset& tileset, const Referrer& refer, Host& host);

/// A sheet as it was laid out, and the path of its image from the resource.
struct GodotTiles {
    const Sheet& sheet;
    SheetPlan placement;
    const Tileset& tileset;
    std::string image;
};

/// The same for Godot 3, which has no terrains: each transition is an autotile, and the lowest terrain a plain tile.
void write_godot3(Output& output, const GodotTiles& tiles, Host& host);

/// A scene for Godot 4, with its cells written in strips. Tiles that are not held must be a `Tiler`'s. With `embed`,
/// every image is copied beside it.
void write_scene(Output& output, Map map, bool embed, const Referrer& refer, Host& host);

}  // namespace gk
