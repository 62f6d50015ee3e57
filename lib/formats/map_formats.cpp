#include "formats/map_formats.hpp"

#include "autotile/tile_codes.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "formats/map_writer.hpp"
#include "godot/godot.hpp"
#include "grids/grid_writer.hpp"
#include "imageio/image_file.hpp"
#include "interop/c_header.hpp"
#include "ldtk/ldtk.hpp"
#include "pack/pack_file.hpp"
#include "world/painted.hpp"

namespace gk {
namespace {

using Maps = std::span<const Map>;

MapFile file_of(Map map) {
    return {1, [held = std::make_shared<Map>(std::move(map))](int /*index*/) { return std::move(*held); }};
}

bool is_pack(Input& input) {
    return input.peek(pack_magic.size()) == pack_magic || extension_of(input.name()) == "lvp";
}

MapFile read_pack(const InputPtr& input, const MapReading& reading, Host& /*host*/) {
    const auto pack = std::make_shared<const PackReader>(input, reading.tiled.host());
    return {pack->count(), [pack](int index) { return pack->level(index); }, pack->version(), pack->legend()};
}

void write_pack_file(MapWriter& writer, Maps maps, const Target& target) {
    Output& output = writer.host().create(target);
    write_pack(output, maps, writer.pack_version(maps), writer.referrer(target, output), writer.host());
}

void write_pack_header(MapWriter& writer, Maps maps, const Target& target) {
    std::vector<std::string> names;
    for (const Map& map : maps) {
        limit::whole_map.check(map.where, map.size);
        names.push_back(map.name);
    }
    Output& output = writer.host().create(target);
    MemoryOutput pack(target.path);
    write_pack(pack, maps, writer.pack_version(maps), writer.referrer(target, output), writer.host());
    write_c_header(output, {target.path == "-" ? "game" : stem_of(target.path), "lvp", pack.bytes(), "level", names});
}

MapFile read_world_file(const InputPtr& input, const MapReading& reading, Host& /*host*/) {
    const auto maps = std::make_shared<const std::vector<WorldEntry>>(reading.tiled.read_world(*input));
    return {static_cast<int>(maps->size()),
            [maps, tiled = reading.tiled](int index) { return tiled.read_map((*maps)[index]); }};
}

/// The maps go in a folder that is named after it.
void write_world_file(MapWriter& writer, Maps maps, const Target& target) {
    Output& output = writer.host().create(target);
    if (!output.is_file()) fail_usage("a .world comes with a folder of maps, so it needs a file's name");
    const std::string folder =
        extension_of(target.path) == "world" ? stem_of(target.path) : stem_of(target.path) + " maps";
    std::vector<std::string> files;
    for (Map map : maps) {
        files.push_back(fmt::format("{}/{}.tmx", folder, safe_file_name(map.name)));
        map.place.reset();
        writer.write_one(std::move(map), {resolve_reference(target.path, files.back()), "tmx", true},
                         resolve_reference(target.path, folder + "/cells"));
    }
    write_world(output, maps, files, writer.host());
}

MapFile read_tiled_map(const InputPtr& input, const MapReading& reading, Host& /*host*/) {
    return file_of(reading.tiled.read_map(*input));
}

template <MapSyntax syntax>
void write_tiled_map(MapWriter& writer, Maps maps, const Target& target) {
    Output& output = writer.host().create(target);
    write_map(output, syntax, maps[0], writer.options().embed, writer.referrer(target, output), writer.host());
    output.close();
}

void write_godot_scene(MapWriter& writer, Maps maps, const Target& target) {
    Output& output = writer.host().create(target);
    Referrer refer = writer.referrer(target, output);
    const std::string project = output.is_file() ? folder_above_with(target.path, "project.godot") : "";
    Losses outside;
    refer.name_of = [&, name_of = refer.name_of](const std::string& path) {
        const bool is_picture = std::ranges::count(image_extensions(), extension_of(path)) > 0;
        outside.add_if(
            is_picture && !project.empty() && reference_from(project + "/project.godot", path).starts_with("../"),
            path);
        return name_of(path);
    };
    write_scene(output, maps[0], writer.options().embed, refer, writer.host());
    outside.warn(writer.host(), target.path,
                 "Godot loads only what is inside its project, so move the images or pass --embed");
    output.close();
}

MapFile read_ldtk_file(const InputPtr& input, const MapReading& reading, Host& /*host*/) {
    const auto project = std::make_shared<const LdtkProject>(*input, reading.tiled.host());
    return {project->count(), [project](int index) { return project->level(index); }};
}

void write_ldtk_file(MapWriter& writer, Maps maps, const Target& target) {
    Output& output = writer.host().create(target);
    write_ldtk(output, {maps.begin(), maps.end()}, writer.options().embed, writer.referrer(target, output),
               writer.host());
    output.close();
}

bool is_anything(Input& /*input*/) {
    return true;
}

MapFile refuse_image(const InputPtr& input, const MapReading& /*reading*/, Host& /*host*/) {
    fail(input->where(), "this is an image and not a level; turn it into one with 'worldgen autotile'");
}

MapFile refuse_scene(const InputPtr& input, const MapReading& /*reading*/, Host& /*host*/) {
    fail(input->where(), "this is a Godot scene, which is written and not read; name the map that it was made from");
}

MapFile read_grid_file(const InputPtr& input, const MapReading& reading, Host& host) {
    Map map = read_grid(*input, reading.grid, host);
    map.name = stem_of(input->name());
    map.where = input->where();
    return file_of(std::move(map));
}

template <void (*write)(Output&, const Map&, Host&)>
void write_grid_file(MapWriter& writer, Maps maps, const Target& target) {
    Output& output = writer.host().create(target);
    write(output, maps[0], writer.host());
    output.close();
}

void write_numbers(Output& output, const Map& map, Host& host) {
    (map.legend ? write_csv_grid : write_tile_id_grid)(output, map, host);
}

void write_painted(MapWriter& writer, Maps maps, const Target& target) {
    write_made_image(
        target, {maps[0].size},
        [&](Rect strip, std::span<uint8_t> rows) {
            std::ranges::copy(paint_cells(maps[0], strip).values(), view_as<Color>(rows).begin());
        },
        writer.host());
}

/// The first that recognizes a file reads it.
constexpr std::array<MapFormat, 12> map_formats{{
    {"lvp", MapFormat::levels, is_pack, read_pack, write_pack_file},
    {"h", MapFormat::levels, nullptr, nullptr, write_pack_header},
    {"ldtk", MapFormat::scenes, is_ldtk, read_ldtk_file, write_ldtk_file},
    {"world", MapFormat::places, is_tiled_world, read_world_file, write_world_file},
    {"tmx", MapFormat::tiles, is_tiled, read_tiled_map, write_tiled_map<MapSyntax::xml>},
    {"tmj", MapFormat::tiles, is_tiled, read_tiled_map, write_tiled_map<MapSyntax::json>},
    {"json", MapFormat::tiles, nullptr, nullptr, write_tiled_map<MapSyntax::json>},
    {"tscn", MapFormat::scene, nullptr, refuse_scene, write_godot_scene},
    {"csv", MapFormat::cells, is_anything, read_grid_file, write_grid_file<write_numbers>},
    {"txt", MapFormat::cells, is_anything, read_grid_file, write_grid_file<write_text_grid>},
    {"lvl", MapFormat::cells, is_anything, read_grid_file, write_grid_file<write_byte_grid>},
    {"png", MapFormat::cells, nullptr, refuse_image, write_painted},
}};

}  // namespace

const MapFormat& map_format(std::string_view extension) {
    return map_formats.at(std::ranges::find(map_formats, extension, &MapFormat::extension) - map_formats.begin());
}

Formats map_extensions(std::string_view usual, const std::function<bool(const MapFormat&)>& test) {
    Formats extensions{usual};
    for (const MapFormat& format : map_formats)
        if (format.extension != usual && test(format)) extensions.push_back(format.extension);
    return extensions;
}

const MapFormat& format_of(Input& input) {
    const std::string start = input.peek(pack_magic.size());
    const bool is_grid = is_named_as_grid(input) && start != pack_magic;
    if (start == "\x89PNG" || (!is_grid && !is_pack(input) && is_image(input))) return map_format("png");
    if (is_grid) return map_format("txt");
    if (start == "[gd_") return map_format("tscn");
    return *std::ranges::find_if(
        map_formats, [&](const MapFormat& format) { return format.recognizes != nullptr && format.recognizes(input); });
}

MapFile read_map_file(const InputPtr& input, const MapReading& reading, Host& host) {
    MapFile file = format_of(*input).read(input, reading, host);
    if (!reading.grid.legend || !reading.grid.legend->describes_game()) return file;
    file.legend = reading.grid.legend;
    file.map = [read = file.map, legend = std::make_shared<const Legend>(*reading.grid.legend)](int index) {
        Map map = read(index);
        settle_game(map, legend);
        return map;
    };
    return file;
}

std::vector<Map> maps_in(const MapFile& file, std::optional<int> level, const Location& where) {
    if (level > file.count)
        fail(where, "there is no level {}; {} has {}", level.value(), file.pack_version > 0 ? "the pack" : "it",
             count_of(file.count, "level"));
    std::vector<Map> maps;
    for (int index = level.value_or(1) - 1; index < level.value_or(file.count); ++index)
        maps.push_back(file.map(index));
    return maps;
}

}  // namespace gk
