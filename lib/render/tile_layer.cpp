#include "render/tile_layer.hpp"

#include <cstring>

#include "render/shapes.hpp"

namespace gk {
namespace {

/// Shrunk below this many pixels a side, a cell is drawn as its tile's average color.
constexpr int least_tile_pixels = 5;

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

bool is_tiny(const LooseTiles& drawing) {
    const Size cell = drawing.cache.cell();
    return drawing.view.zoom < full_size && std::min(cell.width, cell.height) < least_tile_pixels;
}

/// For an orthogonal map.
class RowDrawing {
public:
    explicit RowDrawing(const LooseTiles& loose)
        : loose_(loose),
          canvas_(loose.canvas),
          view_(loose.view),
          map_(loose.cache.map()),
          layer_(loose.layer),
          cache_(loose.cache) {
        const Size tile = map_.tile_size;
        const int overhang = ceil_div(cache_.overhang(), std::min(tile.width, tile.height));
        cells_ = intersect(view_.cells_in(canvas_.bounds(), tile).grown(overhang), layer_.tiles.area());
        if (cells_.empty()) return;
        covered_ = intersect(canvas_.bounds(),
                             view_.to_screen(unite(pixels_of(cells_.origin(), tile),
                                                   pixels_of({cells_.right() - 1, cells_.bottom() - 1}, tile))));
    }

    void draw(Overview& overview, std::optional<Color> backdrop) {
        const bool tiny = is_tiny(loose_);
        // Rows that overlap are drawn in the map's order, onto a canvas that is complete.
        if (backdrop && (covered_.empty() || (!tiny && cache_.overhang() > 0))) {
            clear(canvas_, canvas_.bounds(), *backdrop);
            backdrop.reset();
        }
        if (backdrop) clear_around(*backdrop);
        if (tiny && !covered_.empty()) overview.draw(canvas_, covered_, view_, layer_, cache_, backdrop);
        if (tiny || cells_.empty()) return;
        for (int x = cells_.x; x <= cells_.right(); ++x)
            edges_.push_back(view_.to_screen(pixels_of({x, 0}, map_.tile_size).origin()).x);
        const Point order = map_.lattice.order;
        for (int i = 0; i < cells_.height; ++i) {
            const int y = order.y > 0 ? cells_.y + i : cells_.bottom() - 1 - i;
            const Rect band = view_.to_screen(pixels_of({0, y}, map_.tile_size));
            if (copy_row(y, band)) continue;
            if (backdrop) clear(canvas_, {0, band.y, canvas_.size().width, band.height}, *backdrop);
            for (int j = 0; j < cells_.width; ++j) draw_cell(order.x > 0 ? j : cells_.width - 1 - j, y, band);
        }
    }

private:
    const Gid* row_of(int y) const { return &layer_.tiles.held()[Point{cells_.x, y} - layer_.tiles.area().origin()]; }

    /// The canvas's lines that a row of cells lies on.
    Canvas lines_of(Rect band) const { return canvas_.part({0, band.y, canvas_.size().width, band.height}); }
    void clear_around(Color color) {
        const Size all = canvas_.size();
        for (const Rect side : {Rect{0, 0, all.width, covered_.y}, Rect{0, covered_.bottom(), all.width, all.height},
                                Rect{0, covered_.y, covered_.x, covered_.height},
                                Rect{covered_.right(), covered_.y, all.width, covered_.height}})
            clear(canvas_, side, color);
    }

    /// What the canvas shows of an opaque tile. Its width is not positive if that is nothing.
    Piece piece_of(int column, TileCache::Tile& tile, Rect band) {
        const int width = edges_[column + 1] - edges_[column];
        const int left = std::max(edges_[column], 0);
        const int shown = std::min(edges_[column + 1], canvas_.size().width) - left;
        if (shown <= 0) return {};
        const Color* const pixels = cache_.pixels(tile, {width, band.height});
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
            pieces_[count] = piece_of(i, tile, band);
            count += pieces_[count].width > 0 ? 1 : 0;
        }
        size_t roomy = count;
        while (roomy > 0 && pieces_[roomy - 1].x + pieces_[roomy - 1].width + tile_slack > covered_.right()) --roomy;
        const int side = cache_.cell().width;
        const auto narrow = side < 8 ? copy_narrow<8> : copy_narrow<12>;
        const auto copy = side < 12 ? narrow : copy_wide;
        copy(std::span(pieces_).first(roomy), lines);
        for (size_t i = roomy; i < count; ++i) copy_exactly(pieces_[i], lines);
        return true;
    }

    void draw_cell(int column, int y, Rect band) {
        TileCache::Tile& tile = cache_[row_of(y)[column]];
        if (tile.source.tileset == nullptr) return;
        if (!tile.fits) return loose_.draw_one(tile, pixels_of({cells_.x + column, y}, map_.tile_size));
        const Rect target{edges_[column], band.y, edges_[column + 1] - edges_[column], band.height};
        if (intersect(target, canvas_.bounds()).empty()) return;
        if (tile.opaque) return copy_exactly(piece_of(column, tile, band), lines_of(band));
        cache_.stamp(tile, target.size()).draw(canvas_, target.origin());
    }

    const LooseTiles& loose_;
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

void draw_tile_layer(const LooseTiles& drawing, Overview& overview, std::optional<Color> backdrop) {
    const bool by_rows = drawing.cache.map().lattice.orientation == Orientation::orthogonal &&
                         drawing.layer.mixing == Mixing::normal && drawing.cache.cell().area() <= most_tile_pixels;
    if (by_rows) return RowDrawing(drawing).draw(overview, backdrop);
    if (backdrop) clear(drawing.canvas, drawing.canvas.bounds(), *backdrop);
    if (is_tiny(drawing))
        drawing.draw_averages();
    else
        drawing.draw_all();
}

}  // namespace gk
