// Where the levels come from: a file, the bundle or a seed.
#include "grids/legend_file.hpp"
#include "lvlplay/bundle.hpp"
#include "lvlplay/launch.hpp"
#include "map/footprint.hpp"
#include "pack/pack_file.hpp"
#include "world/coast.hpp"
#include "world/dungeon.hpp"
#include "world/loot.hpp"
#include "world/platformer.hpp"

namespace gk {
namespace {

Legend usual_legend(Mode mode, Host& host) {
    if (is_quest(mode)) return PackReader(open_bundled(fmt::format("{}.lvp", name_of(mode))), host).legend();
    return mode == Mode::dungeon ? builtin_legend("dungeon").value() : terrain_legend(CoastOptions{}.terrains);
}

/// What the samples' Makefile bakes for a mode, but from another seed.
InputPtr generate(Mode mode, const std::string& seed_text, Host& host) {
    const Seed seed = seed_from_text(seed_text);
    const auto legend = std::make_shared<const Legend>(usual_legend(mode, host));
    std::vector<Map> maps;
    if (mode == Mode::dungeon) {
        for (Level& floor : make_dungeon({.seed = seed}, host)) maps.push_back(map_of(std::move(floor)));
    } else if (mode == Mode::topdown) {
        const DungeonOptions options{
            .size = {40, 26}, .seed = seed, .style = DungeonStyle::rooms, .floors = 5, .border = 2};
        for (Level& floor : make_dungeon(options, *legend, /*locks=*/3, host)) {
            scatter_loot(floor.grid, *legend, std::array<ScatterOrder, 2>{{{"treasure", 8}, {"spikes", 10}}},
                         seed.derive(floor.name));
            maps.push_back(map_of(std::move(floor)));
        }
    } else if (mode == Mode::platformer) {
        for (Level& level : make_platformer_levels({.seed = seed, .count = 5, .difficulty = 2}, *legend, host))
            maps.push_back(map_of(std::move(level)));
    } else {
        const Landscape world = coast_world({mode == Mode::walk ? Size{512, 384} : CoastOptions{}.size, seed}, host);
        maps.push_back(map_of(world, whole(world.size)));
        if (mode == Mode::walk)
            add_footprints(maps[0], scatter_objects(world, {{"tree", 5000}, {"rock", 600}, {"house", 400}}, seed));
    }
    for (Map& map : maps) map.legend = legend;
    MemoryOutput bytes("seed " + seed_text);
    write_pack(bytes, maps, is_quest(mode) ? 2 : 1, {}, host);
    return memory_input(bytes.name(), bytes.bytes());
}

/// Otherwise it is an island, which a seed makes, a tileset or a legend dresses, and older replays were made on.
bool shows_overworld(const Launch& launch, Mode mode) {
    const bool wants_island =
        launch.setup.seed || launch.tileset || launch.legend || (launch.replay && launch.setup.level != "overworld");
    return (mode == Mode::walk || mode == Mode::view) && !wants_island;
}

}  // namespace

Content open_content(const Launch& launch, Host& host) {
    const auto legend = launch.legend ? std::optional(load_legend(*launch.legend, host)) : std::nullopt;
    if (launch.file) return {host.open(*launch.file), launch.tileset, legend, host};
    const Mode mode = launch.mode.value_or(Mode::view);
    static BundleHost bundle;
    if (shows_overworld(launch, mode)) return {open_bundled("overworld.lvp"), std::nullopt, legend, bundle};
    const std::string_view name = mode == Mode::view || mode == Mode::arena ? "island" : name_of(mode);
    const InputPtr levels = launch.setup.seed && mode != Mode::runner ? generate(mode, *launch.setup.seed, host)
                                                                      : open_bundled(fmt::format("{}.lvp", name));
    if (is_quest(mode) && !launch.tileset) return {levels, fmt::format("{}.tsx", name), legend, bundle};
    return {levels, launch.tileset, legend, host};
}

}  // namespace gk
