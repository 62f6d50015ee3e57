#pragma once

#include "games/runner/runner.hpp"
#include "scenes/hero.hpp"

namespace gk {

class RunnerScene : public Scene {
public:
    /// Tile N of `tiles` is code N. `first_number` is what the first level is called on screen.
    /// `hero`, art that was made for walking, takes the place of the hero in `figures`.
    RunnerScene(runner::Campaign campaign, int first_number, Tileset tiles, Sprites figures,
                std::optional<HeroArt> hero, Size window);

    Outcome outcome() const override { return campaign_.outcome(); }
    Status status() const override;
    std::vector<Entry> help() const override;

    const Level& level() const { return campaign_.levels[campaign_.level]; }
    bool has_guards() const { return campaign_.guards; }
    /// The level in play from its start, for watching.
    std::unique_ptr<RunnerScene> level_alone() const;

private:
    Sounds step(const Controls& controls) override;
    int paint(const Hud& hud, const WindowState& window_state) override;
    void fit_window() override;
    void set_level(Size window);
    void draw_figure(Canvas canvas, Pose pose, Point pixel, int zoom);
    void draw_body(Canvas canvas, std::string_view who, const runner::Body& body);
    void draw_hero(Canvas canvas);
    int draw_cells(Canvas canvas);
    void draw_debug(const Hud& hud) const;
    void draw_texts(const Hud& hud) const;

    runner::Campaign campaign_;
    int first_number_;
    Tileset tiles_;
    SpriteRenderer figures_;
    std::optional<Hero> hero_;
    bool is_watched_ = false;
};

}  // namespace gk
