#include "common/tool.hpp"

#include <filesystem>

#include "autotile/int_grid.hpp"
#include "autotile/tile_codes.hpp"
#include "base/item_host.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "common/map_flags.hpp"
#include "image/resample.hpp"
#include "imageio/image_file.hpp"
#include "map/flaw.hpp"
#include "map/footprint.hpp"
#include "overworld/recipe.hpp"
#include "world/contact_sheet.hpp"
#include "world/painted.hpp"
#include "worldgen/generators.hpp"

namespace gk {
namespace {

using SeedRange = std::pair<uint64_t, uint64_t>;

std::optional<SeedRange> parse_seeds(std::string_view text) {
    const auto first = parse_number<uint64_t>(text.substr(0, text.find('-')));
    const auto last = parse_number<uint64_t>(text.substr(text.find('-') + 1));
    if (!first || !last || *last < *first || *last - *first >= max_contact_pictures) return std::nullopt;
    return SeedRange{*first, *last};
}

const Flag terrains{"--terrains", value::list(value::text("NAME")), "which of the tileset's to use, lowest first"};
const Flag heightmap{"--heightmap", value::path(), "also write the heights, as a 16-bit PNG"};
const Flag seeds{"--seeds",
                 ValueType<SeedRange>{"A-B", "a range of up to 1024 whole numbers, such as 1-36", parse_seeds},
                 "the seeds to show"};
const FlagSpec heights{"--heights", "the grid is a gray heightmap"};

/// A .h, a .lvl or a .json is not among them, since commands may give those names to what `--format` says.
const Formats level_formats = map_extensions("tmx", [](const MapFormat& format) {
    return format.extension != "h" && format.extension != "lvl" && format.extension != "json" &&
           format.holds != MapFormat::places;
});
constexpr int usual_terrains = 3;

std::optional<Tiler> tiler_of(Game game, const Arguments& arguments, Job& job) {
    const auto path = arguments[flag::tileset];
    if (game != Game::terrain && (game != Game::dungeon || !path))
        arguments.forbid({&terrains}, "is for a terrain set; in a game's tileset, tile N is code N");
    if (!path) return std::nullopt;
    Tileset tileset = read_tileset(*job.open(*path), job);
    const std::vector<std::string> names = arguments[terrains].value_or(std::vector<std::string>());
    if (game == Game::terrain) return Tiler(std::move(tileset), names);
    if (game == Game::dungeon && (is_from_tilegen(tileset) || !names.empty()))
        return Tiler::for_dungeon(std::move(tileset), names);
    if (is_from_tilegen(tileset)) job.warn(*path, "this is a terrain set, but in a game's tileset tile N is code N");
    return Tiler(std::move(tileset));
}

std::optional<Tiler> tiler_of(const Generator& generator, const Arguments& arguments, Job& job) {
    if (!generator.has_recipe) return tiler_of(generator.game, arguments, job);
    arguments.forbid({&terrains}, "is not for an overworld, whose recipe names its terrains");
    return std::nullopt;
}

Dresser game_dresser(const Legend& legend, const Arguments& arguments, Job& job) {
    const auto path = arguments[flag::tileset];
    if (!path) arguments.forbid({&terrains}, "needs --tileset");
    return std::bind_front(&GameTiler::dress,
                           GameTiler(legend, path ? std::optional(read_tileset(*job.open(*path), job)) : std::nullopt,
                                     arguments[terrains].value_or(std::vector<std::string>()), job));
}

/// The terrains that the tileset or `--terrains` names, if either does.
std::optional<Legend> named_terrains(const std::optional<Tiler>& tiler, const Arguments& arguments) {
    if (tiler) return tiler->terrains() == nullptr ? std::nullopt : std::optional(*tiler->terrains());
    const auto names = arguments[terrains];
    if (!names) return std::nullopt;
    if (names->size() < 2 || names->size() > max_terrains)
        fail_usage("--terrains: expected 2 to {} names", max_terrains);
    Legend legend = terrain_legend(static_cast<int>(names->size()));
    for (Kind& kind : legend.kinds) {
        kind.name = (*names)[kind.code];
        if (std::ranges::count(*names, kind.name) > 1) fail_usage("--terrains names '{}' twice", kind.name);
    }
    return legend;
}

/// As `--terrains` takes them.
std::string names_of(const Legend& legend) {
    return join(legend.kinds, ",", &Kind::name);
}

const Generator& find_generator(std::string_view name) {
    for (const Generator& generator : generators())
        if (generator.name == name) return generator;
    fail_usage("unknown generator '{}'; expected one of {}", name, join(generators(), ", ", &Generator::name));
}

Generated generate(const Generator& generator, Request request, const std::optional<Legend>& legend, Host& host) {
    if (legend) request.terrains = static_cast<int>(legend->kinds.size());
    Generated made = generator.generate(request, host);
    if (legend) made.legend = *legend;
    const auto shared = std::make_shared<const Legend>(made.legend);
    for (Map& level : made.levels) {
        level.legend = shared;
        set_property(level.properties, {"generator", generator.name});
        set_property(level.properties, {"seed", request.seed});
        if (generator.game == Game::terrain) set_property(level.properties, {"terrains", names_of(made.legend)});
        level.where = level.name;
    }
    return made;
}

void write_levels(std::vector<Map> levels, const std::optional<Tiler>& tiler, std::span<const Target> targets,
                  const Arguments& arguments, Job& job) {
    WritingOptions options = writing_options(arguments);
    if (tiler) {
        options.dress = std::bind_front(&Tiler::dress, *tiler);
        for (Map& level : levels) tiler->describe(level);
    } else if (levels[0].has_roles() && (arguments.has(flag::tileset) || arguments.has(terrains))) {
        options.dress = game_dresser(*levels[0].legend, arguments, job);
    }
    MapWriter(options, job).write_all(std::move(levels), targets);
}

/// A generator reads only art, and `-o world.png` may well be the name of that.
void refuse_to_replace_art(const std::string& output, Job& job) {
    std::error_code ignored;
    for (const std::string& input : job.dependencies())
        if (std::filesystem::equivalent(input, output, ignored))
            fail(output, "the world is made from this file, and would replace it; give the output another name");
}

void run_generator(const Generator& generator, const Arguments& arguments, Job& job) {
    const bool heights_only = arguments.has(heightmap) && !arguments.has(flag::outputs);
    const std::vector<Target> targets = heights_only ? std::vector<Target>() : job.targets(level_formats);
    const auto path = arguments[heightmap];
    if (path && *path != "-" && extension_of(*path) != "png")
        fail_usage("--heightmap {}: end the name with .png", *path);
    Request request{arguments, arguments[flag::seed].value_or("1"), usual_terrains};
    if (path || std::ranges::count(targets, "png", &Target::format) > 0) request.most = limit::image;
    request.legend = game_legend(arguments, job);
    if (!arguments.inputs.empty()) request.recipe = arguments.inputs[0];
    request.targets = targets;
    const std::optional<Tiler> tiler = request.legend ? std::nullopt : tiler_of(generator, arguments, job);
    request.tiler = tiler ? &*tiler : nullptr;
    Generated made =
        generate(generator, request, request.legend ? std::nullopt : named_terrains(tiler, arguments), job);
    request.most.check("--size", made.levels[0].size);
    for (const Target& target : targets)
        if (generator.has_recipe || target.format == "png") refuse_to_replace_art(target.path, job);
    if (path) {
        refuse_to_replace_art(*path, job);
        write_made_image(
            {*path, "png"}, {made.levels[0].size, {1, 16}},
            [&](Rect strip, std::span<uint8_t> rows) {
                std::ranges::copy(made.heights(strip).values(), view_as<uint16_t>(rows).begin());
            },
            job);
    }
    if (!made.write) return write_levels(std::move(made.levels), tiler, targets, arguments, job);
    MapWriter writer(writing_options(arguments), job);
    made.write(made.levels[0], writer);
}

/// The one level of a typed, exported or painted grid.
Map read_user_grid(const std::optional<Legend>& own, const Legend& terrain, const Arguments& arguments, Job& job) {
    const InputPtr input = job.open(arguments.inputs[0]);
    const auto named = [&](const Legend& legend, Grid grid) {
        Map map = map_of(Level{stem_of(input->name()), std::move(grid)});
        map.legend = std::make_shared<const Legend>(legend);
        return map;
    };
    if (arguments.has(heights))
        return named(terrain, read_height_grid(*open_image(input, job, as_stored), land_of(arguments),
                                               static_cast<int>(terrain.kinds.size())));
    if (extension_of(input->name()) != "txt" && is_image(*input)) {
        const RowSourcePtr rows = open_image(input, job, as_stored);
        limit::whole_map.check(rows->where, rows->shape.size);
        return named(own.value_or(terrain),
                     read_painted_grid(read_image(*rows), own.value_or(terrain),
                                       own ? ColorMatch::exact : ColorMatch::nearest, input->where(), job));
    }
    std::vector<Map> maps = read_loose_maps(input, MapReading(job, {own}), job);
    if (maps.size() > 1)
        fail(input->where(),
             "this is a world of {} maps; name one of them, or take it out with 'lvlpack convert --level'",
             maps.size());
    check_flaws(maps, Use::tiles, job);
    keep_meaning(maps[0]);
    settle_codes(maps, own, nibble_kinds, job);
    if (!maps[0].has_roles() && (maps[0].coarse || !maps[0].legend->fits_nibbles()))
        fail(input->where(),
             "it has more than {} kinds of cell, or tiles that are no terrain; use fewer, or pass a --legend",
             max_terrains);
    warn_of_reduction(maps[0], job);
    Map map = reduced_to_codes(maps[0]);
    if (!own && map.legend->game == Game::none) {
        for (const Kind& kind : map.legend->kinds)
            job.explain(input->where(), fmt::format("'{}' is terrain {}", kind.symbol, kind.code));
        map.legend =
            std::make_shared<const Legend>(terrain_legend(std::max(usual_terrains, map.legend->kinds.back().code + 1)));
    }
    return map;
}

void run_autotile(const Arguments& arguments, Job& job) {
    if (arguments.has(heights)) arguments.forbid({&flag::legend}, "is for symbols and colors; a heightmap has neither");
    if (!arguments.has(heights)) arguments.forbid({&flag::land}, "is for --heights");
    const std::vector<Target> targets = job.targets(level_formats);
    const std::optional<Legend> own = legend_of(arguments, job);
    const bool has_roles = own && own->describes_game();
    const std::optional<Tiler> tiler =
        has_roles ? std::nullopt : tiler_of(own && own->game != Game::none ? own->game : Game::terrain, arguments, job);
    const std::optional<Legend> named = has_roles ? std::nullopt : named_terrains(tiler, arguments);
    Map level = read_user_grid(own, named.value_or(terrain_legend(usual_terrains)), arguments, job);
    level.where = arguments.inputs[0];
    set_property(level.properties, {"generator", "autotile"});
    set_property(level.properties, {"seed", arguments[flag::seed].value_or("1")});
    if (named) set_property(level.properties, {"terrains", names_of(*named)});
    if (arguments.has(heights)) set_property(level.properties, land_setting(arguments));
    for (const Layer* const cells : level.cell_layers()) {
        const Grid layer = cells->codes.in(whole(level.size));
        for_each_point(layer.bounds(), [&](Point p) {
            if (named && named->find(layer[p]) == nullptr)
                fail(level.where.cell(p),
                     "'{}' is terrain {}, but there are only {}; change it, name more with --terrains, or pass a "
                     "--legend",
                     level.legend->find(layer[p])->symbol, layer[p], named->kinds.size());
        });
    }
    // The symbols and colors of a user's own legend outlast the tileset's.
    const bool keeps_own = own && own != builtin_legend("terrain");
    level.legend = std::make_shared<const Legend>(keeps_own ? *own : named.value_or(*level.legend));
    write_levels({std::move(level)}, tiler, targets, arguments, job);
}

Flags all_generator_flags() {
    Flags flags;
    for (const Generator& generator : generators())
        for (const FlagSpec* flag : generator.flags)
            if (std::ranges::count(flags, flag) == 0) flags.push_back(flag);
    return flags;
}

void run_survey(const Arguments& arguments, Job& job) {
    const Generator& generator = find_generator(arguments.inputs[0]);
    for (const FlagSpec* flag : all_generator_flags())
        if (std::ranges::count(generator.flags, flag) == 0)
            arguments.forbid({flag}, "is not a flag of " + generator.name);
    const auto recipe = arguments.inputs.size() > 1 ? std::optional(arguments.inputs[1]) : std::nullopt;
    if (recipe && !generator.has_recipe)
        fail_usage("unexpected argument '{}'; {} takes no recipe", *recipe, generator.name);
    const Target target = job.target(Formats{"png"});
    const SeedRange range = arguments.required(seeds);
    const std::optional<Legend> game = game_legend(arguments, job);
    const std::optional<Tiler> tiler = game ? std::nullopt : tiler_of(generator, arguments, job);
    const std::optional<Legend> legend = game ? std::nullopt : named_terrains(tiler, arguments);
    std::vector<Image> thumbnails(range.second - range.first + 1);
    std::vector<std::string> shortfalls(thumbnails.size());
    for_each_item(job, static_cast<int>(thumbnails.size()), [&](int item, Host& host) {
        const Request request{.arguments = arguments,
                              .seed = std::to_string(range.first + item),
                              .terrains = usual_terrains,
                              .glance = true,
                              .most = limit::whole_map,
                              .tiler = tiler ? &*tiler : nullptr,
                              .legend = game,
                              .recipe = recipe};
        try {
            const Generated made = generate(generator, request, legend, host);
            const Size size = request.most.check("--size", made.levels[0].size);
            thumbnails[item] = resize(paint_cells(made.levels[0], whole(size)), thumbnail_size(size));
        } catch (const overworld::NoRoom& fault) {
            shortfalls[item] = fault.what();
        }
    });
    const Size shown = std::ranges::max_element(thumbnails, {}, &Image::width)->size();
    if (shown == Size{}) fail("no seed fits", "{}", shortfalls[0]);
    for (size_t item = 0; item < thumbnails.size(); ++item) {
        if (shortfalls[item].empty()) continue;
        job.warn(fmt::format("seed {} is left blank", range.first + item), shortfalls[item]);
        thumbnails[item] = Image(shown, rgb(0x23232b));
    }
    save_image(job.create(target), target.format, contact_sheet(thumbnails, range.first), job);
}

}  // namespace

Tool this_tool() {
    const Flags shared{&flag::outputs, &flag::format, &flag::seed,        &flag::tileset,
                       &terrains,      &flag::embed,  &flag::pack_version};
    Tool tool{
        "worldgen", "generate overworlds, islands, dungeons, platformers and runner levels, and autotile grids", {}};
    for (const Generator& generator : generators())
        tool.commands.push_back(
            {generator.name, generator.has_recipe ? "[RECIPE.json]" : "", generator.summary,
             shared + generator.flags +
                 (generator.game == Game::terrain || generator.has_recipe ? Flags{&heightmap} : Flags{}),
             generator.examples, std::bind_front(run_generator, generator)});
    tool.commands.push_back({"autotile",
                             "GRID",
                             "turn a typed, exported or painted grid into a map",
                             shared + Flags{&flag::legend, &heights, &flag::land},
                             {"autotile sketch.txt --tileset terrain.tsx -o sketch.tmx"},
                             run_autotile});
    tool.commands.push_back(
        {"survey",
         "GENERATOR [RECIPE.json]",
         "show many seeds on one sheet",
         Flags{&flag::output, &flag::format, &seeds, &flag::tileset, &terrains} + all_generator_flags(),
         {"survey island --seeds 1-36 --shape archipelago -o seeds.png"},
         run_survey});
    return tool;
}

}  // namespace gk
