#include "map/map.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "image/blend.hpp"

namespace gk {

namespace {

/// The right edge of the cells that have a tile.
int right_of_tiles(const Map& map) {
    const Projection projection = map.projection();
    int right = 0;
    for (const Layer& layer : map.layers)
        layer.tiles.for_each_row(layer.tiles.area(), [&](Point first, std::span<const Gid> row) {
            while (!row.empty() && row.back() == 0) row = row.first(row.size() - 1);
            if (!row.empty())
                right = std::max(right, projection.box_of(first + Point{static_cast<int>(row.size()) - 1, 0}).right() +
                                            nearest(map.look_of(layer).offset.x));
        });
    return right;
}

}  // namespace

Projection Map::projection() const {
    return {lattice, tile_size, rect_at(infinite ? infinite->first_cell : Point{}, size),
            infinite ? infinite->declared.height : size.height};
}

Rect Map::frame() const {
    return projection().bounds_of(infinite ? infinite->filled : whole(size));
}

Rect Map::roomy_frame() const {
    const Rect cells = frame();
    Rect room = cells;
    for (const Layer& layer : layers) {
        if (layer.type == Layer::group) continue;
        const Spot offset = look_of(layer).offset;
        for (const Point shift :
             {Point{round_down(offset.x), round_down(offset.y)}, Point{-round_down(-offset.x), -round_down(-offset.y)}})
            room = unite(room, cells.moved(shift));
    }
    if (!infinite || lattice.orientation != Orientation::isometric) return room;
    // Tiled 1.8 frames these further left. We follow it only where that cuts off no cell.
    const Rect older = room.moved({-infinite->declared.height * tile_size.width / 2, 0});
    return right_of_tiles(*this) <= older.right() ? older : room;
}

int64_t Map::object_count() const {
    int64_t count = 0;
    for (const Layer& layer : layers) count += std::ssize(layer.objects);
    return count;
}

Look Map::look_of(const Layer& layer) const {
    const Look above = layer.parent < 0 ? Look{} : look_of(layers[layer.parent]);
    const Look& own = layer.look;
    return {.visible = above.visible && own.visible,
            .opacity = above.opacity * std::clamp(own.opacity, 0.0, 1.0),
            .tint = {multiply(own.tint.r, above.tint.r), multiply(own.tint.g, above.tint.g),
                     multiply(own.tint.b, above.tint.b), multiply(own.tint.a, above.tint.a)},
            .offset = above.offset + own.offset,
            .parallax = {std::clamp(above.parallax.x * own.parallax.x, -1e6, 1e6),
                         std::clamp(above.parallax.y * own.parallax.y, -1e6, 1e6)}};
}

std::vector<const Layer*> Map::cell_layers() const {
    std::vector<const Layer*> found;
    for (const Layer& layer : layers)
        if (layer.type == Layer::of_cells) found.push_back(&layer);
    return found;
}

const Cells<uint8_t>& Map::codes() const {
    const auto first = std::ranges::find(layers, Layer::of_cells, &Layer::type);
    if (first == layers.end()) fail(where, "the map has no tile layer, so it has no cells");
    return first->codes;
}

const MapTileset* Map::owner_of(Gid tile) const {
    const auto after =
        std::ranges::upper_bound(tilesets, static_cast<int>(tile & gid::number), {}, &MapTileset::first_gid);
    return after == tilesets.begin() ? nullptr : &*std::prev(after);
}

TileRef Map::find(Gid tile) const {
    const MapTileset* const owner = owner_of(tile);
    if (owner == nullptr) return {};
    const int id = static_cast<int>(tile & gid::number) - owner->first_gid;
    return owner->tileset->has_tile(id) ? TileRef{owner->tileset.get(), id} : TileRef{};
}

int Map::next_gid() const {
    return tilesets.empty() ? 1 : tilesets.back().first_gid + std::max(1, tilesets.back().tileset->id_count());
}

std::string layer_name(int index) {
    return index == 0 ? "ground" : fmt::format("layer {}", index + 1);
}

void add_layer(Map& map, Cells<uint8_t> codes) {
    const auto index = static_cast<int>(map.layers.size());
    map.layers.push_back({.name = layer_name(index), .id = index + 1, .codes = std::move(codes)});
}

void number_layers_and_objects(Map& map) {
    int layers = 0;
    int objects = 0;
    for (Layer& layer : map.layers) {
        layer.id = ++layers;
        for (MapObject& object : layer.objects) object.id = ++objects;
    }
}

Map map_of(Cells<uint8_t> codes, Size size, std::string name) {
    Map map{.size = size, .name = std::move(name)};
    add_layer(map, std::move(codes));
    return map;
}

Map map_of(Level level) {
    const Size size = level.grid.size();
    Map map = map_of(std::move(level.grid), size, std::move(level.name));
    map.where = std::move(level.where);
    return map;
}

Map map_of(Plane<Gid> tiles, TilesetPtr tileset) {
    Map map{.size = tiles.size(), .tile_size = tileset->tile_size, .has_tiles = true};
    map.tilesets.push_back({1, std::move(tileset)});
    map.layers.push_back({.tiles = std::move(tiles)});
    return map;
}

Level level_of(const Map& map) {
    return {map.name, map.codes().in(whole(limit::whole_map.check(map.where, map.size))), map.where};
}

std::set<Gid> tiles_in(const Layer& layer) {
    std::set<Gid> used;
    std::array<Gid, 4093> met{};
    layer.tiles.for_each_row(layer.tiles.area(), [&](Point /*first*/, std::span<const Gid> row) {
        for (const Gid tile : row)
            if (tile != 0 && std::exchange(met[tile % met.size()], tile) != tile) used.insert(tile);
    });
    return used;
}

std::vector<Point> places_of(std::span<const Map> maps) {
    std::vector<Point> places;
    int right = 0;
    for (const Map& map : maps) {
        const Rect frame = map.frame();
        places.push_back(map.place.value_or(Point{right, 0} + map.projection().zero() - frame.origin()));
        right = std::min(right + frame.width, 1 << 26);
    }
    return places;
}

void load_tiles(Map& map, Host& host) {
    constexpr int step = 128;
    int64_t cells = 0;
    for (const Layer& layer : map.layers) cells += layer.tiles.is_held() ? 0 : layer.tiles.area().size().area();
    if (cells > 0) limit::whole_map.check(map.where, map.size);
    if (cells > 2 * limit::whole_map.area)
        fail(map.where, "its layers together are past the limit of {} cells", 2 * limit::whole_map.area);
    for (Layer& layer : map.layers) {
        if (layer.tiles.empty() || layer.tiles.is_held()) continue;
        const Rect area = layer.tiles.area();
        const int strips = ceil_div(area.height, step);
        Plane<Gid> tiles(area.size());
        run_pipeline(host.threads(), strips,
                     {
                         {Stage::any_order,
                          [&](int item, int /*worker*/) {
                              const Rect strip = intersect(area, {area.x, area.y + item * step, area.width, step});
                              tiles.paste(layer.tiles.in(strip), strip.origin() - area.origin());
                          }},
                         {Stage::in_order, [&](int item, int /*worker*/) { host.progress(item + 1, strips); }},
                     });
        layer.tiles = {std::move(tiles), area.origin()};
    }
}

void keep_layers(Map& map, const std::vector<std::string>& names) {
    const size_t count = map.layers.size();
    std::vector<bool> kept(count);
    for (size_t i = 0; i < count; ++i) {
        const Layer& layer = map.layers[i];
        kept[i] = std::ranges::count(names, layer.name) > 0 || (layer.parent >= 0 && kept[layer.parent]);
    }
    for (size_t i = count; i-- > 0;)
        if (kept[i] && map.layers[i].parent >= 0) kept[map.layers[i].parent] = true;
    std::vector<Layer> all = std::exchange(map.layers, {});
    std::vector<int> new_index(count);
    for (size_t i = 0; i < count; ++i) {
        if (!kept[i]) continue;
        new_index[i] = static_cast<int>(map.layers.size());
        if (all[i].parent >= 0) all[i].parent = new_index[all[i].parent];
        map.layers.push_back(std::move(all[i]));
    }
}

}  // namespace gk
