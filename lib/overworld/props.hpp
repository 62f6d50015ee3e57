// Props, thrown like darts at a chunk of the world and kept where they fit.
#pragma once

#include "overworld/fields.hpp"
#include "overworld/recipe.hpp"

namespace gk::overworld {

/// How far from a thing still counts as near it, in cells.
inline constexpr int near_reach = 2;

/// What a chunk must keep clear.
struct Reserved {
    /// No picture covers these.
    std::vector<Rect> buildings;
    std::vector<Rect> views;
};

/// Their footprints lie within `chunk`, and the solid ones are marked on `ground`, which reaches as far round the chunk
/// as any picture does. Clumps run on from one chunk to the next.
std::vector<Placed> scatter_props(Rect chunk, Patch& ground, const Reserved& reserved, Size world, const Recipe& recipe,
                                  Seed seed);

}  // namespace gk::overworld
