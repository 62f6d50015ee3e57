// Godot finds a tile, and each of its frames, on a regular grid. A tileset becomes as many such grids as that takes.
#pragma once

#include "map/map.hpp"

namespace gk::godot {

struct AtlasTile {
    /// It has flips only where they are drawn into the picture.
    Gid tile = 0;
    Point place;
    /// Of each frame, if it is animated.
    std::vector<int> milliseconds{};
    /// How many frames lie in a row, and how many tiles are between two.
    int columns = 0;
    Point gap{};
};

struct Atlas {
    PicturePtr picture{};
    Size tile_size;
    Point margin{};
    int spacing = 0;
    std::vector<AtlasTile> tiles{};
};

/// Whether Godot can show a tile, with its flips, straight from its own image.
bool is_shown_as_it_is(const Map& map, Gid tile);

/// The frames that can be drawn, each of some length. None for a tile that stands still.
std::vector<AnimationStep> frames_of(const Tileset& tileset, int id);

/// The tileset's own sheet comes first. `used` tiles, with their flips, all get a place. Unless it `may_draw` a new
/// picture, a tile whose frames lie apart stands still.
std::vector<Atlas> atlases_of(const Map& map, const MapTileset& entry, const std::set<Gid>& used, bool may_draw,
                              Losses& lost);

}  // namespace gk::godot
