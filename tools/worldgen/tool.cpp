#include "common/tool.hpp"

#include "base/item_host.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "common/level_input.hpp"
#include "common/level_output.hpp"
#include "image/resample.hpp"
#include "imageio/image_file.hpp"
#include "tiled/tiled.hpp"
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
const Flag heightmap{"--heightmap", value::text("FILE"), "also write the heights, as a 16-bit PNG"};
const Flag seeds{"--seeds",
                 ValueType<SeedRange>{"A-B", "a range of up to 1024 whole numbers, such as 1-36", parse_seeds},
                 "the seeds to show"};
const FlagSpec heights{"--heights", "the grid is a gray heightmap"};

const Formats level_formats{"tmx", "tmj", "lvp", "csv", "txt", "png"};
constexpr int usual_terrains = 3;

std::optional<Tiler> tiler_of(Game game, const Arguments& arguments, Job& job) {
    const auto path = arguments[flag::tileset];
    if (game != Game::terrain) arguments.forbid({&terrains}, "is for terrain; in a game's tileset, tile N is code N");
    if (!path) return std::nullopt;
    Tileset tileset = read_tileset(*job.open(*path), job);
    if (game != Game::terrain) return Tiler(std::move(tileset));
    return Tiler(std::move(tileset), arguments[terrains].value_or(std::vector<std::string>()));
}

/// The terrains that the tileset or `--terrains` names, if either does.
std::optional<Legend> named_terrains(const std::optional<Tiler>& tiler, const Arguments& arguments) {
    if (tiler && tiler->autotiler()) return tiler->autotiler()->legend();
    const auto names = arguments[terrains];
    if (!names) return std::nullopt;
    if (names->size() < 2 || names->size() > max_kinds) fail_usage("--terrains: expected 2 to {} names", max_kinds);
    Legend legend = terrain_legend(static_cast<int>(names->size()));
    for (Kind& kind : legend.kinds) {
        kind.name = (*names)[kind.code];
        if (std::ranges::count(*names, kind.name) > 1) fail_usage("--terrains names '{}' twice", kind.name);
    }
    return legend;
}

/// As `--terrains` takes them.
std::string names_of(const Legend& legend) {
    std::vector<std::string> names(legend.kinds.size());
    std::ranges::transform(legend.kinds, names.begin(), &Kind::name);
    return join(names, ",");
}

const Generator& find_generator(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Generator& generator : generators()) {
        if (generator.name == name) return generator;
        names.emplace_back(generator.name);
    }
    fail_usage("unknown generator '{}'; expected one of {}", name, join(names));
}

Generated generate(const Generator& generator, Request request, const std::optional<Legend>& legend, Host& host) {
    if (legend) request.terrains = static_cast<int>(legend->kinds.size());
    Generated made = generator.generate(request, host);
    if (legend) made.legend = *legend;
    for (LazyLevel& level : made.levels) {
        level.properties["generator"] = generator.name;
        level.properties["seed"] = request.seed;
        if (generator.game == Game::terrain) level.properties["terrains"] = names_of(made.legend);
        level.where = level.name;
    }
    return made;
}

void run_generator(const Generator& generator, const Arguments& arguments, Job& job) {
    const bool heights_only = arguments.has(heightmap) && !arguments.has(flag::outputs);
    const std::vector<Target> targets = heights_only ? std::vector<Target>() : job.targets(level_formats);
    const auto path = arguments[heightmap];
    if (path && *path != "-" && extension_of(*path) != "png")
        fail_usage("--heightmap {}: end the name with .png", *path);
    Request request{arguments, arguments[flag::seed].value_or("1"), usual_terrains};
    if (path || std::ranges::count(targets, "png", &Target::format) > 0) request.most = limit::image;
    std::optional<Tiler> tiler = tiler_of(generator.game, arguments, job);
    const Generated made = generate(generator, request, named_terrains(tiler, arguments), job);
    request.most.check("--size", made.levels[0].size);
    if (path) {
        write_made_image(
            {*path, "png"}, {made.levels[0].size, {1, 16}},
            [&](Rect strip, std::span<uint8_t> rows) {
                std::ranges::copy(made.heights(strip).values(), view_as<uint16_t>(rows).begin());
            },
            job);
    }
    LevelWriter writer(made.legend, std::move(tiler), job);
    for (const Target& target : targets) writer.write_all(made.levels, target);
}

