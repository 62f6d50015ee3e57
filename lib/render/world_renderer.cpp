#include "render/world_renderer.hpp"

#include "render/shapes.hpp"

namespace gk {

WorldRenderer::WorldRenderer(std::span<const Map> maps, Point origin)
    : renderers_(maps.begin(), maps.end()), origin_(origin) {
    if (maps.size() == 1) return;
    std::vector<Rect> reaches;
    for (const MapRenderer& renderer : renderers_) {
        Rect reach = renderer.map().roomy_frame();
        for (const MapRenderer::Shown& shown : renderer.layers()) {
            const Point offset = nearest(shown.look.offset);
            const Rect cells =
                renderer.map().projection().bounds_of(shown.layer.tiles.area()).grown(shown.tiles->overhang());
            for (const Rect part : {cells, shown.index.bounds()}) reach = unite(reach, part.moved(offset));
            if (shown.layer.image || shown.look.parallax != Look{}.parallax) reach = unite(reach, drawable_pixels);
        }
        reaches.push_back(intersect(reach.moved(corner_in_world(renderer.map()) - origin), drawable_pixels));
    }
    index_ = {std::move(reaches), 256};
}

void WorldRenderer::for_each_seen(Rect screen, const MapRenderer::Pass& pass,
                                  const std::function<void(MapRenderer&, const MapRenderer::Pass&)>& visit) {
    for (const int index : renderers_.size() == 1 ? std::vector{0} : index_.touching(pass.view.pixels_in(screen))) {
        MapRenderer::Pass own = pass;
        own.view = pass.view.shifted(corner_in_world(renderers_[index].map()) - origin_);
        if (renderers_.size() > 1) own.backdrop.reset();
        visit(renderers_[index], own);
    }
}

void WorldRenderer::draw(Canvas canvas, const MapRenderer::Pass& pass) {
    if (renderers_.size() > 1 && pass.backdrop) clear(canvas, canvas.bounds(), *pass.backdrop);
    for_each_seen(canvas.bounds(), pass,
                  [&](MapRenderer& renderer, const MapRenderer::Pass& own) { renderer.draw(canvas, own); });
}

}  // namespace gk
