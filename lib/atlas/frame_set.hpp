#pragma once

// Named frames, each with its own pixels: what an atlas is made of.

#include "sprite/artwork.hpp"

namespace gk {

struct AtlasFrame {
    std::string name;
    Location where;
    /// Before trimming, and where in that the pixels go.
    Size size;
    Point offset;
    /// Never empty: a blank frame has one transparent pixel. What is transparent is all zeros.
    Image colors;
    /// Empty if the art has no palette.
    Plane<uint8_t> indices;
    std::optional<Point> pivot;
    int milliseconds;
};

/// No two frames have one name, nor two animations. A slice's keys are in order, and its last one hides it.
struct FrameSet {
    std::vector<AtlasFrame> frames;
    std::vector<Animation> animations;
    std::vector<Slice> slices;
    /// Empty unless every frame has indices into it.
    std::vector<Color> palette;
};

AtlasFrame atlas_frame(const Artwork& art, const Cut& cut, bool trim);

}  // namespace gk
