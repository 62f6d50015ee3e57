#include "tilegen/terrain_flags.hpp"

#include <filesystem>

#include "base/paths.hpp"
#include "common/image_part.hpp"
#include "imageio/image_file.hpp"
#include "sprite/artwork.hpp"

namespace gk {
namespace {

ValueType<Rim> rim_value() {
    return {"[NAME=]COLOR,...",
            fmt::format("1 to {} colors as #rrggbb, with commas between, or none", max_outline_colors),
            [](std::string_view text) -> std::optional<Rim> {
                const size_t start = text.rfind('=') + 1;
                const auto bands = text.substr(start) == "none" ? std::vector<Color>()
                                                                : value::list(value::color()).parse(text.substr(start));
                if (!bands || bands->size() > max_outline_colors) return std::nullopt;
                return Rim{std::string(text.substr(0, start == 0 ? 0 : start - 1)), *bands};
            }};
}

bool names_a_file(std::string_view name) {
    std::error_code ignored;
    const std::optional<ImagePart> part = parse_image_part(std::string(name));
    return std::filesystem::exists(part && part->area ? part->path : name, ignored);
}

/// Splits at the commas that are not within an @X,Y,WxH.
std::vector<std::string> split_files(std::string_view files) {
    if (names_a_file(files)) return {std::string(files)};
    std::vector<std::string> names;
    const std::vector<std::string_view> pieces = split(files, ',');
    for (size_t i = 0; i < pieces.size(); ++i) {
        const size_t at = pieces[i].rfind('@');
        const bool has_part =
            at != std::string_view::npos && parse_number<int>(pieces[i].substr(at + 1)) && !names_a_file(pieces[i]);
        const size_t count = has_part ? std::min<size_t>(3, pieces.size() - i) : 1;
        names.push_back(join(std::span(pieces).subspan(i, count), ","));
        i += count - 1;
    }
    return names;
}

Texture load_texture(const std::string& path, Job& job) {
    const InputPtr input = job.open(path);
    Texture texture{load_frames(input, max_texture_frames, job), input->part() ? path : input->where()};
    for (TimedImage& frame : texture.frames)
        if (frame.milliseconds == 0) frame.milliseconds = default_milliseconds;
    return texture;
}

/// Reads `[NAME=]FILE[,FILE]...`.
TerrainArt load_terrain(const std::string& argument, Job& job) {
    const auto [name, files] = split_name(argument);
    if (files == no_terrain) return {std::string(no_terrain), {}};
    const std::vector<std::string> paths = split_files(files);
    if (name == "" || paths.empty() || std::ranges::count(paths, "") > 0)
        fail_usage("'{}': expected [NAME=]TEXTURE[,TEXTURE]...", argument);
    TerrainArt terrain{name.value_or(stem_of(paths[0])), {}};
    for (const std::string& path : paths) {
        terrain.looks.push_back(load_texture(path, job));
        if (terrain.name == no_terrain && !is_blank(terrain.looks.back().frames[0].image))
            fail_usage("'{}': the name 'none' means transparency; give another with NAME=", argument);
    }
    return terrain;
}

void check_has_coast(std::span<const TerrainArt> raised, const FlagSpec& flag, const std::string& name) {
    if (std::ranges::count(raised, name, &TerrainArt::name) == 0)
        fail_usage("{}: '{}' has no coast; expected the name of a terrain above the lowest, such as '{}'", flag.name,
                   name, raised[0].name);
}

void add_outlines(std::span<TerrainArt> raised, const Arguments& arguments) {
    std::map<std::string, std::vector<Color>> given;
    for (const Rim& one : arguments.all(flag::outline)) {
        if (given.try_emplace(one.terrain, one.colors).first->second != one.colors)
            fail_usage("--outline is given twice for {}; keep one",
                       one.terrain.empty() ? "every terrain" : "'" + one.terrain + "'");
        if (!one.terrain.empty()) check_has_coast(raised, flag::outline, one.terrain);
        for (TerrainArt& terrain : raised)
            if (one.terrain.empty() ? !terrain.outline : one.terrain == terrain.name) terrain.outline = one.colors;
    }
}

void add_cliffs(std::span<TerrainArt> raised, const Arguments& arguments, Job& job) {
    std::map<std::string, std::string> given;
    for (const std::string& argument : arguments.all(flag::cliff)) {
        const size_t equals = argument.find('=');
        if (equals == std::string::npos || equals + 1 == argument.size())
            fail_usage("--cliff '{}': expected NAME=TEXTURE", argument);
        const std::string name = argument.substr(0, equals);
        check_has_coast(raised, flag::cliff, name);
        if (given.try_emplace(name, argument).first->second != argument)
            fail_usage("--cliff is given twice for '{}'; keep one", name);
        for (TerrainArt& terrain : raised)
            if (terrain.name == name) terrain.cliff = load_image(job.open(argument.substr(equals + 1)), job);
    }
}

}  // namespace

const FlagSpec flag::overlay{"--overlay", "draw each terrain but the first over transparency, as a set of its own"};
const Flag<Rim> flag::outline{"--outline", rim_value(),
                              "a rim or foam, from the coast outward, round one terrain or all", Occurs::repeatedly};
const Flag<std::string> flag::cliff{"--cliff", value::path("NAME=TEXTURE"), "raise a terrain on a cliff with this face",
                                    Occurs::repeatedly};

std::pair<std::optional<std::string>, std::string> split_name(const std::string& argument) {
    const size_t equals = names_a_file(argument) ? std::string::npos : argument.find('=');
    if (equals == std::string::npos) return {std::nullopt, argument};
    return {argument.substr(0, equals), argument.substr(equals + 1)};
}

std::vector<TerrainArt> load_terrains(const Arguments& arguments, Job& job) {
    std::vector<TerrainArt> terrains;
    for (const std::string& argument : arguments.inputs) {
        TerrainArt terrain = load_terrain(argument, job);
        if (terrain.looks.empty() && !terrains.empty()) fail_usage("'none' can only be the first, lowest, texture");
        if (std::ranges::count(terrains, terrain.name, &TerrainArt::name) > 0) {
            const std::string twins =
                fmt::format("two terrains are named '{}'; tell them apart with NAME=", terrain.name);
            if (arguments.has(flag::overlay)) fail_usage("{}", twins);
            job.warn(argument, twins);
        }
        terrains.push_back(std::move(terrain));
    }
    add_outlines(std::span(terrains).subspan(1), arguments);
    add_cliffs(std::span(terrains).subspan(1), arguments, job);
    return terrains;
}

}  // namespace gk
