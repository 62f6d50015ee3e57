#pragma once

// The little-endian fields that our own file formats are made of.

#include "base/io.hpp"

namespace gk {

/// The CRC-32 of PNG and gzip, continued from `before`.
uint32_t crc32(ByteView bytes, uint32_t before = 0);

class FieldWriter {
public:
    /// Appends `value` in `width` bytes.
    template <class Number>
    void number(Number value, int width) {
        for (int i = 0; i < width; ++i) bytes_.push_back(static_cast<uint8_t>(static_cast<uint64_t>(value) >> (8 * i)));
    }
    void raw(ByteView more) { bytes_.insert(bytes_.end(), more.begin(), more.end()); }
    /// Appends `value`, cut at any NUL, and a NUL.
    void string(const std::string& value) {
        raw(bytes_of({value.c_str(), std::min(value.find('\0'), value.size()) + 1}));
    }

    ByteView bytes() const { return bytes_; }
    size_t size() const { return bytes_.size(); }

private:
    Bytes bytes_;
};

/// Reads fields in order, and fails instead of passing the end.
class FieldReader {
public:
    /// `base` is where `bytes` starts in the file, for messages.
    FieldReader(ByteView bytes, Location file, uint64_t base = 0)
        : bytes_(bytes), file_(std::move(file)), base_(base) {}

    template <class Number>
    Number number() {
        uint64_t value = 0;
        int shift = 0;
        for (const uint8_t byte : raw(sizeof(Number))) value |= uint64_t{byte} << (8 * shift++);
        return static_cast<Number>(value);
    }
    ByteView raw(uint64_t count);
    std::string string();
    void seek(uint64_t offset);

    size_t offset() const { return at_; }
    size_t left() const { return bytes_.size() - at_; }
    /// Fails with "the file is damaged" unless `sound`.
    void expect(bool sound, std::string_view fault) const;

private:
    ByteView bytes_;
    Location file_;
    uint64_t base_;
    size_t at_ = 0;
};

}  // namespace gk
