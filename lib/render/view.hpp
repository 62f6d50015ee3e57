#pragma once

#include "base/math.hpp"
#include "base/spot.hpp"

namespace gk {

/// A zoom of 1, in the millionths that zooms are counted in.
inline constexpr int full_size = 1'000'000;

/// Which part of a world a canvas shows, and how large.
struct View {
    int zoom = full_size;
    /// The zoomed pixel at the canvas's corner.
    Point scroll{};

    /// What is far off screen is held at a safe distance.
    constexpr int zoomed(int64_t pixels) const {
        return held(floor_div<int64_t>(pixels * zoom + full_size / 2, full_size));
    }
    constexpr Point to_screen(Point pixel) const { return Point{zoomed(pixel.x), zoomed(pixel.y)} - scroll; }
    constexpr Rect to_screen(Rect pixels) const {
        const Point corner = to_screen(pixels.origin());
        const Point end = to_screen(Point{pixels.right(), pixels.bottom()});
        return {corner.x, corner.y, end.x - corner.x, end.y - corner.y};
    }
    Spot to_screen(Spot pixel) const { return pixel * (zoom / double{full_size}) - spot_of(scroll); }
    Spot to_world(Spot screen) const { return (screen + spot_of(scroll)) * (double{full_size} / zoom); }
    /// No less than the world's pixels that an area of the screen shows.
    constexpr Rect pixels_in(Rect screen) const { return cells_in(screen, {1, 1}); }

    /// For a place that counts `unit` to a tile, which is finer than a pixel.
    constexpr Point place_to_screen(Point place, int unit, Size tile) const {
        const auto along = [&](int64_t units, int64_t side) {
            return held(floor_div<int64_t>(units * zoomed(side * 256), int64_t{unit} * 256));
        };
        return Point{along(place.x, tile.width), along(place.y, tile.height)} - scroll;
    }
    /// The world pixel under the middle of a screen pixel.
    constexpr Point to_world(Point screen) const {
        const auto along = [&](int64_t at) { return held(floor_div<int64_t>(at * full_size + full_size / 2, zoom)); };
        return {along(screen.x + scroll.x), along(screen.y + scroll.y)};
    }
    constexpr Point cell_at(Point screen, Size tile) const {
        const Point pixel = to_world(screen);
        return {floor_div(pixel.x, tile.width), floor_div(pixel.y, tile.height)};
    }
    /// The cells that an area of the screen touches.
    constexpr Rect cells_in(Rect screen, Size tile) const {
        const Point first = cell_at(screen.origin() - Point{1, 1}, tile);
        const Point last = cell_at({screen.right(), screen.bottom()}, tile);
        return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
    }
    /// The view of a layer that is moved by `offset` world pixels.
    constexpr View shifted(Point offset) const { return {zoom, scroll - Point{zoomed(offset.x), zoomed(offset.y)}}; }

private:
    static constexpr int held(int64_t value) {
        return static_cast<int>(std::clamp<int64_t>(value, -(1 << 29), 1 << 29));
    }
};

constexpr Rect pixels_of(Point cell, Size tile) {
    return rect_at({cell.x * tile.width, cell.y * tile.height}, tile);
}

}  // namespace gk
