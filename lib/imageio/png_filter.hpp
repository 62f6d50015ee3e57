#pragma once

// PNG's row filters, which store each byte as its difference from a prediction.

#include "base/io.hpp"

namespace gk::png {

enum class Filter : uint8_t { none, sub, up, average, paeth };

/// `above` is the unfiltered row before, and `step` the bytes in a pixel (at least 1). `out` is a separate row.
void filter_row(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out);

/// Undoes the filters of an image's rows, a band at a time, since each byte waits for the one to its left and only
/// separate rows can share a SIMD register.
class Unfilter {
public:
    static constexpr size_t band_rows = 16;

    Unfilter(size_t row_bytes, size_t step);

    /// `stored` is the next `band_rows` rows, or all that are left, each after its filter's number.
    /// False if one of those names no filter.
    bool load(ByteView stored);
    ByteView row(size_t y) const { return ByteView(band_).subspan((y + 1) * pitch_ + margin_, row_bytes_); }

private:
    size_t row_bytes_;
    size_t step_;
    size_t margin_;
    size_t pitch_;
    /// The last row of the band before, then this band's; each has zeros to its left and room to its right.
    Bytes band_;
};

}  // namespace gk::png
