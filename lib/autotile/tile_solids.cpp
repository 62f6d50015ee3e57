#include "autotile/tile_solids.hpp"

#include "base/math.hpp"
#include "image/resample.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

/// Sets the pixels whose centers are inside.
void fill_polygon(Grid& mask, std::span<const Spot> polygon) {
    for (int y = 0; y < mask.height(); ++y) {
        const double level = y + 0.5;
        std::vector<int> crossings;
        for (size_t i = 0; i < polygon.size(); ++i) {
            const Spot a = polygon[i];
            const Spot b = polygon[(i + 1) % polygon.size()];
            if ((a.y < level) != (b.y < level))
                crossings.push_back(nearest(a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y)));
        }
        std::ranges::sort(crossings);
        for (size_t i = 0; i + 1 < crossings.size(); i += 2)
            mask.fill({crossings[i], y, crossings[i + 1] - crossings[i], 1}, 1);
    }
}

}  // namespace

TileSolids::TileSolids(const Map& map) : map_(map), projection_(map.projection()) {
    const std::string terrains = property(map.properties, "terrains");
    for (const MapTileset& entry : map.tilesets) {
        if (!terrains.empty() && !says_what_is_solid(*entry.tileset) && map.cell_layers().size() == 1)
            add_drawn_water(entry, terrains.substr(0, terrains.find(',')));
        add_shapes(entry);
    }
    for (const Layer& layer : map.layers) add_objects(layer);
    std::vector<Rect> boxes(objects_.size());
    std::ranges::transform(objects_, boxes.begin(), &Placed::box);
    object_index_ = {std::move(boxes), std::max(map.tile_size.width, map.tile_size.height)};
}

void TileSolids::add_shapes(const MapTileset& entry) {
    const Tileset& tileset = *entry.tileset;
    for (const auto& [id, tile] : tileset.tiles) {
        const std::vector<std::vector<Spot>> shapes = shapes_of(tile);
        if (shapes.empty() || !tileset.has_pixels(id) || !map_.has_number(entry, id)) continue;
        const Size size = tileset.area_of(id).size();
        Grid& mask = masks_[entry.first_gid + id] = Grid(size);
        for (const std::vector<Spot>& shape : shapes) fill_polygon(mask, shape);
        overhang_ = std::max(
            overhang_, std::max(size.width, size.height) + std::abs(tileset.offset.x) + std::abs(tileset.offset.y));
    }
}

/// A corner tile may be nearly all water, so its picture says where the coast is.
void TileSolids::add_drawn_water(const MapTileset& entry, const std::string& water) {
    const Tileset& tileset = *entry.tileset;
    for (const TerrainSet& set : tileset.terrain_sets) {
        const auto wet = static_cast<uint8_t>(number_of(set, water).value_or(0));
        if (set.type != SetType::corner || wet == 0) continue;
        std::map<uint8_t, Color> colors;
        for (const WangTile& tile : set.tiles)
            if (tileset.has_pixels(tile.tile) && terrains_on(tile, set.type).size() == 1)
                colors.try_emplace(tile.terrains[1],
                                   average_color(tileset.pixels_of(tile.tile), tileset.area_of(tile.tile)));
        for (const WangTile& tile : set.tiles) {
            const std::set<uint8_t> shown = terrains_on(tile, set.type);
            if (!shown.contains(wet) || shown.size() < 2 || !tileset.has_pixels(tile.tile) ||
                !map_.has_number(entry, tile.tile))
                continue;
            const Image image = tileset.image_of(tile.tile);
            masks_[entry.first_gid + tile.tile] = make_plane(image.size(), [&](Point p) -> uint8_t {
                const Color here = average_color(image, intersect(image.bounds(), rect_at(p, {1, 1}).grown(1)));
                const auto gap = [&](uint8_t terrain) { return distance_squared(here, colors[terrain]); };
                return here.a < 128 || std::ranges::min(shown, {}, gap) == wet ? 1 : 0;
            });
        }
    }
}

void TileSolids::add_objects(const Layer& layer) {
    for (const MapObject& object : layer.objects) {
        if (!masks_.contains(object.tile & gid::number)) continue;
        const Rect box = bounds_of(outline_of(map_, object)).moved(nearest(map_.look_of(layer).offset));
        if (!intersect(box, map_.frame()).empty()) objects_.push_back({object.tile, box});
    }
}

bool TileSolids::meets(const Placed& placed, Rect pixels) const {
    const Grid& mask = masks_.at(placed.tile & gid::number);
    const Rect box = placed.box;
    bool found = false;
    for_each_point(intersect(box, pixels), [&](Point p) {
        Point in = p - box.origin();
        Size size = box.size();
        if ((placed.tile & gid::flip_across) != 0) in.x = size.width - 1 - in.x;
        if ((placed.tile & gid::flip_down) != 0) in.y = size.height - 1 - in.y;
        if ((placed.tile & gid::transpose) != 0) {
            std::swap(in.x, in.y);
            std::swap(size.width, size.height);
        }
        found = found || mask[{scale(in.x, mask.width(), size.width), scale(in.y, mask.height(), size.height)}] != 0;
    });
    return found;
}

bool TileSolids::blocks(Rect pixels) const {
    constexpr int most_cells_off = 32;
    const int reach =
        std::min(most_cells_off, 1 + 2 * overhang_ / std::min(map_.tile_size.width, map_.tile_size.height));
    bool found = false;
    for (const Layer* const layer : map_.cell_layers()) {
        const Point offset = nearest(map_.look_of(*layer).offset);
        const Rect near = rect_at(projection_.cell_at(spot_of(pixels.origin() - offset)), {1, 1}).grown(reach);
        const Plane<Gid> tiles = layer->tiles.in(near);
        for_each_point(tiles.bounds(), [&](Point p) {
            const auto mask = masks_.find(tiles[p] & gid::number);
            if (mask == masks_.end()) return;
            const Tileset& tileset = *map_.find(tiles[p]).tileset;
            const Rect cell = projection_.box_of(near.origin() + p);
            Size size = tileset.fit_to_grid ? map_.tile_size : mask->second.size();
            if ((tiles[p] & gid::transpose) != 0) std::swap(size.width, size.height);
            const Point corner = Point{cell.x, cell.bottom() - size.height} + tileset.offset + offset;
            found = found || meets({tiles[p], rect_at(corner, size)}, pixels);
        });
    }
    return found ||
           std::ranges::any_of(object_index_.touching(pixels), [&](int i) { return meets(objects_[i], pixels); });
}

Grid TileSolids::clear_cells(Grid open) const {
    for (const Layer& layer : map_.layers)
        layer.tiles.for_each_row(open.bounds(), [&](Point first, std::span<const Gid> row) {
            for (int x = 0; x < std::ssize(row); ++x)
                if (masks_.contains(row[x] & gid::number)) open[first + Point{x, 0}] = 0;
        });
    return open;
}

}  // namespace gk
