#pragma once

#include "base/color.hpp"
#include "base/io.hpp"

namespace gk {

/// A GIMP, JASC, Paint.NET, RIFF or Photoshop palette, or a list of hex colors.
std::vector<Color> read_palette_file(Input& input);

}  // namespace gk
