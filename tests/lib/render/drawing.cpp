#include "base/noise.hpp"
#include "games/game.hpp"
#include "image/kernels.hpp"
#include "image/resample.hpp"
#include "render/camera.hpp"
#include "render/map_renderer.hpp"
#include "support/catch.hpp"
#include "support/simd.hpp"

namespace gk {
namespace {

constexpr Color backdrop = rgb(0x102030);
constexpr Size screen{150, 70};

uint32_t noise_at(Point p, int salt) {
    return static_cast<uint32_t>(white_noise(Seed{static_cast<uint64_t>(salt)}, p));
}

/// Tiles 1 to 4 are opaque, 5 and 6 have every alpha, and 7 and 8 are taller and wider than a cell.
Map map_with(Size size, const std::vector<int>& kinds_by_layer) {
    Map map{size, {16, 16}};
    const auto pixel = [](Point p) { return rgb(noise_at(p, 1)).with_alpha(p.x < 64 ? 255 : noise_at(p, 2) % 256); };
    const auto tileset = [&](Size tile, Size sheet) {
        return std::make_shared<const Tileset>(
            Tileset{"", tile, std::make_shared<const Picture>(make_plane(sheet, pixel))});
    };
    map.tilesets.push_back({1, tileset({16, 16}, {96, 16})});
    if (std::ranges::max(kinds_by_layer) > 6) map.tilesets.push_back({7, tileset({24, 40}, {48, 40})});
    for (const int kinds : kinds_by_layer) {
        const auto index = static_cast<int>(map.layers.size());
        const auto tile = [&](Point p) -> Gid {
            return index > 0 && noise_at(p, index) % 3 > 0 ? 0 : 1 + noise_at(p, 10 + index) % kinds;
        };
        map.layers.push_back(
            {.look = {.offset = spot_of(Point{index * 5, -index * 3})}, .tiles = make_plane(size, tile)});
    }
    return map;
}

Image picture_of(const Map& map, Gid tile) {
    return map.find(tile).tileset->image_of(map.find(tile).id);
}

/// Every tile of every layer, one after another and pixel by pixel.
Image drawn_naively(const Map& map, View view) {
    const auto zoomed = [&](Point p) {
        return Point{static_cast<int>(std::floor(p.x * (view.zoom / 1e6) + 0.5000001)),
                     static_cast<int>(std::floor(p.y * (view.zoom / 1e6) + 0.5000001))};
    };
    Image frame(screen, backdrop);
    for (const Layer& layer : map.layers)
        for_each_point(layer.tiles.area(), [&](Point cell) {
            if (layer.tiles.held()[cell] == 0) return;
            const Size own = map.find(layer.tiles.held()[cell]).tileset->tile_size;
            const Point corner{cell.x * 16, cell.y * 16 + 16 - own.height};
            const Point extent = zoomed(corner + Point{own.width, own.height}) - zoomed(corner);
            const Rect target =
                rect_at(zoomed(corner) + zoomed(nearest(layer.look.offset)) - view.scroll, {extent.x, extent.y});
            if (intersect(target, frame.bounds()).empty()) return;
            const Image picture = picture_of(map, layer.tiles.held()[cell]);
            const Image resized = own == map.tile_size ? resize(picture, target.size()) : Image();
            for_each_point(intersect(target, frame.bounds()), [&](Point p) {
                const Point in = p - target.origin();
                const Point sample{((2 * in.x + 1) * own.width - 1) / (2 * extent.x),
                                   ((2 * in.y + 1) * own.height - 1) / (2 * extent.y)};
                frame[p] = over(own == map.tile_size ? resized[in] : picture[sample], frame[p]);
            });
        });
    return frame;
}

/// Into the middle of a larger image, whose other pixels must stay as they were.
Image drawn(MapRenderer& renderer, View view) {
    const Rect middle = rect_at({20, 2}, screen);
    const Image untouched(Size{screen.width + 40, screen.height + 4}, rgb(0xff00ff));
    Image all = untouched;
    renderer.draw(Canvas(all).part(middle), {view, backdrop});
    Image frame = all.crop(middle);
    all.fill(middle, rgb(0xff00ff));
    CHECK((all == untouched));
    return frame;
}

TEST_CASE("Opaque, blended and tall tiles are drawn as a naive loop draws them, at any zoom and scroll") {
    for (const std::vector<int>& kinds : {std::vector{4}, {6}, {4, 6}, {4, 8}}) {
        const Map map = map_with({24, 14}, kinds);
        MapRenderer renderer(map);
        for (const int zoom : {320'000, 437'000, 500'000, 613'000, 749'000, 999'999, full_size, 1'331'000, 4'177'000})
            for (const Point scroll : {Point{}, Point{-31, -9}, Point{13, 27}, Point{260, 180}, Point{-900, 5000}}) {
                CAPTURE(kinds, zoom, scroll);
                CHECK((drawn(renderer, {zoom, scroll}) == drawn_naively(map, {zoom, scroll})));
            }
    }
}

TEST_CASE("From far off a pixel has the average color of a tile within two pixels of it") {
    Map map = map_with({700, 300}, {6});
    // In patches, so that a pixel from the wrong place shows.
    map.layers[0].tiles = make_plane(map.size, [](Point p) -> Gid { return 1 + noise_at({p.x / 9, p.y / 7}, 3) % 6; });
    std::vector<Color> averages{backdrop};
    for (Gid tile = 1; tile <= 6; ++tile)
        averages.push_back(over(average_color(picture_of(map, tile), whole(map.tile_size)), backdrop));
    MapRenderer renderer(map);
    for_each_simd_target([&] {
        for (const int zoom : {300'000, 171'000, 62'500, 47'000, 31'250, 17'000}) {
            const View view{zoom, {11, 3}};
            const Image frame = drawn(renderer, view);
            const int slack = zoom < 62'500 ? 125'000 / zoom : 0;
            int wrong = 0;
            for_each_point(frame.bounds(), [&](Point p) {
                const auto cell = [&](int at) { return static_cast<int>((at + 0.5) * 1e6 / zoom / 16); };
                bool found = false;
                for_each_point(Rect{cell(p.x + 11), cell(p.y + 3), 1, 1}.grown(slack), [&](Point near) {
                    found = found || frame[p] == averages[map.layers[0].tiles.held().value_or(near, 0)];
                });
                wrong += found ? 0 : 1;
            });
            CAPTURE(zoom);
            CHECK(wrong == 0);
        }
    });
}

TEST_CASE("Only the objects near the view are visited, however many there are") {
    Map map = map_with({200, 200}, {4});
    for_each_point(whole(map.size), [&](Point p) { map.layers[0].objects.push_back({.place = spot_of(p * 16)}); });
    // One that covers the whole map must not widen the search for the others.
    map.layers[0].objects.push_back({.extent = {3200, 3200}});
    const MapRenderer renderer(map);
    const auto near = MapRenderer::objects_near(renderer.layers()[0], {full_size, {1600, 800}}, {0, 0, 160, 160});
    CHECK(std::ranges::count(near, &map.layers[0].objects.back()) == 1);
    CHECK(near.size() < 300);
    for_each_point({100, 50, 10, 10},
                   [&](Point p) { CHECK(std::ranges::count(near, &map.layers[0].objects[p.y * 200 + p.x]) == 1); });
}

Camera camera_on(Size cells, int covered = 0) {
    Camera camera({cells.width * 32, cells.height * 32}, {32, 32}, cell_unit);
    camera.set_window({641, 400}, covered);
    return camera;
}

TEST_CASE("The camera reaches each edge of the map and never shows past it") {
    for (const int covered : {0, 18})
        for (const int zoom : {250'000, 777'000, full_size, 8 * full_size}) {
            CAPTURE(covered, zoom);
            Camera camera = camera_on({100, 60}, covered);
            camera.set_zoom(zoom);
            camera.pan({-100'000, -100'000});
            CHECK(camera.view().to_screen(Point{}) == Point{0, covered});
            camera.pan({100'000, 100'000});
            CHECK(camera.view().to_screen(Point{3200, 1920}) == Point{641, 400});
        }
}

TEST_CASE("A map smaller than the window is centered in the part that is not covered") {
    Camera camera = camera_on({10, 5}, 20);
    camera.pan({300, -300});
    CHECK(camera.view().to_screen(Rect{0, 0, 320, 160}) == Rect{160, 130, 320, 160});
}

TEST_CASE("The wheel zooms by 1.1 a notch about the pointer, from the whole map to 256 pixels a tile") {
    Camera camera = camera_on({100, 100});
    camera.look_at(center_of({50, 50}));
    const Point pointer{100, 350};
    const Point under = camera.view().to_world(pointer);
    camera.zoom_about(pointer, 2);
    CHECK(camera.zoom() / 10 == 121'000);
    CHECK(length_squared(camera.view().to_world(pointer) - under) <= 2);
    camera.zoom_about(pointer, -2);
    CHECK(camera.zoom() == full_size);
    camera.zoom_about(pointer, 100);
    CHECK(camera.view().zoomed(32) == 256);
    camera.zoom_about(pointer, -100);
    CHECK(camera.view().zoomed(3200) == 400);
}

TEST_CASE("The camera eases toward its target at twice the distance a second") {
    Camera camera = camera_on({100, 100});
    camera.look_at(center_of({20, 50}));
    camera.ease_toward(center_of({50, 50}), 60);
    CHECK(camera.center() == center_of({21, 50}));
}

}  // namespace
}  // namespace gk
