#pragma once

#include "base/io.hpp"

namespace gk {

enum class DeflateWrapper { zlib, gzip };

struct Inflated {
    enum Outcome { whole, too_long, damaged };
    Outcome outcome;
    /// Of a whole stream.
    size_t length;
};

/// Decompresses one stream into `room`, and checks its checksum.
Inflated inflate_whole(ByteView stored, std::span<uint8_t> room, DeflateWrapper wrapper = DeflateWrapper::zlib);

}  // namespace gk
