#include "common/level_input.hpp"

#include "base/paths.hpp"
#include "grids/legend_file.hpp"
#include "imageio/image_file.hpp"
#include "pack/pack_file.hpp"
#include "tiled/tiled.hpp"

namespace gk {
namespace {

DraftLevel read_tiled_draft(Input& input, bool has_legend, Host& host) {
    const Map map = read_map(input, host);
    DraftLevel draft = draft_of(map);
    const auto holds = [&](Gid wanted) {
        return std::ranges::any_of(
            map.layers, [&](const Layer& layer) { return std::ranges::count(layer.tiles.values(), wanted) > 0; });
    };
    if (!has_legend && !draft.legend) draft.note_tile_ids(holds(0), holds(map.tilesets[0].first_gid));
    return draft;
}

}  // namespace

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
    const bool grid = is_named_as_grid(input);
    const std::string magic = input.peek(pack_magic.size());
    if (magic == pack_magic || extension == "lvp")
        fail(input.where(), "this is a pack and not a level; take its levels out with 'lvlpack unpack'");
    if (magic == "\x89PNG" || (!grid && is_image(input)))
        fail(input.where(), "this is an image and not a level; turn it into one with 'worldgen autotile'");
    DraftLevel draft = !grid && is_tiled(input) ? read_tiled_draft(input, options.legend.has_value(), host)
                                                : read_grid(input, options, host);
    draft.level.name = stem_of(input.name());
    draft.level.where = input.where();
    return draft;
}

}  // namespace gk
