#include "imageio/deflate_block.hpp"

#include <cstring>
#include <queue>

namespace gk::deflate {
namespace {

constexpr int end_of_block = 256;
/// Two such codes and their length fit 32 bits.
constexpr int most_literal_bits = 13;
/// It shares no factor with the size of any pixel.
constexpr size_t sample_step = 7;

using Counts = std::vector<int>;

/// Each symbol's depth in a Huffman tree.
Bytes huffman_depths(const Counts& counts) {
    using Node = std::pair<int, size_t>;
    std::priority_queue<Node, std::vector<Node>, std::greater<>> lightest;
    for (size_t symbol = 0; symbol < counts.size(); ++symbol)
        if (counts[symbol] > 0) lightest.emplace(counts[symbol], symbol);
    std::vector<size_t> parents(counts.size());
    while (lightest.size() > 1) {
        int weight = 0;
        for (int child = 0; child < 2; ++child) {
            weight += lightest.top().first;
            parents[lightest.top().second] = parents.size();
            lightest.pop();
        }
        lightest.emplace(weight, parents.size());
        parents.push_back(0);
    }
    Bytes depths(parents.size());
    for (size_t node = parents.size(); node-- > 0;)
        if (parents[node] != 0) depths[node] = static_cast<uint8_t>(depths[parents[node]] + 1);
    depths.resize(counts.size());
    return depths;
}

Bytes code_lengths(Counts counts, int most_bits) {
    // Decoders want a complete code, which takes two symbols.
    for (size_t symbol = 0; std::ranges::count(counts, 0) + 2 > std::ssize(counts); ++symbol)
        counts[symbol] = std::max(counts[symbol], 1);
    for (int least = 1;; least *= 2) {
        for (int& count : counts) count = count == 0 ? 0 : std::max(count, least);
        Bytes lengths = huffman_depths(counts);
        if (std::ranges::max(lengths) <= most_bits) return lengths;
    }
}

struct Bits {
    uint32_t value = 0;
    int count = 0;
};

/// The canonical codes of these lengths, each reversed, as the stream wants them.
std::vector<Bits> canonical_codes(const Bytes& lengths) {
    std::vector<Bits> codes(lengths.size());
    uint32_t next = 0;
    for (int length = 1; length <= 15; ++length, next *= 2)
        for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
            if (lengths[symbol] != length) continue;
            codes[symbol].count = length;
            for (int bit = 0; bit < length; ++bit) codes[symbol].value = codes[symbol].value << 1 | (next >> bit & 1);
            ++next;
        }
    return codes;
}

/// For every two bytes, their codes together, above 6 bits of length.
using PairCodes = std::array<uint32_t, 1 << 16>;

void fill_pair_codes(std::span<const Bits> codes, PairCodes& pairs) {
    std::array<uint32_t, 256> alone{};
    std::array<uint32_t, 256> factors{};
    for (size_t first = 0; first < alone.size(); ++first) {
        alone[first] = codes[first].value << 6 | codes[first].count;
        factors[first] = 64U << codes[first].count;
    }
    for (size_t second = 0; second < alone.size(); ++second) {
        const Bits code = codes[second];
        uint32_t* const row = &pairs[second << 8];
        for (size_t first = 0; first < alone.size(); ++first)
            row[first] = alone[first] + code.value * factors[first] + code.count;
    }
}

class BitWriter {
public:
    explicit BitWriter(Bytes& out) : out_(out) {}

