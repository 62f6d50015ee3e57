#pragma once

#include "image/format.hpp"

namespace gk {

/// An animation that loops. Its frames are opaque and of one size, with up to 256 colors among them.
void write_gif(Output& output, std::span<const TimedImage> frames);

}  // namespace gk
