#include "imageio/deflate_parse.hpp"

#include <cstring>

namespace gk::deflate {
namespace {

/// A token that could be written at a position. The cheapest path along these is the parse.
struct Edge {
    uint32_t from = 0;
    Token token;
};

/// A parse wants the nearest match of each length. So there is a hash table for each rung of a ladder of lengths,
/// which takes one look where a hash chain or a tree takes many.
constexpr std::array rungs{3, 4, 6, 8, 12, 16, 24, 36, 64, 100, 160, 256};
constexpr int hash_bits = 15;
constexpr uint64_t hash_base = 0x9e3779b97f4a7c15;
constexpr auto base_powers = [] {
    std::array<uint64_t, longest_match> powers{1};
    for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * hash_base;
    return powers;
}();

/// Whether bytes match is as good as random, so the common paths here do arithmetic in place of branches.
class MatchFinder {
public:
    explicit MatchFinder(ByteView data)
        : size_(data.size()), data_(size_ + longest_match + compared), prefix_hashes_(data_.size()) {
        std::ranges::copy(data, data_.begin());
        for (size_t at = 1; at < data_.size(); ++at)
            prefix_hashes_[at] = (prefix_hashes_[at - 1] + data_[at - 1]) * hash_base;
    }

    /// For each position from `start` on, its literal and then ever longer matches.
    std::vector<Edge> edges_from(size_t start) {
        for (size_t at = 0; at < start; ++at) remember(at);
        std::vector<Edge> edges;
        edges.reserve(4 * (size_ - start));
        size_t count = 0;
        Token longest_before;
        for (size_t at = start; at < size_; ++at) {
            if (edges.size() < count + rungs.size() + 2) edges.resize(count + 4096);
            const auto from = static_cast<uint32_t>(at - start);
            const int most = static_cast<int>(std::min<size_t>(longest_match, size_ - at));
            edges[count++] = {.from = from, .token = {}};
            int longest = shortest_match - 1;
            const auto offer = [&](int length, uint16_t distance) {
                length = std::min(length, most);
                edges[count] = {from, {static_cast<uint16_t>(length), distance}};
                count += length > longest ? 1 : 0;
                longest = std::max(longest, length);
            };
            const Distances distances = remember(at);
#pragma GCC unroll 16
            for (size_t rung = 0; rung < rungs.size(); ++rung) {
                if (rungs[rung] >= compared && longest < compared) break;
                const int length = agreement(at, distances[rung]);
                offer(length < compared ? length : extend(at, distances[rung], long_matches_[rung]), distances[rung]);
            }
            offer(longest_before.length - 1, longest_before.distance);
            longest_before = edges[count - 1].token;
        }
        edges.resize(count);
        return edges;
    }

private:
    static constexpr int compared = 16;
    using Distances = std::array<uint16_t, rungs.size()>;

    struct LongMatch {
        size_t distance = 0;
        size_t end = 0;
    };

    /// How far back each rung's hash was last seen. It is only a guess, since hashes collide and positions wrap.
    Distances remember(size_t at) {
        Distances distances;
        const uint64_t* const prefix = &prefix_hashes_[at];
#pragma GCC unroll 16
        for (size_t rung = 0; rung < rungs.size(); ++rung) {
            const uint64_t hash = prefix[rungs[rung]] - prefix[0] * base_powers[rungs[rung]];
            uint16_t& last = last_seen_[rung << hash_bits | hash >> (64 - hash_bits)];
            distances[rung] = static_cast<uint16_t>((at - last - 1) % window + 1);
            last = static_cast<uint16_t>(at);
        }
        return distances;
    }

    /// How many of the next `compared` bytes match.
    int agreement(size_t at, size_t distance) const {
        if (distance > at) return 0;
        const auto equal_bytes = [&](size_t from) {
            uint64_t here = 0;
            uint64_t there = 0;
            std::memcpy(&here, &data_[from], sizeof here);
            std::memcpy(&there, &data_[from - distance], sizeof there);
            return (std::countr_zero((here ^ there) | uint64_t{1} << 63) + (here == there ? 1 : 0)) / 8;
        };
        const int first = equal_bytes(at);
        return first + first / 8 * equal_bytes(at + 8);
    }

