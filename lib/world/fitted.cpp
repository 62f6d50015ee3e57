#include "world/fitted.hpp"

#include "autotile/bend.hpp"
#include "base/limits.hpp"

namespace gk {
namespace {

/// Looking for necks takes the whole world at once.
constexpr int64_t most_widened_cells = int64_t{1} << 24;

/// On a coarser grid than the world's, a terrain reaches further than `Ground` shows.
Ground less_solid_terrain(Ground ground, Size world, const Tiler& tiler) {
    const int drift = ground.terrains.size() == world ? 0 : 4;
    const Grid terrains = ground.terrains;
    std::array<bool, max_terrains> solid{};
    for (const Kind& kind : tiler.terrains()->kinds) solid[kind.code] = kind.code > 0 && tiler.is_solid(kind.code);
    for_each_point(terrains.bounds(), [&](Point p) {
        if (solid[terrains[p]]) ground.terrains.fill(rect_at(p, {1, 1}).grown(drift), 0);
    });
    return ground;
}

}  // namespace

Landscape fit_to_tiles(Landscape world, const Tiler& tiler, bool is_one_landmass, Host& host) {
    if (is_one_landmass && tiler.coast_type() == SetType::corner) {
        if (world.size.area() <= most_widened_cells) {
            Grid cells = world.cells(whole(world.size));
            widen_necks(cells, tiler);
            world.cells = std::bind_front(&Cells<uint8_t>::in, Cells(std::move(cells)));
        } else {
            host.warn(tiler.tileset().where,
                      fmt::format("corner tiles may show land one cell wide as a strait; it is widened only in "
                                  "worlds of up to {} cells",
                                  most_widened_cells));
        }
    }
    world.ground = [ground = world.ground, size = world.size, tiler] {
        return less_solid_terrain(ground(), size, tiler);
    };
    world.cells = bend_to_tiles(world.cells, whole(world.size).grown(world.wraps ? limit::map.side : 0), tiler);
    return world;
}

}  // namespace gk
