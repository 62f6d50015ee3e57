// Tiles that may have the same neighbor must show the same border to it. Comparing those borders with each other, and
// not across the seam, works for any art: the texture lies at the same place in all of them, and so does an edge that
// is drawn right up to the border.
#pragma once

#include "map/tileset.hpp"

namespace gk {

struct Seam {
    int tile = 0;
    /// Clockwise from the top.
    int side = 0;
    /// A legal neighbor there that it doesn't meet.
    std::optional<int> neighbor{};
    /// It is unlike its peers, but might be meant so.
    bool is_doubtful = false;
};

/// `tiles` are those of the set that are not blank.
std::vector<Seam> find_seams(const Tileset& tileset, const TerrainSet& set, std::span<const WangTile> tiles);

}  // namespace gk
