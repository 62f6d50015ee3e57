#pragma once

// An atlas as a Godot 4 SpriteFrames resource.

#include "atlas/sprite_atlas.hpp"

namespace gk::godot {

/// With the animations and frames of one page, or else of all. `images` are the paths of all the pages. No frame may
/// be rotated.
void write_sprite_frames(Output& output, const SpriteAtlas& atlas, std::optional<int> page,
                         std::span<const std::string> images, Host& host);

}  // namespace gk::godot
