#pragma once

#include "tileart/baked_shapes.hpp"
#include "tileart/layout.hpp"

namespace gk {

struct Tile {
    Image image{};
    /// How long each frame lasts, where its terrains are animated.
    std::vector<int> milliseconds{};
    /// The frames after `image`, unless they are all the same.
    std::vector<Image> later_frames{};
    /// 1 where the upper terrain is, for a tile that we drew and that needs shapes.
    Grid cover{};
    std::vector<Polygon> shapes{};
    /// The slot that shows the same with no shapes.
    std::optional<size_t> buried_twin{};
};

/// Terrain sets as pictures, before they are laid out.
struct Sheet {
    const Layout* layout = nullptr;
    int tile_size = 0;
    std::vector<Terrain> terrains{};
    std::vector<Slot> slots{};
    /// One for each slot.
    std::vector<Tile> tiles{};
    /// Whether each terrain but the first lies over transparency, and not over the one before.
    bool overlay = false;
    /// Whether the second terrain of an overlay has the foam or the shapes of the first round it.
    bool has_shore = false;
    /// The names of the terrains that have shapes.
    std::vector<std::string> solid{};
    /// How many grids lie side by side when nothing calls for more.
    int grids_across = 1;
};

/// The first, or else one of no pixels.
const Tile& find_tile(const Sheet& sheet, Slot::Role role, Mask mask, int transition);

inline bool is_blank(const Image& tile) {
    return std::ranges::all_of(tile.values(), [](Color c) { return c.a == 0; });
}

struct Packing {
    /// How far each tile's border is repeated outward.
    int extrude = 0;
    std::optional<Size> max_size{};
};

/// Where a sheet's tiles go, counted in tiles. The frames of a grid are copies of it, in rows.
struct SheetPlan {
    Size size;
    Size grid;
    int grids_across = 1;
    /// For each slot.
    std::vector<Point> places{};

    Point place_of(size_t slot, int frame = 0) const {
        return places[slot] + Point{frame % grids_across * grid.width, frame / grids_across * grid.height};
    }
    int id_of(size_t slot, int frame = 0) const {
        const Point place = place_of(slot, frame);
        return place.y * size.width + place.x;
    }
};

/// Needs no pixels, so that a sheet that would be too large can be refused before it is drawn.
SheetPlan place_tiles(const Sheet& sheet, const Packing& packing);

/// Lays the tiles out and labels them.
Tileset tileset_of(const Sheet& sheet, std::string name, const Packing& packing = {}, std::string image_path = "");

}  // namespace gk
