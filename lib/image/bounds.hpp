#pragma once

#include "image/format.hpp"

namespace gk {

/// The box round the pixels that are not wholly transparent; all zeros if there are none.
inline Rect visible_bounds(const Image& image) {
    Rect box;
    for (int y = 0; y < image.height(); ++y) {
        int left = 0;
        int right = image.width();
        while (left < right && image[{left, y}].a == 0) ++left;
        while (left < right && image[{right - 1, y}].a == 0) --right;
        if (left < right) box = unite(box, {left, y, right - left, 1});
    }
    return box;
}

}  // namespace gk
