#pragma once

#include "base/binary.hpp"
#include "map/map.hpp"

namespace gk {

/// A layer of cells as version 2 stores it: each different pair of code and tile once, and an index for each cell
/// of the box round its tiles.
class LayerWriter {
public:
    /// Reads all the layer's tiles.
    LayerWriter(const Map& map, const Layer& layer, Host& host);

    uint64_t bytes() const;
    /// Its row of the level's table, if it is stored at `offset`.
    void describe(FieldWriter& table, uint64_t offset) const;
    void write(const std::function<void(ByteView)>& write, Host& host) const;

private:
    /// The tile, and the code in the low byte.
    using Pair = uint64_t;

    Plane<Pair> pairs_in(Rect strip) const;
    int bits() const;

    const Layer& layer_;
    Rect area_;
    /// Off the map a cell has no code, and gets the legend's first.
    std::array<uint8_t, max_kinds> known_codes_{};
    std::vector<Pair> pairs_;
};

}  // namespace gk
