#include "formats/for_phaser.hpp"

#include "base/paths.hpp"
#include "render/posed_sheet.hpp"
#include "render/tile_pose.hpp"

namespace gk {
namespace {

/// A copy with no file, which is then written beside the map, unless a browser shows the file as Tiled does.
PicturePtr for_browser(const PicturePtr& picture, std::map<PicturePtr, PicturePtr>& copies) {
    constexpr std::array<std::string_view, 6> extensions{"png", "jpg", "jpeg", "gif", "bmp", ""};
    if (!picture || (!picture->transparent && std::ranges::count(extensions, extension_of(picture->path)) > 0) ||
        !picture->fault().empty())
        return picture;
    PicturePtr& copy = copies[picture];
    if (!copy) copy = std::make_shared<const Picture>(picture->pixels());
    return copy;
}

/// Phaser wants the margin on the far sides too, and would count fewer tiles without it.
void drop_lopsided_margin(Tileset& tileset) {
    if (!tileset.has_pixels(0)) return;
    const Rect tiles = unite(tileset.area_of(0), tileset.area_of(tileset.id_count() - 1));
    const Size size = tileset.sheet->size;
    if (tiles.right() + tileset.margin <= size.width && tiles.bottom() + tileset.margin <= size.height) return;
    tileset.sheet = std::make_shared<const Picture>(tileset.sheet->pixels().crop(tiles));
    tileset.margin = 0;
}

/// Phaser finds a tileset by its name, and takes all of a collection's image for the tile.
void fit_tilesets(Map& map) {
    std::erase_if(map.tilesets,
                  [](const MapTileset& entry) { return entry.tileset->id_count() == 0 && !entry.tileset->sheet; });
    std::map<PicturePtr, PicturePtr> copies;
    std::map<std::string, int> uses;
    for (MapTileset& entry : map.tilesets) {
        Tileset tileset = *entry.tileset;
        while (++uses[tileset.name] > 1) tileset.name += fmt::format(" {}", uses[tileset.name]);
        if (tileset.sheet && tileset.margin > 0) drop_lopsided_margin(tileset);
        tileset.sheet = for_browser(tileset.sheet, copies);
        for (auto& [id, tile] : tileset.tiles) {
            if (tile.image && tile.area != whole(tile.image->size) && tileset.has_pixels(id)) {
                tile.image = std::make_shared<const Picture>(tileset.image_of(id));
                tile.area = whole(tile.area.size());
            }
            tile.image = for_browser(tile.image, copies);
        }
        entry.tileset = std::make_shared<const Tileset>(std::move(tileset));
    }
    for (Layer& layer : map.layers) layer.image = for_browser(layer.image, copies);
}

/// Phaser places an infinite map's chunks as if it were orthogonal.
void make_finite(Map& map) {
    const Point first = map.infinite.value().first_cell;
    const Spot zero = spot_of(map.projection().zero());
    const bool is_isometric = map.lattice.orientation == Orientation::isometric;
    for (Layer& layer : map.layers) {
        if (layer.type == Layer::of_image) layer.look.offset = layer.look.offset + zero;
        for (MapObject& object : layer.objects)
            object.place = object.place + (is_isometric ? spot_of(first) * -map.tile_size.height : zero);
    }
    if (((map.lattice.shifts_columns ? first.x : first.y) & 1) != 0) map.lattice.shifts_even = !map.lattice.shifts_even;
    map.infinite.reset();
}

/// Phaser doesn't round the sizes of staggered cells as Tiled does.
void round_staggering(Map& map) {
    map.tile_size = map.projection().box_of({}).size();
    map.lattice.side = map.lattice.orientation == Orientation::staggered ? 0 : map.lattice.side & ~1;
}

/// Phaser staggers only odd rows, unless the cells are hexagons.
bool must_be_hexagons(const Lattice& lattice) {
    return lattice.is_staggered() && (lattice.shifts_columns || lattice.shifts_even);
}

/// Phaser hangs a tile from the top of its cell and takes the offset off, where Tiled stands it on the bottom and adds
/// the offset. Both turn a square alike.
bool is_drawn_alike(const Map& map, Gid tile) {
    const TilePose pose(map, tile);
    const Tileset& tileset = *pose.source.tileset;
    const Size own = tileset.area_of(pose.source.id).size();
    // Among hexagons that bit is a turn.
    if (must_be_hexagons(map.lattice) && (tile & gid::transpose) != 0) return false;
    return pose.is_plain() && pose.size == own && (tile & gid::turn_120) == 0 && tileset.offset.x == 0 &&
           (tileset.sheet ? 2 : 1) * tileset.offset.y == own.height - map.tile_size.height;
}

class LayerFitter {
public:
    LayerFitter(Map& map, Losses& lost) : map_(map), lost_(lost) {}

