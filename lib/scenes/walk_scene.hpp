#pragma once

#include "games/walk/walk.hpp"
#include "scenes/hero.hpp"

namespace gk {

class WalkScene : public Scene {
public:
    /// The hero starts at the object of class `start`, or else on the open cell nearest the center.
    WalkScene(Map map, const Grid& open, int rules, HeroArt hero, Sprites props, Size window);

    Status status() const override;
    std::vector<Entry> help() const override;

private:
    Sounds step(const Controls& controls) override;
    int paint(const Hud& hud, const WindowState& window_state) override;
    void fit_window() override { setting_->show_rows(14); }
    void add_props(std::vector<Figure>& figures);

    Walk walk_;
    Hero hero_;
    SpriteRenderer props_;
};

}  // namespace gk
