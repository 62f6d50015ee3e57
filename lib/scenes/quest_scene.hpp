#pragma once

#include "autotile/tile_roles.hpp"
#include "games/quest/quest.hpp"
#include "scenes/hero.hpp"

namespace gk {

/// A user's own game, top-down or platformer.
class QuestScene : public Scene {
public:
    /// `maps` show the courses, and their tiles are held. `first_number` is what the first is called on screen.
    QuestScene(std::vector<quest::Course> courses, std::vector<Map> maps, int first_number, HeroArt hero, Size window);

    Outcome outcome() const override { return campaign_.outcome(); }
    Status status() const override;
    std::vector<Entry> help() const override;
    /// That of the level in play.
    int number() const { return first_number_ + campaign_.level; }

private:
    Sounds step(const Controls& controls) override;
    int paint(const Hud& hud, const WindowState& window_state) override;
    void fit_window() override;
    void set_level(Size window);
    /// Takes the pictures of a thing off the map.
    void hide(const Kind* kind, Rect cells);
    Sounds sounds_of(Outcome before) const;
    Pose pose() const;
    void draw_texts(const Hud& hud) const;

    quest::Campaign campaign_;
    std::vector<Map> maps_;
    std::optional<KindFinder> finder_;
    int first_number_;
    Hero hero_;
    int64_t coins_taken_ = 0;
};

}  // namespace gk
