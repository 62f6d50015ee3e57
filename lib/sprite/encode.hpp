#pragma once

// Artwork to runs. There is always at least one artwork, with at least one cut.

#include "sprite/artwork.hpp"

namespace gk {

/// Refuses more frames, or more pixels in them, than one file holds.
class FrameBudget {
public:
    /// For a picture that is about to be decoded: all are in memory at once, however little of them is in frames.
    void hold(const Location& where, Size picture);
    void spend(const Artwork& art);

private:
    int64_t frames_ = 0;
    int64_t pixels_ = 0;
    int64_t held_pixels_ = 0;
};

/// With no `palette`, keeps the one that the art shares, or else makes one if the colors fit.
Sprites encode_sprites(std::vector<Artwork> art, std::vector<Color> palette, Host& host);

/// Only the rows of the untrimmed frames, as indices, of which 255 is transparent.
Bytes encode_raw(std::vector<Artwork> art, const std::vector<Color>& palette, Host& host);

}  // namespace gk
