#include "scenes/level_picture.hpp"

#include "autotile/icons.hpp"
#include "image/blend.hpp"
#include "render/shapes.hpp"
#include "render/view.hpp"
#include "scenes/hud.hpp"

namespace gk {

int cell_side_for(Size cells) {
    constexpr int longest = 16384;
    constexpr int64_t most_pixels = 1 << 24;
    int side = std::max(cells.width, cells.height) > 40 ? icon_size.width : 2 * icon_size.width;
    while (side > 1 &&
           (std::max(cells.width, cells.height) * side > longest || cells.area() * side * side > most_pixels))
        side /= 2;
    return side;
}

void draw_icons(Image& picture, const Grid& cells, const Icons& icons, int side) {
    for_each_point(cells.bounds(), [&](Point cell) {
        const Image& icon = icons[cells[cell]];
        for_each_point(icon.bounds(), [&](Point dot) {
            Color& pixel = picture[cell * side + dot];
            pixel = blend<uint8_t>(pixel, icon[dot], 255, full_opacity, BlendMode::over);
        });
    });
}

void draw_route_line(Canvas canvas, Point from, Point to, int side, Color color) {
    for_each_point(rect_at({}, side < 8 ? Size{1, 1} : Size{2, 2}),
                   [&](Point shift) { draw_line(canvas, from - shift, to - shift, color); });
}

void ring_problems(Canvas canvas, std::span<const Problem> problems, int side) {
    for (const Problem& problem : problems) {
        if (!problem.cell) continue;
        const Point middle = *problem.cell * side + Point{side / 2, side / 2};
        const int radius = std::max(12, side * 5 / 4);
        fill_rect(canvas, pixels_of(*problem.cell, {side, side}), palette::red.with_alpha(110));
        fill_ring(canvas, middle, radius, radius / 6, palette::red);
    }
}

}  // namespace gk
