#include "ldtk/tile_stacks.hpp"

#include <unordered_map>

#include "base/limits.hpp"

namespace gk::ldtk {
namespace {

/// Tells how many tiles lie under each that is laid.
class Depths {
public:
    Depths(int side, Location where) : side_(side), where_(std::move(where)) {}

    /// All have the same `side`. Two that stand on one cell count as overlapping.
    int lay(Point corner, Point cell) {
        constexpr size_t most = 4096;
        const Point home{floor_div(corner.x, side_), floor_div(corner.y, side_)};
        int depth = 0;
        for_each_point(rect_at(home, {1, 1}).grown(1), [&](Point bucket) {
            const auto found = laid_.find(key_of(bucket));
            if (found == laid_.end()) return;
            for (const Laid& other : found->second)
                if (other.cell == cell ||
                    std::max(std::abs(other.corner.x - corner.x), std::abs(other.corner.y - corner.y)) < side_)
                    depth = std::max(depth, other.depth + 1);
        });
        std::vector<Laid>& here = laid_[key_of(home)];
        if (here.size() == most) fail(where_.pixel(corner), "it is past the limit of {} tiles on one spot", most);
        here.push_back({corner, cell, depth});
        return depth;
    }

private:
    struct Laid {
        Point corner;
        Point cell;
        int depth;
    };

    static int64_t key_of(Point bucket) { return int64_t{bucket.y} * (1 << 30) + bucket.x; }

    int side_;
    Location where_;
    std::unordered_map<int64_t, std::vector<Laid>> laid_;
};

}  // namespace

Gid TileNumbers::add(TilesetPtr tileset) {
    const int first = map_.next_gid();
    if (first + tileset->id_count() > gid::limit)
        fail(map_.where, "its tilesets together are past the limit of {} tiles", gid::limit);
    map_.tilesets.push_back({first, std::move(tileset)});
    return first;
}

Gid TileNumbers::first_of(const TilesetPtr& tileset, Point offset) {
    Gid& first = sheets_[{tileset.get(), offset.x, offset.y}];
    if (first != 0) return first;
    if (offset == Point{}) return first = add(tileset);
    Tileset moved = *tileset;
    moved.name += fmt::format(" at {}", offset);
    moved.offset = offset;
    return first = add(std::make_shared<const Tileset>(std::move(moved)));
}

Gid TileNumbers::number_of(const TilesetPtr& tileset, Rect area, Point offset) {
    const int pitch = tileset->tile_size.width + tileset->spacing;
    const Point place{(area.x - tileset->margin) / pitch, (area.y - tileset->margin) / pitch};
    if (const int id = place.y * tileset->grid().width + place.x;
        tileset->grid().contains(place) && tileset->area_of(id) == area)
        return first_of(tileset, offset) + id;
    Gid& number = parts_[{tileset.get(), area.x, area.y, area.width, area.height, offset.x, offset.y}];
    if (number != 0) return number;
    const Rect held = intersect(area, whole(tileset->sheet->size));
    if (held.empty()) return 0;
    Tileset part{fmt::format("{} {} at {}", tileset->name, held.size(), held.origin()), held.size()};
    part.offset = offset - Point{0, area.bottom() - held.bottom()};
    part.flaws = tileset->flaws;
    part.tiles[0] = {.image = tileset->sheet, .area = held};
    return number = add(std::make_shared<const Tileset>(std::move(part)));
}

std::vector<Layer> unstack(const std::vector<LaidTile>& tiles, const TilesetPtr& tileset, const Map& map,
                           TileNumbers& numbers, const Location& where) {
    constexpr int many = 16;
    const int cell = map.tile_size.width;
    const int side = tileset->tile_size.width;
    // A tile stands on the bottom left corner of the cell that is nearest.
    const auto cell_of = [&](const LaidTile& tile) {
        return Point{floor_div(tile.corner.x + cell / 2, cell),
                     floor_div(tile.corner.y + side - cell + cell / 2, cell)};
    };
    const auto offset_of = [&](const LaidTile& tile) {
        const Point offset = tile.corner + Point{0, side - cell} - cell_of(tile) * cell;
        return std::pair(offset.x, offset.y);
    };
    std::map<std::pair<int, int>, int> alike{{{0, 0}, many}};
    for (const LaidTile& tile : tiles) ++alike[offset_of(tile)];

    Depths depths(std::max(side, cell), where);
    std::map<std::tuple<int, bool, uint8_t>, Layer> layers;
    for (const LaidTile& tile : tiles) {
        const auto [across, down] = offset_of(tile);
        const bool is_loose = alike[{across, down}] < many || !map.size.contains(cell_of(tile));
        const Gid number = numbers.number_of(tileset, rect_at(tile.source, tileset->tile_size),
                                             is_loose ? Point{} : Point{across, down});
        if (number == 0) continue;
        Layer& layer = layers[{depths.lay(tile.corner, cell_of(tile)), is_loose, tile.alpha}];
        layer.look.opacity = tile.alpha / 255.0;
        if (is_loose) {
            layer.type = Layer::of_objects;
            layer.in_listed_order = true;
            layer.objects.push_back({.place = spot_of(tile.corner + Point{0, side}),
                                     .extent = spot_of(tileset->tile_size),
                                     .tile = number | tile.flips});
            continue;
        }
        if (layer.tiles.empty()) {
            limit::check_layers(where, std::ssize(layers) + std::ssize(map.layers), map.size);
            layer.tiles = Plane<Gid>(map.size);
        }
        layer.tiles.edit()[cell_of(tile)] = number | tile.flips;
    }
    std::vector<Layer> ordered;
    ordered.reserve(layers.size());
    for (auto& [key, layer] : layers) ordered.push_back(std::move(layer));
    return ordered;
}

}  // namespace gk::ldtk
