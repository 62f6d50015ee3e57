#include "imageio/png_chunks.hpp"

#include <bit>

#include "base/binary.hpp"

namespace gk::png {
namespace {
constexpr size_t block_bytes = size_t{128} << 10;
}

void append_be32(Bytes& bytes, uint32_t value) {
    for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<uint8_t>(value >> shift));
}

void swap_sample_bytes(std::span<uint8_t> samples) {
    static_assert(std::endian::native == std::endian::little, "pixels are packed as little-endian words throughout");
    for (size_t i = 0; i + 1 < samples.size(); i += 2) std::swap(samples[i], samples[i + 1]);
}

Bytes chunk_of(std::string_view type, ByteView data) {
    Bytes chunk(type.begin(), type.end());
    chunk.insert(chunk.end(), data.begin(), data.end());
    return chunk;
}

void write_chunk(Output& output, ByteView chunk) {
    Bytes frame;
    append_be32(frame, static_cast<uint32_t>(chunk.size() - 4));
    append_be32(frame, crc32(chunk));
    output.write(ByteView(frame).first(4));
    output.write(chunk);
    output.write(ByteView(frame).last(4));
}

ByteView ChunkReader::take(size_t count) {
    if (unread_.size() < count) {
        buffer_.resize(std::max(count, offset_ < block_bytes / 8 ? block_bytes / 8 : block_bytes));
        unread_ = ByteView(buffer_).first(input_->read_at(offset_, buffer_));
        if (unread_.size() < count)
            fail(input_->where().byte(input_->size()), "the PNG is cut off; save or copy it again");
    }
    offset_ += count;
    return std::exchange(unread_, unread_.subspan(count)).first(count);
}

void ChunkReader::next() {
    while (!some().empty()) {
    }
    start_ = offset_;
    const ByteView header = take(8);
    left_ = load_be32(header.data());
    type_ = text_of(header.last(4));
    const bool named = std::ranges::all_of(type_, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
    if (left_ > INT32_MAX || !named) damaged("no chunk starts here");
    checksum_ = crc32(header.last(4));
    checked_ = false;
}

void ChunkReader::damaged(std::string_view fault) const {
    fail(where(), "the PNG is damaged: {}; save or copy it again", fault);
}

void ChunkReader::check_sum() {
    sound_ = load_be32(take(4).data()) == checksum_;
    if (sound_) return;
    const bool critical = type_[0] < 'a';
    if (critical || type_ == "tRNS")
        fail(where(), "the {} chunk has a bad checksum (CRC); save or copy the PNG again", type_);
    if (!std::exchange(warned_, true))
        host_.warn(where(), fmt::format("the {} chunk has a bad checksum (CRC), and is passed over", type_));
}

ByteView ChunkReader::some() {
    if (left_ == 0) {
        if (!std::exchange(checked_, true)) check_sum();
        return {};
    }
    const ByteView data = take(std::min<size_t>(left_, unread_.empty() ? block_bytes : unread_.size()));
    left_ -= static_cast<uint32_t>(data.size());
    checksum_ = crc32(data, checksum_);
    return data;
}

Bytes ChunkReader::rest(size_t most_bytes) {
    if (left_ > most_bytes) fail(where(), "the {} chunk is past its limit of {} bytes", type_, most_bytes);
    Bytes data;
    for (ByteView part = some(); !part.empty(); part = some()) data.insert(data.end(), part.begin(), part.end());
    return data;
}

}  // namespace gk::png
