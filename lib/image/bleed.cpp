#include "image/bleed.hpp"

#include "base/math.hpp"

namespace gk {
namespace {

constexpr uint16_t no_row = UINT16_MAX;

/// For each pixel, the row of the nearest visible pixel in its own column.
template <class Pixel>
Plane<uint16_t> nearest_rows(std::span<Pixel> pixels, Size size) {
    Plane<uint16_t> rows(size, no_row);
    for_each_point(rows.bounds(), [&](Point p) {
        const bool visible = pixels[static_cast<size_t>(p.y) * size.width + p.x].a != 0;
        rows[p] = visible ? static_cast<uint16_t>(p.y) : rows.value_or(p - Point{0, 1}, no_row);
    });
    for (int y = size.height - 2; y >= 0; --y)
        for (int x = 0; x < size.width; ++x) {
            const uint16_t below = rows[{x, y + 1}];
            uint16_t& own = rows[{x, y}];
            if (std::abs(below - y) < std::abs(own - y)) own = below;
        }
    return rows;
}

/// A Euclidean distance transform. Along a row, each column's nearest pixel is a parabola of squared distances, and
/// their lower envelope says which is nearest at each x.
template <class Pixel>
void bleed_pixels(std::span<Pixel> pixels, Size size) {
    struct Parabola {
        int column;
        int64_t from;
    };
    const Plane<uint16_t> rows = nearest_rows(pixels, size);
    std::vector<Parabola> envelope;
    for (int y = 0; y < size.height; ++y) {
        const auto row = rows.row(y);
        const auto height = [&](int x) { return length_squared({x, row[x] - y}); };
        envelope.clear();
        for (int x = 0; x < size.width; ++x) {
            if (row[x] == no_row) continue;
            int64_t from = 0;
            for (; !envelope.empty(); envelope.pop_back()) {
                from =
                    floor_div(height(x) - height(envelope.back().column), int64_t{2} * (x - envelope.back().column)) +
                    1;
                if (from > envelope.back().from) break;
            }
            envelope.push_back({x, envelope.empty() ? 0 : from});
        }
        for (int x = size.width - 1; x >= 0 && !envelope.empty(); --x) {
            while (envelope.back().from > x) envelope.pop_back();
            const int column = envelope.back().column;
            Pixel& pixel = pixels[static_cast<size_t>(y) * size.width + x];
            if (pixel.a == 0) pixel = pixels[static_cast<size_t>(row[column]) * size.width + column].with_alpha(0);
        }
    }
}

}  // namespace

void bleed(std::span<uint8_t> pixels, Shape shape) {
    if (shape.format.depth == 8)
        bleed_pixels(view_as<Color>(pixels), shape.size);
    else
        bleed_pixels(view_as<Rgba<uint16_t>>(pixels), shape.size);
}

}  // namespace gk
