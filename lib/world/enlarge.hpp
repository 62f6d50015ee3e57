#pragma once

// Doubles a world's size without splitting or joining any terrain. Every cell starts as its parent's terrain, and
// follows the finer heights only where that is safe. The work is local, so any area can be enlarged alone.

#include "base/noise.hpp"
#include "world/relief.hpp"

namespace gk {

/// Whether a cell can pass between `lower` and the terrain above with no step too high and no area split or joined:
/// its higher neighbors must form exactly one four-connected group that doesn't surround it.
bool may_cross(const Grid& terrains, Point p, int lower);

/// The parents of one axis, which wraps. Where `length` is odd, the parent at `pinch` has only one child.
struct DoubledAxis {
    int length;
    int pinch;

    /// Twice the parent's position, and 1 more for its second child.
    int slot(int child) const {
        const int inside = wrap(child, length);
        const int skipped = length % 2 == 1 && inside > 2 * pinch ? 1 : 0;
        return floor_div(child, length) * (length + length % 2) + inside + skipped;
    }
    int parent(int child) const { return slot(child) >> 1; }
    bool is_only_child(int child) const { return length % 2 == 1 && child == 2 * pinch; }
};

struct Enlargement {
    DoubledAxis across;
    DoubledAxis down;
    Seed seed;
    /// The height of the noise that this step adds.
    int roughness;
    /// Otherwise the world's border stays as it is, which is water.
    bool wraps;

    Size size() const { return {across.length, down.length}; }
    /// The area of the smaller world that `area` is made from.
    Rect parents_of(Rect area) const;
    /// `parents` covers `parents_of(area)`. A border between terrains moves by one cell at most.
    Relief apply(Relief parents, Rect area, const Bands& bands) const;
};

}  // namespace gk
