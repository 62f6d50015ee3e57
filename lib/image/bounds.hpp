#pragma once

#include "image/format.hpp"

namespace gk {

/// The box round the pixels that are not wholly transparent; all zeros if there are none.
template <class Pixel>
Rect visible_bounds(std::span<const Pixel> pixels, Size size) {
    Rect box;
    for (int y = 0; y < size.height; ++y) {
        const auto row = pixels.subspan(static_cast<size_t>(y) * size.width);
        int left = 0;
        int right = size.width;
        while (left < right && row[left].a == 0) ++left;
        while (left < right && row[right - 1].a == 0) --right;
        if (left < right) box = unite(box, {left, y, right - left, 1});
    }
    return box;
}

inline Rect visible_bounds(const Image& image) {
    return visible_bounds(image.values(), image.size());
}

}  // namespace gk
