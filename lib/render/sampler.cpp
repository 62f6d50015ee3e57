#include "render/sampler.hpp"

#include "base/math.hpp"
#include "image/blend.hpp"
#include "image/kernels.hpp"

namespace gk {
namespace {

/// Which of `count` source pixels lies under a fixed-point position in a target `length` long.
int nearest(int64_t position, int length, int count, bool flipped) {
    const int64_t from_start = flipped ? int64_t{length} * fixed_one - position : position;
    return std::clamp(scale(from_start - 1, count, int64_t{length} * fixed_one), 0, count - 1);
}

Color tinted(Color color, Color tint) {
    return {multiply(color.r, tint.r), multiply(color.g, tint.g), multiply(color.b, tint.b), color.a};
}

/// A box that holds the target however it is turned.
Rect turning_room(const Placement& placement) {
    const Point near = placement.target.origin() - placement.pivot;
    const int radius = ihypot(std::max(std::abs(near.x), std::abs(near.x + placement.target.width)),
                              std::max(std::abs(near.y), std::abs(near.y + placement.target.height)));
    return rect_at(placement.pivot, {}).grown(std::min(radius + 1, 1 << 28));
}

}  // namespace

void draw_sampled(Canvas canvas, const Image& image, Rect source, const Placement& placement) {
    const Rect target = placement.target;
    const Rect area = intersect(placement.angle == 0 ? target : turning_room(placement), canvas.bounds());
    if (area.empty() || target.empty()) return;
    const bool transposed = (placement.flips & gid::transpose) != 0;
    // Both give offsets into the image's pixels.
    const auto across = [&](int64_t x) {
        return nearest(x, target.width, transposed ? source.height : source.width,
                       (placement.flips & gid::flip_across) != 0) *
               (transposed ? image.width() : 1);
    };
    const auto down = [&](int64_t y) {
        return nearest(y, target.height, transposed ? source.width : source.height,
                       (placement.flips & gid::flip_down) != 0) *
               (transposed ? 1 : image.width());
    };
    const auto middle = [](int64_t pixel) { return pixel * fixed_one + fixed_one / 2; };
    const Color* const pixels = &image[source.origin()];
    std::vector<int> columns(area.width);
    for (int x = 0; x < area.width; ++x) columns[x] = across(middle(area.x + x - target.x));
    const int64_t cosine = icos(placement.angle);
    const int64_t sine = isin(placement.angle);
    const auto turned_pixel = [&](Point p) {
        const int64_t x = 2 * int64_t{p.x - placement.pivot.x} + 1;
        const int64_t y = 2 * int64_t{p.y - placement.pivot.y} + 1;
        const int64_t u = (x * cosine + y * sine) / 2 + int64_t{placement.pivot.x - target.x} * fixed_one;
        const int64_t v = (y * cosine - x * sine) / 2 + int64_t{placement.pivot.y - target.y} * fixed_one;
        const bool inside = u >= 0 && v >= 0 && u >> 16 < target.width && v >> 16 < target.height;
        return inside ? pixels[across(u) + down(v)] : Color{};
    };
    std::vector<Color> row(area.width);
    for (int y = area.y; y < area.bottom(); ++y) {
        const Color* const line = pixels + down(middle(y - target.y));
        for (int x = 0; x < area.width; ++x)
            row[x] = placement.angle == 0 ? line[columns[x]] : turned_pixel({area.x + x, y});
        if (!placement.tint.same_rgb(rgb(0xffffff)))
            for (Color& color : row) color = tinted(color, placement.tint);
        draw_over(row, canvas.at({area.x, y}), placement.tint.a);
    }
}

}  // namespace gk
