#pragma once

// The pictures that alphamerge makes. Each works at `least_depth` bits, or more if a source has more.

#include <optional>

#include "image/blend.hpp"
#include "image/composition.hpp"

namespace gk {

/// One channel of an image, or a constant from 0 to 255 where there is no image.
struct ChannelSource {
    RowSourcePtr rows{};
    Channel channel = Channel::gray;
    int constant = 255;
};

struct MergeOptions {
    bool invert = false;
    bool multiply = false;
    bool fit = false;
    std::optional<int> threshold;
};

struct BlendOptions {
    Point at;
    uint32_t opacity = full_opacity;
    BlendMode mode = BlendMode::over;
};

Composition unchanged(RowSourcePtr image, int least_depth);
Composition merge_alpha(RowSourcePtr color, ChannelSource mask, const MergeOptions& options, int least_depth);
/// `key` is 16-bit, so that a corner's color matches exactly at any depth.
Composition key_out(RowSourcePtr image, Rgba<uint16_t> key, int tolerance, int least_depth);
/// Warns if the two look swapped.
Composition recover_alpha(RowSourcePtr on_black, RowSourcePtr on_white, int least_depth, Host& host);
Composition blend_images(RowSourcePtr bottom, RowSourcePtr top, ChannelSource mask, const BlendOptions& options,
                         int least_depth);
/// At least one channel must be an image.
Composition pack_channels(std::array<ChannelSource, 4> channels, int least_depth);

/// Reads `mask` to see which channel holds the mask, and fails where that is ambiguous.
Channel choose_mask_channel(RowSource& mask, Host& host,
                            std::string_view advice = "pass --channel alpha or --channel gray");

}  // namespace gk
