#pragma once

#include <functional>

#include "render/overview.hpp"

namespace gk {

/// Something that stands on the ground and is drawn after whatever has its feet higher up.
struct Figure {
    int feet = 0;
    std::function<void(Canvas)> draw;
};

/// What is kept of a layer from one frame to the next.
struct LayerCache {
    /// Layers of one tint share it.
    std::shared_ptr<TileCache> tiles;
    Overview overview{};
};

/// Draws the cells of `layer` that are in view. Tiles taller than their cell go to `figures` instead, if it is given.
/// With `backdrop` the canvas holds nothing yet, and whatever the layer doesn't cover gets that color.
void draw_tile_layer(Canvas canvas, const View& view, const Layer& layer, LayerCache& cache,
                     std::optional<Color> backdrop, std::vector<Figure>* figures);

/// What a layer's pixels are multiplied by.
constexpr Color tint_of(const Layer& layer) {
    return layer.tint.with_alpha((layer.tint.a * layer.opacity + 127) / 255);
}

}  // namespace gk
