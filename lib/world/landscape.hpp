#pragma once

#include "map/map.hpp"

namespace gk {

using Heights = Plane<uint16_t>;

/// Where objects may stand: a bounded grid laid over the world, so that placing them never visits every cell.
struct Ground {
    /// The lowest terrain that any world cell under each of its cells can have.
    Grid terrains;
    std::function<Point(Point world_cell)> cell_over;
};

/// The bounded grid that a world is enlarged from. What is joined on it is joined in the world.
struct CoarseWorld {
    Grid terrains;
    Heights heights;
    /// How many of the world's cells one of its own is across.
    int scale = 1;
    /// How many of its cells a coast may move by as it is enlarged.
    int drift = 0;
    /// The lowest height of land.
    int sea_level = 0;
    std::function<Point(Point world_cell)> cell_over;
};

/// Terrain that is made on demand. Any area can be asked for, from any thread, and always comes out the same.
struct Landscape {
    Size size;
    /// Whether areas past the edges may be asked for too.
    bool wraps = false;
    std::function<Grid(Rect)> cells;
    std::function<Heights(Rect)> heights;
    std::function<Ground()> ground;
    /// Only the coast preset has one.
    std::function<CoarseWorld()> coarse{};
};

/// `make(Rect)` for `area`, called on blocks so small that its scratch stays in the cache and is reused by the
/// allocator.
template <class Make>
auto make_in_blocks(Rect area, const Make& make) {
    // The last block takes a thin remainder along, which would cost a whole block's margins on its own.
    const auto next = [](int left, int usual) { return left <= usual + 8 ? left : usual; };
    decltype(make(area)) plane(area.size());
    for (Rect block; block.y < area.height; block.y += block.height) {
        block.height = next(area.height - block.y, 128);
        for (block.x = 0; block.x < area.width; block.x += block.width) {
            block.width = next(area.width - block.x, 496);
            plane.paste(make(block.moved(area.origin())), block.origin());
        }
    }
    return plane;
}

/// `region` of the world as a map whose cells still see their neighbors.
inline Map map_of(const Landscape& world, Rect region) {
    const Rect reach = rect_at(Point{} - region.origin(), world.size).grown(world.wraps ? 1 : 0);
    const auto cells = [cells = world.cells, region](Rect area) { return cells(area.moved(region.origin())); };
    Map map = map_of({reach, cells}, region.size(), "island");
    map.region_start = region.origin();
    return map;
}

}  // namespace gk
