#pragma once

// From colors to indices in a palette.

#include "base/losses.hpp"
#include "image/format.hpp"

namespace gk {

enum class Dither { none, floyd_steinberg };

inline Image colors_of(const Plane<uint8_t>& indices, std::span<const Color> palette) {
    return make_plane(indices.size(), [&](Point p) { return palette[indices[p]]; });
}

/// With at most `most` colors, from 2 to 256. Exact if it has no more; if only its hidden colors make it more, they go.
IndexedImage reduce_colors(const Image& image, size_t most, Dither dither, Host& host);

/// For an image whose every color is in `palette`.
IndexedImage index_in(const Image& image, std::vector<Color> palette);

/// Each pixel takes the nearest alpha that the palette has, and then the nearest entry. Entries keep their indices. If
/// none is transparent and the image needs one, it is added, or in a full palette replaces the last that is unused.
IndexedImage fit_to_palette(Image image, std::vector<Color> palette, Dither dither, const Location& where, Host& host);

}  // namespace gk
