#pragma once

#include "base/error.hpp"

namespace gk {

/// A bound on two-dimensional work, checked before anything is allocated. gridkiln(7) lists them all.
struct SizeLimit {
    int side;
    int64_t area;
    const char* unit;
    const char* applies_to;

    /// Takes wide numbers so that a header's claim can be checked before it is narrowed.
    Size check(const Location& where, int64_t width, int64_t height) const {
        if (width < 1 || height < 1) fail(where, "the size is {}x{}; it must be at least 1x1", width, height);
        if (width > side || height > side)
            fail(where, "{}x{} is past the limit of {} {} a side for {}", width, height, side, unit, applies_to);
        if (width * height > area)
            fail(where, "{}x{} is past the limit of {} {} for {}", width, height, area, unit, applies_to);
        return {static_cast<int>(width), static_cast<int>(height)};
    }
    Size check(const Location& where, Size size) const { return check(where, size.width, size.height); }
};

namespace limit {
inline constexpr SizeLimit image{32768, int64_t{1} << 30, "pixels", "an image"};
inline constexpr SizeLimit whole_image{32768, int64_t{1} << 27, "pixels", "an image that must be held in memory"};
inline constexpr SizeLimit map{65536, int64_t{1} << 32, "cells", "a map"};
inline constexpr SizeLimit whole_map{65536, int64_t{1} << 26, "cells", "a map that must be held in memory"};
inline constexpr SizeLimit course{65536, int64_t{1} << 24, "cells", "a level that is played by a legend's rules"};
inline constexpr uint64_t text_bytes = uint64_t{1} << 28;
inline constexpr uint64_t file_bytes = uint64_t{1} << 29;
inline constexpr uint64_t pipe_bytes = uint64_t{1} << 32;
inline constexpr int nesting = 100;

inline void check_layers(const Location& where, int64_t layers, Size size) {
    if (layers * size.area() > 2 * whole_map.area)
        fail(where, "the layers together are past the limit of {} cells", 2 * whole_map.area);
}
}  // namespace limit

}  // namespace gk
