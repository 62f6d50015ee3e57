#pragma once

#include "games/arena/arena.hpp"
#include "render/sprite_renderer.hpp"
#include "scenes/hud.hpp"

namespace gk {

/// The arena's health, bonuses, cooldowns, energy sources and minimap.
class ArenaStatus {
public:
    /// `seen` is the cells in view.
    void draw(const Hud& hud, const arena::Arena& arena, SpriteRenderer& art, Rect seen);

private:
    void draw_minimap(const Hud& hud, const arena::Arena& arena, Rect seen);

    Stamp island_;
};

/// From green through yellow to red.
Color health_color(const arena::Thing& thing);

/// Centered on `at`, and `dots` of text across.
void draw_icon(const Hud& hud, SpriteRenderer& art, std::string_view name, Point at, int dots, int opacity = 255);

}  // namespace gk
