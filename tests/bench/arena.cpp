// Prints, for each round, the microseconds of a tick on three islands and of a 1920x1080 frame of 32-pixel tiles.

#include "games/arena/arena.hpp"

#include <chrono>

#include "autotile/tiler.hpp"
#include "level/flood.hpp"
#include "render/map_renderer.hpp"
#include "support/host.hpp"
#include "world/coast.hpp"

namespace gk {
namespace {

double microseconds_each(int times, const std::function<void(int)>& work) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < times; ++i) work(i);
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / times;
}

/// The player stands shielded and fires in a circle, so that a fight goes on throughout.
double tick_time(Size size, int enemies, Host& host) {
    const Grid land = where_cells(coast_world({size}, host).cells(whole(size)), [](uint8_t code) { return code != 0; });
    arena::Arena game = arena::populate(land, {}, enemies, "island");
    return microseconds_each(60 * ticks_per_second, [&](int tick) {
        game.powers[arena::Bonus::shield] = ticks_per_second;
        game.step(Controls{.aim = arena::polar(tick * 100, cell_unit)}.with(Button::fire));
    });
}

double frame_time(Host& host) {
    const Landscape world = coast_world({}, host);
    Map map = Tiler(flat_tileset(terrain_legend(3))).dress(map_of(world, whole(world.size)));
    load_tiles(map, host);
    MapRenderer renderer(map);
    Image frame({1920, 1080});
    const int zoom = 32 * full_size / map.tile_size.width;
    return microseconds_each(200, [&](int i) { renderer.draw(frame, {{zoom, {7 * i, 5 * i}}}); });
}

}  // namespace
}  // namespace gk

int main() {
    gk::TestHost host;
    for (int round = 0; round < 5; ++round) {
        const double usual = gk::tick_time({160, 120}, 500, host);
        const double tenfold = gk::tick_time({506, 379}, 5000, host);
        fmt::print("{} {} {}\n", usual, tenfold, gk::frame_time(host));
    }
}
