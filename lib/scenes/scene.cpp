#include "scenes/scene.hpp"

#include "render/shapes.hpp"

namespace gk {

Setting::Setting(Map shown, Size window) : map(std::move(shown)) {
    set_window(window);
}

void Setting::show_rows(int rows) {
    const int zoom = scale(camera.window().height, full_size, int64_t{rows} * map.tile_size.height);
    camera.set_zoom(zoom < full_size * 3 / 4 ? zoom : round_div(zoom, full_size) * full_size);
}

void Setting::draw(Canvas canvas, int64_t ticks, std::vector<Figure>* figures) {
    renderer.draw(canvas, {camera.view(), map.background.value_or(palette::night).with_alpha(255),
                           milliseconds_of(ticks), figures});
}

void Setting::mark_closed(Canvas canvas, const Grid& open) const {
    if (cell_on_screen({}).width < 4) return;
    for_each_point(cells_in_view(), [&](Point cell) {
        if (open[cell] == 0) fill_rect(canvas, cell_on_screen(cell).grown(-1), palette::red.with_alpha(70));
    });
}

Sounds Scene::tick(const Controls& controls, std::optional<Point> pointer) {
    Camera& camera = setting_->camera;
    const Point middle{camera.window().width / 2, camera.window().height / 2};
    if (controls.wheel != 0) camera.zoom_about(pointer_of(controls, pointer).value_or(middle), controls.wheel);
    zoomed_ = zoomed_ || controls.wheel != 0;
    ++ticks_;
    return step(controls);
}

void Scene::resize(Size window) {
    if (window == setting_->camera.window()) return;
    setting_->set_window(window);
    if (!zoomed_) fit_window();
}

void Scene::draw(const Hud& hud, const WindowState& window_state) {
    const int drawn = paint(hud, window_state);
    if (!window_state.debug) return;
    std::vector<Entry> rows{{"frames a second", std::to_string(window_state.frames_per_second)},
                            {"drawn", std::to_string(drawn)}};
    for (auto [name, count] : status().counts) {
        std::ranges::replace(name, '_', ' ');
        rows.emplace_back(name, std::to_string(count));
    }
    if (window_state.pointer) {
        const Point cell = setting_->camera.view().cell_at(*window_state.pointer, setting_->map.tile_size);
        outline_rect(hud.canvas, setting_->cell_on_screen(cell), palette::gold, hud.scale);
        rows.emplace_back("pointer cell", fmt::format("{}", cell));
    }
    hud.table("", rows, Point{4, status_bar_dots + 4} * hud.scale, {0, 0});
}

}  // namespace gk
