#include "render/shapes.hpp"

#include "base/math.hpp"
#include "image/kernels.hpp"

namespace gk {

void clear(Canvas canvas, Rect area, Color color) {
    area = intersect(area, canvas.bounds());
    if (area.empty()) return;
    const Color* const first = canvas.at(area.origin());
    std::fill_n(canvas.at(area.origin()), area.width, color);
    for (int y = area.y + 1; y < area.bottom(); ++y) std::copy_n(first, area.width, canvas.at({area.x, y}));
}

void fill_rect(Canvas canvas, Rect area, Color color) {
    if (color.a == 255) return clear(canvas, area, color);
    area = intersect(area, canvas.bounds());
    if (area.empty()) return;
    const std::vector<Color> row(area.width, color);
    for (int y = area.y; y < area.bottom(); ++y) draw_over(row, canvas.at({area.x, y}));
}

void outline_rect(Canvas canvas, Rect area, Color color, int thickness) {
    const Rect inner = area.grown(-thickness);
    if (inner.empty()) return fill_rect(canvas, area, color);
    for (const int y : {area.y, inner.bottom()}) fill_rect(canvas, {area.x, y, area.width, thickness}, color);
    for (const int x : {area.x, inner.right()}) fill_rect(canvas, {x, inner.y, thickness, inner.height}, color);
}

void fill_ring(Canvas canvas, Point center, int radius, int thickness, Color color) {
    for (int y = std::max(0, center.y - radius); y < std::min(canvas.size().height, center.y + radius); ++y) {
        const int64_t down = 2 * (y - center.y) + 1;
        const auto half_chord = [&](int64_t of) { return isqrt(std::max<int64_t>(0, 4 * of * of - down * down)) / 2; };
        const int outer = half_chord(radius);
        const int inner = half_chord(std::max(0, radius - thickness));
        for (const int x : {center.x - outer, center.x + inner}) fill_rect(canvas, {x, y, outer - inner, 1}, color);
    }
}

void draw_line(Canvas canvas, Point from, Point to, Color color) {
    // Steps go along the longer axis, and only over the part of it that is on the canvas.
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    const auto turned = [&](Point p) { return steep ? Point{p.y, p.x} : p; };
    from = turned(from);
    to = turned(to);
    if (from.x > to.x) std::swap(from, to);
    const int last = std::min(to.x, steep ? canvas.size().height : canvas.size().width);
    for (int x = std::max(from.x, 0); x <= last; ++x) {
        const Point p = turned({x, from.y + scale(to.y - from.y, x - from.x, std::max(1, to.x - from.x))});
        if (canvas.bounds().contains(p)) *canvas.at(p) = over(color, *canvas.at(p));
    }
}

void outline_ellipse(Canvas canvas, Rect area, Color color) {
    constexpr int sides = 32;
    const auto corner = [&](int i) {
        const int angle = i * full_turn / sides;
        return area.origin() + Point{fixed_mul(area.width, fixed_one + icos(angle)) / 2,
                                     fixed_mul(area.height, fixed_one + isin(angle)) / 2};
    };
    for (int i = 0; i < sides; ++i) draw_line(canvas, corner(i), corner(i + 1), color);
}

}  // namespace gk
