#pragma once

// A sprite file laid out for the viewer: a card for each animation, and then for each frame.

#include "render/sprite_renderer.hpp"
#include "scenes/scene.hpp"

namespace gk {

/// An empty map with a cell for each card, as many across as the window holds, seen from its top.
std::unique_ptr<Setting> board_for(const Sprites& sprites, Size window);

/// Returns how many cards were in view.
int draw_board(const Hud& hud, const Setting& board, SpriteRenderer& renderer, int64_t milliseconds);

}  // namespace gk
