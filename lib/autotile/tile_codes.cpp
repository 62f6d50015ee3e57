#include "autotile/tile_codes.hpp"

#include <atomic>

#include "autotile/autotile.hpp"
#include "autotile/int_grid.hpp"
#include "autotile/tile_roles.hpp"
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "map/losses.hpp"
#include "map/spelling.hpp"

namespace gk {
namespace {

class TileSpeller {
public:
    /// With `has_legend`, the user says what tile ids mean, so none is passed over.
    TileSpeller(Map& map, bool has_legend) : map_(map), has_legend_(has_legend) {
        map.legend = nullptr;
        map.coarse = false;
        if (map.tilesets.empty()) return;
        const Tileset& first = *map.tilesets[0].tileset;
        terrains_ = cell_terrains(first);
        if (const auto own = own_legend(first)) map.legend = std::make_shared<const Legend>(*own);
    }

    /// False if the tiles are too many.
    bool run() {
        const auto layers = std::ssize(map_.cell_layers());
        if (limit::whole_map.check(map_.where, map_.size).area() * layers > 2 * limit::whole_map.area)
            fail(map_.where, "its layers together are past the limit of {} cells", 2 * limit::whole_map.area);
        for (Layer& layer : map_.layers)
            if (layer.type == Layer::of_cells && !spell_layer(layer)) return false;
        if (!has_legend_ && !map_.legend) map_.unread.add(lost_as_tile_ids(map_, has_empty_, has_tile_0_));
        return true;
    }

private:
    bool spell_layer(Layer& layer) {
        Grid grid(map_.size);
        for (int y = 0; y < grid.height(); ++y) {
            const Plane<Gid> tiles = layer.tiles.in({0, y, grid.width(), 1});
            for (int x = 0; x < grid.width(); ++x) {
                const size_t number = std::min<Gid>(tiles[{x, 0}] & gid::number, 2 * gid::limit);
                if (number >= by_number_.size()) by_number_.resize(number + 1, -1);
                if (by_number_[number] < 0) by_number_[number] = spell(static_cast<int>(number), {x, y});
                if (by_number_[number] < 0) return false;
                grid[{x, y}] = static_cast<uint8_t>(by_number_[number]);
            }
        }
        layer.codes = std::move(grid);
        return true;
    }

    int16_t spell(int number, Point cell) {
        const int id = number == 0 || map_.tilesets.empty() ? 0 : number - map_.tilesets[0].first_gid;
        int code = number != 0 && id >= 0 && id < std::ssize(terrains_) ? terrains_[id] : id;
        const bool is_foreign = code < 0 || (!terrains_.empty() && id >= std::ssize(terrains_));
        if (!has_legend_ && map_.legend && (is_foreign || map_.legend->find(code) == nullptr)) {
            map_.coarse = true;
            code = map_.legend->kinds[0].code;
        }
        if (code < 0)
            fail(map_.where.cell(cell), "tile {} belongs to no terrain; paint the cell with the terrain brush", id);
        (number == 0 ? has_empty_ : has_tile_0_) |= id == 0;
        const auto known = std::ranges::find(map_.spellings, code, &Spelling::number);
        if (known != map_.spellings.end()) return static_cast<int16_t>(known - map_.spellings.begin());
        if (!has_legend_ && map_.spellings.size() == max_kinds) return -1;
        return add_spelling(
            map_, {.number = code, .description = fmt::format("tile {}", id), .first_use = map_.where.cell(cell)});
    }

