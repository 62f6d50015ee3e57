#pragma once

#include "sprite/sprites.hpp"

namespace gk {

/// The sprites of an .rle, an .aseprite file, an atlas's JSON or a page that has its JSON beside it. Nothing for a file
/// of another kind.
std::optional<Sprites> find_sprites(Input& input, Host& host);

}  // namespace gk
