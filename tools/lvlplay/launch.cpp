#include "lvlplay/launch.hpp"

#include "base/text.hpp"
#include "lvlplay/bundle.hpp"
#include "scenes/menu_scene.hpp"
#include "scenes/walk_scene.hpp"
#include "world/coast.hpp"
#include "world/dungeon.hpp"
#include "world/scatter.hpp"

namespace gk {
namespace {

Sprites bundled_sprites(const std::string& name) {
    return read_sprites(*open_bundled(name + ".rle"));
}

/// What the samples' Makefile bakes for a mode, but from another seed.
InputPtr generate(Mode mode, const std::string& seed_text, Host& host) {
    const Seed seed = seed_from_text(seed_text);
    MemoryOutput bytes("seed " + seed_text);
    PackWriter pack(
        bytes, mode == Mode::dungeon ? builtin_legend("dungeon").value() : terrain_legend(CoastOptions{}.terrains));
    if (mode == Mode::dungeon) {
        for (Level& floor : make_dungeon({.seed = seed}, host)) pack.add(as_lazy(std::move(floor)), host);
    } else {
        const World world = coast_world({mode == Mode::walk ? Size{512, 384} : CoastOptions{}.size, seed}, host);
        LazyLevel island = level_of(world, whole(world.size));
        if (mode == Mode::walk)
            island.objects = scatter_objects(world, {{"tree", 5000}, {"rock", 600}, {"house", 400}}, seed);
        pack.add(island, host);
    }
    pack.finish();
    return memory_input(bytes.name(), bytes.bytes());
}

Mode usual_mode(const Content& content, const Launch& launch) {
    if (content.game() == Game::runner) return Mode::runner;
    if (content.game() == Game::dungeon) return Mode::dungeon;
    return content.game() == Game::terrain && launch.sprites ? Mode::walk : Mode::view;
}

/// Records what is played, and refuses a replay that was made on something else.
void identify(Setup& setup, uint32_t checksum, const Launch& launch, const Location& played) {
    if (launch.replay && setup.checksum.value_or(checksum) != checksum)
        fail(*launch.replay,
             "this replay is for another level: it was made on {} with checksum {:08x}, but {} has {:08x}",
             setup.level.empty() ? "a map" : "'" + setup.level + "'", setup.checksum.value(), played.text(), checksum);
    setup.checksum = checksum;
}

std::unique_ptr<Scene> start_on_map(const Content& content, const Launch& launch, Setup& setup, Size window,
                                    Host& host) {
    const int index = launch.level.value_or(parse_number<uint16_t>(setup.level).value_or(1) - 1);
    if (index != 0) setup.level = std::to_string(std::max(index, 0) + 1);
    if (setup.mode == Mode::view) {
        setup.window = window;
        return std::make_unique<ViewScene>(content.document(host), std::max(index, 0), window);
    }
    Map map = content.map(std::max(index, 0), host);
    const Grid open = content.open(std::max(index, 0), map);
    identify(setup, checksum_of(open), launch, content.where());
    WalkArt art{launch.sprites ? read_sprites(*host.open(*launch.sprites)) : bundled_sprites("walker"),
                bundled_sprites("props"), launch.sprites ? map.tile_size.height : art_cell};
    return std::make_unique<WalkScene>(std::move(map), open, std::move(art), window);
}

}  // namespace

Content open_content(const Launch& launch, Host& host) {
    if (launch.file) return {host.open(*launch.file), launch.tileset, host};
    const Mode mode = launch.mode.value_or(Mode::view);
    if (launch.setup.seed && mode != Mode::runner)
        return {generate(mode, *launch.setup.seed, host), launch.tileset, host};
    const std::string_view name = mode == Mode::view || mode == Mode::arena ? "island" : name_of(mode);
    return {open_bundled(fmt::format("{}.lvp", name)), launch.tileset, host};
}

Started start(const Launch& launch, Size window, Host& host) {
    const Content content = open_content(launch, host);
    Started started{nullptr, launch.setup};
    Setup& setup = started.setup;
    setup.mode = launch.mode.value_or(usual_mode(content, launch));
    if (launch.is_menu())
        started.scene = std::make_unique<MenuScene>(content.map(0, host), bundled_sprites("logo"), window);
    else
        started.scene = start_on_map(content, launch, setup, window, host);
    return started;
}

Font bundled_font() {
    return Font(bundled_sprites("font"));
}

}  // namespace gk
