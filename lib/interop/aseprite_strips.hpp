#pragma once

// What the names of an Aseprite export's frames say. By default each is `TITLE (LAYER) #TAG NUMBER.EXTENSION`, less
// the parts that don't apply, and nothing else in the file tells which export options were on.

#include <set>

#include "sprite/artwork.hpp"

namespace gk {

/// No number in a sheet's data is larger.
inline constexpr int farthest = 1 << 24;

struct ExportedFrame {
    Cut cut;
    /// Where Split Grid took it from.
    Point cell;
};

/// The frames of one sprite, or of one layer, tag or grid cell of it.
struct FrameStrip {
    /// All of the name before the number.
    std::string stem{};
    std::string title{};
    /// Its layer and cell, as a name would show them.
    std::string part{};
    std::string tag{};
    /// Rising. A gap is a frame that was not exported.
    std::vector<int> numbers{};
    /// The sheet's frame for each number.
    std::vector<int> frames{};
};

struct FrameStrips {
    std::vector<FrameStrip> strips;
    /// Some name ends as the default format's do.
    bool default_names = false;
    /// Some name has its extension, or the file says so.
    bool by_aseprite = false;
};

/// `layers` are the names that the file lists, if it lists any, and `short_tags` those of its tags of one frame.
FrameStrips find_strips(std::span<const ExportedFrame> frames, const std::set<std::string>& layers,
                        const std::set<std::string>& short_tags);

/// All the frames, numbered by their place on the sheet.
FrameStrip whole_strip(size_t count);

}  // namespace gk
