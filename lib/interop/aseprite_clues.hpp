#pragma once

// An export lists its tags and its frames, but not which belong together. These are the clues to that.

#include "interop/aseprite_strips.hpp"
#include "sprite/tags.hpp"

namespace gk {

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    Playback playback{};
    Location where{};

    int length() const { return to - from + 1; }
};

/// The strips of one file that went into the export: one, or one for each layer, tag or cell.
struct ExportedSprite {
    std::vector<const FrameStrip*> strips;
    int last_number = 0;

    const std::string& title() const { return strips[0]->title; }
};

std::vector<ExportedSprite> sprites_of(const std::vector<FrameStrip>& strips);

/// Whether each tagged frame is named for the innermost tag at its place on the sheet, and numbered for that place.
/// Then nothing was dropped or moved.
bool names_agree_with_places(std::span<const ExportedFrame> frames, std::span<const FrameStrip> strips,
                             std::span<const Tag> tags);

/// Whether the strip is that tag's frames alone: by `#TAG`, or by a name format that ends in the tag.
bool holds(const FrameStrip& strip, const Tag& tag);

struct TagOwners {
    /// Each tag's sprite. Empty if the tags don't fit the sprites.
    std::vector<size_t> sprites;
    bool certain = false;
};

/// Unless the file is known to be `by_aseprite`, its tags may count frames on the sheet, and less is assumed.
TagOwners owners_of(std::span<const Tag> tags, std::span<const ExportedSprite> sprites, bool by_aseprite);

}  // namespace gk
