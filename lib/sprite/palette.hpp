#pragma once

// Palettes: finding one, and giving every visible pixel an index in one.

#include "sprite/artwork.hpp"

namespace gk {

/// The one palette that all of the art already has, or nothing.
std::vector<Color> shared_palette(std::span<const Artwork> art);

/// The frames' visible colors as they first appear, or nothing if there are too many.
std::vector<Color> gather_palette(std::span<const Artwork> art);

/// A pixel keeps its index if that has the same color in `palette`, and otherwise takes the first one that has.
void apply_palette(Artwork& art, const std::vector<Color>& palette);

}  // namespace gk
