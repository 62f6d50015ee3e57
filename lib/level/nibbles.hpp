#pragma once

#include "base/io.hpp"

namespace gk {

/// Which half of a byte holds the first of its two cells.
enum class NibbleOrder { low, high };

constexpr uint64_t nibble_bytes(uint64_t cells) {
    return (cells + 1) / 2;
}

/// Appends two cells a byte; an odd last cell is paired with 0.
void pack_nibbles(ByteView cells, Bytes& packed, NibbleOrder order = NibbleOrder::low);
void unpack_nibbles(ByteView packed, std::span<uint8_t> cells, NibbleOrder order = NibbleOrder::low);

}  // namespace gk