    Map& map_;
    bool has_legend_;
    std::vector<int> terrains_;
    std::vector<int16_t> by_number_;
    bool has_empty_ = false;
    bool has_tile_0_ = false;
};

void coarsen(Map& map) {
    static const auto legend = std::make_shared<const Legend>(
        Legend{Game::none, {{0, ".", "empty", rgb(0x141726)}, {1, "#", "tile", rgb(0x858b99)}}});
    map.coarse = true;
    map.legend = legend;
    map.spellings = {{.number = 0}, {.number = 1}};
    map.unread = {};
    for (Layer& layer : map.layers) {
        if (layer.type != Layer::of_cells) continue;
        Grid filled(map.size);
        layer.tiles.for_each_row(filled.bounds(), [&](Point first, std::span<const Gid> row) {
            std::ranges::transform(row, &filled[first], [](Gid tile) { return tile == 0 ? 0 : 1; });
        });
        layer.codes = std::move(filled);
    }
}

/// Lets another legend take the place of the one that a map's codes were settled by. Where codes follow the order of
/// a game's kinds, a kind keeps its name and not its code.
void respell(Map& map, const Legend& legend) {
    const auto code_of = [&](uint8_t code) {
        const auto same = std::ranges::find(legend.kinds, map.legend->by_code()[code].name, &Kind::name);
        return map.has_roles() && same != legend.kinds.end() ? same->code : code;
    };
    std::array<std::optional<uint8_t>, max_kinds> spellings;
    for (Layer& layer : map.layers) {
        if (layer.type != Layer::of_cells) continue;
        Grid grid = layer.codes.in(whole(limit::whole_map.check(map.where, map.size)));
        for_each_point(grid.bounds(), [&](Point p) {
            std::optional<uint8_t>& spelling = spellings[grid[p]];
            if (!spelling) spelling = add_spelling(map, {.number = code_of(grid[p]), .first_use = map.where.cell(p)});
            grid[p] = *spelling;
        });
        layer.codes = std::move(grid);
    }
}

}  // namespace

std::vector<int> cell_terrains(const Tileset& tileset) {
    if (!is_from_tilegen(tileset) || tileset.terrain_sets.empty() || is_overlay(tileset)) return {};
    std::vector<int> terrains(tileset.id_count(), -1);
    for (const WangTile& tile : tileset.terrain_sets[0].tiles) {
        const auto island = parse_number<uint8_t>(property(tileset.info(tile.tile).properties, island_property));
        if (tile.tile < std::ssize(terrains))
            terrains[tile.tile] = island.value_or(std::ranges::max(tile.terrains)) - 1;
    }
    return terrains;
}

std::optional<Legend> own_legend(const Tileset& tileset) {
    if (cell_terrains(tileset).empty()) return recorded_legend(tileset);
    const size_t terrains = tileset.terrain_sets[0].terrains.size();
    return terrains < 1 || terrains > max_terrains ? std::nullopt : std::optional(Autotiler(tileset, {}).legend());
}

void settle_game(Map& map, const std::shared_ptr<const Legend>& legend) {
    if (map.has_tiles) return settle_roles(map, legend);
    if (map.legend && *map.legend != *legend) respell(map, *legend);
    settle_spellings(map, legend);
}

void settle_codes(std::span<Map> maps, const std::optional<Legend>& legend, int most_kinds, Host& host) {
    std::vector<Map*> tiled;
    for (Map& map : maps) {
        if (map.has_roles() && (!legend || *map.legend == *legend)) continue;
        if (map.has_tiles && !take_codes_from_int_grids(map) &&
            (!map.legend || legend || (map.coarse && most_kinds == max_kinds)))
            tiled.push_back(&map);
        else if (map.legend && legend && *map.legend != *legend)
            respell(map, *legend);
    }
    std::atomic<bool> too_many = false;
    parallel_for(host.threads(), static_cast<int>(tiled.size()), [&](int item) {
        if (!TileSpeller(*tiled[item], legend.has_value()).run()) too_many = true;
    });
    if (too_many || (!legend && !tiled.empty() && count_spellings(maps) > static_cast<size_t>(most_kinds)))
        for (Map* const map : tiled)
            if (!map->legend || maps.size() > 1) coarsen(*map);
    settle_spellings(maps, legend, most_kinds);
}

}  // namespace gk
