#include "common/tool.hpp"

#include <filesystem>

#include "base/json_tree.hpp"
#include "base/paths.hpp"
#include "common/job.hpp"
#include "imageio/image_file.hpp"
#include "interop/godot.hpp"
#include "tileart/check.hpp"
#include "tileart/convert.hpp"
#include "tileart/paint.hpp"
#include "tileart/texture.hpp"
#include "tiled/tiled.hpp"

namespace gk {
namespace {

std::vector<std::string_view> layout_names(const std::vector<std::string_view>& more = {}) {
    std::vector<std::string_view> names;
    for (const Layout& one : layouts()) names.push_back(one.name);
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

struct Outline {
    /// Empty for every terrain.
    std::string terrain;
    std::vector<Color> colors;
};

ValueType<Outline> outline_value() {
    return {"[NAME=]COLOR,...", fmt::format("1 to {} colors as #rrggbb, with commas between", max_outline_colors),
            [](std::string_view text) -> std::optional<Outline> {
                const size_t start = text.rfind('=') + 1;
                const auto bands = value::list(value::color()).parse(text.substr(start));
                if (!bands || bands->size() > max_outline_colors) return std::nullopt;
                return Outline{std::string(text.substr(0, start == 0 ? 0 : start - 1)), *bands};
            }};
}

const Flag tile{"--tile", value::integer(min_tile_size, max_tile_size),
                "the tile size in pixels (default: from the input)"};
const Flag layout{"--layout", value::choice<size_t>(layout_names()), "how the sheet's tiles are arranged"};
const Flag from{"--from", value::choice<size_t>(layout_names(quarter_layout_names)),
                "how the input's tiles are arranged"};
const Flag drawn_layout{"--layout", value::choice<size_t>(layout_names(quarter_layout_names)),
                        "how an image's tiles are arranged"};
const Flag edge{"--edge", value::choice<EdgeStyle>(edge_style_names), "the shape of the coast"};
const Flag softness{"--softness", value::millionths(0, 1), "from 0, hard, to 1, a blend a quarter of a tile wide"};
const Flag outline{"--outline", outline_value(), "a rim or foam, from the coast outward, round one terrain or all",
                   Occurs::repeatedly};
const Flag variants{"--variants", value::integer(1, 16), "how many coasts to draw for each tile"};
const Flag extrude{"--extrude", value::integer(0, 64), "repeat each tile's border outward by N pixels"};
const Flag godot{"--godot", value::choice<bool>({"4", "3"}), "the version that a .tres is for"};
const Flag size{"--size", value::integer(min_tile_size, 2048), "in pixels (default 32)"};
const Flag colors{"--colors", value::list(value::color()), "the tones to use, darkest first"};

Seed seed_of(const Arguments& arguments) {
    return seed_from_text(arguments[flag::seed].value_or("1"));
}

/// The outputs, with the sheet's image first.
std::vector<Target> sheet_targets(Job& job) {
    std::vector<Target> targets = job.targets({"png", "tga", "bmp", "tsx", "tres"});
    const auto is_picture = [](const Target& target) { return target.format != "tsx" && target.format != "tres"; };
    const auto descriptions = std::stable_partition(targets.begin(), targets.end(), is_picture);
    if (descriptions != targets.end() && (descriptions == targets.begin() || targets[0].path == "-"))
        fail_usage("{} must refer to the sheet's image; add -o SHEET.png", descriptions->path);
    return targets;
}

void write_sheet(const Sheet& sheet, const std::vector<Target>& targets, const Arguments& arguments, Job& job) {
    const Tileset tileset =
        tileset_of(sheet, stem_of(targets[0].path), arguments[extrude].value_or(0), targets[0].path);
    for (const Target& target : targets) {
        for (const Terrain& terrain : sheet.terrains)
            if (target.format == "tres" && printable(terrain.name) != terrain.name)
                job.warn(target.path,
                         fmt::format("a control character or stray byte in '{}' is spelled out", terrain.name));
        Output& output = job.create(target);
        const auto refer = [&](const std::string& path) { return reference_from(target.path, path); };
        if (target.format == "tsx")
            write_tsx(output, tileset, {refer}, job);
        else if (target.format == "tres")
            (arguments[godot] == true ? write_godot3 : write_godot4)(output, sheet, tileset,
                                                                     refer(tileset.sheet->path));
        else
            save_image(output, target.format, tileset.sheet->pixels(), job);
    }
}

/// Reads `[NAME=]FILE[,FILE]...`. A file whose own name has `=` or `,` in it is still that file.
TerrainArt load_terrain(std::string_view argument, Job& job) {
    std::error_code ignored;
    const auto is_file = [&](std::string_view path) { return std::filesystem::exists(path, ignored); };
    const size_t equals = is_file(argument) ? std::string_view::npos : argument.find('=');
    const std::string_view files = argument.substr(equals + 1);
    if (files == no_terrain) return {std::string(no_terrain), {}};
    const std::vector<std::string_view> paths = is_file(files) ? std::vector{files} : split(files, ',');
    if (equals == 0 || paths.empty() || std::ranges::count(paths, "") > 0)
        fail_usage("'{}': expected [NAME=]TEXTURE[,TEXTURE]...", argument);
    TerrainArt terrain{equals == std::string_view::npos ? stem_of(paths[0]) : std::string(argument.substr(0, equals)),
                       {}};
    for (const std::string_view path : paths) {
        const InputPtr input = job.open(std::string(path));
        terrain.looks.push_back({load_image(input, job), input->where()});
        if (terrain.name == no_terrain && !is_blank(terrain.looks.back().image))
            fail_usage("'{}': the name 'none' means transparency; give another with NAME=", argument);
    }
    return terrain;
}

void add_outlines(std::span<TerrainArt> raised, const Arguments& arguments) {
    std::map<std::string, std::vector<Color>> given;
    for (const Outline& one : arguments.all(outline)) {
        if (given.try_emplace(one.terrain, one.colors).first->second != one.colors)
            fail_usage("--outline is given twice for {}; keep one",
                       one.terrain.empty() ? "every terrain" : "'" + one.terrain + "'");
        if (!one.terrain.empty() && std::ranges::count(raised, one.terrain, &TerrainArt::name) == 0)
            fail_usage("--outline: '{}' has no coast; expected the name of a terrain above the lowest, such as '{}'",
                       one.terrain, raised[0].name);
        for (TerrainArt& terrain : raised)
            if (one.terrain.empty() ? terrain.outline.empty() : one.terrain == terrain.name)
                terrain.outline = one.colors;
    }
}

void run_paint(const Arguments& arguments, Job& job) {
    if (arguments.inputs.size() < 2 || arguments.inputs.size() > max_terrains)
        fail_usage(
            "expected two to {} textures, lowest first, but got {}; for one terrain on transparency, put 'none' first",
            max_terrains, arguments.inputs.size());
    const std::vector<Target> targets = sheet_targets(job);
    std::vector<TerrainArt> terrains;
    for (const std::string& argument : arguments.inputs) {
        const TerrainArt terrain = load_terrain(argument, job);
        if (terrain.looks.empty() && !terrains.empty()) fail_usage("'none' can only be the first, lowest, texture");
        if (std::ranges::count(terrains, terrain.name, &TerrainArt::name) > 0)
            job.warn(argument, fmt::format("two terrains are named '{}'; tell them apart with NAME=", terrain.name));
        terrains.push_back(terrain);
    }
    add_outlines(std::span(terrains).subspan(1), arguments);
    PaintOptions options{&layouts()[arguments[layout].value_or(0)],
                         arguments[tile],
                         arguments[edge].value_or(EdgeStyle::rough),
                         {},
                         arguments[variants],
                         seed_of(arguments)};
    options.extrude = arguments[extrude].value_or(0);
    if (const auto millionths = arguments[softness]) options.softness = scale(*millionths, fixed_one, 1'000'000);
    write_sheet(paint_sheet(terrains, options, job), targets, arguments, job);
}

Sheet load_sheet(const InputPtr& input, size_t arrangement, const Arguments& arguments, Job& job) {
    const Image image = load_image(input, job);
    if (arrangement < layouts().size())
        return cut_sheet(image, input->where(), layouts()[arrangement], arguments[tile]);
    return assemble_sheet(image, input->where(), quarter_layout_names[arrangement - layouts().size()], arguments[tile],
                          job);
}

void run_convert(const Arguments& arguments, Job& job) {
    const std::vector<Target> targets = sheet_targets(job);
    const size_t arrangement = arguments.required(from);
    const InputPtr input = job.open(arguments.inputs[0]);
    write_sheet(rearrange(load_sheet(input, arrangement, arguments, job), layouts()[arguments[layout].value_or(0)],
                          input->where(), job),
                targets, arguments, job);
}

Json json_of(const TileProblem& problem) {
    Json json{{"kind", problem.kind}};
    if (problem.tile) json["tile"] = *problem.tile;
    if (!problem.side.empty()) json["side"] = problem.side;
    if (problem.neighbor) json["neighbor"] = *problem.neighbor;
    json["message"] = problem.message;
    return json;
}

void run_check(const Arguments& arguments, Job& job) {
    const InputPtr input = job.open(arguments.inputs[0]);
    const bool described = is_tiled(*input);
    if (described) arguments.forbid({&drawn_layout}, "is for an image; a tileset says itself which tile is which");
    if (!described) open_image(input, job);
    const std::vector<TileProblem> problems =
        described
            ? check_tileset(read_tileset(*input, job))
            : check_sheet(load_sheet(input, arguments.required(drawn_layout), arguments, job), stem_of(input->name()));
    std::string text = problems.empty() ? printable(input->name()) + ": ok\n" : "";
    for (const TileProblem& problem : problems) text += printable(input->where().part(problem.message).text()) + '\n';
    job.console().report(arguments.has(flag::json)
                             ? one_line({{"ok", problems.empty()}, {"problems", json_list(problems, json_of)}})
                             : text);
    if (!problems.empty())
        fail(input->where(), "{}; the first is that {}", count_of(std::ssize(problems), "problem"),
             problems[0].message);
}

void run_texture(const Arguments& arguments, Job& job) {
    const auto kinds = value::choice<TextureKind>(texture_kind_names);
    const auto kind = kinds.parse(arguments.inputs[0]);
    if (!kind) fail_usage("unknown kind '{}'; expected {}", arguments.inputs[0], kinds.expected);
    const Target target = job.target(image_extensions());
    save_image(job.create(target), target.format,
               make_texture(*kind, arguments[size].value_or(32), seed_of(arguments),
                            arguments[colors].value_or(std::vector<Color>())),
               job);
}

}  // namespace

Tool this_tool() {
    const Flags sheet{&flag::outputs, &flag::format, &tile, &layout, &extrude, &godot};
    return {"tilegen",
            "make, convert and check terrain sets for Tiled and Godot",
            {
                {"",
                 "[NAME=]TEXTURE...",
                 "draw the transitions between textures, lowest terrain first",
                 sheet + Flags{&edge, &softness, &outline, &variants, &flag::seed},
                 {"water.png sand.png grass.png --variants 3 -o terrain.png -o terrain.tsx"},
                 run_paint},
                {"convert",
                 "SHEET",
                 "rearrange a drawn sheet, and label it",
                 Flags{&from} + sheet,
                 {"convert blob.png --from cr31 --layout godot -o minimal.png -o minimal.tres"},
                 run_convert},
                {"check",
                 "SET",
                 "find missing and blank tiles, and pairs that don't meet",
                 {&drawn_layout, &flag::json},
                 {"check terrain.tsx", "check blob.png --layout cr31"},
                 run_check},
                {"texture",
                 "KIND",
                 "make a seamless texture: " + join(texture_kind_names),
                 {&flag::output, &flag::format, &size, &flag::seed, &colors},
                 {"texture lava --size 64 -o lava.png"},
                 run_texture},
            }};
}

}  // namespace gk
