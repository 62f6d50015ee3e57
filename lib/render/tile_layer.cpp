#include "render/tile_layer.hpp"

#include <cstring>

#include "image/kernels.hpp"
#include "render/sampler.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

/// Below this many pixels a side, a cell is drawn as its tile's average color.
constexpr int least_tile_pixels = 4;

/// How many cells a tile may reach beyond its own.
int overhang_of(const Map& map) {
    int pixels = 0;
    for (const auto& [first_gid, tileset] : map.tilesets) {
        int side = tileset.tile_size == map.tile_size ? 0 : std::max(tileset.tile_size.width, tileset.tile_size.height);
        if (map.tile_size.width != map.tile_size.height)
            side = std::max(tileset.tile_size.width, tileset.tile_size.height);
        if (tileset.sheet.pixels.width() == 0)
            for (const auto& [id, tile] : tileset.tiles) side = std::max({side, tile.area.width, tile.area.height});
        pixels = std::max(pixels, side + std::max(std::abs(tileset.offset.x), std::abs(tileset.offset.y)));
    }
    return ceil_div(pixels, std::min(map.tile_size.width, map.tile_size.height));
}

/// One cell's part of a row of pixels.
struct Piece {
    const Color* pixels;
    int x;
    int width;
    int pitch;
};

/// Copies in whole blocks that run on into the next piece's place, which is written after.
template <int Block>
void copy_pieces(std::span<const Piece> pieces, int y, Color* row, int row_width) {
    for (const Piece& piece : pieces) {
        const Color* const from = piece.pixels + static_cast<ptrdiff_t>(y) * piece.pitch;
        if (piece.x + piece.width + Block > row_width)
            std::copy_n(from, piece.width, row + piece.x);
        else
            for (int x = 0; x < piece.width; x += Block)
                std::memcpy(row + piece.x + x, from + x, Block * sizeof(Color));
    }
}

class LayerDrawing {
public:
    LayerDrawing(Canvas canvas, const View& view, const Map& map, const Layer& layer, TileCache& cache)
        : canvas_(canvas), view_(view.shifted(layer.offset)), map_(map), layer_(layer), cache_(cache) {
        const Size tile = map.tile_size;
        cells_ = intersect(view_.cells_in(canvas.bounds(), tile).grown(overhang_of(map)),
                           rect_at(layer.origin, layer.tiles.size()));
        covered_ =
            intersect(canvas.bounds(), view_.to_screen(Rect{cells_.x * tile.width, cells_.y * tile.height,
                                                            cells_.width * tile.width, cells_.height * tile.height}));
        for (int x = cells_.x; x <= cells_.right(); ++x) edges_.push_back(view_.to_screen(Point{x * tile.width, 0}).x);
    }

    void draw(std::optional<Color> backdrop, std::vector<Figure>* figures) {
        const bool tiny = std::min(cache_.cell().width, cache_.cell().height) < least_tile_pixels;
        // Rows that overlap are drawn in the map's order, onto a canvas that is complete.
        if (backdrop && (covered_.empty() || (!tiny && overhang_of(map_) > 0)))
            clear(canvas_, canvas_.bounds(), *std::exchange(backdrop, std::nullopt));
        if (backdrop) clear_around(*backdrop);
        if (cells_.empty()) return;
        if (tiny) return draw_averages(backdrop);
        for (int i = 0; i < cells_.height; ++i) {
            const int y = map_.order.y > 0 ? cells_.y + i : cells_.bottom() - 1 - i;
            const Rect band = view_.to_screen(pixels_of({0, y}, map_.tile_size));
            if (copy_row(y, band)) continue;
            if (backdrop) clear(canvas_, {0, band.y, canvas_.size().width, band.height}, *backdrop);
            for (int j = 0; j < cells_.width; ++j)
                draw_cell(map_.order.x > 0 ? j : cells_.width - 1 - j, y, band, figures);
        }
    }

private:
    const Gid* row_of(int y) const { return &layer_.tiles[Point{cells_.x, y} - layer_.origin]; }
    int variant_of(int width, Rect band) const {
        return width - cache_.cell().width + 2 * (band.height - cache_.cell().height);
    }

    void clear_around(Color color) {
        const Size all = canvas_.size();
        for (const Rect side : {Rect{0, 0, all.width, covered_.y}, Rect{0, covered_.bottom(), all.width, all.height},
                                Rect{0, covered_.y, covered_.x, covered_.height},
                                Rect{covered_.right(), covered_.y, all.width, covered_.height}})
            clear(canvas_, side, color);
    }

