#include "level/nibbles.hpp"

namespace gk {

void pack_nibbles(ByteView cells, Bytes& packed, NibbleOrder order) {
    const int first = order == NibbleOrder::low ? 0 : 4;
    const size_t start = packed.size();
    packed.resize(start + nibble_bytes(cells.size()));
    uint8_t* out = packed.data() + start;
    for (size_t i = 0; i < cells.size() / 2; ++i)
        out[i] = static_cast<uint8_t>(cells[2 * i] << first | cells[2 * i + 1] << (4 - first));
    if (cells.size() % 2 != 0) packed.back() = static_cast<uint8_t>(cells.back() << first);
}

void unpack_nibbles(ByteView packed, std::span<uint8_t> cells, NibbleOrder order) {
    const int first = order == NibbleOrder::low ? 0 : 4;
    for (size_t i = 0; i < cells.size() / 2; ++i) {
        cells[2 * i] = packed[i] >> first & 15;
        cells[2 * i + 1] = packed[i] >> (4 - first) & 15;
    }
    if (cells.size() % 2 != 0) cells.back() = packed[cells.size() / 2] >> first & 15;
}

}  // namespace gk
