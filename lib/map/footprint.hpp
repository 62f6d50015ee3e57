// Where a map's objects are, in its picture and on its cells.
#pragma once

#include "base/math.hpp"
#include "map/map.hpp"

namespace gk {

/// The cells of an orthogonal map that these pixels touch.
constexpr Rect cells_touched(Rect pixels, Size tile) {
    const Point first{floor_div(pixels.x, tile.width), floor_div(pixels.y, tile.height)};
    return rect_at(first,
                   {ceil_div(pixels.right(), tile.width) - first.x, ceil_div(pixels.bottom(), tile.height) - first.y});
}

/// Its class, or else its tile's.
const std::string& kind_of(const Map& map, const MapObject& object);

/// Adds its tile's properties and then its own, which come last and so count.
void append_properties(Properties& all, const Map& map, const MapObject& object);

/// Its class, its tile's, or else its name.
const std::string& kind_or_name(const Map& map, const MapObject& object);

/// From a tile object's place to the corner of its box, before any rotation.
Spot corner_from_place(const Map& map, const MapObject& object);

/// Its corners, in the pixels of the map's picture. A curve has many.
std::vector<Spot> outline_of(const Map& map, const MapObject& object);

/// The outlines of a tile's collision shapes, in its own pixels. Points and lines enclose nothing, and are left out.
std::vector<std::vector<Spot>> shapes_of(const TileInfo& tile);

/// The box of cells under an object whose layer is moved by `offset`: at least one, unless it lies off the map.
Rect cells_under(const Map& map, const MapObject& object, Spot offset);

/// Those of all objects on the map, in drawing order. One with no class goes by its name.
std::vector<Footprint> footprints_of(const Map& map);

/// Adds a layer of rectangles, unless there are none.
void add_footprints(Map& map, const std::vector<Footprint>& footprints);

/// What its codes, its footprints and the text of its properties say, and no more.
Map reduced_to_codes(const Map& map);

}  // namespace gk