    void put(Bits bits) {
        pending_ |= bits.value << count_;
        for (count_ += bits.count; count_ >= 8; count_ -= 8, pending_ >>= 8)
            out_.push_back(static_cast<uint8_t>(pending_));
    }
    /// The lowest `count` bits.
    void put(size_t value, int count) { put({static_cast<uint32_t>(value) & ((1U << count) - 1), count}); }
    /// The same as a `put` for each, but a word at a time.
    void put_literals(ByteView data, std::span<const Bits> codes) {
        const auto table = std::make_unique_for_overwrite<PairCodes>();
        fill_pair_codes(codes, *table);
        const PairCodes& pairs = *table;
        uint64_t word = pending_;
        unsigned count = count_;
        constexpr size_t batch = 4096;
        std::array<uint8_t, 2 * batch> space;
        for (; data.size() >= batch; data = data.subspan(batch)) {
            uint8_t* to = space.data();
            const auto put_word = [&](uint64_t bits, unsigned more) {
                word |= bits << count;
                count += more;
                std::memcpy(to, &word, sizeof word);
                to += count / 8;
                word >>= count & 56;
                count %= 8;
            };
            const auto four_at = [&](size_t at) {
                std::array<uint16_t, 2> bytes;
                std::memcpy(bytes.data(), &data[at], sizeof bytes);
                const uint32_t first = pairs[bytes[0]];
                const uint32_t second = pairs[bytes[1]];
                return std::pair(first >> 6 | uint64_t{second >> 6} << (first & 63), (first + second) & 63);
            };
            for (size_t i = 0; i < batch; i += 8) {
                const auto [early, early_count] = four_at(i);
                const auto [late, late_count] = four_at(i + 4);
                if (early_count + late_count <= 56) {
                    put_word(early | late << early_count, early_count + late_count);
                } else {
                    put_word(early, early_count);
                    put_word(late, late_count);
                }
            }
            out_.insert(out_.end(), space.data(), to);
        }
        pending_ = static_cast<uint32_t>(word);
        count_ = static_cast<int>(count);
        for (const uint8_t byte : data) put(codes[byte]);
    }
    void pad_to_byte() { put(0, (8 - count_) % 8); }

private:
    Bytes& out_;
    uint32_t pending_ = 0;
    int count_ = 0;
};

struct LengthRun {
    int symbol = 0;
    Bits extra{};
};

/// Symbol 16 repeats the length before, and 17 and 18 stand for zeros.
std::vector<LengthRun> runs_of(const Bytes& lengths) {
    std::vector<LengthRun> runs;
    for (size_t at = 0; at < lengths.size();) {
        const int length = lengths[at];
        const uint32_t most = length == 0 ? 138 : 6;
        uint32_t count = 1;
        while (count < most && at + count < lengths.size() && lengths[at + count] == length) ++count;
        if (count < 3 || (length != 0 && (at == 0 || lengths[at - 1] != length))) {
            count = 1;
            runs.push_back({length});
        } else if (length != 0) {
            runs.push_back({16, {count - 3, 2}});
        } else {
            runs.push_back(count < 11 ? LengthRun{17, {count - 3, 3}} : LengthRun{18, {count - 11, 7}});
        }
        at += count;
    }
    return runs;
}

void start_block(const CodeLengths& lengths, bool is_last, BitWriter& writer) {
    constexpr int has_own_codes = 2;
    writer.put(is_last ? 1 : 0, 1);
    writer.put(has_own_codes, 2);
    Bytes all = lengths.literals_and_lengths;
    all.insert(all.end(), lengths.distances.begin(), lengths.distances.end());
    const std::vector<LengthRun> runs = runs_of(all);
    constexpr std::array order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    Counts counts(order.size());
    for (const LengthRun& run : runs) ++counts[run.symbol];
    const std::vector<Bits> codes = canonical_codes(code_lengths(counts, 7));
    writer.put(lengths.literals_and_lengths.size() - 257, 5);
    writer.put(lengths.distances.size() - 1, 5);
    writer.put(order.size() - 4, 4);
    for (const int symbol : order) writer.put(codes[symbol].count, 3);
    for (const LengthRun& run : runs) {
        writer.put(codes[run.symbol]);
        writer.put(run.extra);
    }
}

void end_block(Bits end_code, bool is_last, BitWriter& writer) {
    writer.put(end_code);
    if (is_last) return writer.pad_to_byte();
    // An empty stored block, the only kind that is aligned.
    writer.put(0, 3);
    writer.pad_to_byte();
    writer.put(0, 16);
    writer.put(0xffff, 16);
}

}  // namespace

CodeLengths fit_codes(ByteView data, std::span<const Token> tokens) {
    Counts symbols(length_symbol(longest_match).index + 1);
    Counts distances(distance_symbol(window).index + 1);
    size_t at = 0;
    for (const Token token : tokens) {
        ++symbols[token.length == 1 ? data[at] : length_symbol(token.length).index];
        if (token.length > 1) ++distances[distance_symbol(token.distance).index];
        at += token.length;
    }
    ++symbols[end_of_block];
    return {code_lengths(symbols, 15), code_lengths(distances, 15)};
}

void write_block(ByteView data, std::span<const Token> tokens, bool is_last, Bytes& out) {
    BitWriter writer(out);
    const CodeLengths lengths = fit_codes(data, tokens);
    start_block(lengths, is_last, writer);
    const std::vector<Bits> symbols = canonical_codes(lengths.literals_and_lengths);
    const std::vector<Bits> distances = canonical_codes(lengths.distances);
    for (const Token token : tokens) {
        if (token.length == 1) {
            writer.put(symbols[data[0]]);
        } else {
            const Symbol length = length_symbol(token.length);
            const Symbol distance = distance_symbol(token.distance);
            writer.put(symbols[length.index]);
            writer.put(token.length - shortest_match, length.extra_bits);
            writer.put(distances[distance.index]);
            writer.put(token.distance - 1, distance.extra_bits);
        }
        data = data.subspan(token.length);
    }
    end_block(symbols[end_of_block], is_last, writer);
}

LiteralCodes fit_literal_codes(ByteView sample) {
    Counts counts(end_of_block + 1);
    for (size_t at = 0; at < sample.size(); at += sample_step) counts[sample[at]] += sample_step;
    // Any byte may turn up, and this is about as rare as the longest code allows.
    const int least = static_cast<int>(sample.size() * 3 / 2 >> most_literal_bits) + 1;
    Counts padded = counts;
    for (int& count : padded) count = std::max(count, least);
    LiteralCodes codes{.lengths = {code_lengths(padded, most_literal_bits), {1, 1}}};
    for (size_t byte = 0; byte < counts.size(); ++byte)
        codes.sample_bits += static_cast<size_t>(counts[byte]) * codes.lengths.literals_and_lengths[byte];
    return codes;
}

void write_literal_block(ByteView data, const CodeLengths& lengths, bool is_last, Bytes& out) {
    BitWriter writer(out);
    start_block(lengths, is_last, writer);
    const std::vector<Bits> codes = canonical_codes(lengths.literals_and_lengths);
    writer.put_literals(data, codes);
    end_block(codes[end_of_block], is_last, writer);
}

}  // namespace gk::deflate
