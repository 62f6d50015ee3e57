#include "imageio/deflate_parse.hpp"

#include <cstring>

namespace gk::deflate {
namespace {

/// A parse wants the nearest match of each length. So there is a hash table for each rung of a ladder of lengths,
/// which takes one look where a hash chain or a tree takes many.
constexpr std::array tall_ladder{3, 4, 6, 8, 12, 16, 24, 36, 64, 100, 160, 256};
constexpr std::array short_ladder{4, 8, 12, 16, 32, 128};
constexpr int hash_bits = 15;
constexpr uint64_t hash_base = 0x9e3779b97f4a7c15;
constexpr auto base_powers = [] {
    std::array<uint64_t, longest_match> powers{1};
    for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * hash_base;
    return powers;
}();

/// Whether bytes match is as good as random, so the common paths here do arithmetic in place of branches.
template <const auto& rungs>
class MatchFinder {
public:
    explicit MatchFinder(ByteView data)
        : size_(data.size()), data_(size_ + longest_match + compared), prefix_hashes_(data_.size()) {
        std::ranges::copy(data, data_.begin());
        for (size_t at = 1; at < data_.size(); ++at)
            prefix_hashes_[at] = (prefix_hashes_[at - 1] + data_[at - 1]) * hash_base;
    }

    /// For each position from `start` on, its literal and then ever longer matches.
    void find_edges(size_t start, std::vector<Edge>& edges) {
        for (size_t at = 0; at < start; ++at) remember(at);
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
                if (rungs[rung] > compared && longest < compared) break;
                const int length = agreement(at, distances[rung]);
                offer(length < compared ? length : extend(at, distances[rung], long_matches_[rung]), distances[rung]);
            }
            offer(longest_before.length - 1, longest_before.distance);
            longest_before = edges[count - 1].token;
        }
        edges.resize(count);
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

}  // namespace

std::vector<Token> Parser::cheapest_path(ByteView data, size_t start, const CodeLengths& codes, Effort effort) {
    const Prices prices(codes);
    ways_.assign(data.size() + 1, UINT64_MAX);
    const std::span<uint64_t> ways = ways_;
    ways.back() = 0;
    for (size_t i = edges_.size(); i-- > 0 && edges_[i].from >= start;) {
        const uint32_t from = edges_[i].from;
        const auto relax = [&](Token token) {
            const uint64_t bits = (ways[from + token.length] >> 32) + prices.of(token, data[from]);
            ways[from] = std::min(ways[from], bits << 32 | std::bit_cast<uint32_t>(token));
        };
        Token token = edges_[i].token;
        relax(token);
        if (effort == Effort::quick || token.length == 1 || token.length == longest_match) continue;
        // A match that is cut a little short may have a cheaper length, or end where a better one starts.
        constexpr int most_cut = 8;
        const int least = std::max({shortest_match, token.length - most_cut, edges_[i - 1].token.length + 1});
        while (--token.length >= least) relax(token);
    }
    std::vector<Token> path;
    for (size_t at = start; at < data.size(); at += path.back().length)
        path.push_back(std::bit_cast<Token>(static_cast<uint32_t>(ways[at])));
    return path;
}

std::vector<Token> Parser::parse(ByteView data, size_t start, Effort effort) {
    const size_t history = std::min<size_t>(start, window);
    if (effort == Effort::quick)
        MatchFinder<short_ladder>(data.subspan(start - history)).find_edges(history, edges_);
    else
        MatchFinder<tall_ladder>(data.subspan(start - history)).find_edges(history, edges_);
    data = data.subspan(start);

    // Prices and the path depend on each other, so they are settled by turns, on all the data or on the end of it.
    const size_t sample = effort == Effort::quick ? data.size() / 8 * 7 : 0;
    CodeLengths codes = fit_codes(data.subspan(sample), std::vector<Token>(data.size() - sample));
    constexpr uint8_t usual_length_bits = 7;
    constexpr uint8_t usual_distance_bits = 4;
    std::ranges::fill(std::span(codes.literals_and_lengths).subspan(length_symbol(shortest_match).index),
                      usual_length_bits);
    std::ranges::fill(codes.distances, usual_distance_bits);
    for (int turn = 0; turn < 2; ++turn)
        codes = fit_codes(data.subspan(sample), cheapest_path(data, sample, codes, effort));
    return cheapest_path(data, 0, codes, effort);
}

}  // namespace gk::deflate
