#pragma once

#include "autotile/tiler.hpp"
#include "games/dungeon/dungeon.hpp"
#include "scenes/hero.hpp"

namespace gk {

class DungeonScene : public Scene {
public:
    /// Tile N of `tiles` is code N. `first_number` is what the first floor is called on screen.
    DungeonScene(dungeon::Descent descent, int first_number, Tileset tiles, HeroArt hero, Size window);

    Outcome outcome() const override { return descent_.outcome(); }
    Status status() const override;
    std::vector<Entry> help() const override;

private:
    Sounds step(const Controls& controls) override;
    int paint(const Hud& hud, const WindowState& window_state) override;
    void fit_window() override { setting_->show_rows(14); }
    void set_floor(Size window);
    void draw_fog(Canvas canvas) const;

    dungeon::Descent descent_;
    Tiler tiles_;
    Hero hero_;
    int first_number_;
    /// Where the hero is drawn, which trails the cell that the rules have.
    Point place_;
};

}  // namespace gk
