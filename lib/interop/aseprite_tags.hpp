#pragma once

// Aseprite's tags count frames on their own sprite's timeline, whatever an export did to the order of the sheet.

#include "base/json.hpp"
#include "base/losses.hpp"
#include "interop/aseprite_strips.hpp"

namespace gk {

struct Timeline {
    std::vector<Animation> animations;
    /// Each frame's number in its own sprite.
    std::vector<int> numbers;
    bool has_several_sprites = false;
    Losses unplayed{};
};

/// With no tags in `meta`, the frames play in order as `untagged_name`, if there is one.
Timeline read_timeline(std::span<const ExportedFrame> frames, const JsonValue& meta,
                       const std::optional<std::string>& untagged_name, const Location& file, Host& host);

}  // namespace gk
