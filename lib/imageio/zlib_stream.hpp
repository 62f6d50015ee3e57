#pragma once

// Deflate a part at a time, which libdeflate can't do. ISA-L does it where the build has it, and otherwise zlib.

#include "base/io.hpp"

namespace gk {

class Inflater {
public:
    enum class Status { going, ended, invalid, bad_checksum };

    Inflater();
    ~Inflater();

    /// Goes on with one zlib stream until either span is used up, and leaves in each what is left of it.
    Status inflate(std::span<uint8_t>& stored, std::span<uint8_t>& room);

private:
    struct State;
    std::unique_ptr<State> state_;
};

class QuickDeflater {
public:
    QuickDeflater();
    ~QuickDeflater();

    /// Blocks that follow `bytes[0]`, which the caller stores, and that end on a whole byte, so that others can follow
    /// them. Returns how much of `room` they take, or 0 if they don't fit.
    size_t deflate_after_first(std::span<uint8_t> bytes, bool ends_stream, std::span<uint8_t> room);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace gk
