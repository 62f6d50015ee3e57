#pragma once

#include "level/box_index.hpp"
#include "render/tile_layer.hpp"

namespace gk {

/// The boxes of objects and maps are cut to this before they are indexed, so that sums of them can't overflow.
inline constexpr Rect drawable_pixels{-(1 << 28), -(1 << 28), 1 << 29, 1 << 29};

/// Draws a map's tiles, images and tile objects, in the pixels of its projection. Its tiles must be held.
class MapRenderer {
public:
    explicit MapRenderer(const Map& map);

    struct Pass {
        View view;
        /// With one, the canvas holds nothing yet.
        std::optional<Color> backdrop = Color{};
        int64_t milliseconds = 0;
        /// If given, it takes the tile objects and tall tiles, for the caller to sort among its own figures.
        std::vector<Figure>* figures = nullptr;
        /// With one, layers move by their parallax about this spot of the screen.
        std::optional<Spot> eye{};
    };

    /// A layer that is not a group.
    struct Shown {
        const Layer& layer;
        /// With its groups' folded in. It may be hidden or shown between frames.
        Look look;
        /// Layers of one tint share it.
        std::shared_ptr<TileCache> tiles;
        Overview overview{};
        std::vector<const MapObject*> objects{};
        BoxIndex index{};
    };

    void draw(Canvas canvas, const Pass& pass);

    const Map& map() const { return map_; }
    std::span<Shown> layers() { return layers_; }
    std::span<const Shown> layers() const { return layers_; }
    /// The view in which the layer's own pixels are placed, but for the fraction of its offset.
    View view_of(const Shown& shown, const Pass& pass) const;
    /// In drawing order, the layer's objects that may touch `screen`.
    static std::vector<const MapObject*> objects_near(const Shown& shown, const View& view, Rect screen);

private:
    void draw_object(Canvas canvas, const View& view, const Shown& shown, const MapObject& object,
                     std::vector<Figure>* figures) const;

    const Map& map_;
    std::vector<Shown> layers_;
};

}  // namespace gk
