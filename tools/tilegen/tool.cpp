#include "common/tool.hpp"

#include <filesystem>

#include "base/json_tree.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "common/job.hpp"
#include "godot/godot.hpp"
#include "imageio/gif_writer.hpp"
#include "imageio/image_file.hpp"
#include "ldtk/ldtk.hpp"
#include "tileart/check.hpp"
#include "tileart/convert.hpp"
#include "tileart/keep.hpp"
#include "tileart/solid.hpp"
#include "tileart/texture.hpp"
#include "tiled/tiled.hpp"
#include "tilegen/terrain_flags.hpp"

namespace gk {
namespace {

std::vector<std::string_view> layout_names(const std::vector<std::string_view>& more = {}) {
    std::vector<std::string_view> names;
    for (const Layout& one : layouts()) names.push_back(one.name);
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

const Flag tile{"--tile", value::integer(min_tile_size, max_tile_size),
                "the tile size in pixels (default: from the input)"};
const Flag layout{"--layout", value::choice<size_t>(layout_names()), "how the sheet's tiles are arranged"};
const Flag from{"--from", value::choice<size_t>(layout_names(block_layout_names)),
                "how the input's tiles are arranged"};
const Flag drawn_layout{"--layout", value::choice<size_t>(layout_names(block_layout_names)),
                        "how an image's tiles are arranged"};
const Flag edge{"--edge", value::choice<EdgeStyle>(edge_style_names), "the shape of the coast"};
const Flag softness{"--softness", value::millionths(0, 1), "from 0, hard, to 1, a blend a quarter of a tile wide"};
const Flag variants{"--variants", value::integer(1, 16), "how many coasts to draw for each tile"};
const Flag extrude{"--extrude", value::integer(0, 64), "repeat each tile's border outward by N pixels"};
const Flag max_size{"--max-size", value::size(limit::image.side), "put grids side by side to stay within this"};
const Flag solid{"--solid", value::list(value::text("NAME")), "the terrains that get collision shapes"};
const Flag keep{"--keep", value::path("EDITED.tsx"), "carry over what was added to this set in Tiled"};
const Flag frames{"--frames", value::integer(1, max_texture_frames), "make a loop of N frames, as a GIF"};
const Flag godot{"--godot", value::choice<bool>({"4", "3"}), "the version that a .tres is for"};
const Flag size{"--size", value::integer(min_tile_size, 2048), "in pixels (default 32)"};
const Flag colors{"--colors", value::list(value::color()), "the tones to use, darkest first"};

Seed seed_of(const Arguments& arguments) {
    return seed_from_text(arguments[flag::seed].value_or("1"));
}

bool is_picture(const Target& target) {
    return target.format != "tsx" && target.format != "tres" && target.format != "ldtk";
}

/// The outputs, with the sheet's image first.
std::vector<Target> sheet_targets(Job& job) {
    std::vector<Target> targets = job.targets({"png", "webp", "tga", "bmp", "tsx", "tres", "ldtk"});
    const auto descriptions = std::stable_partition(targets.begin(), targets.end(), is_picture);
    if (descriptions != targets.end() && (descriptions == targets.begin() || targets[0].path == "-"))
        fail_usage("{} must refer to the sheet's image; add -o SHEET.png", descriptions->path);
    if (targets[0].format != "png" && std::ranges::count(targets, "ldtk", &Target::format) > 0)
        job.warn(targets[0].path, "LDtk can't show this format; write the sheet as .png");
    return targets;
}

Packing packing_of(const Arguments& arguments) {
    return {arguments[extrude].value_or(0), arguments[max_size]};
}

template <class Named>
std::vector<bool> solid_terrains(const std::vector<Named>& terrains, const Arguments& arguments) {
    std::vector<std::string> names(terrains.size());
    std::ranges::transform(terrains, names.begin(), &Named::name);
    std::vector<bool> solids(terrains.size());
    for (const std::string& name : arguments[solid].value_or(std::vector<std::string>())) {
        if (std::ranges::count(names, name) == 0)
            fail_usage("--solid: there is no terrain '{}'; expected one of {}", name, join(names));
        for (size_t i = 0; i < names.size(); ++i) solids[i] = solids[i] || names[i] == name;
    }
    return solids;
}

/// The first build has no earlier output to keep anything of.
void keep_earlier_edits(Tileset& tileset, const std::string& path, const std::vector<Target>& targets, Job& job) {
    namespace fs = std::filesystem;
    const auto is_it = [&](const Target& target) {
        return fs::path(target.path).lexically_normal() == fs::path(path).lexically_normal();
    };
    std::error_code ignored;
    if (fs::exists(path, ignored) || std::ranges::none_of(targets, is_it))
        keep_edits(tileset, read_tileset(*job.open(path), job, Use::tiles), job);
}

void write_sheet(Sheet sheet, const std::vector<Target>& targets, const Arguments& arguments, Job& job) {
    add_shapes(sheet, solid_terrains(sheet.terrains, arguments));
    Tileset tileset = tileset_of(sheet, stem_of(targets[0].path), packing_of(arguments), targets[0].path);
    if (const auto path = arguments[keep]) keep_earlier_edits(tileset, *path, targets, job);
    if (is_picture(targets.back()) && (arguments.has(solid) || arguments.has(keep)))
        job.warn(targets[0].path, "an image holds no shapes or properties; add -o SET.tsx or -o SET.tres");
    for (const Target& target : targets) {
        Output& output = job.create(target);
        const auto refer = [&](const std::string& path) { return reference_from(target.path, path); };
        if (target.format == "tsx")
            write_tsx(output, tileset, {refer}, job);
        else if (target.format == "ldtk")
            write_ldtk_rules(output, tileset, {refer}, job);
        else if (target.format == "tres" && arguments[godot] == true)
            write_godot3(output,
                         {sheet, place_tiles(sheet, packing_of(arguments)), tileset, refer(tileset.sheet->path)}, job);
        else if (target.format == "tres")
            write_godot4(output, tileset, {refer}, job);
        else
            save_image(output, target.format, tileset.sheet->pixels(), job);
    }
}

void run_paint(const Arguments& arguments, Job& job) {
    if (arguments.inputs.size() < 2 || arguments.inputs.size() > max_terrains)
        fail_usage(
            "expected two to {} textures, lowest first, but got {}; for one terrain on transparency, put 'none' first",
            max_terrains, arguments.inputs.size());
    const std::vector<Target> targets = sheet_targets(job);
    std::vector<TerrainArt> terrains = load_terrains(arguments, job);
    const std::vector<bool> solids = solid_terrains(terrains, arguments);
    for (size_t i = 0; i < terrains.size(); ++i) terrains[i].solid = solids[i];
    PaintOptions options{.layout = &layouts()[arguments[layout].value_or(0)],
                         .tile_size = arguments[tile],
                         .edge = arguments[edge].value_or(EdgeStyle::rough),
                         .variants = arguments[variants],
                         .seed = seed_of(arguments),
                         .packing = packing_of(arguments),
                         .overlay = arguments.has(flag::overlay)};
    if (const auto millionths = arguments[softness]) options.softness = scale(*millionths, fixed_one, 1'000'000);
    write_sheet(paint_sheet(terrains, options, job), targets, arguments, job);
}

Sheet load_sheet(const InputPtr& input, size_t arrangement, const Arguments& arguments, Job& job) {
    const Image image = load_image(input, job);
    if (arrangement < layouts().size())
        return cut_sheet(image, input->where(), layouts()[arrangement], arguments[tile]);
    return assemble_sheet(image, input->where(), static_cast<BlockLayout>(arrangement - layouts().size()),
                          arguments[tile], job);
}

void run_convert(const Arguments& arguments, Job& job) {
    const std::vector<Target> targets = sheet_targets(job);
    const size_t arrangement = arguments.required(from);
    const auto [name, path] = split_name(arguments.inputs[0]);
    if (name == "" || name == no_terrain)
        fail_usage("'{}': expected [NAME=]SHEET, with a name other than none", arguments.inputs[0]);
    const InputPtr input = job.open(path);
    Sheet sheet = load_sheet(input, arrangement, arguments, job);
    // They are named after the file, with a number if there are several.
    for (Terrain& terrain : std::span(sheet.terrains).subspan(1))
        if (name) terrain.name.replace(0, stem_of(input->name()).size(), *name);
    write_sheet(rearrange(sheet, layouts()[arguments[layout].value_or(0)], input->where(), job), targets, arguments,
                job);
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
    std::vector<TileProblem> problems =
        described
            ? check_tileset(read_tileset(*input, job))
            : check_sheet(load_sheet(input, arguments.required(drawn_layout), arguments, job), stem_of(input->name()));
    std::vector<TileProblem> doubts;
    std::ranges::copy_if(problems, std::back_inserter(doubts), &TileProblem::is_doubtful);
    std::erase_if(problems, std::mem_fn(&TileProblem::is_doubtful));
    for (const TileProblem& doubt : doubts) job.warn(input->where(), doubt.message);
    std::string text = problems.empty() ? printable(input->name()) + ": ok\n" : "";
    for (const TileProblem& problem : problems) text += printable(input->where().part(problem.message).text()) + '\n';
    Json report{{"ok", problems.empty()}, {"problems", json_list(problems, json_of)}};
    if (!doubts.empty()) report["warnings"] = json_list(doubts, json_of);
    job.console().report(arguments.has(flag::json) ? one_line(report) : text);
    if (!problems.empty())
        fail(input->where(), "{}; the first is that {}", count_of(std::ssize(problems), "problem"),
             problems[0].message);
}

void run_texture(const Arguments& arguments, Job& job) {
    const auto kinds = value::choice<TextureKind>(texture_kind_names);
    const auto kind = kinds.parse(arguments.inputs[0]);
    if (!kind) fail_usage("unknown kind '{}'; expected {}", arguments.inputs[0], kinds.expected);
    const int count = arguments[frames].value_or(1);
    Formats formats = image_extensions();
    formats.insert(count > 1 ? formats.begin() : formats.end(), "gif");
    const Target target = job.target(formats);
    if (count > 1 && target.format != "gif")
        fail_usage("{}: --frames needs a GIF; end the name with .gif", target.path);
    const int side = arguments[size].value_or(32);
    if (int64_t{count} * side * side > limit::whole_image.area)
        fail("--frames", "{} frames of {}x{} are past the limit of {} pixels; ask for fewer, or lower --size", count,
             side, side, limit::whole_image.area);
    const std::vector<TimedImage> pictures =
        make_texture(*kind, side, seed_of(arguments), arguments[colors].value_or(std::vector<Color>()), count);
    if (target.format == "gif") return write_gif(job.create(target), pictures);
    save_image(job.create(target), target.format, pictures[0].image, job);
}

}  // namespace

Tool this_tool() {
    const Flags sheet{&flag::outputs, &flag::format, &tile, &layout, &extrude, &max_size, &solid, &keep, &godot};
    return {"tilegen",
            "make, convert and check terrain sets for Tiled, Godot and LDtk",
            {
                {"",
                 "[NAME=]TEXTURE...",
                 "draw the transitions between textures, lowest terrain first",
                 sheet + Flags{&flag::overlay, &edge, &softness, &flag::outline, &flag::cliff, &variants, &flag::seed},
                 {"water.png sand.png grass.png --variants 3 -o terrain.png -o terrain.tsx",
                  "grass.png sand.png water.png --overlay --solid water -o layers.png -o layers.tres"},
                 run_paint},
                {"convert",
                 "[NAME=]SHEET",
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
                 {&flag::output, &flag::format, &size, &frames, &flag::seed, &colors},
                 {"texture lava --size 64 -o lava.png"},
                 run_texture},
            }};
}

}  // namespace gk
