#pragma once

#include "image/rows.hpp"
#include "imageio/png_chunks.hpp"

namespace gk::png {

/// All that a PNG says before its pixels.
struct Header {
    Size size;
    /// Bits in a stored sample: 1, 2, 4, 8 or 16.
    int depth = 8;
    /// Stored samples in a pixel.
    int channels = 1;
    bool indexed = false;
    bool interlaced = false;
    std::vector<Color> palette;
    /// The samples of the one transparent color, in a gray or RGB image that has one.
    std::vector<uint16_t> key;
    ColorSpace color_space;
    /// Of an animated PNG.
    uint32_t frames = 1;

    size_t row_bytes(int width) const { return (static_cast<size_t>(width) * channels * depth + 7) / 8; }
    size_t filter_step() const { return row_bytes(1); }
};

/// Reads up to the first IDAT chunk.
Header read_header(ChunkReader& chunks);

}  // namespace gk::png
