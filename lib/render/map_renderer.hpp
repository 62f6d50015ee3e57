#pragma once

#include "level/cell_lists.hpp"
#include "render/tile_layer.hpp"

namespace gk {

/// Draws a map's tiles, images and tile objects. A layer's visibility may change between frames.
class MapRenderer {
public:
    explicit MapRenderer(const Map& map);

    struct Pass {
        View view;
        Color backdrop{};
        int64_t milliseconds = 0;
        /// If given, it takes the tile objects and tall tiles, for the caller to sort among its own figures.
        std::vector<Figure>* figures = nullptr;
    };
    void draw(Canvas canvas, const Pass& pass);

    /// To be called when a layer's tiles have changed.
    void forget_tiles(size_t layer) { layers_[layer].cache.overview = {}; }

    /// The indices, in drawing order, of a layer's objects that may touch `screen`.
    std::vector<int> objects_near(size_t layer, const View& view, Rect screen) const;

private:
    struct LayerState {
        LayerCache cache;
        CellLists objects{};
        /// The most pixels that an object reaches from its position.
        int reach = 0;
    };

    void draw_object(Canvas canvas, const Pass& pass, size_t index, const MapObject& object);
    void draw_image(Canvas canvas, const View& view, const Layer& layer) const;

    const Map& map_;
    /// The pixels that one of the lists covers: a cell, or more on a vast map.
    Size bucket_;
    std::vector<LayerState> layers_;
};

}  // namespace gk
