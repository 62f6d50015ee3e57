#pragma once

#include "image/rows.hpp"

namespace gk {

/// An RGBA picture that is computed row by row from other images as they are read.
struct Composition {
    std::vector<RowSourcePtr> sources;
    /// RGBA at the depth of the work, which is 16 bits if any source or the output is.
    Shape shape;
    /// Makes row `y` of the strip. `scratch` belongs to the calling thread.
    std::function<void(const Strip&, int y, std::span<uint8_t> pixels, Bytes& scratch)> make_row;
};

enum class Alpha { straight, premultiplied };

/// Writes the picture to `color` in that sink's format, and its alpha to `alpha` if there is one.
void write_composition(const Composition& picture, Alpha kind, RowSink& color, RowSink* alpha, Host& host);

}  // namespace gk
