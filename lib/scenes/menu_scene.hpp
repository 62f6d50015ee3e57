#pragma once

#include "render/sprite_renderer.hpp"
#include "scenes/scene.hpp"

namespace gk {

/// The bundled games, over a drifting island.
class MenuScene : public Scene {
public:
    MenuScene(Map island, Sprites logo, Size window);

    std::optional<Mode> chosen() const { return chosen_; }

    Status status() const override { return {}; }
    std::vector<Entry> help() const override { return {{"Up, Down", "choose"}, {"Enter", "play"}}; }
    Point aim_of(std::optional<Point> pointer) const override { return pointer.value_or(Point{}); }

private:
    Sounds step(const Controls& controls) override;
    int paint(const Hud& hud, const WindowState& window_state) override;
    void fit_window() override { setting_->show_rows(24); }
    Rect row_on_screen(int row) const;

    SpriteRenderer logo_;
    int row_ = 0;
    std::optional<Mode> chosen_;
    Controls before_;
};

}  // namespace gk
