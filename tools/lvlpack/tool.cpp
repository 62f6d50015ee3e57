#include "common/tool.hpp"

#include "autotile/int_grid.hpp"
#include "autotile/tile_codes.hpp"
#include "base/paths.hpp"
#include "grids/grid_writer.hpp"
#include "lvlpack/check.hpp"
#include "lvlpack/info.hpp"
#include "lvlpack/level_files.hpp"
#include "map/flaw.hpp"
#include "map/footprint.hpp"
#include "map/losses.hpp"

namespace gk {
namespace {

const FlagSpec raw{"--raw", "write one level's bare nibbles"};
const Flag layer{"--layer", value::text("NAME"), "keep only the layers and groups that are named", Occurs::repeatedly};

void choose_layers(std::vector<Map>& maps, const Arguments& arguments) {
    if (!arguments.has(layer)) return;
    std::vector<std::string> wanted = arguments.all(layer);
    std::set<std::string> known;
    for (const Map& map : maps)
        for (const Layer& one : map.layers) known.insert(one.name);
    for (const std::string& name : wanted)
        if (!known.contains(name))
            fail(arguments.inputs[0], "no layer is named '{}'; there are '{:.400}'", name, join(known, "', '"));
    for (const Map& map : maps)
        for (const Layer& one : map.layers)
            if (holds_int_grid(one) && std::ranges::count(wanted, one.name) > 0) wanted.push_back(one.name + " tiles");
    for (Map& map : maps) keep_layers(map, wanted);
}

void write_raw(std::vector<Map> maps, const std::optional<Legend>& legend, const Arguments& arguments, Job& job) {
    std::ranges::for_each(maps, maps[0].has_roles() ? keep_meaning : keep_int_grids);
    settle_codes(maps, legend, nibble_kinds, job);
    const Map& map = maps[0];
    if (maps.size() > 1) fail_usage("--raw holds one level, but {} were given", maps.size());
    if (map.cell_layers().size() > 1) fail(map.where, "--raw holds one layer, but the level has more");
    if (map.coarse || !map.legend->fits_nibbles())
        fail(map.where, "--raw holds {} kinds of cell, but the level has more; write .lvp", nibble_kinds);
    warn_of_reduction(map, job);
    beyond_cells(map).warn(job, map.where, "--raw holds only cells");
    write_nibble_grid(job.create({arguments.required(flag::outputs), "raw"}), map,
                      grid_options(legend, arguments).order, job);
}

void run_pack(const Arguments& arguments, Job& job) {
    if (arguments.has(raw)) {
        arguments.forbid({&flag::pack_version}, "can't be used with --raw, which is not a pack");
        arguments.required(flag::outputs);
        if (arguments.all(flag::outputs).size() > 1) fail_usage("--raw writes one file; give one -o");
    }
    const auto is_pack = [](const MapFormat& format) { return format.holds == MapFormat::levels; };
    const std::vector<Target> targets =
        arguments.has(raw) ? std::vector<Target>() : job.targets(map_extensions("lvp", is_pack));
    WritingOptions options = writing_options(arguments);
    options.legend = legend_of(arguments, job);
    std::vector<Map> maps = read_level_files(options.legend, arguments, job);
    choose_layers(maps, arguments);
    check_flaws(maps, Use::tiles, job);
    if (arguments.has(raw)) return write_raw(std::move(maps), options.legend, arguments, job);
    refuse_shared_names(maps);
    MapWriter(options, job).write_all(std::move(maps), targets);
}

void run_unpack(const Arguments& arguments, Job& job) {
    const std::string path = arguments.required(flag::output);
    const Formats formats = loose_level_extensions();
    const PackReader pack(job.open(arguments.inputs[0]), job);
    MapWriter writer({}, job);
    // A map's tiles would be lost in text.
    const int first = arguments[flag::level].value_or(1) - 1;
    const Formats usual =
        pack.version() > 1 && pack.level(first).has_tiles ? map_extensions("tmx", &MapFormat::is_loose_level) : formats;
    if (arguments.has(flag::level)) {
        const Target target = job.target(usual);
        writer.write_one(pack.level(first), target, path);
        return writer.warn_of_losses(path);
    }
    if (path == "-" && pack.count() > 1)
        fail_usage("the pack has {} levels; choose one with --level, or name a folder", pack.count());
    if (path == "-" || (std::ranges::count(formats, extension_of(path)) > 0 && !is_folder(path))) {
        const std::array targets{job.target(usual)};
        return writer.write_all(maps_in({pack.count(), std::bind_front(&PackReader::level, &pack)}, std::nullopt, path),
                                targets);
    }
    const std::string format = job.target("-", usual).format;
    std::unordered_map<std::string, int> files;
    for (int index = 0; index < pack.count(); ++index) {
        Map level = pack.level(index);
        const auto [file, added] =
            files.try_emplace(fmt::format("{}/{}.{}", path, safe_file_name(level.name), format), index);
        if (!added)
            fail(level.where, "it and level {} would both be {}; unpack them with --level", file->second + 1,
                 file->first);
        writer.write_one(std::move(level), {file->first, format}, path + "/cells");
        job.progress(index + 1, pack.count());
    }
    writer.warn_of_losses(path);
}

/// Tiles from `tileset` take the place of any that the maps have.
void redress(std::vector<Map>& maps, const Tileset& tileset, const std::optional<Legend>& legend, Job& job) {
    if (maps[0].has_tiles && maps[0].tilesets.empty() && maps.size() == 1) {
        maps[0].tilesets = {{1, std::make_shared<const Tileset>(tileset)}};
        maps[0].tile_size = tileset.tile_size;
        return check_flaws(maps[0], Use::tiles, job);
    }
    std::ranges::for_each(maps, keep_meaning);
    settle_codes(maps, legend, max_kinds, job);
    const Dresser dress = dresser_for(*maps[0].legend, tileset, job);
    for (Map& map : maps) {
        if (map.has_tiles && !legend && map.legend->game == Game::none)
            fail(map.where,
                 "the map has tiles of its own, and nothing says what they stand for; pass --legend, or leave out "
                 "--tileset");
        if (map.has_tiles) warn_of_reduction(map, job, "with new tiles, a map");
        map = dress(map.has_tiles ? reduced_to_codes(map) : std::move(map));
    }
}

void run_convert(const Arguments& arguments, Job& job) {
    const std::vector<Target> targets = job.targets(map_extensions("tmx", [](const MapFormat&) { return true; }));
    const InputPtr input = job.open(arguments.inputs[0]);
    WritingOptions options = writing_options(arguments);
    options.legend = legend_of(arguments, job);
    options.takes_first_layer = true;
    options.first_number = arguments[flag::level].value_or(1);
    GridOptions grid = grid_options(options.legend, arguments);
    grid.has_tileset = arguments.has(flag::tileset);
    const MapFile file = read_map_file(input, MapReading(job, grid), job);
    if (!options.pack_version && file.pack_version > 1) options.pack_version = file.pack_version;
    std::vector<Map> maps = maps_in(file, arguments[flag::level], input->where());
    choose_layers(maps, arguments);
    refuse_shared_names(maps);

    const auto use_for = [&](const Target& target) {
        const MapFormat& format = map_format(target.format);
        if (format.is_for_engine() && !grid.has_tileset) return Use::pictures;
        const bool keeps_files = format.holds == MapFormat::tiles || format.holds == MapFormat::places;
        return keeps_files && !options.embed ? Use::description : Use::tiles;
    };
    const Use use = use_for(std::ranges::max(targets, {}, use_for));
    for (Map& map : maps) {
        if (!map.tilesets.empty() || !grid.has_tileset) check_flaws(map, use, job);
        if (arguments.has(flag::level)) map.place.reset();
    }
    if (const auto path = arguments[flag::tileset]) {
        redress(maps, read_tileset(*job.open(*path), job), std::exchange(options.legend, std::nullopt), job);
        for (const Target& target : targets)
            if (map_format(target.format).holds == MapFormat::levels && options.pack_version < 2 && maps[0].legend &&
                fits_version_1(maps[0]))
                job.warn(target.path,
                         "without --pack-version 2, a level holds codes; left out: the tiles of --tileset");
    }
    MapWriter(options, job).write_all(std::move(maps), targets);
}

void run_info(const Arguments& arguments, Job& job) {
    const PackReader pack(job.open(arguments.inputs[0]), job);
    job.console().report(arguments.has(flag::json) ? pack_info_json(pack) : pack_info_text(pack));
}

}  // namespace

Tool this_tool() {
    return {"lvlpack",
            "pack and convert levels and maps, and prove that they can be won",
            {
                {"pack",
                 "LEVEL...",
                 "pack text, CSV, binary, Tiled and LDtk levels, or folders of them",
                 Flags{&flag::outputs, &flag::format, &flag::pack_version, &layer, &raw} + level_file_flags,
                 {"pack levels --legend runner -o game.lvp", "pack maps --pack-version 2 -o game.lvp"},
                 run_pack},
                {"unpack",
                 "PACK",
                 "write a pack's levels into a folder, or one of them to a file",
                 {&flag::output, &flag::format, &flag::level},
                 {"unpack game.lvp -o maps --format tmx", "unpack game.lvp --level 2 -o second.csv"},
                 run_unpack},
                {"convert",
                 "MAP",
                 "turn a level, map, world, project or pack into any other format",
                 Flags{&flag::outputs, &flag::format, &flag::embed, &flag::level, &layer, &flag::tileset,
                       &flag::pack_version} +
                     level_file_flags,
                 {"convert town.tmx --embed -o town.tmj", "convert town.ldtk -o town-%d.tscn",
                  "convert island.lvp --tileset terrain.tsx -o island.tmx"},
                 run_convert},
                {"info", "PACK", "list a pack's legend and levels", {&flag::json}, {"info game.lvp"}, run_info},
                check_command(),
            }};
}

}  // namespace gk
