#include "lvlplay/launch.hpp"

#include "autotile/overworld_rules.hpp"
#include "autotile/walkable.hpp"
#include "base/text.hpp"
#include "lvlplay/bundle.hpp"
#include "lvlplay/sprite_source.hpp"
#include "map/footprint.hpp"
#include "scenes/arena_scene.hpp"
#include "scenes/dungeon_scene.hpp"
#include "scenes/menu_scene.hpp"
#include "scenes/quest_scene.hpp"
#include "scenes/runner_scene.hpp"
#include "scenes/walk_scene.hpp"

namespace gk {
namespace {

Sprites bundled_sprites(const std::string& name) {
    return read_sprites(*open_bundled(name + ".rle"));
}

Mode usual_mode(const Content& content, const Launch& launch) {
    if (const auto movement = content.movement()) return quest::mode_of(*movement);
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

void identify_levels(Setup& setup, const Setup& played, const Launch& launch, const Content& content) {
    identify(setup, played.checksum.value(), launch, content.where().part(fmt::format("'{}'", played.level)));
    setup.level = played.level;
    setup.levels = played.levels;
}

/// The hero of `--sprites` is drawn at the map's own scale, or at the multiple of it that comes closest to filling a
/// cell.
HeroArt hero_art(const Launch& launch, Size tile, Host& host) {
    if (!launch.sprites) return {bundled_sprites("walker"), art_cell};
    const InputPtr input = host.open(*launch.sprites);
    std::optional<Sprites> found = find_sprites(*input, host);
    if (!found) fail(input->where(), "not a sprite file, an .aseprite file or an atlas; make one with rleencode");
    Sprites& sprites = *found;
    const int times = std::max(1, tile.height / sprites.frames[0].size.height);
    return {std::move(sprites), tile.height / times};
}

/// What was scattered stands in the way, as an overworld's solid props do, so what there is no art for is drawn as a
/// rock.
void show_solid_objects(Map& map, const Grid& open) {
    const std::vector<std::string> solid = solid_kinds(map);
    const bool goes_by_cell = is_overworld(map);
    for (Layer& layer : map.layers)
        for (MapObject& object : layer.objects) {
            const std::string& kind = kind_or_name(map, object);
            const bool is_solid = goes_by_cell ? open.value_or(cells_under(map, object, {}).origin(), 1) == 0 &&
                                                     object.tile == 0 && kind != start_kind
                                               : std::ranges::count(solid, kind) > 0;
            if (is_solid && std::ranges::count(prop_kinds, kind) == 0) object.kind = "rock";
        }
}

/// What can be entered in the walk or the arena, by the rules that `setup` names.
Grid ground_for(const Map& level, Setup& setup, const Content& content) {
    // A replay with no checksum was typed by hand, and tests the map as it plays today. It keeps its steering.
    if (!setup.checksum && level.has_tiles)
        setup.rules = std::max(setup.rules, std::min(rules_of(setup.mode), last_turning_rules));
    const bool first_rules = setup.rules == 1;
    if (setup.mode == Mode::walk) return first_rules ? first_open_cells(level) : open_cells(level);
    if (content.game() != Game::terrain && content.game() != Game::none)
        fail(content.where(), "this is a {} pack, and the arena needs terrain; make some with 'worldgen island'",
             name_of(content.game()));
    if (level.lattice.orientation != Orientation::orthogonal) fail(level.where, "the arena needs an orthogonal map");
    return first_rules ? first_land_of(level) : land_of(level);
}

/// The index of the level to start on.
int first_level(const std::vector<std::string>& names, const Launch& launch, const Location& file) {
    const auto named = std::ranges::find(names, launch.setup.level);
    if (!launch.level && launch.replay && !launch.setup.level.empty() && named == names.end() && names.size() > 1)
        fail(*launch.replay, "this replay is for another level: {} has none named '{}'", file.text(),
             launch.setup.level);
    const int index = launch.level.value_or(named == names.end() ? 0 : static_cast<int>(named - names.begin()));
    if (index >= std::ssize(names))
        fail(file, "there is no level {}; it has {}", index + 1, count_of(std::ssize(names), "level"));
    return index;
}

std::unique_ptr<Scene> start_on_levels(const Content& content, const Launch& launch, Setup& setup, Size window,
                                       Host& host) {
    const Game game = setup.mode == Mode::runner ? Game::runner : Game::dungeon;
    std::vector<Level> levels = content.levels(game);
    const int first = first_level(content.level_names(), launch, content.where());
    levels.erase(levels.begin(), levels.begin() + first);
    levels.resize(std::min<size_t>(levels.size(), setup.levels.value_or(INT32_MAX)));
    identify_levels(setup, setup_for(setup.mode, levels), launch, content);
    const Tileset tiles = content.tileset(game);
    if (game == Game::dungeon) {
        dungeon::Descent descent(std::move(levels));
        return std::make_unique<DungeonScene>(std::move(descent), first + 1, tiles,
                                              hero_art(launch, tiles.tile_size, host), window);
    }
    std::optional<HeroArt> hero;
    if (launch.sprites) hero = hero_art(launch, tiles.tile_size, host);
    const bool whole_cast = hero && has_action(hero->sprites, "hero_run");
    return std::make_unique<RunnerScene>(runner::Campaign(std::move(levels), setup.guards), first + 1, tiles,
                                         whole_cast ? hero->sprites : bundled_sprites("runner"),
                                         whole_cast ? std::nullopt : hero, window);
}

std::unique_ptr<Scene> start_quest(const Content& content, const Launch& launch, Setup& setup, Size window,
                                   Host& host) {
    const std::optional<Movement> movement = content.movement();
    if (!movement || quest::mode_of(*movement) != setup.mode)
        fail(content.where(), R"(this is no {0} game; pass a --legend whose "movement" has "type": "{0}")",
             name_of(setup.mode));
    const int first = first_level(content.level_names(), launch, content.where());
    std::vector<quest::Course> courses;
    std::vector<Map> maps;
    for (int index = first; index < content.level_count() && index - first < setup.levels.value_or(INT32_MAX);
         ++index) {
        const Map level = content.level(index);
        quest::Course course(played_level(level), level.legend, setup.margin);
        if (!course.faults.empty() && courses.empty()) fail(level.where, "{}", course.faults[0].located());
        if (!course.faults.empty()) {
            host.warn(level.where, course.faults[0].located() + "; play ends before this level");
            break;
        }
        courses.push_back(std::move(course));
        maps.push_back(content.shown(level));
    }
    identify_levels(setup, quest::setup_for(courses, setup.margin), launch, content);
    const bool is_bundled_runner = !launch.sprites && setup.mode == Mode::platformer;
    HeroArt hero = is_bundled_runner
                       ? HeroArt{bundled_sprites("runner"),
                                 nearest(runner::cell_pixels / std::max(0.5, std::ceil(movement->body.y * 2) / 2))}
                       : hero_art(launch, maps[0].tile_size, host);
    return std::make_unique<QuestScene>(std::move(courses), std::move(maps), first + 1, std::move(hero), window);
}

arena::Arena make_arena(const Grid& land, const Launch& launch, const Location& island, Host& host) {
    const Setup& setup = launch.setup;
    if (launch.sprites) host.warn(*launch.sprites, "the arena has its own art, so --sprites is not used");
    if (std::ranges::count(land.values(), 0) == 0)
        host.warn(island, "no cell is known to be water; mark the sea in a tile layer named 'collision'");
    arena::Arena game = arena::populate(land, seed_from_text(setup.seed.value_or("1")), setup.enemies, island);
    const auto placed = std::ranges::count_if(game.space.things(), &arena::Thing::is_enemy);
    if (placed < setup.enemies.value_or(0))
        host.warn(island, fmt::format("there is room for only {} of the {} enemies", placed, setup.enemies.value()));
    return game;
}

std::unique_ptr<Scene> start_on_map(const Content& content, const Launch& launch, Setup& setup, Size window,
                                    Host& host) {
    const std::vector<std::string> names = content.level_names();
    const int index = first_level(names, launch, content.where());
    if (setup.mode == Mode::view) {
        setup.level = names[index];
        setup.window = window;
        return std::make_unique<ViewScene>(content.document(!launch.level),
                                           content.is_world() && !launch.level ? 0 : index, window);
    }
    const Map level = content.level(index);
    Map map = content.shown(level);
    // A set that says what is solid says so for a level of codes too.
    const bool says_itself = !map.tilesets.empty() && says_what_is_solid(*map.tilesets[0].tileset);
    const Grid open = ground_for(says_itself ? map : level, setup, content);
    identify(setup, checksum_of(open), launch, content.where());
    setup.level = names[index];
    if (setup.mode == Mode::arena)
        return std::make_unique<ArenaScene>(make_arena(open, launch, content.where(), host), std::move(map),
                                            bundled_sprites("creatures"), window);
    show_solid_objects(map, open);
    HeroArt hero = hero_art(launch, map.tile_size, host);
    return std::make_unique<WalkScene>(std::move(map), open, setup.rules, std::move(hero), bundled_sprites("props"),
                                       window);
}

}  // namespace

Started start(const Launch& launch, Size window, Host& host) {
    const Content content = open_content(launch, host);
    Started started{nullptr, launch.setup};
    Setup& setup = started.setup;
    setup.mode = launch.mode.value_or(usual_mode(content, launch));
    if (!launch.replay) setup.rules = rules_of(setup.mode);
    if (launch.is_menu())
        started.scene = std::make_unique<MenuScene>(content.shown(content.level(0)), bundled_sprites("logo"), window);
    else if (is_quest(setup.mode))
        started.scene = start_quest(content, launch, setup, window, host);
    else if (setup.mode == Mode::runner || setup.mode == Mode::dungeon)
        started.scene = start_on_levels(content, launch, setup, window, host);
    else
        started.scene = start_on_map(content, launch, setup, window, host);
    return started;
}

Font bundled_font() {
    return Font(bundled_sprites("font"));
}

}  // namespace gk