    /// The fast way, for a row in which every tile is opaque.
    bool copy_row(int y, Rect band) {
        const Gid* const ids = row_of(y);
        pieces_.resize(cells_.width);
        size_t count = 0;
        for (int i = 0; i < cells_.width; ++i) {
            TileCache::Tile& tile = cache_[ids[i]];
            if (!tile.opaque) return false;
            const int width = edges_[i + 1] - edges_[i];
            const int left = std::max(edges_[i], 0);
            const int shown = std::min(edges_[i + 1], canvas_.size().width) - left;
            if (shown > 0)
                pieces_[count++] = {cache_.pixels(ids[i], tile, variant_of(width, band)) + (left - edges_[i]), left,
                                    shown, width};
        }
        const int side = cache_.cell().width;
        const auto copy = side < 8 ? copy_pieces<8> : copy_pieces<tile_slack>;
        for (int line = std::max(band.y, 0); line < std::min(band.bottom(), canvas_.size().height); ++line)
            copy(std::span(pieces_).first(count), line - band.y, canvas_.at({0, line}), covered_.right());
        return true;
    }

    void draw_cell(int column, int y, Rect band, std::vector<Figure>* figures) {
        const Gid id = row_of(y)[column];
        TileCache::Tile& tile = cache_[id];
        if (tile.source.tileset == nullptr) return;
        if (!tile.fits) return draw_misfit(tile.source, id, {cells_.x + column, y}, figures);
        const Rect target{edges_[column], band.y, edges_[column + 1] - edges_[column], band.height};
        const Rect shown = intersect(target, canvas_.bounds());
        if (shown.empty()) return;
        const int variant = variant_of(target.width, band);
        if (!tile.opaque) return cache_.stamp(id, tile, variant).draw(canvas_, target.origin());
        const Color* const pixels = cache_.pixels(id, tile, variant) + (shown.x - target.x);
        for (int line = shown.y; line < shown.bottom(); ++line)
            std::copy_n(pixels + static_cast<ptrdiff_t>(line - target.y) * target.width, shown.width,
                        canvas_.at({shown.x, line}));
    }

    /// Its bottom left corner is its cell's.
    void draw_misfit(TileRef tile, Gid id, Point cell, std::vector<Figure>* figures) {
        const Tileset& tileset = *tile.tileset;
        const Rect source = tileset.area_of(tile.id);
        Size size = (id & gid::transpose) != 0 ? Size{source.height, source.width} : source.size();
        if (tileset.fit_to_grid) size = map_.tile_size;
        const Rect own = pixels_of(cell, map_.tile_size);
        const Placement placement{
            view_.to_screen(rect_at(Point{own.x, own.bottom() - size.height} + tileset.offset, size)), id,
            tint_of(layer_)};
        const auto draw = [=, &tileset](Canvas canvas) {
            draw_sampled(canvas, tileset.pixels_of(tile.id), source, placement);
        };
        if (figures != nullptr && size.height > own.height)
            figures->push_back({view_.to_screen(own).bottom(), draw});
        else
            draw(canvas_);
    }

    void draw_averages(std::optional<Color> backdrop) {
        std::vector<int> columns;
        for (int i = 0; i < cells_.width; ++i)
            columns.resize(std::clamp(edges_[i + 1] - covered_.x, 0, covered_.width), i);
        std::vector<Color> colors(covered_.width);
        std::vector<Color> averages;
        const auto average_of = [&](Gid id) {
            id &= gid::number;
            while (id >= averages.size()) averages.push_back(cache_[static_cast<Gid>(averages.size())].average);
            return averages[id];
        };
        int line = covered_.y;
        for (int y = cells_.y; y < cells_.bottom(); ++y) {
            const int end = std::min(view_.to_screen(pixels_of({0, y}, map_.tile_size)).bottom(), covered_.bottom());
            if (end <= line) continue;
            const Gid* const ids = row_of(y);
            uint8_t alphas = 255;
            for (int x = 0; x < covered_.width; ++x) alphas &= (colors[x] = average_of(ids[columns[x]])).a;
            for (; line < end; ++line) {
                Color* const row = canvas_.at({covered_.x, line});
                if (alphas == 255) {
                    std::ranges::copy(colors, row);
                    continue;
                }
                if (backdrop) std::fill_n(row, covered_.width, *backdrop);
                draw_over(colors, row);
            }
        }
    }

    Canvas canvas_;
    View view_;
    const Map& map_;
    const Layer& layer_;
    TileCache& cache_;
    Rect cells_;
    /// The part of the canvas that those cells lie on.
    Rect covered_;
    std::vector<int> edges_;
    std::vector<Piece> pieces_;
};

}  // namespace

void draw_tile_layer(Canvas canvas, const View& view, const Map& map, const Layer& layer, TileCache& cache,
                     std::optional<Color> backdrop, std::vector<Figure>* figures) {
    LayerDrawing(canvas, view, map, layer, cache).draw(backdrop, figures);
}

}  // namespace gk
