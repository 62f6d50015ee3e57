// Pictures that stand in for a game's own art: one for each role, in the color of a kind.
#pragma once

#include "map/tileset.hpp"

namespace gk {

inline constexpr Size icon_size{16, 16};

/// A kind with no role is a flat color if it `is_ground`, and otherwise a token.
Image icon_of(const Kind& kind, bool is_ground, Size size);

/// Tile N is the icon of `kinds[N]`, and has its name as a class. Of those with no role, `ground` is the code of the
/// one that is flat.
Tileset icon_tileset(std::span<const Kind> kinds, uint8_t ground, Size size);

}  // namespace gk
