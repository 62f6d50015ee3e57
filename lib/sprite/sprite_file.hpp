#pragma once

// The .rle file, which gridkiln-rle(5) describes.

#include "sprite/sprites.hpp"

namespace gk {

inline constexpr std::string_view sprite_magic = "GKRL";
inline constexpr int sprite_version = 1;

/// Checks all of the file, so that nothing done with the result can fail.
Sprites read_sprites(Input& input);

Bytes sprite_file_bytes(const Sprites& sprites, const Location& where);

}  // namespace gk
