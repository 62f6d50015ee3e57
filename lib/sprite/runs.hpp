#pragma once

// A row as runs. Each starts with a byte whose low seven bits are its length. With the high bit set the run is
// transparent; otherwise its pixels follow.

#include "image/format.hpp"

namespace gk {

inline constexpr int transparent_run = 0x80;
inline constexpr int max_run = 0x7f;

/// `indices` is empty for RGBA pixels. Either way, `colors` says which are visible.
Bytes encode_row(std::span<const Color> colors, ByteView indices);

/// What is wrong with the row that starts `runs`, or nothing. `colors` is the palette's size, or 0 for RGBA.
std::string_view row_fault(ByteView runs, size_t colors, int width);

/// How many bytes a row that has no fault takes.
size_t row_length(ByteView runs, int pixel_bytes, int width);

/// Writes the visible pixels of a row that has no fault.
void decode_row(ByteView runs, std::span<const Color> palette, std::span<Color> row);

}  // namespace gk
