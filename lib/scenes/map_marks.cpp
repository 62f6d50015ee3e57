#include "scenes/map_marks.hpp"

#include "base/noise.hpp"
#include "map/footprint.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

void draw_path(Canvas canvas, const View& view, std::span<const Spot> points, bool closed, Color color) {
    for (size_t i = closed ? 0 : 1; i < points.size(); ++i)
        draw_line(canvas, nearest(view.to_screen(points[(i + points.size() - 1) % points.size()])),
                  nearest(view.to_screen(points[i])), color);
}

void draw_outline(const Hud& hud, const View& view, const Map& map, const MapObject& object, bool named) {
    constexpr std::array colors{palette::cyan, palette::gold, palette::text, palette::red};
    const Color color = colors[seed_from_text(object.kind).value % colors.size()];
    const std::vector<Spot> outline = outline_of(map, object);
    const Rect box = view.to_screen(bounds_of(outline));
    if (object.points.empty() && (object.extent.x == 0 || object.extent.y == 0))
        outline_ellipse(hud.canvas, rect_at(box.origin(), {}).grown(4), color);
    else
        draw_path(hud.canvas, view, outline, object.outline != Outline::polyline, color);
    if (named)
        hud.text(object.name.empty() ? object.kind : object.name,
                 {box.x + box.width / 2, box.y - hud.line_height() - 2}, color, Align::center);
}

}  // namespace

void draw_grid(Canvas canvas, const Map& map, const View& view) {
    const Projection projection = map.projection();
    const Color color = palette::dim.with_alpha(130);
    if (view.zoomed(map.tile_size.width) < (projection.is_orthogonal() ? 4 : 8)) return;
    if (!projection.is_orthogonal())
        return projection.for_each_cell(whole(map.size), view.pixels_in(canvas.bounds()), [&](Point cell) {
            draw_path(canvas, view, projection.outline_of(cell), true, color.with_alpha(90));
        });
    const Rect cells = intersect(whole(map.size), view.cells_in(canvas.bounds(), map.tile_size));
    const Rect all = view.to_screen(projection.bounds_of(cells));
    for (int x = cells.x; x < cells.right(); ++x)
        fill_rect(canvas, {view.to_screen(projection.box_of({x, 0})).x, all.y, 1, all.height}, color);
    for (int y = cells.y; y < cells.bottom(); ++y)
        fill_rect(canvas, {all.x, view.to_screen(projection.box_of({0, y})).y, all.width, 1}, color);
}

int draw_outlines(const Hud& hud, const MapRenderer& renderer, const MapRenderer::Pass& pass) {
    constexpr size_t most_names = 100;
    constexpr int name_room = 64;
    const Map& map = renderer.map();
    if (map.projection().is_orthogonal())
        outline_rect(hud.canvas, pass.view.to_screen(map.projection().bounds_of(whole(map.size))).grown(1),
                     palette::rim);
    int drawn = 0;
    for (const MapRenderer::Shown& shown : renderer.layers()) {
        if (!shown.look.visible) continue;
        const View view = renderer.view_of(shown, pass);
        const std::vector<const MapObject*> seen =
            MapRenderer::objects_near(shown, view, hud.canvas.bounds().grown(name_room));
        for (const MapObject* const object : seen) {
            drawn += object->visible ? 1 : 0;
            if (object->tile == 0 && object->visible) draw_outline(hud, view, map, *object, seen.size() <= most_names);
        }
    }
    return drawn;
}

}  // namespace gk
