#pragma once

#include "tileart/edge.hpp"
#include "tileart/layout.hpp"

namespace gk {

inline constexpr int min_tile_size = 8;
inline constexpr int max_tile_size = 512;
inline constexpr int max_outline_colors = 6;

struct Texture {
    Image image;
    Location where;
};

struct TerrainArt {
    std::string name;
    /// None for transparency.
    std::vector<Texture> looks;
    /// Bands of color round it, from its coast outward.
    std::vector<Color> outline{};
};

struct PaintOptions {
    const Layout* layout = nullptr;
    std::optional<int> tile_size{};
    EdgeStyle edge = EdgeStyle::rough;
    /// Fixed point; 1 blends over a quarter of a tile.
    std::optional<int> softness{};
    /// By default, as many as any terrain has looks.
    std::optional<int> variants{};
    Seed seed{};
    /// What the sheet will be laid out with, so that one past the limit is refused before it is painted.
    int extrude = 0;
};

/// Draws every transition between the terrains, which are lowest first.
Sheet paint_sheet(const std::vector<TerrainArt>& terrains, const PaintOptions& options, Host& host);

}  // namespace gk
