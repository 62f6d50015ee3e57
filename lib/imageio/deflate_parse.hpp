#pragma once

#include "imageio/deflate_block.hpp"

namespace gk::deflate {

enum class Effort { quick, thorough };

/// A token that could be written at a position. The cheapest path along these is the parse.
struct Edge {
    uint32_t from = 0;
    Token token;
};

/// Optimal parsing. It is an object so that its large arrays are used again.
class Parser {
public:
    /// The tokens that spell `data` from `start` on in the fewest bits, of the matches that are found. Matches reach
    /// back before `start`, so the parts of a stream can be parsed at once and lose nothing by it.
    std::vector<Token> parse(ByteView data, size_t start, Effort effort);

private:
    std::vector<Token> cheapest_path(ByteView data, size_t start, const CodeLengths& codes, Effort effort);

    std::vector<Edge> edges_;
    /// For each position, the bits from there to the end, above the token to take.
    std::vector<uint64_t> ways_;
};

}  // namespace gk::deflate
