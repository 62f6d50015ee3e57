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

/// Along a row, each column's nearest pixel is a parabola of squared distances; the lowest one at each x wins.
template <class Pixel>
void bleed_pixels(std::span<Pixel> pixels, Size size) {
    struct Reign {
        int column;
        int64_t from;
    };
    const Plane<uint16_t> rows = nearest_rows(pixels, size);
    std::vector<Reign> reigns;
    for (int y = 0; y < size.height; ++y) {
        const auto row = rows.row(y);
        const auto height = [&](int x) { return length_squared({x, row[x] - y}); };
        reigns.clear();
        for (int x = 0; x < size.width; ++x) {
            if (row[x] == no_row) continue;
            int64_t from = 0;
            for (; !reigns.empty(); reigns.pop_back()) {
                from = floor_div(height(x) - height(reigns.back().column), int64_t{2} * (x - reigns.back().column)) + 1;
                if (from > reigns.back().from) break;
            }
            reigns.push_back({x, reigns.empty() ? 0 : from});
        }
        for (int x = size.width - 1; x >= 0 && !reigns.empty(); --x) {
            while (reigns.back().from > x) reigns.pop_back();
            const int column = reigns.back().column;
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
