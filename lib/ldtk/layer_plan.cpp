#include "ldtk/layer_plan.hpp"

#include "autotile/overlay.hpp"
#include "ldtk/painting.hpp"
#include "render/posed_sheet.hpp"

namespace gk::ldtk {
namespace {

bool has_square_sheet(const Tileset& tileset) {
    return tileset.sheet && tileset.tile_size.width == tileset.tile_size.height && !tileset.fit_to_grid;
}

/// Each tile that `renumbered` has becomes its value there, and the rest become none.
Cells<Gid> only(const Cells<Gid>& tiles, std::map<Gid, Gid> renumbered) {
    return {tiles.area(), [tiles, renumbered = std::move(renumbered)](Rect area) {
                Plane<Gid> part = tiles.in(area);
                for (Gid& tile : part.values()) {
                    const auto found = tile == 0 ? renumbered.end() : renumbered.find(tile);
                    tile = found == renumbered.end() ? 0 : found->second;
                }
                return part;
            }};
}

class LevelPlanner {
public:
    LevelPlanner(const Map& map, Losses& lost) : map_(map), lost_(lost) {}

    LevelPlan run() {
        for (const Layer& layer : map_.layers) {
            note_losses(layer);
            if (layer.type == Layer::of_cells) add_cells(layer);
            if (layer.type == Layer::of_objects) add(layer, LayerStyle::entities).objects = layer.objects;
            if (layer.image) add_image(layer);
        }
        lost_.add_if(!property(map_.extras, "class").empty(), "the map's class");
        return std::move(plan_);
    }

private:
    void note_losses(const Layer& layer) {
        const auto is_ours = [](const Property& one) {
            return one.name == code_property || one.name == int_grid_property;
        };
        lost_.add_if(layer.type == Layer::group, "groups");
        lost_.add_if(layer.look.tint != Look{}.tint, "layers' tint");
        lost_.add_if(layer.mixing != Mixing::normal, "blend modes");
        lost_.add_if(!std::ranges::all_of(layer.properties, is_ours), "layer properties");
        lost_.add_if(!property(layer.extras, "class").empty(), "layer classes");
    }

    LayerPlan& add(const Layer& layer, LayerStyle::Type type, const TilesetPtr& tileset = nullptr) {
        const Look look = map_.look_of(layer);
        const Spot lag = Spot{1, 1} - look.parallax;
        const Spot held{std::clamp(lag.x, -1.0, 1.0), std::clamp(lag.y, -1.0, 1.0)};
        lost_.add_if(held != lag, "parallax past 0 to 2");
        plan_.layers.push_back({{type, layer.name, map_.tile_size.width, look.opacity, held, tileset},
                                look.visible,
                                nearest(look.offset) + (tileset ? tileset->offset : Point{})});
        return plan_.layers.back();
    }

    /// A level has one image, under all else.
    void add_image(const Layer& layer) {
        const Look look = map_.look_of(layer);
        const bool fits = !plan_.backdrop && plan_.layers.empty() && look.visible && look.opacity == 1 &&
                          nearest(look.offset) + map_.projection().zero() == Point{} &&
                          layer.repeats_across == layer.repeats_down && layer.image->fault().empty();
        if (!fits) return lost_.add(fmt::format("the image layer '{:.40}'", layer.name));
        plan_.backdrop = layer.image;
        plan_.backdrop_repeats = layer.repeats_across;
    }

    bool add_painting(const Layer& layer, const MapTileset& entry) {
        std::optional<Painting> painting =
            has_square_sheet(*entry.tileset) ? painting_of(map_, layer, entry) : std::nullopt;
        if (!painting) return false;
        LayerPlan& plan = add(layer, LayerStyle::int_grid, painting->tiles.empty() ? nullptr : entry.tileset);
        plan.style.brush = std::move(painting->brush);
        plan.codes = painting->codes;
        plan.tiles = painting->tiles;
        return true;
    }

    void add_cells(const Layer& layer) {
        if (is_fresh_overlay(map_) && add_painting(layer, map_.tilesets[0])) return;
        // By the index of their tileset.
        std::map<ptrdiff_t, std::set<Gid>> used;
        Gid all_bits = 0;
        for (const Gid tile : tiles_in(layer))
            if (map_.find(tile).has_pixels()) {
                used[map_.owner_of(tile) - map_.tilesets.data()].insert(tile);
                all_bits |= tile;
            }
        if (used.empty() && map_.tilesets.size() == 1) used[0];
        if (used.size() == 1 && (all_bits & gid::transpose) == 0 &&
            add_painting(layer, map_.tilesets[used.begin()->first]))
            return note_tiles_without_rules(used.begin()->second, map_.tilesets[used.begin()->first].first_gid);
        const size_t before = plan_.layers.size();
        for (const auto& [index, tiles] : used) add_tiles(layer, map_.tilesets[index], tiles);
        if (plan_.layers.size() == before) add(layer, LayerStyle::tiles);
    }

    void note_tiles_without_rules(std::set<Gid> used, int first_gid) {
        const LayerStyle& style = plan_.layers.back().style;
        if (!style.tileset || style.tileset->terrain_sets.empty() || is_from_tilegen(*style.tileset)) return;
        for (const GridValue& value : style.brush.values)
            for (const Rule& rule : value.rules)
                for (const int tile : rule.tiles) used.erase(first_gid + tile);
        lost_.add_if(!used.empty(), "rules for the tiles that are flipped or show three terrains");
    }

    void add_tiles(const Layer& layer, const MapTileset& entry, const std::set<Gid>& used) {
        lost_.add_if(!entry.tileset->terrain_sets.empty(), "rules for layers that were not autotiled by cells");
        std::map<Gid, Gid> plain;
        std::set<Gid> to_draw;
        for (const Gid tile : used) {
            if (has_square_sheet(*entry.tileset) && (tile & gid::transpose) == 0)
                plain[tile] = (tile & ~gid::turn_120) - (entry.first_gid - 1);
            else
                to_draw.insert(tile);
        }
        if (!plain.empty()) add(layer, LayerStyle::tiles, entry.tileset).tiles = only(layer.tiles, plain);
        if (to_draw.empty()) return;
        const Rect room = room_of(map_, to_draw);
        const int side = std::max(room.width, room.height);
        PosedSheet sheet = posed_sheet(map_, to_draw, {room.x, room.bottom() - side, side, side});
        add(layer, LayerStyle::tiles, std::make_shared<const Tileset>(std::move(sheet.tileset))).tiles =
            only(layer.tiles, std::move(sheet.numbers));
    }

    const Map& map_;
    Losses& lost_;
    LevelPlan plan_{map_};
};

}  // namespace

LevelPlan plan_level(Map& map, Losses& lost, Host& host) {
    if (map.lattice.orientation != Orientation::orthogonal)
        fail(map.where, "LDtk holds only orthogonal maps, and this one is {}; write .tscn or .tmj",
             orientation_names[static_cast<int>(map.lattice.orientation)]);
    if (map.tile_size.width != map.tile_size.height)
        fail(map.where, "LDtk's cells are square, and this map's are {}; write .tscn or .tmj", map.tile_size);
    if (!is_fresh_overlay(map)) load_tiles(map, host);
    return LevelPlanner(map, lost).run();
}

}  // namespace gk::ldtk
