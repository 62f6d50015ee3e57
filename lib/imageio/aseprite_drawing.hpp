#pragma once

// From layers and cels to the pictures that the editor shows.

#include "imageio/aseprite_file.hpp"

namespace gk::aseprite {

struct Picture {
    Image colors;
    /// Of an indexed file, unless blending has made a color that its palette lacks.
    std::optional<IndexedImage> indexed{};
    int milliseconds = 0;
};

/// As a user names it: `GROUP/LAYER`.
std::string path_of(const File& file, int layer);
/// Whether `name` is the layer's path, or the end of it.
bool is_named(const File& file, int layer, std::string_view name);

/// The first `count` frames. With no `names` they show what is visible. Otherwise they show those layers, visible or
/// not, and what is visible in those groups. A reference layer is never shown.
std::vector<Picture> draw_frames(const File& file, size_t count, std::span<const std::string> names = {});

}  // namespace gk::aseprite
