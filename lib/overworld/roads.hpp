// Roads: a tree of least-cost paths on the nodes, traced cell by cell only where they are asked for.
#pragma once

#include "overworld/sites.hpp"

namespace gk::overworld {

/// The cells of road that show a picture of their own.
struct Crossing {
    enum Type : uint8_t { bridge_across, bridge_down, stairs } type;
    Rect cells;
};

struct Paving {
    std::vector<Rect> pieces;
    std::vector<Crossing> crossings;
};

/// All the roads between sites that touch `area`, and some beyond. They are the same for any area.
Paving pave_roads(const Topography& topography, const Rivers& rivers, const Sites& sites, int width, Seed seed,
                  Rect area, int threads);

}  // namespace gk::overworld
