#include "scenes/scene.hpp"

#include "render/shapes.hpp"

namespace gk {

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
        const Point cell = setting_->cell_at(*window_state.pointer);
        outline_rect(hud.canvas, setting_->cell_on_screen(cell), palette::gold, hud.scale);
        rows.emplace_back("pointer cell", fmt::format("{}", cell));
    }
    hud.table("", rows, Point{4, status_bar_dots + 4} * hud.scale, {0, 0});
}

}  // namespace gk
