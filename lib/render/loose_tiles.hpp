// Tiles drawn one at a time, which serves any size, orientation and blend mode.
#pragma once

#include "render/tile_cache.hpp"

namespace gk {

/// Something that stands on the ground and is drawn after whatever has its feet higher up.
struct Figure {
    int feet = 0;
    std::function<void(Canvas)> draw;
};

/// A larger tile is drawn straight from its image, as a zoomed copy would cost more memory than it saves time.
inline constexpr int64_t most_tile_pixels = 1 << 18;

struct LooseTiles {
    Canvas canvas;
    /// Of the layer, with its offset.
    View view;
    const Layer& layer;
    TileCache& cache;
    /// If given, it takes the tiles that are taller than their cell.
    std::vector<Figure>* figures;

    /// On the cell whose box is `box`.
    void draw_one(TileCache::Tile& tile, Rect box) const;
    void draw_all() const;
    /// From so far off that each pixel is the average color of the tile on its cell.
    void draw_averages() const;
};

}  // namespace gk
