#pragma once

#include <unordered_map>

#include "base/noise.hpp"
#include "map/map.hpp"

namespace gk {

/// What an autotiler knows of a map beside its codes.
struct Placing {
    Seed seed;
    Point region_start;
    Location where;
};

struct Choice {
    /// In a map of this one tileset.
    Gid tile;
    uint64_t weight;
};
using Choices = std::vector<Choice>;

uint64_t weight_of(const TileInfo& tile);
/// By weight. It follows the cell's place in the world and nothing else. If none has a weight, it is the first.
Gid pick(const Choices& choices, const Placing& placing, Point cell);

/// Chooses tiles for a grid of terrains from any terrain set. A side of a cell takes the lower of the two cells that
/// share it, and a corner the lowest of the four round it.
class Autotiler {
public:
    /// `names` picks terrains, lowest first, from the smallest set that has them; with none, the first set is used.
    Autotiler(const Tileset& tileset, const std::vector<std::string>& names);
    Autotiler(const Tileset& tileset, const TerrainSet& set, const std::vector<int>& numbers);

    const Legend& legend() const { return legend_; }
    SetType type() const { return type_; }

    /// The tiles that would do for a cell, whose neighbors are all in `bordered`. Null if there is none.
    const Choices* find(const Grid& bordered, Point p) const;
    /// For each tile number that it can give, the terrain of a cell that has it.
    std::map<Gid, int> owners() const;
    Plane<Gid> tiles(const Cells<uint8_t>& codes, Rect area, const Placing& placing) const;

private:
    /// The code in each direction, four bits each.
    using Pattern = uint32_t;

    void add_tile(const Tileset& tileset, const WangTile& tile, const std::vector<int>& codes);
    const Choices& choices_for(const Grid& bordered, Point p, const Location& level, Point cell) const;

    SetType type_;
    std::string set_name_;
    Legend legend_;
    std::unordered_map<Pattern, Choices> by_pattern_;
    std::unordered_map<Pattern, Choices> by_flipping_;
    std::array<Choices, max_terrains> islands_;
};

}  // namespace gk
