#pragma once

// An .aseprite file as any tool takes an image.

#include "imageio/animations.hpp"
#include "imageio/aseprite_drawing.hpp"
#include "imageio/png_reader.hpp"

namespace gk::aseprite {

/// What blending takes from an indexed file.
inline constexpr std::string_view lost_palette = "its palette, as its layers blend to other colors";

/// The first frame.
RowSourcePtr open_rows(const InputPtr& input, std::string_view name, Indices indices, Host& host);
DecodedAnimation read_frames(const InputPtr& input, int most_frames, Host& host);

}  // namespace gk::aseprite
