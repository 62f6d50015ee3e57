#include "render/overview.hpp"

#include "image/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/overview.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gk::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Each of `columns` is at most one more than the last, so one load holds all the colors that a store needs.
void stretch_row(const Color* colors, const int* columns, Color* row, size_t count) {
    const hn::CappedTag<int, tile_slack> d;
    size_t x = 0;
    for (; x + hn::Lanes(d) <= count; x += hn::Lanes(d)) {
        const auto order = hn::IndicesFromVec(d, hn::Sub(hn::LoadU(d, columns + x), hn::Set(d, columns[x])));
        const auto near = hn::LoadU(d, reinterpret_cast<const int*>(colors + columns[x]));
        hn::StoreU(hn::TableLookupLanes(near, order), d, reinterpret_cast<int*>(row + x));
    }
    for (; x < count; ++x) row[x] = colors[columns[x]];
}

}  // namespace gk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gk {

HWY_EXPORT(stretch_row);

const Overview::Row& Overview::row_of(const Plane<Gid>& cells, int level, int y, TileCache& tiles) {
    if (level >= std::ssize(levels_)) levels_.resize(level + 1);
    levels_[level].resize(ceil_div(cells.height(), 1 << level));
    Row& row = levels_[level][y];
    if (!row.colors.empty()) return row;
    const int width = ceil_div(cells.width(), 1 << level);
    const std::span<const Gid> ids = cells.row(y << level);
    row.colors.resize(width + tile_slack);
    for (int x = 0; x < width; ++x) row.colors[x] = tiles.average(ids[x << level]);
    row.opaque = std::all_of(row.colors.begin(), row.colors.begin() + width, [](Color c) { return c.a == 255; });
    return row;
}

void Overview::draw(Canvas canvas, Rect area, const View& view, const Layer& layer, TileCache& tiles,
                    std::optional<Color> backdrop) {
    const Size tile = tiles.map().tile_size;
    int level = 0;
    while ((int64_t{tile.width} * view.zoom << level) < full_size) ++level;
    const auto square_at = [&](Point pixel) {
        const Point cell = layer.tiles.area().size().nearest(view.cell_at(pixel, tile) - layer.tiles.area().origin());
        return Point{cell.x >> level, cell.y >> level};
    };
    std::vector<int> columns(area.width);
    for (int x = 0; x < area.width; ++x) columns[x] = square_at({area.x + x, area.y}).x;
    std::vector<Color> colors(area.width);
    for (int y = area.y; y < area.bottom(); ++y) {
        const Row& row = row_of(layer.tiles.held(), level, square_at({area.x, y}).y, tiles);
        Color* const line = canvas.at({area.x, y});
        HWY_DYNAMIC_DISPATCH(stretch_row)
        (row.colors.data(), columns.data(), row.opaque ? line : colors.data(), columns.size());
        if (row.opaque) continue;
        if (backdrop) std::fill_n(line, area.width, *backdrop);
        draw_over(colors, line);
    }
}

}  // namespace gk
#endif
