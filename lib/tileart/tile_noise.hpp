#pragma once

#include "base/noise.hpp"
#include "base/plane.hpp"

namespace gk {

/// Smooth noise over one tile that joins any other tile's: the lattice points on the border come from `shared`, and
/// only the inner ones from `own`.
class TileNoise {
public:
    TileNoise(Size cells, Seed shared, Seed own)
        : cells_(cells), lattice_(make_plane({cells.width + 2, cells.height + 2}, [&](Point p) {
              const Point at{p.x % cells.width, p.y % cells.height};
              // The border's noise is weak, since every seam repeats it.
              return at.x == 0 || at.y == 0 ? signed_noise(shared, at) / 3 : signed_noise(own, at);
          })) {}

    /// From -1 to 1, at a place from 0,0 to 1,1, all in fixed point.
    int operator()(Point p) const {
        return interpolate(p.x * cells_.width, p.y * cells_.height, [&](Point at) { return lattice_[at]; });
    }

private:
    Size cells_;
    Plane<int> lattice_;
};

}  // namespace gk
