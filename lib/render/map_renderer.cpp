#include "render/map_renderer.hpp"

#include <bit>

#include "map/footprint.hpp"
#include "render/sampler.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

/// Where a tile object's picture is from its place, before any rotation. A tileset's offset is stretched with it.
Box box_from_place(const Map& map, const MapObject& object, TileRef tile) {
    const Size own = tile.tileset->area_of(tile.id).size();
    Box box{corner_from_place(map, object), object.extent};
    if (own.area() == 0) return box;
    if (tile.tileset->keeps_proportions) box = box.fitting(own);
    const Point offset = tile.tileset->offset;
    box.corner = box.corner + Spot{offset.x * box.extent.x / own.width, offset.y * box.extent.y / own.height};
    return box;
}

/// No less than all that is drawn of an object.
Rect room_for(const Map& map, const MapObject& object) {
    std::vector<Spot> outline = outline_of(map, object);
    if (const TileRef tile = map.find(object.tile); tile.tileset != nullptr) {
        const Spot shift =
            Turn(object.degrees)(box_from_place(map, object, tile).corner - corner_from_place(map, object));
        for (size_t i = 0; i < 4; ++i) outline.push_back(outline[i] + shift);
    }
    return intersect(bounds_of(outline).grown(2), drawable_pixels);
}

void draw_image(Canvas canvas, const View& view, const Layer& layer, Color tint) {
    const Image& image = layer.image->pixels();
    if (image.width() == 0) return;
    const Rect seen = view.cells_in(canvas.bounds(), image.size());
    const Rect copies{layer.repeats_across ? seen.x : 0, layer.repeats_down ? seen.y : 0,
                      layer.repeats_across ? seen.width : 1, layer.repeats_down ? seen.height : 1};
    // Copies smaller than a pixel would be countless, and all look alike.
    const Point stride{copies.width / canvas.size().width + 1, copies.height / canvas.size().height + 1};
    const Size block{image.width() * stride.x, image.height() * stride.y};
    for (int y = copies.y; y < copies.bottom(); y += stride.y)
        for (int x = copies.x; x < copies.right(); x += stride.x)
            draw_sampled(canvas, image, image.bounds(),
                         {.target = view.to_screen(rect_at(pixels_of({x, y}, image.size()).origin(), block)),
                          .tint = tint,
                          .mixing = layer.mixing});
}

}  // namespace

MapRenderer::MapRenderer(const Map& map) : map_(map) {
    std::map<uint32_t, std::shared_ptr<TileCache>> by_tint;
    for (const Layer& layer : map.layers) {
        if (layer.type == Layer::group) continue;
        const Look look = map.look_of(layer);
        std::shared_ptr<TileCache>& tiles = by_tint[std::bit_cast<uint32_t>(look.factor())];
        if (!tiles) tiles = std::make_shared<TileCache>(map, look.factor());
        Shown& shown = layers_.emplace_back(
            Shown{.layer = layer, .look = look, .tiles = tiles, .objects = layer.objects_as_drawn()});
        if (layer.objects.empty()) continue;
        std::vector<Rect> boxes(shown.objects.size());
        std::ranges::transform(shown.objects, boxes.begin(),
                               [&](const MapObject* object) { return room_for(map, *object); });
        shown.index = {std::move(boxes), std::max(map.tile_size.width, map.tile_size.height)};
    }
}

View MapRenderer::view_of(const Shown& shown, const Pass& pass) const {
    View view = pass.view.shifted(nearest(shown.look.offset));
    if (!pass.eye) return view;
    const Spot from_origin = pass.view.to_world(*pass.eye) - spot_of(map_.projection().zero()) - map_.parallax_origin;
    const Spot lag = View{view.zoom}.to_screen(
        Spot{from_origin.x * (1 - shown.look.parallax.x), from_origin.y * (1 - shown.look.parallax.y)});
    view.scroll = nearest(spot_of(view.scroll) - lag);
    return view;
}

std::vector<const MapObject*> MapRenderer::objects_near(const Shown& shown, const View& view, Rect screen) {
    std::vector<const MapObject*> found;
    for (const int index : shown.index.touching(view.pixels_in(screen))) found.push_back(shown.objects[index]);
    return found;
}

void MapRenderer::draw(Canvas canvas, const Pass& pass) {
    std::optional<Color> backdrop = pass.backdrop;
    // Seen from the side, even the ground is taller than its cell.
    bool is_ground = map_.lattice.orientation != Orientation::orthogonal;
    for (Shown& shown : layers_) {
        if (!shown.look.visible) continue;
        const Layer& layer = shown.layer;
        const View view = view_of(shown, pass);
        shown.tiles->prepare(view.zoom, pass.milliseconds);
        if (!layer.tiles.empty()) {
            draw_tile_layer({canvas, view, layer, *shown.tiles, is_ground ? nullptr : pass.figures}, shown.overview,
                            backdrop);
            is_ground = false;
        } else if (backdrop) {
            clear(canvas, canvas.bounds(), *backdrop);
        }
        backdrop.reset();
        if (layer.image) draw_image(canvas, view.shifted(map_.projection().zero()), layer, shown.look.factor());
        for (const MapObject* const object : objects_near(shown, view, canvas.bounds()))
            draw_object(canvas, view, shown, *object, pass.figures);
    }
    if (backdrop) clear(canvas, canvas.bounds(), *backdrop);
}

void MapRenderer::draw_object(Canvas canvas, const View& view, const Shown& shown, const MapObject& object,
                              std::vector<Figure>* figures) const {
    const TileRef tile = object.tile != 0 && object.visible ? (*shown.tiles)[object.tile].source : TileRef{};
    if (tile.tileset == nullptr) return;
    const Spot place =
        map_.projection().pixel_of(object.place) + shown.look.offset - spot_of(nearest(shown.look.offset));
    const Box box = box_from_place(map_, object, tile);
    Look look = shown.look;
    look.opacity *= object.opacity;
    const Placement placement{.target = {view.to_screen(place + box.corner), View{view.zoom}.to_screen(box.extent)},
                              .flips = object.tile,
                              .tint = look.factor(),
                              .mixing = shown.layer.mixing,
                              .degrees = object.degrees,
                              .pivot = view.to_screen(place)};
    const auto draw = [=](Canvas target) {
        draw_sampled(target, tile.tileset->pixels_of(tile.id), tile.tileset->area_of(tile.id), placement);
    };
    if (figures != nullptr)
        figures->push_back({nearest(view.to_screen(place + corner_from_place(map_, object) + object.extent).y), draw});
    else
        draw(canvas);
}

}  // namespace gk
