#pragma once

#include "tileart/edge.hpp"
#include "tileart/sheet.hpp"

namespace gk {

inline constexpr int min_tile_size = 8;
inline constexpr int max_tile_size = 512;
inline constexpr int max_outline_colors = 6;

inline constexpr int max_texture_frames = 64;

struct Texture {
    std::vector<TimedImage> frames;
    Location where;
};

struct TerrainArt {
    std::string name;
    /// None for transparency.
    std::vector<Texture> looks;
    /// Bands of color round it, from its coast outward. Without any given, an animated neighbor brings foam.
    std::optional<std::vector<Color>> outline{};
    /// The face of the cliff that it stands on.
    std::optional<Image> cliff{};
    bool solid = false;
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
    Packing packing{};
    bool overlay = false;
};

/// Draws every transition between the terrains, which are lowest first.
Sheet paint_sheet(const std::vector<TerrainArt>& terrains, const PaintOptions& options, Host& host);

}  // namespace gk
