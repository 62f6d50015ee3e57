#pragma once

// Deflate's Huffman-coded block, as RFC 1951 has it.

#include <bit>

#include "base/io.hpp"

namespace gk::deflate {

inline constexpr int window = 32768;
inline constexpr int shortest_match = 3;
inline constexpr int longest_match = 258;

/// A step through the data: a copy of earlier bytes or, with a length of 1, a literal.
struct Token {
    uint16_t length = 1;
    uint16_t distance = 0;
};

/// A length or a distance is stored as a symbol for its range, and then extra bits.
struct Symbol {
    int index = 0;
    int extra_bits = 0;
};

/// The symbol of `value` where ranges double in width after every 2^`step_bits` symbols.
constexpr Symbol range_symbol(unsigned value, int step_bits) {
    const int extra_bits = std::max(0, static_cast<int>(std::bit_width(value)) - step_bits - 1);
    return {(extra_bits << step_bits) + static_cast<int>(value >> extra_bits), extra_bits};
}

constexpr Symbol length_symbol(int length) {
    const Symbol range = length == longest_match ? Symbol{.index = 28} : range_symbol(length - shortest_match, 2);
    return {257 + range.index, range.extra_bits};
}

constexpr Symbol distance_symbol(int distance) {
    return range_symbol(distance - 1, 1);
}

/// The bits in each symbol's code; 0 for one that is not used.
struct CodeLengths {
    Bytes literals_and_lengths;
    Bytes distances;
};

/// The Huffman codes that suit these tokens, which spell `data`.
CodeLengths fit_codes(ByteView data, std::span<const Token> tokens);

/// Appends the tokens as one block that ends on a byte boundary, so that blocks which were made apart can be joined.
void write_block(ByteView data, std::span<const Token> tokens, bool is_last, Bytes& out);

struct LiteralCodes {
    CodeLengths lengths;
    /// About what the sample takes in them.
    size_t sample_bits = 0;
};

/// Codes for any bytes, with no matches, that suit those like `sample`.
LiteralCodes fit_literal_codes(ByteView sample);

/// The same kind of block with only literals, in codes from `fit_literal_codes`.
void write_literal_block(ByteView data, const CodeLengths& lengths, bool is_last, Bytes& out);

}  // namespace gk::deflate
