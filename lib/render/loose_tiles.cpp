#include "render/loose_tiles.hpp"

#include "render/sampler.hpp"

namespace gk {
namespace {

void draw_tile(Canvas canvas, TileCache& cache, TileCache::Tile& tile, Rect target, Mixing mixing) {
    if (target.empty() || (tile.degrees == 0 && intersect(target, canvas.bounds()).empty())) return;
    if (!tile.fits && tile.degrees == 0 && mixing == Mixing::normal && target.size().area() <= most_tile_pixels)
        return cache.stamp(tile, target.size()).draw(canvas, target.origin());
    const Box box = target;
    const Tileset& tileset = *tile.source.tileset;
    draw_sampled(canvas, tileset.pixels_of(tile.source.id), tileset.area_of(tile.source.id),
                 {.target = box,
                  .flips = tile.flips,
                  .tint = cache.tint(),
                  .mixing = mixing,
                  .degrees = static_cast<double>(tile.degrees),
                  .pivot = box.corner + box.extent * 0.5});
}

}  // namespace

void LooseTiles::draw_one(TileCache::Tile& tile, Rect box) const {
    if (tile.source.tileset == nullptr) return;
    const Rect target = view.to_screen(tile.area.moved({box.x, box.bottom()}));
    if (figures == nullptr || tile.area.height <= cache.map().tile_size.height)
        return draw_tile(canvas, cache, tile, target, layer.mixing);
    if (intersect(target.grown(tile.degrees == 0 ? 0 : target.height), canvas.bounds()).empty()) return;
    const Rect cell = view.to_screen(box);
    const bool is_square = cache.map().lattice.orientation == Orientation::orthogonal;
    figures->push_back({cell.bottom() - (is_square ? 0 : cell.height / 2),
                        [&tiles = cache, &tile, target, mixing = layer.mixing](Canvas later) {
                            draw_tile(later, tiles, tile, target, mixing);
                        }});
}

void LooseTiles::draw_all() const {
    const Projection projection = cache.map().projection();
    const Plane<Gid>& tiles = layer.tiles.held();
    projection.for_each_cell(layer.tiles.area(), view.pixels_in(canvas.bounds()).grown(cache.overhang()),
                             [&](Point cell) {
                                 if (const Gid id = tiles[cell - layer.tiles.area().origin()]; id != 0)
                                     draw_one(cache[id], projection.box_of(cell));
                             });
}

void LooseTiles::draw_averages() const {
    const Projection projection = cache.map().projection();
    const Rect area = intersect(canvas.bounds(), view.to_screen(projection.bounds_of(layer.tiles.area())));
    std::vector<Color> row(area.width);
    for (int y = area.y; y < area.bottom() && !area.empty(); ++y) {
        for (int x = 0; x < area.width; ++x) {
            const Point cell = projection.cell_at(view.to_world(Spot{area.x + x + 0.5, y + 0.5}));
            row[x] = cache.average(layer.tiles.held().value_or(cell - layer.tiles.area().origin(), 0));
        }
        draw_mixed(row, canvas.at({area.x, y}), 255, layer.mixing);
    }
}

}  // namespace gk
