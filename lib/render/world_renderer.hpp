#pragma once

#include "render/map_renderer.hpp"

namespace gk {

/// Where the corner of a map's projection lies in its world. A map that has no place is a world by itself.
inline Point corner_in_world(const Map& map) {
    return map.place ? *map.place - map.projection().zero() : Point{};
}

/// Draws one map, or all those of a world, each in its place.
class WorldRenderer {
public:
    /// Views count from `origin`.
    WorldRenderer(std::span<const Map> maps, Point origin);

    void draw(Canvas canvas, const MapRenderer::Pass& pass);

    /// Calls `visit` for each map that may show on `screen`, with the pass as that map sees it.
    void for_each_seen(Rect screen, const MapRenderer::Pass& pass,
                       const std::function<void(MapRenderer&, const MapRenderer::Pass&)>& visit);
    std::span<MapRenderer> maps() { return renderers_; }
    const MapRenderer& first() const { return renderers_[0]; }

private:
    std::vector<MapRenderer> renderers_;
    Point origin_;
    BoxIndex index_;
};

}  // namespace gk
