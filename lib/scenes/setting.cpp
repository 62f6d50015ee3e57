#include "scenes/setting.hpp"

#include "render/shapes.hpp"

namespace gk {
namespace {

Rect bounds_of(std::span<const Map> maps) {
    Rect bounds;
    for (const Map& map : maps)
        bounds = unite(bounds, rect_at(corner_in_world(map), map.projection().bounds_of(whole(map.size)).size()));
    return rect_at(bounds.origin(), {std::max(1, bounds.width), std::max(1, bounds.height)});
}

std::vector<Map> only(Map map) {
    std::vector<Map> maps;
    maps.push_back(std::move(map));
    return maps;
}

}  // namespace

Setting::Setting(std::vector<Map> shown, Size window) : maps(std::move(shown)), bounds(bounds_of(maps)) {
    set_window(window);
}

Setting::Setting(Map shown, Size window) : Setting(only(std::move(shown)), window) {}

Rect Setting::box_on_screen(Rect places) const {
    const Point corner = to_screen(places.origin());
    const Point end = to_screen({places.right(), places.bottom()});
    return {corner.x, corner.y, end.x - corner.x, end.y - corner.y};
}

Point Setting::cell_under(Point place) const {
    if (projection.is_orthogonal() && maps.size() == 1) return cell_of(place);
    const Spot pixel{1.0 * place.x * map.tile_size.width / cell_unit, 1.0 * place.y * map.tile_size.height / cell_unit};
    return projection.cell_at(pixel + spot_of(bounds.origin() - corner_in_world(map)));
}

Point Setting::cell_at(Point screen) const {
    return projection.cell_at(first_view().to_world(spot_of(screen) + Spot{0.5, 0.5}));
}

void Setting::show_rows(int rows) {
    const int zoom = scale(camera.window().height, full_size, int64_t{rows} * map.tile_size.height);
    camera.set_zoom(zoom < full_size * 3 / 4 ? zoom : round_div(zoom, full_size) * full_size);
}

MapRenderer::Pass Setting::pass(int64_t ticks, std::vector<Figure>* figures) const {
    return {.view = camera.view(),
            .backdrop = map.background.value_or(palette::night).with_alpha(255),
            .milliseconds = milliseconds_of(ticks),
            .figures = figures,
            .eye = has_parallax ? std::optional(spot_of(camera.window()) * 0.5) : std::nullopt};
}

void Setting::mark_closed(Canvas canvas, const Grid& open) const {
    if (cell_on_screen({}).width < 4) return;
    projection.for_each_cell(open.bounds(), first_view().pixels_in(canvas.bounds()), [&](Point cell) {
        const Rect box = cell_on_screen(cell);
        // Other cells' boxes overlap, but for their middles.
        const Rect middle{box.x + box.width / 4, box.y + box.height / 4, box.width / 2, box.height / 2};
        if (open[cell] == 0)
            fill_rect(canvas, (projection.is_orthogonal() ? box : middle).grown(-1), palette::red.with_alpha(70));
    });
}

}  // namespace gk
