#include "render/tile_layer.hpp"

#include <cstring>

#include "render/sampler.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

/// Shrunk below this many pixels a side, a cell is drawn as its tile's average color.
constexpr int least_tile_pixels = 5;
/// A larger cell is drawn straight from its tile, as a zoomed copy would cost more memory than it saves time.
constexpr int64_t most_cell_pixels = 1 << 18;

/// One cell's part of a row of pixels.
struct Piece {
    const Color* pixels;
    int x;
    int width;
    int pitch;
};

/// Copies `lines` of pieces in whole blocks, which run on into the next piece's place. That is written after.
template <int Block>
void copy_narrow(std::span<const Piece> pieces, Canvas lines) {
    for (const Piece piece : pieces)
        for (int y = 0; y < lines.size().height; ++y)
            std::memcpy(lines.at({piece.x, y}), piece.pixels + y * piece.pitch, Block * sizeof(Color));
}

/// The same for pieces of several blocks, which are quicker line by line.
void copy_wide(std::span<const Piece> pieces, Canvas lines) {
    for (int y = 0; y < lines.size().height; ++y)
        for (const Piece piece : pieces)
            for (int x = 0; x < piece.width; x += tile_slack)
                std::memcpy(lines.at({piece.x + x, y}), piece.pixels + y * piece.pitch + x, tile_slack * sizeof(Color));
}

void copy_exactly(const Piece& piece, Canvas lines) {
    for (int y = 0; y < lines.size().height; ++y)
        std::copy_n(piece.pixels + y * piece.pitch, piece.width, lines.at({piece.x, y}));
}

class LayerDrawing {
public:
    LayerDrawing(Canvas canvas, const View& view, const Layer& layer, TileCache& cache)
        : canvas_(canvas), view_(view.shifted(layer.offset)), map_(cache.map()), layer_(layer), cache_(cache) {
        const Size tile = map_.tile_size;
        cells_ = intersect(view_.cells_in(canvas.bounds(), tile).grown(cache.overhang()),
                           rect_at(layer.origin, layer.tiles.size()));
        if (cells_.empty()) return;
        covered_ = intersect(canvas.bounds(),
                             view_.to_screen(unite(pixels_of(cells_.origin(), tile),
                                                   pixels_of({cells_.right() - 1, cells_.bottom() - 1}, tile))));
    }

    void draw(Overview& overview, std::optional<Color> backdrop, std::vector<Figure>* figures) {
        const bool tiny =
            view_.zoom < full_size && std::min(cache_.cell().width, cache_.cell().height) < least_tile_pixels;
        // Rows that overlap are drawn in the map's order, onto a canvas that is complete.
        if (backdrop && (covered_.empty() || (!tiny && cache_.overhang() > 0)))
            clear(canvas_, canvas_.bounds(), *std::exchange(backdrop, std::nullopt));
        if (backdrop) clear_around(*backdrop);
        if (tiny && !covered_.empty()) overview.draw(canvas_, covered_, view_, layer_, cache_, backdrop);
        if (tiny || cells_.empty()) return;
        for (int x = cells_.x; x <= cells_.right(); ++x)
            edges_.push_back(view_.to_screen(pixels_of({x, 0}, map_.tile_size).origin()).x);
        for (int i = 0; i < cells_.height; ++i) {
            const int y = map_.order.y > 0 ? cells_.y + i : cells_.bottom() - 1 - i;
            const Rect band = view_.to_screen(pixels_of({0, y}, map_.tile_size));
            if (!vast() && copy_row(y, band)) continue;
            if (backdrop) clear(canvas_, {0, band.y, canvas_.size().width, band.height}, *backdrop);
            for (int j = 0; j < cells_.width; ++j)
                draw_cell(map_.order.x > 0 ? j : cells_.width - 1 - j, y, band, figures);
        }
    }

private:
    const Gid* row_of(int y) const { return &layer_.tiles[Point{cells_.x, y} - layer_.origin]; }
    bool vast() const { return cache_.cell().area() > most_cell_pixels; }
    /// The canvas's lines that a row of cells lies on.
    Canvas lines_of(Rect band) const { return canvas_.part({0, band.y, canvas_.size().width, band.height}); }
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

    /// What the canvas shows of an opaque tile. Its width is not positive if that is nothing.
    Piece piece_of(int column, Gid id, TileCache::Tile& tile, Rect band) {
        const int width = edges_[column + 1] - edges_[column];
        const int left = std::max(edges_[column], 0);
        const int shown = std::min(edges_[column + 1], canvas_.size().width) - left;
        if (shown <= 0) return {};
        const Color* const pixels = cache_.pixels(id, tile, variant_of(width, band));
        return {pixels + std::max(0, -band.y) * width + left - edges_[column], left, shown, width};
    }

    /// The fast way, for a row in which every tile is opaque.
    bool copy_row(int y, Rect band) {
        const Canvas lines = lines_of(band);
        if (lines.bounds().empty()) return false;
        const Gid* const ids = row_of(y);
        pieces_.resize(cells_.width);
        size_t count = 0;
        for (int i = 0; i < cells_.width; ++i) {
            TileCache::Tile& tile = cache_[ids[i]];
            if (!tile.opaque) return false;
            pieces_[count] = piece_of(i, ids[i], tile, band);
            count += pieces_[count].width > 0 ? 1 : 0;
        }
        size_t roomy = count;
        while (roomy > 0 && pieces_[roomy - 1].x + pieces_[roomy - 1].width + tile_slack > covered_.right()) --roomy;
        const int side = cache_.cell().width;
        const auto copy = side < 8 ? copy_narrow<8> : side < 12 ? copy_narrow<12> : copy_wide;
        copy(std::span(pieces_).first(roomy), lines);
        for (size_t i = roomy; i < count; ++i) copy_exactly(pieces_[i], lines);
        return true;
    }

    void draw_cell(int column, int y, Rect band, std::vector<Figure>* figures) {
        const Gid id = row_of(y)[column];
        TileCache::Tile& tile = cache_[id];
        if (tile.source.tileset == nullptr) return;
        if (!tile.fits || vast()) return draw_misfit(tile.source, id, {cells_.x + column, y}, figures);
        const Rect target{edges_[column], band.y, edges_[column + 1] - edges_[column], band.height};
        if (intersect(target, canvas_.bounds()).empty()) return;
        if (tile.opaque) return copy_exactly(piece_of(column, id, tile, band), lines_of(band));
        cache_.stamp(id, tile, variant_of(target.width, band)).draw(canvas_, target.origin());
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

void draw_tile_layer(Canvas canvas, const View& view, const Layer& layer, LayerCache& cache,
                     std::optional<Color> backdrop, std::vector<Figure>* figures) {
    LayerDrawing(canvas, view, layer, *cache.tiles).draw(cache.overview, backdrop, figures);
}

}  // namespace gk
