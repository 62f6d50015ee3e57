#pragma once

#include "render/tile_cache.hpp"

namespace gk {

/// A tile layer from so far off that a cell is just its tile's average color. Where cells are smaller than a pixel,
/// one stands for a square of them, so that a frame costs what the screen holds and not what the map does.
class Overview {
public:
    /// Fills `area`, which the layer's cells must cover. With `backdrop` the canvas holds nothing yet.
    void draw(Canvas canvas, Rect area, const View& view, const Layer& layer, TileCache& tiles,
              std::optional<Color> backdrop);

private:
    struct Row {
        /// With `tile_slack` more. Empty until it is first seen.
        std::vector<Color> colors;
        bool opaque = true;
    };

    const Row& row_of(const Plane<Gid>& cells, int level, int y, TileCache& tiles);

    /// At level N a color stands for 2^N cells each way.
    std::vector<std::vector<Row>> levels_;
};

}  // namespace gk
