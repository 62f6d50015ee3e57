#pragma once

// Heights, and the terrains that they are cut into.

#include "base/math.hpp"
#include "world/landscape.hpp"

namespace gk {

/// Land is counted in millionths of a percent, which holds what users type exactly.
inline constexpr int all_land = 100'000'000;

inline int land_cells(Size size, int land) {
    return static_cast<int>(round_div<int64_t>(size.area() * land, all_land));
}

/// A part of a world. Each cell's height lies in its terrain's band.
struct Relief {
    Heights heights;
    Grid terrains;
};

/// Terrain `n` holds the heights from `floors[n]` to below `floors[n + 1]`.
struct Bands {
    std::vector<int> floors;

    uint16_t clamp(int height, int terrain) const {
        return static_cast<uint16_t>(std::clamp(height, floors[terrain], floors[terrain + 1] - 1));
    }
};

/// 1 for the `count` highest cells within `area`. Of equal heights, those among higher neighbors come first.
Grid highest_cells(const Heights& heights, Rect area, int count);

/// 1 for `count` four-connected cells within `area`, grown from `peak` by always taking the highest cell on the shore.
Grid grow_landmass(const Heights& heights, Rect area, Point peak, int count);

/// Shares `land` out among the terrains above water, by height, so that neighbors differ by one step at most, and moves
/// the heights into their bands. Every terrain appears if any cell is far enough from the water.
Bands cut_terrains(Relief& relief, const Grid& land, int terrains, bool wraps);

}  // namespace gk
