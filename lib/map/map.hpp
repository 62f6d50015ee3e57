#pragma once

#include "map/tileset.hpp"

namespace gk {

/// A tile among all of a map's tilesets, counting from 1, with flips in the top bits. 0 is no tile.
using Gid = uint32_t;

namespace gid {
inline constexpr Gid flip_across = 0x80000000;
inline constexpr Gid flip_down = 0x40000000;
/// Applied before the other two.
inline constexpr Gid transpose = 0x20000000;
inline constexpr Gid number = 0x0fffffff;
/// The most tiles that a map's tilesets may number.
inline constexpr int limit = 1 << 22;
}  // namespace gid

enum class Outline { rectangle, ellipse, point, polygon, polyline };

/// Positions and sizes are in pixels, as the file has them.
struct MapObject {
    std::string name{};
    std::string kind{};
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    /// Clockwise about its position.
    double degrees = 0;
    Gid tile = 0;
    bool visible = true;
    Outline outline = Outline::rectangle;
    std::vector<Point> points{};
    bool is_text = false;
};

/// A layer with the offset, opacity, tint and visibility of its groups folded in. It holds tiles, objects or an image.
struct Layer {
    std::string name{};
    bool visible = true;
    int opacity = 255;
    Color tint = rgb(0xffffff);
    Point offset{};
    Plane<Gid> tiles{};
    /// The map cell of the first tile.
    Point origin{};
    /// In drawing order.
    std::vector<MapObject> objects{};
    Image image{};
    bool repeats_across = false;
    bool repeats_down = false;
};

struct MapTileset {
    int first_gid = 1;
    Tileset tileset;
};

struct TileRef {
    const Tileset* tileset = nullptr;
    int id = 0;
};

/// An orthogonal map. An infinite one is moved so that its first cell is 0,0.
struct Map {
    Size size;
    Size tile_size;
    /// Which way cells are drawn, which shows where tiles overlap.
    Point order{1, 1};
    std::optional<Color> background{};
    /// In order of `first_gid`.
    std::vector<MapTileset> tilesets{};
    std::vector<Layer> layers{};
    Properties properties{};
    Location where{};
    /// Where image layers start, which is not 0,0 once an infinite map has been moved.
    Point image_shift{};
    /// The whole pixels that every layer's exact offset, and 0,0, lie between.
    Point least_offset{};
    Point most_offset{};
    /// What its file holds that is not among the above, or in its tilesets.
    Losses unread{};

    Size pixel_size() const { return {size.width * tile_size.width, size.height * tile_size.height}; }
    /// No tileset if there is no such tile.
    TileRef find(Gid tile) const;
    /// The pixels that an object covers, before any rotation.
    Rect bounds_of(const MapObject& object) const;
    /// The cells under `bounds_of`, at least one; empty if it lies off the map.
    Rect cells_of(const MapObject& object, const Layer& layer) const;
};

}  // namespace gk
