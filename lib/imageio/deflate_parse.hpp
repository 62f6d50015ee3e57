#pragma once

#include "imageio/deflate_block.hpp"

namespace gk::deflate {

struct Effort {
    /// Each pass prices symbols by the codes that suit the pass before.
    int passes = 2;
    /// A match is also tried up to this many bytes shorter.
    int most_cut = 0;
};

/// Optimal parsing: the tokens that spell `data` from `start` on in the fewest bits, of the matches that are found.
/// Matches reach back before `start`, so the parts of a stream can be parsed at once and lose nothing by it.
std::vector<Token> parse_optimally(ByteView data, size_t start, Effort effort);

}  // namespace gk::deflate
