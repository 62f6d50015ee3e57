#pragma once

// libpng as the judge of our PNG layer.

#include "image/format.hpp"

namespace gk {

struct DecodedPng {
    Shape shape;
    Bytes pixels;
};

/// With palettes, small depths and tRNS expanded, and 16-bit samples in the machine's order. Throws what libpng
/// refuses or warns of.
DecodedPng decode_with_libpng(ByteView file);

/// `filters` is a set of libpng's PNG_FILTER_ bits.
Bytes encode_with_libpng(ByteView pixels, Shape shape, int filters, bool interlaced = false);

}  // namespace gk
