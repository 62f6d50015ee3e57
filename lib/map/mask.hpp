#pragma once

#include "level/level.hpp"

namespace gk {

/// One bit a neighbor, clockwise from north. It is set where that neighbor is at least as high as the cell.
enum class Mask : uint8_t {
    none = 0,
    n = 1,
    ne = 2,
    e = 4,
    se = 8,
    s = 16,
    sw = 32,
    w = 64,
    nw = 128,
    sides = 0x55,
    corners = 0xaa,
    all = 255
};

constexpr int bits_of(Mask mask) {
    return static_cast<int>(mask);
}
constexpr Mask mask_of(int bits) {
    return static_cast<Mask>(bits);
}
constexpr Mask operator&(Mask a, Mask b) {
    return mask_of(bits_of(a) & bits_of(b));
}
constexpr Mask operator|(Mask a, Mask b) {
    return mask_of(bits_of(a) | bits_of(b));
}

/// `direction` indexes `neighbors8`, and may run past either end.
constexpr bool has(Mask mask, int direction) {
    return (bits_of(mask) >> (direction & 7) & 1) != 0;
}

/// The corners that have both sides next to them set.
constexpr Mask enclosed_corners(Mask mask) {
    const int sides = bits_of(mask & Mask::sides);
    return mask_of(sides << 1 & (sides >> 1 | sides << 7) & 0xff);
}

/// Clears each corner bit unless both sides next to it are set, which leaves 47 of the 256 masks.
constexpr Mask canonical(Mask mask) {
    return mask & (Mask::sides | enclosed_corners(mask));
}

/// The canonical mask of each cell inside the one-cell border of `bordered`.
Plane<Mask> neighbor_masks(const Grid& bordered);

/// What a quarter of a tile shows, in the order of the minitiles layout.
enum class Quarter { outer_corner, vertical, horizontal, inner_corner, filled };

/// `corner` is the direction of the quarter's outer corner: 1, 3, 5 or 7.
constexpr Quarter quarter_of(Mask mask, int corner) {
    const bool vertical = has(mask, corner == 1 || corner == 7 ? 0 : 4);
    const bool horizontal = has(mask, corner < 4 ? 2 : 6);
    if (vertical && horizontal) return has(mask, corner) ? Quarter::filled : Quarter::inner_corner;
    if (vertical) return Quarter::vertical;
    return horizontal ? Quarter::horizontal : Quarter::outer_corner;
}

/// The direction of the corner in the right or left, bottom or top of a tile.
constexpr int corner_at(bool right, bool bottom) {
    if (right) return bottom ? 3 : 1;
    return bottom ? 5 : 7;
}

}  // namespace gk
