#pragma once

// Image files as artwork that is not yet cut.

#include "sprite/encode.hpp"

namespace gk {

struct TimedArtwork {
    Artwork art;
    /// 0 unless it is a frame of an animation.
    int milliseconds = 0;
};

/// One picture, or each of an animation's.
std::vector<TimedArtwork> load_pictures(const InputPtr& input, FrameBudget& budget, Host& host);

/// Makes the pixels of that color transparent, and returns whether there were any.
bool apply_key(std::span<Artwork> art, Color key);

}  // namespace gk