    void run() {
        std::set<Gid> common;
        for (Layer& layer : map_.layers) {
            if (layer.type != Layer::of_cells) continue;
            if (!map_.infinite && layer.tiles.area() != whole(map_.size)) {
                lost_.add_if(unite(layer.tiles.area(), whole(map_.size)) != whole(map_.size), "cells off the map");
                layer.tiles = layer.tiles.in(whole(map_.size));
            }
            std::set<Gid> used = tiles_in(layer);
            std::map<Gid, Gid> strays;
            for (const Gid tile : used)
                if (map_.find(tile).tileset == nullptr) strays[tile] = 0;
            lost_.add_if(!strays.empty(), "tiles that are in no tileset");
            renumber(layer, strays);
            std::erase_if(used, [&](Gid tile) { return !map_.find(tile).has_pixels(); });
            // Only the layer's offset can move a tile to the left in both.
            if (const int left = used.empty() ? 0 : room_of(map_, used).x; left < 0) {
                renumber(layer, add_sheet(used, left));
                layer.look.offset.x += left;
                continue;
            }
            std::ranges::copy_if(used, std::inserter(common, common.end()),
                                 [&](Gid tile) { return !is_drawn_alike(map_, tile); });
        }
        if (common.empty()) return;
        lost_.add_if(map_.lattice.is_staggered() && map_.lattice.shifts_columns,
                     "the order in which tiles of staggered columns overlap");
        const std::map<Gid, Gid> numbers = add_sheet(common, 0);
        for (Layer& layer : map_.layers) renumber(layer, numbers);
    }

private:
    /// Its slots reach as far below a cell as above it, and start `left` of it.
    std::map<Gid, Gid> add_sheet(const std::set<Gid>& tiles, int left) {
        const Rect room = room_of(map_, tiles);
        const int cell = map_.tile_size.height;
        const int beyond = std::max({0, -room.y - cell, room.bottom()});
        PosedSheet sheet = posed_sheet(map_, tiles, {left, -cell - beyond, room.right() - left, cell + 2 * beyond});
        sheet.tileset.offset.x = 0;
        const int first = map_.next_gid();
        for (auto& [tile, number] : sheet.numbers) number += first - 1;
        map_.tilesets.push_back({first, std::make_shared<const Tileset>(std::move(sheet.tileset))});
        return std::move(sheet.numbers);
    }

    static void renumber(Layer& layer, const std::map<Gid, Gid>& numbers) {
        if (numbers.empty() || layer.tiles.empty()) return;
        for (Gid& tile : layer.tiles.edit().values())
            if (const auto found = numbers.find(tile); found != numbers.end()) tile = found->second;
    }

    Map& map_;
    Losses& lost_;
};

}  // namespace

void fit_for_phaser(Map& map, const Location& output, Host& host) {
    const auto is_held = [](const Layer& layer) { return layer.tiles.is_held(); };
    const auto is_plain_sheet = [&](const MapTileset& entry) {
        return entry.tileset->sheet && entry.tileset->offset == Point{} && !entry.tileset->may_rotate;
    };
    Losses lost;
    if (map.infinite && map.lattice.orientation != Orientation::orthogonal) make_finite(map);
    if (map.lattice.is_staggered()) round_staggering(map);
    lost.add_if(map.lattice.orientation == Orientation::oblique, "the skew of an oblique map");
    if (std::ranges::any_of(map.layers, is_held) || !std::ranges::all_of(map.tilesets, is_plain_sheet))
        LayerFitter(map, lost).run();
    if (must_be_hexagons(map.lattice)) map.lattice.orientation = Orientation::hexagonal;
    fit_tilesets(map);
    lost.warn(host, output, "Phaser doesn't show all that this map holds");
}

}  // namespace gk
