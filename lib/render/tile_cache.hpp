#pragma once

#include <deque>

#include "map/map.hpp"
#include "render/stamp.hpp"
#include "render/view.hpp"

namespace gk {

/// Room after a tile's last pixel, so that a row of any width can be copied in whole blocks.
inline constexpr int tile_slack = 16;

/// A map's tiles flipped, tinted and zoomed, each made when it is first asked for.
class TileCache {
public:
    /// A tile is one pixel wider or taller in some columns and rows, unless the zoom makes it a whole number.
    static constexpr int variants = 4;

    struct Tile {
        /// No tileset if there is nothing to draw.
        TileRef source{};
        bool animated = false;
        /// Whether it covers exactly its cell, on an orthogonal map.
        bool fits = false;
        bool opaque = false;
        /// As it would look spread over a cell.
        Color average{};
        /// Its pixels, from the bottom left corner of its cell's box.
        Rect area{};
        Gid flips = 0;
        /// Clockwise about its middle.
        int degrees = 0;
        /// Of an opaque tile that fits, and `tile_slack` more.
        std::array<std::vector<Color>, variants> pixels{};
        /// Of any other tile.
        std::array<std::optional<Stamp>, variants> stamps{};
    };

    TileCache(const Map& map, Color tint);

    /// Animated tiles show the step for `milliseconds`.
    void prepare(int zoom, int64_t milliseconds);

    const Map& map() const { return map_; }
    Color tint() const { return tint_; }
    /// How many pixels a tile may reach beyond its cell's box.
    int overhang() const { return overhang_; }
    /// The smaller size of a cell on screen.
    Size cell() const { return cell_; }

    Tile& operator[](Gid tile) {
        Tile& found = entry(tile);
        return found.animated ? entry(current_step(tile, found)) : found;
    }
    /// Of the tile itself, whatever step its animation is at.
    Color average(Gid tile) { return entry(tile & gid::number).average; }

    /// `size` is the tile's on screen.
    const Color* pixels(Tile& tile, Size size) {
        std::vector<Color>& pixels = tile.pixels[variant_of(size)];
        if (pixels.empty()) make_variant(tile, size);
        return pixels.data();
    }
    const Stamp& stamp(Tile& tile, Size size) {
        std::optional<Stamp>& stamp = tile.stamps[variant_of(size)];
        if (!stamp || stamp->size() != size) make_variant(tile, size);
        return stamp.value();
    }

private:
    struct Slot {
        Gid id = 0;
        Tile* tile = nullptr;
    };

    static int variant_of(Size size) { return (size.width & 1) + 2 * (size.height & 1); }

    /// Tiles that are numbered in a row get slots in a row, and flips move them apart.
    Slot& slot_of(Gid id) {
        for (size_t at = id + (id >> 28) * 0x9e3779b9 + (id >> 12) * 61;; ++at)
            if (Slot& slot = slots_[at & slot_mask_]; slot.id == id || slot.tile == nullptr) return slot;
    }
    Tile& entry(Gid id) {
        Tile* const tile = slot_of(id).tile;
        return tile != nullptr ? *tile : add(id);
    }
    Tile& add(Gid id);
    Tile describe(Gid id) const;
    Gid current_step(Gid id, const Tile& tile) const;
    void make_variant(Tile& tile, Size size);

    const Map& map_;
    Color tint_;
    int overhang_;
    int64_t kept_pixels_ = 0;
    int zoom_ = 0;
    Size cell_;
    int64_t milliseconds_ = 0;
    std::deque<Tile> tiles_;
    /// A hash table that is at most a quarter full.
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    size_t slot_mask_ = 15;
};

}  // namespace gk
