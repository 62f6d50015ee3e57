#pragma once

// PNG's framing: chunks with a length, a type and a checksum.

#include "base/io.hpp"

namespace gk::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

constexpr uint32_t load_be32(const uint8_t* p) {
    return uint32_t{p[0]} << 24 | p[1] << 16 | p[2] << 8 | p[3];
}
void append_be32(Bytes& bytes, uint32_t value);

/// Between PNG's order of 16-bit samples and the machine's.
void swap_sample_bytes(std::span<uint8_t> samples);

/// A chunk is held as its type followed by its data.
Bytes chunk_of(std::string_view type, ByteView data = {});
void write_chunk(Output& output, ByteView chunk);

/// Walks a file's chunks, and checks the checksum of each. A bad one is only a warning where no pixel depends on it.
class ChunkReader {
public:
    ChunkReader(InputPtr input, Host& host) : input_(std::move(input)), host_(host) {}

    /// Passes the rest of this chunk and reads the next one's header.
    void next();
    /// Some more of this chunk's data, valid until the next call; nothing once it is used up.
    ByteView some();
    Bytes rest(size_t most_bytes);

    const std::string& type() const { return type_; }
    /// Of a chunk that has been read to its end.
    bool is_sound() const { return sound_; }
    Location file() const { return input_->where(); }
    Location where() const { return file().byte(start_); }
    [[noreturn]] void damaged(std::string_view fault) const;

private:
    ByteView take(size_t count);
    void check_sum();

    InputPtr input_;
    Host& host_;
    Bytes buffer_;
    ByteView unread_;
    uint64_t offset_ = signature.size();
    uint64_t start_ = 0;
    std::string type_;
    uint32_t left_ = 0;
    uint32_t checksum_ = 0;
    bool checked_ = true;
    bool sound_ = true;
    bool warned_ = false;
};

}  // namespace gk::png
