#pragma once

#include "image/format.hpp"

namespace gk {

/// Gives each transparent pixel of an RGBA image the color of the nearest visible one, and keeps its alpha.
void bleed(std::span<uint8_t> pixels, Shape shape);

}  // namespace gk
