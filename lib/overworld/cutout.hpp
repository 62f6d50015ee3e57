// The picture of a house or a prop, and how it stands on the cells.
#pragma once

#include "autotile/overworld_rules.hpp"
#include "map/footprint.hpp"

namespace gk::overworld {

/// The most cells that a picture may be across or tall.
inline constexpr int max_cutout_cells = 32;

struct Cutout {
    std::string kind;
    Image image;
    /// Where it is a tile of the user's. Otherwise the map brings its own copy.
    TilesetPtr tileset{};
    int tile = 0;
    bool solid = true;
    /// The pixels of it that touch the ground.
    Rect foot{};
    /// The cells that it stands on.
    Size footprint{};
    /// From the corner of those to the picture's, in pixels.
    Point offset{};
    /// How far it may stray either way from there, and still stand on them.
    Point slack{};
    /// Of a house: the column of its footprint that the door is in.
    int door = 0;

    /// Its pixels, when it stands at `cell`.
    Rect picture_at(Point cell, Size tile) const {
        return rect_at(Point{cell.x * tile.width, cell.y * tile.height} + offset, image.size());
    }
};

/// Sets all that follows from its picture, and from its tile's collision shapes if it has any.
void stand_as_prop(Cutout& cutout, Size tile);
void stand_as_house(Cutout& cutout, Size tile);

/// A house or a prop where it stands. It is small, since a world may have millions.
struct Placed {
    uint16_t x;
    uint16_t y;
    uint16_t cutout;
    int8_t stray_x = 0;
    int8_t stray_y = 0;

    static Placed at(Point cell, int cutout) {
        return {static_cast<uint16_t>(cell.x), static_cast<uint16_t>(cell.y), static_cast<uint16_t>(cutout)};
    }
    Point cell() const { return {x, y}; }
    Point stray() const { return {stray_x, stray_y}; }
};

}  // namespace gk::overworld
