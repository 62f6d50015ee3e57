#pragma once

// An art file as pictures that are not yet cut.

#include "base/losses.hpp"
#include "sprite/encode.hpp"

namespace gk {

struct TimedArtwork {
    Artwork art;
    /// 0 unless it is a frame of an animation.
    int milliseconds = 0;
};

/// Tags and slices count the pictures.
struct ArtFile {
    std::vector<TimedArtwork> pictures{};
    std::vector<Animation> tags{};
    std::vector<Slice> slices{};
    /// Those of the layers asked for that it has. Nothing if its format has no layers.
    std::optional<std::vector<std::string>> layers{};
    Losses unread{};
};

/// With no `layers`, those that are visible.
ArtFile read_art_file(const InputPtr& input, std::span<const std::string> layers, FrameBudget& budget, Host& host);

}  // namespace gk
