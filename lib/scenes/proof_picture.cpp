#include "scenes/proof_picture.hpp"

#include "autotile/icons.hpp"
#include "image/blend.hpp"
#include "render/shapes.hpp"
#include "render/view.hpp"
#include "scenes/hud.hpp"

namespace gk {
namespace {

/// A large level gets smaller cells.
int cell_side_for(Size cells) {
    constexpr int longest = 16384;
    constexpr int64_t most_pixels = 1 << 24;
    int side = std::max(cells.width, cells.height) > 40 ? icon_size.width : 2 * icon_size.width;
    while (side > 1 &&
           (std::max(cells.width, cells.height) * side > longest || cells.area() * side * side > most_pixels))
        side /= 2;
    return side;
}

Image cells_picture(const Level& level, const Legend& legend, const Grid& reach, Size cell) {
    std::array<Image, max_kinds> icons;
    for (const Kind& kind : legend.kinds)
        if (kind.role != Role::none) icons[kind.code] = icon_of(kind, false, cell);
    constexpr Color lit = rgb(0x24506b);
    Image picture({level.grid.width() * cell.width, level.grid.height() * cell.height}, palette::night);
    for_each_point(level.grid.bounds(), [&](Point p) {
        const Rect box = pixels_of(p, cell);
        if (reach.value_or(p, 0) != 0) picture.fill(box, lit);
        for (const uint8_t code : {level.beneath[p], level.grid[p]})
            for_each_point(icons[code].bounds(), [&](Point dot) {
                Color& pixel = picture[box.origin() + dot];
                pixel = blend<uint8_t>(pixel, icons[code][dot], 255, full_opacity, BlendMode::over);
            });
    });
    return picture;
}

void draw_route(Canvas canvas, const quest::Course& course, const std::vector<Hold>& route, int side) {
    quest::Attempt attempt(course);
    const auto middle = [&] {
        return Point{scale(attempt.middle().x, side, cell_unit), scale(attempt.middle().y, side, cell_unit)};
    };
    Point from = middle();
    for (ReplayCursor cursor(route); !cursor.ended();) {
        attempt.step(cursor.next());
        const Point to = middle();
        for_each_point(rect_at({}, side < 8 ? Size{1, 1} : Size{2, 2}),
                       [&](Point shift) { draw_line(canvas, from - shift, to - shift, palette::text); });
        from = to;
    }
}

}  // namespace

Image proof_picture(const Level& level, const quest::Course& course, const quest::Proof& proof) {
    const int side = cell_side_for(level.grid.size());
    Image picture = cells_picture(level, *course.legend, proof.reach, {side, side});
    if (proof.route) draw_route(picture, course, *proof.route, side);
    for (const quest::Problem& problem : proof.problems) {
        if (!problem.cell) continue;
        const Point middle = *problem.cell * side + Point{side / 2, side / 2};
        const int radius = std::max(12, side * 5 / 4);
        fill_rect(picture, pixels_of(*problem.cell, {side, side}), palette::red.with_alpha(110));
        fill_ring(picture, middle, radius, radius / 6, palette::red);
    }
    return picture;
}

}  // namespace gk
