#pragma once

#include "base/io.hpp"

namespace gk {

/// A file as an array in a header that compiles as C99 and as C++.
struct CHeader {
    /// The array is named from this, and from `kind`: `hero` and `rle` make `hero_rle`.
    std::string_view name;
    std::string_view kind;
    ByteView bytes;
    /// Each becomes a macro for its index, such as `HERO_RLE_ANIM_WALK`.
    std::string_view item_label{};
    std::vector<std::string> items{};
};

void write_c_header(Output& output, const CHeader& header);

}  // namespace gk
