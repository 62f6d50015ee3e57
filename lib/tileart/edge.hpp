#pragma once

// Where one terrain ends on a tile. Along a tile's border, every style depends only on the three bits of that side,
// which is what makes any two legal neighbors meet.

#include "base/noise.hpp"
#include "map/mask.hpp"

namespace gk {

enum class EdgeStyle { rough, wave, straight };
inline constexpr std::array<std::string_view, 3> edge_style_names{"rough", "wave", "straight"};

inline constexpr int max_reach = fixed_one * 5 / 16;

struct EdgeShape {
    EdgeStyle style = EdgeStyle::rough;
    int tile_size = 32;
    /// How far a blend and an outline reach out from the coast, as a fixed-point part of a tile.
    int reach = 0;
    Seed seed{};
    int transition = 0;
    int variant = 0;
    /// Whether a stretch of coast has the same course in every tile of a variant.
    bool is_alike_in_all = false;
};

/// How far each pixel is inside the upper terrain, as a fixed-point part of a tile; negative is outside.
Plane<int> coast_distances(Mask mask, const EdgeShape& shape);

/// The same for the foot of a cliff, which keeps near the tile's border to leave room for its face.
Plane<int> foot_distances(Mask mask, const EdgeShape& shape);

}  // namespace gk
