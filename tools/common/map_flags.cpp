#include "common/map_flags.hpp"

#include "grids/legend_file.hpp"
#include "pack/pack_file.hpp"

namespace gk {
const Flag<std::string> flag::legend{"--legend", value::path("L"),
                                     "what symbols mean: runner, vglc, dungeon, terrain or a JSON file"};
const Flag<std::string> flag::tileset{"--tileset", value::path(), "a Tiled tileset, or a map that holds one"};
const Flag<int> flag::level{"--level", value::integer(1, max_pack_levels),
                            "one level of a pack or world, counting from 1"};
const Flag<int> flag::pack_version{"--pack-version", value::integer(1, newest_pack_version),
                                   "2 keeps all of a map; 1 is the default wherever it holds the cells"};
const FlagSpec flag::embed{"--embed", "fit a Tiled map to Phaser; copy the images of a scene or project beside it"};

std::optional<Legend> legend_of(const Arguments& arguments, Job& job) {
    const auto name = arguments[flag::legend];
    return name ? std::optional(load_legend(*name, job)) : std::nullopt;
}

std::vector<Map> read_loose_maps(const InputPtr& input, const MapReading& reading, Host& host) {
    if (format_of(*input).holds == MapFormat::levels)
        fail(input->where(), "this is a pack and not a level; take its levels out with 'lvlpack unpack'");
    return maps_in(read_map_file(input, reading, host), std::nullopt, input->where());
}

WritingOptions writing_options(const Arguments& arguments) {
    return {.embed = arguments.has(flag::embed), .pack_version = arguments[flag::pack_version]};
}

}  // namespace gk
