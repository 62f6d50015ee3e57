#pragma once

// Art files as the named frames of an atlas.

#include "atlas/frame_set.hpp"
#include "formats/art_loader.hpp"

namespace gk {

/// What an image's frames are named after.
struct ImageTitle {
    /// Its path under the folder given, or else its file's name.
    std::string name;
    /// Goes before `name` where two images would have one.
    std::string folder;
};

struct AtlasRequest {
    ArtRequest art;
    /// One for each image.
    std::vector<ImageTitle> titles{};
    /// Empty to keep the art's own, if it all has the same.
    std::vector<Color> palette{};
    bool trim = true;
};

struct AtlasArt {
    FrameSet set;
    /// Where each image's frames start, and where the last one's end.
    std::vector<int> first_frames;
};

/// Frames are trimmed as each image is read, so only what is left of them must fit in memory.
AtlasArt load_atlas_art(const AtlasRequest& request, Host& host);

}  // namespace gk
