#include "worldgen/generators.hpp"

#include "autotile/bend.hpp"
#include "autotile/role_doubts.hpp"
#include "common/map_flags.hpp"
#include "map/footprint.hpp"
#include "overworld/coded_maps.hpp"
#include "overworld/drawn_map.hpp"
#include "world/classic.hpp"
#include "world/coast.hpp"
#include "world/contact_sheet.hpp"
#include "world/dungeon.hpp"
#include "world/fitted.hpp"
#include "world/loot.hpp"
#include "world/platformer.hpp"
#include "world/runner.hpp"

namespace gk {

const Flag<int> flag::land{"--land", value::millionths(1, 99, "PERCENT"), "how much is above water (default 45)"};

int land_of(const Arguments& arguments) {
    return arguments[flag::land].value_or(CoastOptions{}.land);
}

Property land_setting(const Arguments& arguments) {
    return {"land", fmt::format("{}", land_of(arguments) / 1e6)};
}

namespace {

enum class Preset { coast, classic };
constexpr std::array<std::string_view, 2> preset_names{"coast", "classic"};

std::optional<ScatterOrder> parse_order(std::string_view text) {
    const size_t equals = text.rfind('=');
    const auto count = value::integer(0, max_scattered).parse(text.substr(equals + 1));
    const std::string kind(text.substr(0, equals));
    if (equals == std::string_view::npos || kind.empty() || kind == start_kind || !count) return std::nullopt;
    return ScatterOrder{kind, *count};
}

const Flag size{"--size", value::size(limit::map.side),
                "in cells (a world's is 160x120, a dungeon's 32x32, and a platformer is 160 long)"};
const Flag preset{"--preset", value::choice<Preset>(preset_names), "the recipe"};
const Flag shape{"--shape", value::choice<WorldShape>(world_shape_names), "the outline of the land"};
const Flag region{"--region", value::region(limit::map.side), "make only this part of the world"};
const Flag scatter{
    "--scatter",
    ValueType<ScatterOrder>{"KIND=N", "KIND=N, with N up to 1000000 and a kind other than start", parse_order},
    "place N objects of a kind", Occurs::repeatedly};
const Flag floors{"--floors", value::integer(1, 10'000), "how many (default 7)"};
const Flag style{"--style", value::choice<DungeonStyle>(dungeon_style_names), "how floors are laid out"};
const Flag locks{"--locks", value::integer(0, 1000), "how many doors must be opened on each floor"};
const Flag border{"--border", value::integer(0, 1024), "the cells of wall all round (default 8)"};
const Flag count{"--count", value::integer(1, 10'000), "how many levels (default 1)"};
const Flag difficulty{"--difficulty", value::integer(1, max_difficulty), "from 1 to 5 (default 3)"};
const FlagSpec guards{"--guards", "keep only levels that have been won with their guards on"};

std::string region_text(Rect area) {
    return fmt::format("{},{}", area.origin(), area.size());
}

/// The size that was asked for, and the region if there is one.
Properties extent_settings(const Arguments& arguments) {
    const Size asked = arguments[size].value_or(CoastOptions{}.size);
    Properties settings{{"size", fmt::format("{}", asked)}};
    if (const auto part = arguments[region]) {
        if (intersect(*part, whole(asked)) != *part)
            fail_usage("--region {} is outside the world; it must lie within {}", region_text(*part),
                       region_text(whole(asked)));
        set_property(settings, {"region", region_text(*part)});
    }
    return settings;
}

CoastOptions coast_options(const Request& request, Size world_size, Properties& settings) {
    const WorldShape outline = request.arguments[shape].value_or(WorldShape::island);
    set_property(settings, {"shape", std::string(world_shape_names[static_cast<int>(outline)])});
    set_property(settings, land_setting(request.arguments));
    return {.size = world_size,
            .seed = seed_from_text(request.seed),
            .shape = outline,
            .land = land_of(request.arguments),
            .terrains = request.terrains};
}

Landscape make_world(const Request& request, Size world_size, Properties& settings, Host& host) {
    const Arguments& arguments = request.arguments;
    const Seed seed = seed_from_text(request.seed);
    const WorldShape outline = arguments[shape].value_or(WorldShape::island);
    if (arguments[preset] == Preset::classic) {
        if (arguments.has(flag::land) || outline != WorldShape::island)
            fail_usage("--land and --shape are for the coast preset; classic is one fixed recipe");
        request.most.check("--size", arguments[region].value_or(whole(world_size)).size());
        if (arguments.has(scatter)) limit::whole_map.check("--scatter on the classic preset", world_size);
        set_property(settings, {"preset", "classic"});
        return classic_world(world_size, seed, request.terrains, host);
    }
    set_property(settings, {"preset", "coast"});
    // It is the same world at any size, and a picture shows only so much.
    while (request.glance && !arguments.has(region) && std::min(world_size.width, world_size.height) > 1024)
        world_size = {(world_size.width + 1) / 2, (world_size.height + 1) / 2};
    return coast_world(coast_options(request, world_size, settings), host);
}

/// Leaves out the terrains that no tile joins to the one before.
Request with_joined_terrains(Request request, Host& host) {
    const std::vector<Kind>& kinds = request.tiler->terrains()->kinds;
    const int joined = joined_terrains(*request.tiler);
    if (joined == request.terrains) return request;
    const std::string gap = fmt::format("no tile joins {} to {}", kinds[joined].name, kinds[joined - 1].name);
    if (joined == 1)
        fail(request.tiler->tileset().where, "{}; pass --terrains with others or in another order, lowest first", gap);
    host.warn(request.tiler->tileset().where,
              fmt::format("{}, so the land ends with {}; --terrains names others, lowest first", gap,
                          kinds[joined - 1].name));
    request.terrains = joined;
    return request;
}

Generated generate_island(const Request& request, Host& host) {
    const Arguments& arguments = request.arguments;
    const Size asked = arguments[size].value_or(CoastOptions{}.size);
    Properties settings = extent_settings(arguments);
    Landscape world =
        make_world(request.tiler == nullptr ? request : with_joined_terrains(request, host), asked, settings, host);
    const bool is_one =
        arguments[preset] != Preset::classic && is_one_landmass(arguments[shape].value_or(WorldShape::island));
    if (request.tiler != nullptr) world = fit_to_tiles(std::move(world), *request.tiler, is_one, host);
    const Rect area = arguments[region].value_or(whole(world.size));
    Map level = map_of(world, area);
    if (arguments.has(scatter) && !request.glance) {
        add_footprints(level,
                       objects_in(scatter_objects(world, arguments.all(scatter), seed_from_text(request.seed)), area));
        set_property(settings, {"scatter", join(arguments.values.at(scatter.name), " ")});
    }
    level.properties = settings;
    return {.legend = terrain_legend(request.terrains),
            .levels = {level},
            .heights = [heights = world.heights, area](Rect part) {
                return heights(rect_at(part.origin() + area.origin(), part.size()));
            }};
}

/// What a format holds of an overworld.
enum class Form { drawn, layered, biomes, chart };

Form form_for(const Target& target, const Arguments& arguments) {
    const MapFormat& format = map_format(target.format);
    if (format.holds == MapFormat::cells) return target.format == "png" ? Form::chart : Form::biomes;
    return format.holds == MapFormat::levels && arguments[flag::pack_version] != 2 ? Form::layered : Form::drawn;
}

Map overworld_as(Form form, const std::shared_ptr<const overworld::Overworld>& world, const Map& blank, Host& host) {
    if (form == Form::drawn) return overworld::drawn_map(world, blank, host);
    if (form == Form::layered) return overworld::layered_map(world, blank);
    return form == Form::biomes ? overworld::biome_map(world, blank) : overworld::chart_map(world, blank);
}

Generated generate_overworld(const Request& request, Host& host) {
    const Arguments& arguments = request.arguments;
    const Size asked = overworld::world_limit.check("--size", arguments[size].value_or(CoastOptions{}.size));
    const Rect area = arguments[region].value_or(whole(asked));
    Map blank{.size = area.size(),
              .name = "overworld",
              .region_start = area.origin(),
              .properties = extent_settings(arguments)};
    std::map<Form, std::vector<Target>> targets;
    for (const Target& target : request.targets) targets[form_for(target, arguments)].push_back(target);
    const Location extent = arguments.has(region) ? "--region" : "--size";
    request.most.check(extent, area.size());
    if (targets.contains(Form::drawn)) overworld::drawn_limit.check(extent, area.size());

    const auto tileset = arguments[flag::tileset];
    const auto world = std::make_shared<const overworld::Overworld>(
        request.recipe ? overworld::read_recipe(*host.open(*request.recipe), tileset, host)
                       : overworld::builtin_recipe(tileset, host),
        coast_options(request, asked, blank.properties), area, host);
    const auto write = [=](const Map& level, MapWriter& writer) mutable {
        blank.properties = level.properties;
        blank.where = level.where;
        for (const auto& [form, its_targets] : targets) {
            std::vector<Map> maps;
            maps.push_back(overworld_as(form, world, blank, writer.host()));
            writer.write_all(std::move(maps), its_targets);
        }
    };
    const Map chart = overworld::chart_map(world, blank);
    return {.legend = *chart.legend,
            .levels = {chart},
            .heights = [world](Rect part) { return world->heights(part.moved(world->region.origin())); },
            .write = write};
}

void require_role(const Legend& legend, Role role, std::string_view use, const Arguments& arguments) {
    if (legend.find(role) == nullptr)
        fail(arguments.required(flag::legend), R"(no kind has "role": "{}"; add one for {})", name_of(role), use);
}

std::vector<Level> dig_for_game(const DungeonOptions& options, const Legend& legend, const Arguments& arguments,
                                Host& host) {
    require_role(legend, Role::solid, "the walls", arguments);
    if (legend.movement && legend.movement->type != Movement::topdown)
        fail(arguments.required(flag::legend),
             "a dungeon is seen from above, and this game is a platformer; use 'worldgen platformer'");
    const int doors = arguments[locks].value_or(0);
    if (doors > 0) require_role(legend, Role::door, "--locks, with a key", arguments);
    const auto is_kept_key = [](const Kind& kind) { return kind.role == Role::key && !kind.spent; };
    if (doors > std::ranges::count(legend.kinds, Role::door, &Kind::role) &&
        std::ranges::any_of(legend.kinds, is_kept_key))
        host.warn(arguments.required(flag::legend),
                  R"(with more locks than kinds of door, one key opens several; make keys "spent", or add kinds)");
    for (const ScatterOrder& order : arguments.all(scatter))
        if (const Kind* const meant = kind_misspelled_as(order.kind, legend))
            host.warn("--scatter", fmt::format("'{}' is no kind of the legend, so it has no role; did you mean '{}'?",
                                               order.kind, meant->name));
    return make_dungeon(options, legend, doors, host);
}

Generated generate_dungeon(const Request& request, Host& host) {
    const Arguments& arguments = request.arguments;
    DungeonOptions options;
    options.size = arguments[size].value_or(options.size);
    options.seed = seed_from_text(request.seed);
    options.style = arguments[style].value_or(arguments[locks] > 0 ? DungeonStyle::rooms : options.style);
    options.floors = std::min(arguments[floors].value_or(options.floors), request.glance ? 2 : INT32_MAX);
    options.border = arguments[border].value_or(options.border);
    Properties settings{{"floors", std::to_string(options.floors)},
                        {"size", fmt::format("{}", options.size)},
                        {"style", std::string(dungeon_style_names[static_cast<int>(options.style)])}};
    for (const FlagSpec* const given : Flags{&border, &locks, &scatter})
        if (arguments.has(*given))
            set_property(settings, {given->name.substr(2), join(arguments.values.at(given->name), " ")});

    Generated made{request.legend.value_or(builtin_legend("dungeon").value()), {}};
    for (Level& floor :
         request.legend ? dig_for_game(options, made.legend, arguments, host) : make_dungeon(options, host)) {
        const Seed seed = options.seed.derive(floor.name);
        const std::vector<Footprint> objects = arguments.has(scatter)
                                                   ? scatter_loot(floor.grid, made.legend, arguments.all(scatter), seed)
                                                   : std::vector<Footprint>();
        Map& level = made.levels.emplace_back(map_of(std::move(floor)));
        level.properties = settings;
        add_footprints(level, objects);
    }
    return made;
}

Generated generate_platformer(const Request& request, Host& host) {
    const Arguments& arguments = request.arguments;
    const std::string file = arguments.required(flag::legend);
    const Legend& legend = request.legend.value();
    if (!legend.movement || legend.movement->type != Movement::platformer)
        fail(file, R"(levels are made to fit a jump; add a "movement" of "type": "platformer")");
    if (legend.movement->air_jumps > platformer_air_jumps)
        fail(file, "levels are proved for at most {} air_jumps, and this hero has {}; pass a copy with fewer",
             platformer_air_jumps, legend.movement->air_jumps);
    require_role(legend, Role::solid, "the ground", arguments);
    if (!legend.movement->starts_left) require_role(legend, Role::start, "the hero", arguments);
    if (!legend.movement->ends_right && legend.find(Role::collect) == nullptr)
        require_role(legend, Role::goal, "the end", arguments);
    PlatformerOptions options{.size = arguments[size], .seed = seed_from_text(request.seed)};
    options.difficulty = arguments[difficulty].value_or(options.difficulty);
    options.count = request.glance ? 1 : arguments[count].value_or(options.count);
    Generated made{legend, {}};
    for (Level& level : make_platformer_levels(options, legend, host))
        made.levels.emplace_back(map_of(std::move(level))).properties = {
            {"difficulty", std::to_string(options.difficulty)}};
    return made;
}

Generated generate_runner(const Request& request, Host& host) {
    RunnerOptions options;
    options.seed = seed_from_text(request.seed);
    options.difficulty = request.arguments[difficulty].value_or(options.difficulty);
    options.count = request.glance ? 1 : request.arguments[count].value_or(options.count);
    options.guards = request.arguments.has(guards);
    Generated made{builtin_legend("runner").value(), {}};
    Properties settings{{"difficulty", std::to_string(options.difficulty)}};
    if (options.guards) set_property(settings, {"guards", "true"});
    for (Level& level : make_runner_levels(options, host))
        made.levels.emplace_back(map_of(std::move(level))).properties = settings;
    return made;
}

}  // namespace

std::optional<Legend> game_legend(const Arguments& arguments, Job& job) {
    std::optional<Legend> legend = legend_of(arguments, job);
    if (legend && !legend->describes_game())
        fail(arguments.required(flag::legend), R"(levels are made of kinds with a "role", and this legend has none)");
    return legend || arguments[locks].value_or(0) == 0 ? legend : crawler_legend();
}

const std::vector<Generator>& generators() {
    static const std::vector<Generator> all{
        {"island",
         "make terrain from a seed",
         Game::terrain,
         {&size, &flag::land, &preset, &shape, &region, &scatter},
         {"island --seed 7 --tileset terrain.tsx -o island.tmx -o preview.png",
          "island --size 512x384 --scatter tree=3000 --scatter house=40 -o walk.lvp"},
         generate_island},
        {"overworld",
         "make a world with rivers, villages, roads and props, in your own art",
         Game::none,
         {&size, &flag::land, &shape, &region},
         {"overworld world.json --seed 7 -o world.tmx", "overworld --size 4096x4096 -o world.lvp -o preview.png"},
         generate_overworld,
         true},
        {"dungeon",
         "make floors joined by stairs, or with keys and doors",
         Game::dungeon,
         {&size, &floors, &style, &border, &flag::legend, &locks, &scatter},
         {"dungeon --style rooms -o dungeon.lvp -o floor%d.txt",
          "dungeon --legend game.json --locks 3 --scatter coin=20 --border 1 -o game.lvp"},
         generate_dungeon},
        {"platformer",
         "make levels that fit a legend's jump, each proved winnable",
         Game::none,
         {&flag::legend, &size, &count, &difficulty},
         {"platformer --legend game.json --count 10 --difficulty 2 -o game.lvp"},
         generate_platformer},
        {"runner",
         "make runner levels, each proved winnable",
         Game::runner,
         {&count, &difficulty, &guards},
         {"runner --count 20 --difficulty 4 --guards -o runner.lvp"},
         generate_runner},
    };
    return all;
}

}  // namespace gk
