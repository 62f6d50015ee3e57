#pragma once

// From rows of pixels to a PNG's IDAT chunks.

#include "image/format.hpp"
#include "imageio/png_filter.hpp"

namespace gk::png {

/// Pixel art, which has few colors, is smaller unfiltered. Judged on a sample.
bool looks_like_pixel_art(ByteView rows, PixelFormat format);

/// The whole rows in the middle that make up about that many bytes, and at least `least_rows` if there are so many.
ByteView middle_rows(ByteView rows, Shape shape, size_t bytes, size_t least_rows);

/// Filters a strip without looking at the one before it. With no `filter`, each row takes the one with the least sum.
/// It works from the bottom up, so `rows` may be the start of an `out` that already has its full size.
void filter_strip(ByteView rows, Shape shape, std::optional<Filter> filter, Bytes& out);

/// One chunk of all the filtered rows, at that level of libdeflate's.
Bytes deflate_whole(ByteView filtered, int level);

/// Tries every filter, and then parses optimally. The work is cut by size alone, so `threads` can't change the bytes.
void write_smallest(Output& output, Bytes pixels, Shape shape, Host& host);

}  // namespace gk::png
