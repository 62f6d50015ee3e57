#include "map/mask.hpp"

namespace gk {

Plane<Mask> neighbor_masks(const Grid& bordered) {
    Plane<Mask> masks({bordered.width() - 2, bordered.height() - 2});
    for (int y = 0; y < masks.height(); ++y) {
        const uint8_t* above = bordered.row(y).data();
        const uint8_t* row = bordered.row(y + 1).data();
        const uint8_t* below = bordered.row(y + 2).data();
        Mask* __restrict out = masks.row(y).data();
        // Free of branches and kept in bytes, so that the compiler vectorizes it.
        for (int x = 0, width = masks.width(); x < width; ++x) {
            const auto high = [own = row[x + 1]](uint8_t other) -> uint8_t { return other >= own ? 0xff : 0; };
            const uint8_t n = high(above[x + 1]);
            const uint8_t e = high(row[x + 2]);
            const uint8_t s = high(below[x + 1]);
            const uint8_t w = high(row[x]);
            out[x] = mask_of((n & 1) | (e & 4) | (s & 16) | (w & 64) | (n & e & high(above[x + 2]) & 2) |
                             (s & e & high(below[x + 2]) & 8) | (s & w & high(below[x]) & 32) |
                             (n & w & high(above[x]) & 128));
        }
    }
    return masks;
}

}  // namespace gk
