#pragma once

#include "scenes/arena_status.hpp"
#include "scenes/scene.hpp"

namespace gk {

class ArenaScene : public Scene {
public:
    ArenaScene(arena::Arena arena, Map island, Sprites art, Size window);

    Outcome outcome() const override { return arena_.outcome; }
    Status status() const override;
    std::vector<Entry> help() const override;
    Point aim_of(std::optional<Point> pointer) const override;

private:
    Sounds step(const Controls& controls) override;
    int paint(const Hud& hud, const WindowState& window_state) override;
    void fit_window() override { setting_->show_rows(14); }

    /// `size` is the picture's side, in the arena's units.
    void draw_sprite(Canvas canvas, Pose pose, Point place, int size, SpriteStyle style = {});
    void draw_named(Canvas canvas, std::string_view name, Point place, int size, int opacity = 255);
    void draw_thing(Canvas canvas, int id);
    void draw_creature(Canvas canvas, int id);
    void draw_effects(Canvas canvas);
    void draw_marks(const Hud& hud, const arena::Thing& thing, bool debug) const;
    void draw_ending(const Hud& hud) const;

    arena::Arena arena_;
    SpriteRenderer art_;
    ArenaStatus status_;
    Controls controls_;
    int ticks_after_ = 0;
    /// Where a teleport was last refused, and for how much longer that shows.
    Point refused_spot_;
    int refusal_ticks_ = 0;
};

}  // namespace gk
