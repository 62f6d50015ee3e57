#pragma once

#include "base/color.hpp"
#include "base/io.hpp"

namespace gk {

/// A GIMP, JASC, Paint.NET, RIFF or Photoshop palette, a list of hex colors, or an image. That gives its own palette;
/// or its pixels in order, if it has few enough; or else its colors as they first appear.
std::vector<Color> load_palette(const InputPtr& input, Host& host);

}  // namespace gk
