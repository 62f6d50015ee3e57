#include "autotile/int_grid.hpp"

#include "autotile/overlay.hpp"
#include "autotile/tile_roles.hpp"
#include "base/limits.hpp"
#include "map/footprint.hpp"
#include "map/losses.hpp"

namespace gk {
namespace {

/// By tile number. The first IntGrid's values keep their codes, and a later one's take the next that are free.
Bytes merge_legends(const Map& map, Legend& merged) {
    Bytes codes(map.next_gid());
    for (const MapTileset& entry : map.tilesets) {
        const std::optional<Legend> own = recorded_legend(*entry.tileset);
        if (!own) continue;
        if (merged.kinds.empty()) merged = *own;
        for (const Kind& kind : own->kinds) {
            auto same = std::ranges::find(merged.kinds, kind);
            if (same == merged.kinds.end() && merged.kinds.back().code + 1 == max_kinds)
                fail(map.where, "its IntGrid layers together are past the limit of {} values", max_kinds - 1);
            if (same == merged.kinds.end()) {
                const Kind plain = plain_kind(merged.kinds.back().code + 1);
                same = merged.kinds.insert(same, {plain.code, plain.symbol, kind.name, kind.color});
            }
            if (entry.tileset->has_tile(kind.code) && map.has_number(entry, kind.code))
                codes[entry.first_gid + kind.code] = same->code;
        }
    }
    return codes;
}

}  // namespace

void keep_int_grids(Map& map) {
    if (!map.has_tiles || map.has_roles() || std::ranges::none_of(map.layers, holds_int_grid)) return;
    for (Layer& layer : map.layers) {
        layer.look = {.offset = map.look_of(layer).offset};
        layer.parent = -1;
    }
    const auto is_decoration = [&](const Layer& layer) {
        const auto is_nameless = [&](const MapObject& object) { return kind_or_name(map, object).empty(); };
        return !holds_int_grid(layer) && std::ranges::all_of(layer.objects, is_nameless);
    };
    for (const Layer& layer : map.layers)
        map.unread.add_if(is_decoration(layer) && (layer.type != Layer::of_objects || !layer.objects.empty()),
                          "its tiles");
    std::erase_if(map.layers, is_decoration);
    for (Layer& layer : map.layers) remove_property(layer.properties, int_grid_property);
    flatten_overlay(map);
    if (!map.has_tiles) return;

    Legend legend;
    const Bytes by_tile = merge_legends(map, legend);
    if (legend.kinds.empty()) return;
    for (Layer& layer : map.layers) {
        if (layer.type != Layer::of_cells) continue;
        const Plane<Gid> tiles = layer.tiles.in(whole(limit::whole_map.check(map.where, map.size)));
        layer.codes = make_plane(map.size, [&](Point p) -> uint8_t {
            return (tiles[p] & gid::number) < by_tile.size() ? by_tile[tiles[p] & gid::number] : 0;
        });
    }
    map.legend = std::make_shared<const Legend>(std::move(legend));
    map.coarse = false;
    Map reduced = reduced_to_codes(map);
    reduced.unread = beyond_codes(map);
    reduced.unread.remove("which tileset each tile is from");
    reduced.unread.add(map.unread);
    map = std::move(reduced);
}

bool take_codes_from_int_grids(Map& map) {
    if (!map.has_tiles || std::ranges::none_of(map.layers, holds_int_grid)) return false;
    Map meaning = map;
    keep_int_grids(meaning);
    if (meaning.has_tiles) return false;
    Cells<uint8_t> codes = meaning.codes();
    const Cells<uint8_t> blank = Grid(map.size);
    for (Layer& layer : map.layers)
        if (layer.type == Layer::of_cells) layer.codes = std::exchange(codes, blank);
    map.legend = meaning.legend;
    map.coarse = false;
    return true;
}

void keep_meaning(Map& map) {
    if (map.has_roles()) return keep_played(map);
    keep_int_grids(map);
    flatten_overlay(map);
}

}  // namespace gk
