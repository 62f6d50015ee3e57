#pragma once

// What needs the inside of stb.

#include <functional>

#include "base/color.hpp"
#include "base/io.hpp"

namespace gk {

/// Calls `show` with the whole canvas at each frame, up to the end or the first fault.
void play_gif(ByteView gif, const std::function<void(std::span<const Color>, int milliseconds)>& show);

}  // namespace gk
