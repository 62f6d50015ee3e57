#pragma once

#include "map/map.hpp"
#include "render/stamp.hpp"
#include "render/view.hpp"

namespace gk {

/// Room after a tile's last pixel, so that a row of any width can be copied in whole blocks.
inline constexpr int tile_slack = 16;

/// A map's tiles flipped, tinted and zoomed, each made when it is first asked for.
class TileCache {
public:
    /// A cell is one pixel wider or taller in some columns and rows, unless the zoom makes it a whole number.
    static constexpr int variants = 4;

    struct Tile {
        TileRef source{};
        bool animated = false;
        /// Whether it covers exactly its cell.
        bool fits = false;
        bool opaque = false;
        Color average{};
        /// Of an opaque tile that fits, and `tile_slack` more.
        std::array<std::vector<Color>, variants> pixels{};
        /// Of any other tile that fits.
        std::array<std::optional<Stamp>, variants> stamps{};
    };

    TileCache(const Map& map, Color tint);

    /// Animated tiles show the step for `milliseconds`.
    void prepare(int zoom, int64_t milliseconds);
    const Map& map() const { return map_; }
    /// How many cells a tile may reach beyond its own.
    int overhang() const { return overhang_; }
    /// The smaller size of a cell on screen.
    Size cell() const { return cell_; }

    Tile& operator[](Gid tile) {
        Tile& found = entry(tile);
        return found.animated ? entry(current_step(tile, found)) : found;
    }
    /// Of the tile itself, whatever step its animation is at.
    Color average(Gid tile) { return entry(tile & gid::number).average; }
    const Color* pixels(Gid id, Tile& tile, int variant) {
        if (tile.pixels[variant].empty()) make_variant(id, tile, variant);
        return tile.pixels[variant].data();
    }
    const Stamp& stamp(Gid id, Tile& tile, int variant) {
        if (!tile.stamps[variant]) make_variant(id, tile, variant);
        return *tile.stamps[variant];
    }

private:
    Tile& entry(Gid tile) {
        const auto& entries = tiles_[tile / gid::transpose];
        const Gid number = tile & gid::number;
        return number < entries.size() && entries[number] ? *entries[number] : add(tile);
    }
    Tile& add(Gid tile);
    Gid current_step(Gid id, const Tile& tile) const;
    void make_variant(Gid id, Tile& tile, int variant);

    const Map& map_;
    Color tint_;
    int overhang_;
    int64_t kept_pixels_ = 0;
    int zoom_ = 0;
    Size cell_;
    int64_t milliseconds_ = 0;
    /// By flips, then by number.
    std::array<std::vector<std::unique_ptr<Tile>>, 8> tiles_;
};

}  // namespace gk