    /// Goes on from where `known` ended, so that a long run isn't compared again at each of its bytes.
    int extend(size_t at, size_t distance, LongMatch& known) const {
        if (known.distance != distance || known.end < at) known = {distance, at + compared};
        for (int more = compared; more == compared && known.end < at + longest_match; known.end += more)
            more = agreement(known.end, distance);
        return static_cast<int>(known.end - at);
    }

    size_t size_;
    Bytes data_;
    /// Rabin and Karp's: two of them give the hash of the bytes between.
    std::vector<uint64_t> prefix_hashes_;
    std::vector<uint16_t> last_seen_ = std::vector<uint16_t>(rungs.size() << hash_bits);
    std::array<LongMatch, rungs.size()> long_matches_{};
};

/// The bits that each literal, length and distance would take. Those of a literal's length and distance are 0.
struct Prices {
    explicit Prices(const CodeLengths& codes) {
        const auto price = [](const Bytes& bits, Symbol symbol) {
            constexpr int if_unused = 13;
            return static_cast<uint8_t>((bits[symbol.index] == 0 ? if_unused : bits[symbol.index]) + symbol.extra_bits);
        };
        for (int byte = 0; byte < 256; ++byte) literals[byte] = price(codes.literals_and_lengths, {.index = byte});
        for (int length = shortest_match; length <= longest_match; ++length)
            lengths[length] = price(codes.literals_and_lengths, length_symbol(length));
        for (int distance = 1; distance <= window; ++distance)
            distances[distance] = price(codes.distances, distance_symbol(distance));
    }

    int of(Token token, uint8_t byte) const {
        return lengths[token.length] + distances[token.distance] + static_cast<int>(token.length == 1) * literals[byte];
    }

    std::array<uint8_t, 256> literals{};
    std::array<uint8_t, longest_match + 1> lengths{};
    std::array<uint8_t, window + 1> distances{};
};

std::vector<Token> cheapest_path(ByteView data, std::span<const Edge> edges, const Prices& prices, int most_cut) {
    // For each position, the bits from there to the end, above the token to take.
    std::vector<uint64_t> ways(data.size(), UINT64_MAX);
    ways.push_back(0);
    for (size_t i = edges.size(); i-- > 0;) {
        const uint32_t from = edges[i].from;
        const auto relax = [&](Token token) {
            const uint64_t bits = (ways[from + token.length] >> 32) + prices.of(token, data[from]);
            ways[from] = std::min(ways[from], bits << 32 | std::bit_cast<uint32_t>(token));
        };
        Token token = edges[i].token;
        relax(token);
        if (most_cut == 0 || token.length == 1 || token.length == longest_match) continue;
        const int least = std::max({shortest_match, token.length - most_cut, edges[i - 1].token.length + 1});
        while (--token.length >= least) relax(token);
    }
    std::vector<Token> path;
    for (size_t at = 0; at < data.size(); at += path.back().length)
        path.push_back(std::bit_cast<Token>(static_cast<uint32_t>(ways[at])));
    return path;
}

}  // namespace

std::vector<Token> parse_optimally(ByteView data, size_t start, Effort effort) {
    const size_t history = std::min<size_t>(start, window);
    const std::vector<Edge> edges = MatchFinder(data.subspan(start - history)).edges_from(history);
    data = data.subspan(start);
    std::vector<Token> tokens(data.size());
    CodeLengths codes = fit_codes(data, tokens);
    // With no match to go by yet, these are typical.
    std::fill(codes.literals_and_lengths.begin() + length_symbol(shortest_match).index,
              codes.literals_and_lengths.end(), 7);
    std::ranges::fill(codes.distances, 4);
    for (int pass = 0; pass < effort.passes; ++pass) {
        if (pass > 0) codes = fit_codes(data, tokens);
        tokens = cheapest_path(data, edges, Prices(codes), effort.most_cut);
    }
    return tokens;
}

}  // namespace gk::deflate