/// The one level of a typed, exported or painted grid.
LevelSet read_user_grid(const std::optional<Legend>& own, const Legend& terrain, const Arguments& arguments, Job& job) {
    const InputPtr input = job.open(arguments.inputs[0]);
    const auto named = [&](const Legend& legend, Grid grid) {
        return LevelSet{legend, {make_level(stem_of(input->name()), std::move(grid))}};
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
    DraftLevel draft = read_draft(*input, {own}, job);
    draft.warn_of_losses(job);
    LevelSet set = resolve_levels({std::move(draft)}, own);
    if (!own && set.legend.game == Game::none) {
        for (const Kind& kind : set.legend.kinds)
            job.explain(input->where(), fmt::format("'{}' is terrain {}", kind.symbol, kind.code));
        set.legend = terrain_legend(std::max(usual_terrains, set.legend.kinds.back().code + 1));
    }
    return set;
}

void run_autotile(const Arguments& arguments, Job& job) {
    if (arguments.has(heights)) arguments.forbid({&flag::legend}, "is for symbols and colors; a heightmap has neither");
    if (!arguments.has(heights)) arguments.forbid({&flag::land}, "is for --heights");
    const std::vector<Target> targets = job.targets(level_formats);
    const std::optional<Legend> own = legend_of(arguments, job);
    std::optional<Tiler> tiler = tiler_of(own && own->game != Game::none ? own->game : Game::terrain, arguments, job);
    const std::optional<Legend> named = named_terrains(tiler, arguments);
    LevelSet set = read_user_grid(own, named.value_or(terrain_legend(usual_terrains)), arguments, job);
    Level& level = set.levels[0];
    level.where = arguments.inputs[0];
    level.properties["generator"] = "autotile";
    level.properties["seed"] = arguments[flag::seed].value_or("1");
    if (named) level.properties["terrains"] = names_of(*named);
    if (arguments.has(heights)) level.properties["land"] = fmt::format("{}", land_of(arguments) / 1e6);
    for (const Grid& layer : level.layers)
        for_each_point(layer.bounds(), [&](Point p) {
            if (named && named->find(layer[p]) == nullptr)
                fail(level.where.cell(p), "'{}' is terrain {}, but there are only {}; change it, or pass a --legend",
                     set.legend.find(layer[p])->symbol, layer[p], named->kinds.size());
        });
    // The symbols and colors of a user's own legend outlast the tileset's.
    const bool keeps_own = own && own != builtin_legend("terrain");
    LevelWriter writer(keeps_own ? *own : named.value_or(set.legend), std::move(tiler), job);
    const std::vector<LazyLevel> levels{as_lazy(std::move(level))};
    for (const Target& target : targets) writer.write_all(levels, target);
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
    const Target target = job.target(Formats{"png"});
    const SeedRange range = arguments.required(seeds);
    const std::optional<Legend> legend = named_terrains(tiler_of(generator.game, arguments, job), arguments);
    std::vector<Image> thumbnails(range.second - range.first + 1);
    for_each_item(job, static_cast<int>(thumbnails.size()), [&](int item, Host& host) {
        const Request request{arguments, std::to_string(range.first + item), usual_terrains, true, limit::whole_map};
        const Generated made = generate(generator, request, legend, host);
        const Size size = request.most.check("--size", made.levels[0].size);
        thumbnails[item] = resize(paint_cells(made.levels[0], made.legend, whole(size)), thumbnail_size(size));
    });
    save_image(job.create(target), target.format, contact_sheet(thumbnails, range.first), job);
}

}  // namespace

Tool this_tool() {
    const Flags shared{&flag::outputs, &flag::format, &flag::seed, &flag::tileset, &terrains};
    Tool tool{"worldgen", "generate islands, dungeons and runner levels, and autotile grids", {}};
    for (const Generator& generator : generators())
        tool.commands.push_back(
            {generator.name, "", generator.summary,
             shared + generator.flags + (generator.game == Game::terrain ? Flags{&heightmap} : Flags{}),
             generator.examples, std::bind_front(run_generator, generator)});
    tool.commands.push_back({"autotile",
                             "GRID",
                             "turn a typed, exported or painted grid into a map",
                             shared + Flags{&flag::legend, &heights, &flag::land},
                             {"autotile sketch.txt --tileset terrain.tsx -o sketch.tmx"},
                             run_autotile});
    tool.commands.push_back(
        {"survey",
         "GENERATOR",
         "show many seeds on one sheet",
         Flags{&flag::output, &flag::format, &seeds, &flag::tileset, &terrains} + all_generator_flags(),
         {"survey island --seeds 1-36 --shape archipelago -o seeds.png"},
         run_survey});
    return tool;
}

}  // namespace gk
