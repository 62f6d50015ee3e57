#include "common/level_input.hpp"

#include "base/paths.hpp"
#include "imageio/image_file.hpp"
#include "interop/tiled.hpp"
#include "pack/legend_file.hpp"
#include "pack/pack_file.hpp"

namespace gk {

const Flag<std::string> flag::legend{"--legend", value::text("L"),
                                     "what symbols mean: runner, vglc, dungeon, terrain or a JSON file"};
const Flag<std::string> flag::tileset{"--tileset", value::text("FILE"), "a Tiled tileset, or a map that holds one"};
const Flag<int> flag::level{"--level", value::integer(1, max_pack_levels), "one level of a pack, counting from 1"};

std::optional<Legend> legend_of(const Arguments& arguments, Job& job) {
    const auto name = arguments[flag::legend];
    return name ? std::optional(load_legend(*name, job)) : std::nullopt;
}

bool is_pack(Input& input) {
    return input.peek(pack_magic.size()) == pack_magic || extension_of(input.name()) == "lvp";
}

DraftLevel read_draft(Input& input, const GridOptions& options, Host& host) {
    const std::string extension = extension_of(input.name());
    const bool grid = extension == "txt" || extension == "csv" || extension == "lvl";
    if (is_pack(input))
        fail(input.where(), "this is a pack and not a level; take its levels out with 'lvlpack unpack'");
    if (input.peek(4) == "\x89PNG" || (!grid && is_image(input)))
        fail(input.where(), "this is an image and not a level; turn it into one with 'worldgen autotile'");
    DraftLevel draft = !grid && is_tiled(input) ? draft_of(read_map(input, host)) : read_grid(input, options, host);
    draft.level.name = stem_of(input.name());
    draft.level.where = input.where();
    return draft;
}

}  // namespace gk
