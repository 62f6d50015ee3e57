#include "autotile/overworld_rules.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

/// 1 where a layer of that name has a tile or, in a map without tiles, a code other than 0.
Grid filled_cells(const Map& map, std::string_view layer) {
    Grid filled(limit::whole_map.check(map.where, map.size));
    const auto mark = [&](Point first, const auto& row) {
        for (int x = 0; x < std::ssize(row); ++x)
            if (row[x] != 0) filled[first + Point{x, 0}] = 1;
    };
    for (const Layer* const one : map.cell_layers()) {
        if (lowercase(one->name) != layer) continue;
        if (map.has_tiles)
            one->tiles.for_each_row(filled.bounds(), mark);
        else
            one->codes.for_each_row(filled.bounds(), mark);
    }
    return filled;
}

}  // namespace

Grid overworld_land(const Map& map) {
    const Grid collision = filled_cells(map, collision_layer);
    const Grid river = filled_cells(map, river_layer);
    const Grid road = filled_cells(map, road_layer);
    return make_plane(map.size, [&](Point p) -> uint8_t { return collision[p] == 0 && river[p] <= road[p] ? 1 : 0; });
}

}  // namespace gk
