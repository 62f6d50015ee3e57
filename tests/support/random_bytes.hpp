#pragma once

#include "base/io.hpp"
#include "base/noise.hpp"

namespace gk {

/// Bytes below `bound`, the same for the same `seed`.
inline Bytes random_bytes(size_t count, uint64_t seed = 1, int bound = 256) {
    Random random(Seed{seed});
    Bytes bytes(count);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random.below(bound));
    return bytes;
}

}  // namespace gk
