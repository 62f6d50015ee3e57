#include "render/map_renderer.hpp"

#include <bit>
#include <cmath>

#include "render/sampler.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

Point position_of(const MapObject& object) {
    return {static_cast<int>(std::lround(object.x)), static_cast<int>(std::lround(object.y))};
}

/// A tileset's offset, which is stretched with an object.
Point shift_of(TileRef tile, Size object) {
    if (tile.tileset == nullptr) return {};
    const auto along = [](int64_t offset, int stretched, int own) {
        return static_cast<int>(std::clamp<int64_t>(offset * stretched / own, -(1 << 26), 1 << 26));
    };
    const Rect source = tile.tileset->area_of(tile.id);
    return {along(tile.tileset->offset.x, object.width, source.width),
            along(tile.tileset->offset.y, object.height, source.height)};
}

}  // namespace

MapRenderer::MapRenderer(const Map& map) : map_(map) {
    const auto object_layers =
        std::ranges::count_if(map.layers, [](const Layer& layer) { return !layer.objects.empty(); });
    const int cells = isqrt(map.size.area() * object_layers >> 20) + 1;
    bucket_ = {map.tile_size.width * cells, map.tile_size.height * cells};
    std::map<uint32_t, std::shared_ptr<TileCache>> by_tint;
    for (const Layer& layer : map.layers) {
        std::shared_ptr<TileCache>& tiles = by_tint[std::bit_cast<uint32_t>(tint_of(layer))];
        if (!tiles) tiles = std::make_shared<TileCache>(map, tint_of(layer));
        LayerState& state = layers_.emplace_back(LayerState{{tiles}});
        if (layer.objects.empty()) continue;
        state.objects = CellLists({ceil_div(map.size.width, cells), ceil_div(map.size.height, cells)});
        for (int i = 0; i < std::ssize(layer.objects); ++i) {
            const MapObject& object = layer.objects[i];
            const Point at = position_of(object);
            const Rect box = unite(map.bounds_of(object), rect_at(at, {1, 1}));
            const Point shift = shift_of(map.find(object.tile), map.bounds_of(object).size());
            state.reach = std::max(state.reach, ihypot(box.width, box.height) + ihypot(shift.x, shift.y) + 1);
            state.objects.insert(i, View{}.cell_at(at, bucket_));
        }
    }
}

std::vector<int> MapRenderer::objects_near(size_t layer, const View& view, Rect screen) const {
    std::vector<int> found;
    if (map_.layers[layer].objects.empty()) return found;
    const int margin = ceil_div(layers_[layer].reach, std::min(bucket_.width, bucket_.height));
    layers_[layer].objects.for_each(view.shifted(map_.layers[layer].offset).cells_in(screen, bucket_).grown(margin),
                                    [&](int object) { found.push_back(object); });
    std::ranges::sort(found);
    return found;
}

void MapRenderer::draw(Canvas canvas, const Pass& pass) {
    std::optional<Color> backdrop = pass.backdrop;
    for (size_t index = 0; index < layers_.size(); ++index) {
        const Layer& layer = map_.layers[index];
        if (!layer.visible) continue;
        LayerCache& cache = layers_[index].cache;
        cache.tiles->prepare(pass.view.zoom, pass.milliseconds);
        if (layer.tiles.width() > 0)
            draw_tile_layer(canvas, pass.view, layer, cache, backdrop, pass.figures);
        else if (backdrop)
            clear(canvas, canvas.bounds(), *backdrop);
        backdrop.reset();
        if (layer.image.width() > 0) draw_image(canvas, pass.view.shifted(layer.offset + map_.image_shift), layer);
        for (const int object : objects_near(index, pass.view, canvas.bounds()))
            draw_object(canvas, pass, index, layer.objects[object]);
    }
    if (backdrop) clear(canvas, canvas.bounds(), *backdrop);
}

void MapRenderer::draw_object(Canvas canvas, const Pass& pass, size_t index, const MapObject& object) {
    if (object.tile == 0 || !object.visible) return;
    const Layer& layer = map_.layers[index];
    const TileRef tile = (*layers_[index].cache.tiles)[object.tile].source;
    const Rect source = tile.tileset->area_of(tile.id);
    const View view = pass.view.shifted(layer.offset);
    const Rect box = map_.bounds_of(object);
    const Point shift = shift_of(tile, box.size());
    const Placement placement{view.to_screen(rect_at(box.origin() + shift, box.size())), object.tile, tint_of(layer),
                              static_cast<int>(std::lround(std::fmod(object.degrees, 360) * full_turn / 360)),
                              view.to_screen(position_of(object))};
    const auto draw = [=](Canvas target) { draw_sampled(target, tile.tileset->pixels_of(tile.id), source, placement); };
    if (pass.figures != nullptr)
        pass.figures->push_back({view.to_screen(box).bottom(), draw});
    else
        draw(canvas);
}

void MapRenderer::draw_image(Canvas canvas, const View& view, const Layer& layer) const {
    const Rect seen = view.cells_in(canvas.bounds(), layer.image.size());
    const Rect copies{layer.repeats_across ? seen.x : 0, layer.repeats_down ? seen.y : 0,
                      layer.repeats_across ? seen.width : 1, layer.repeats_down ? seen.height : 1};
    // Copies smaller than a pixel would be countless, and all look alike.
    const Point stride{copies.width / canvas.size().width + 1, copies.height / canvas.size().height + 1};
    const Size block{layer.image.width() * stride.x, layer.image.height() * stride.y};
    for (int y = copies.y; y < copies.bottom(); y += stride.y)
        for (int x = copies.x; x < copies.right(); x += stride.x)
            draw_sampled(
                canvas, layer.image, layer.image.bounds(),
                {view.to_screen(rect_at(pixels_of({x, y}, layer.image.size()).origin(), block)), 0, tint_of(layer)});
}

}  // namespace gk
