#pragma once

// Frames with their places on pages.

#include "atlas/frame_set.hpp"
#include "atlas/page_search.hpp"

namespace gk {

struct FramePlace {
    int page = 0;
    /// Of the frame's own pixels, within any that are extruded.
    Point corner;
    /// A quarter turn clockwise.
    bool rotated = false;
    /// An earlier frame has the same pixels, and is in the same place.
    bool is_copy = false;
};

struct AtlasPage {
    Size size;
    /// In order. An animation is listed with its first frame.
    std::vector<int> frames{};
    std::vector<int> animations{};
};

struct SpriteAtlas {
    FrameSet art;
    /// How far each frame's edge is repeated round it.
    int extrusion = 0;
    std::vector<FramePlace> places{};
    std::vector<AtlasPage> pages{};
};

/// Equal frames are stored once, and an animation's frames stay on one page if they can.
SpriteAtlas pack_atlas(FrameSet art, const PageRules& rules, int extrusion, Host& host);

}  // namespace gk
