#pragma once

// PNG's row filters, which store each byte as its difference from a prediction.

#include "base/io.hpp"

namespace gk::png {

enum class Filter : uint8_t { none, sub, up, average, paeth };

/// Both directions may touch this many bytes past the end of any row they are given.
inline constexpr size_t row_slack = 16;

/// `above` is the unfiltered row before, and `step` the bytes in a pixel (at least 1). `out` is a separate row.
void filter_row(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out);
void unfilter_row(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out);

}  // namespace gk::png
