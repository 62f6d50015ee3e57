#pragma once

#include "image/rows.hpp"

namespace gk {

/// An image file that is held whole, and a place in it. Reading past the end fails as "cut off".
class ImageBytes {
public:
    /// `format` is what messages call the file, such as "BMP".
    ImageBytes(Input& input, std::string_view format);

    ByteView take(uint64_t count);
    void skip(uint64_t count) { take(count); }
    void seek(uint64_t offset);
    uint8_t byte() { return take(1)[0]; }
    /// A number of up to 4 bytes, with the lowest or the highest first.
    uint32_t little(int width) { return load_little(take(width)); }
    uint32_t big(int width);

    ByteView all() const { return bytes_; }
    size_t offset() const { return at_; }
    size_t left() const { return bytes_.size() - at_; }
    const Location& file() const { return file_; }

    [[noreturn]] void cut_off() const;
    /// Blames the place that has been reached.
    [[noreturn]] void damaged(std::string_view fault) const;
    /// For a sound file of a form that isn't read. `form` is such as "a CMYK PSD".
    [[noreturn]] void refuse(std::string_view form, std::string_view advice = "export a PNG") const;

    static constexpr uint32_t load_little(ByteView bytes) {
        uint32_t value = 0;
        for (size_t i = 0; i < bytes.size(); ++i) value |= uint32_t{bytes[i]} << (8 * i);
        return value;
    }

private:
    Bytes bytes_;
    Location file_;
    std::string_view format_;
    size_t at_ = 0;
};

/// The sample at `index` in a row whose samples have 1, 2, 4 or 8 bits, packed from the top bit down.
constexpr uint8_t packed_sample(ByteView row, size_t index, int bits) {
    return static_cast<uint8_t>(row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1 << bits) - 1));
}

}  // namespace gk
