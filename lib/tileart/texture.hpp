#pragma once

#include "base/noise.hpp"
#include "image/format.hpp"

namespace gk {

enum class TextureKind { water, sand, grass, dirt, stone, snow, lava };
inline constexpr std::array<std::string_view, 7> texture_kind_names{"water", "sand", "grass", "dirt",
                                                                    "stone", "snow", "lava"};

/// Seamless pixel art in seven tones, which also joins the texture of any other seed. Every fourth seed adds a detail,
/// such as flowers. `colors`, darkest first, replace the kind's own. Several frames make a loop.
std::vector<TimedImage> make_texture(TextureKind kind, int size, Seed seed, std::span<const Color> colors, int frames);

}  // namespace gk
