#include "tileart/seams.hpp"

#include "base/math.hpp"

namespace gk {
namespace {

/// A difference between borders that the eye misses, as a distance in RGB.
constexpr int unseen = 4;
/// One that is more than a stray stone or leaf makes.
constexpr int glaring = 64;
/// A border is compared with no more of its peers than this.
constexpr size_t most_peers = 96;

/// The terrains along one side, left to right or top to bottom, with those that the set doesn't match filled in.
using Signature = std::array<uint8_t, 3>;

Signature signature_of(WangId id, SetType type, int side) {
    const uint8_t middle = id[static_cast<size_t>(2) * side];
    // An edge set's art may fill a corner between two sides or leave it open, so the sides next to it count too.
    const auto corner = [&](int turn) {
        return type == SetType::edge ? std::min(middle, id[(2 * side + 2 * turn) & 7]) : id[(2 * side + turn) & 7];
    };
    return side < 2 ? Signature{corner(-1), middle, corner(1)} : Signature{corner(1), middle, corner(-1)};
}

/// The outermost pixels of one side of a tile, premultiplied. Its peers have the same side and signature.
struct Border {
    int tile = 0;
    int side = 0;
    Signature signature{};
    /// Whether the tile's own terrain stops short of this side.
    bool open = false;
    /// Whether an earlier tile has the same terrains. A variant may well have another texture.
    bool is_variant = false;
    std::vector<Color> pixels{};
    /// Its differences from the nearest and the most typical of its peers, and from the nearest border that is typical
    /// of another signature.
    std::optional<int> from_nearest{};
    int from_typical = 0;
    int from_strangers = INT16_MAX;
    bool peers_agree = true;
};

std::vector<Color> pixels_along(const Image& image, Rect tile, int side) {
    const Rect line = side % 2 == 0 ? Rect{tile.x, side == 0 ? tile.y : tile.bottom() - 1, tile.width, 1}
                                    : Rect{side == 3 ? tile.x : tile.right() - 1, tile.y, 1, tile.height};
    std::vector<Color> pixels;
    for_each_point(line, [&](Point p) {
        const Color c = image.value_or(p, {});
        pixels.push_back(mix({}, c, c.a).with_alpha(c.a));
    });
    return pixels;
}

int difference(const Border& first, const Border& second) {
    const size_t length = std::min(first.pixels.size(), second.pixels.size());
    int64_t sum = 0;
    for (size_t i = 0; i < length; ++i) {
        const Color a = first.pixels[i];
        const Color b = second.pixels[i];
        if (a != b) sum += isqrt(distance_squared(a, b) + 3 * (a.a - b.a) * (a.a - b.a));
    }
    return static_cast<int>(sum / std::max<int64_t>(1, static_cast<int64_t>(length)));
}

/// Sets each one's `from_nearest`, and returns the one that is most like the rest.
const Border& compare_peers(const std::vector<Border*>& peers) {
    std::vector<const Border*> sample(peers.begin(), peers.end());
    std::stable_partition(sample.begin(), sample.end(), [](const Border* one) { return !one->is_variant; });
    sample.resize(std::min(sample.size(), most_peers));
    std::pair<int64_t, const Border*> typical{INT64_MAX, nullptr};
    for (Border* const one : peers) {
        int64_t total = 0;
        for (const Border* const other : sample) {
            if (other == one) continue;
            const int gap = difference(*one, *other);
            one->from_nearest = std::min(gap, one->from_nearest.value_or(gap));
            total += other->is_variant ? 0 : gap;
        }
        if (!one->is_variant && total < typical.first) typical = {total, one};
    }
    return typical.second == nullptr ? *peers[0] : *typical.second;
}

void compare_borders(std::span<Border> borders) {
    constexpr size_t most_strangers = 1024;
    std::map<std::pair<int, Signature>, std::vector<Border*>> groups;
    for (Border& border : borders) groups[{border.side, border.signature}].push_back(&border);
    std::array<std::vector<const Border*>, 4> typicals;
    for (const auto& [key, peers] : groups) {
        const Border& typical = compare_peers(peers);
        if (typicals[key.first].size() < most_strangers) typicals[key.first].push_back(&typical);
        int agreement = 0;
        for (Border* const one : peers) {
            one->from_typical = difference(*one, typical);
            if (!one->is_variant) agreement += one->from_typical <= unseen ? 1 : -3;
        }
        for (Border* const one : peers) one->peers_agree = agreement >= 0;
    }
    for (Border& one : borders)
        for (const Border* const stranger : typicals[one.side])
            if (stranger->signature != one.signature)
                one.from_strangers = std::min(one.from_strangers, difference(one, *stranger));
}

std::vector<Border> borders_of(const Tileset& tileset, SetType type, std::span<const WangTile> tiles) {
    std::set<std::pair<WangId, bool>> seen;
    std::vector<Border> borders;
    for (const WangTile& tile : tiles) {
        const bool island = find_property(tileset.info(tile.tile).properties, island_property) != nullptr;
        const bool is_variant = !seen.emplace(tile.terrains, island).second;
        for (int side = 0; side < 4; ++side) {
            const Signature signature = signature_of(tile.terrains, type, side);
            borders.push_back({.tile = tile.tile,
                               .side = side,
                               .signature = signature,
                               .open = island || std::ranges::max(signature) < std::ranges::max(tile.terrains),
                               .is_variant = is_variant,
                               .pixels = pixels_along(tileset.pixels_of(tile.tile), tileset.area_of(tile.tile), side)});
        }
    }
    return borders;
}

/// How far a border is from its typical peer, on average. It is more in drawn art.
int variety_of(std::span<const Border> borders) {
    int64_t total = 0;
    for (const Border& border : borders) total += border.from_typical;
    return static_cast<int>(total / std::max<int64_t>(1, std::ssize(borders)));
}

/// Whether nearly all peers are the same to the eye, as they are when a program made them.
bool is_exact(std::span<const Border> borders) {
    int agreement = 0;
    for (const Border& border : borders)
        if (!border.is_variant && !border.open) agreement += border.from_typical <= unseen ? 1 : -9;
    return agreement >= 0;
}

}  // namespace

std::vector<Seam> find_seams(const Tileset& tileset, const TerrainSet& set, std::span<const WangTile> tiles) {
    const uint8_t nothing = number_of_nothing(set);
    const bool is_over_nothing =
        std::ranges::any_of(tiles, [&](const WangTile& tile) { return terrains_on(tile, set.type).contains(nothing); });
    std::vector<Border> borders = borders_of(tileset, set.type, tiles);
    compare_borders(borders);
    const bool exact = is_exact(borders);
    const int variety = variety_of(borders);
    std::map<std::pair<int, Signature>, std::vector<int>> sound;
    for (const Border& border : borders)
        if (border.from_typical <= unseen) sound[{border.side, border.signature}].push_back(border.tile);
    std::vector<Seam> seams;
    for (const Border& border : borders) {
        const int nearest = border.from_nearest.value_or(0);
        // Where a drawing's rim runs along the open sides, those have nothing to meet.
        const bool is_rim = border.open && !border.peers_agree;
        if (is_rim && is_over_nothing) continue;
        const bool may_stray = is_rim || border.is_variant;
        // It looks as if it belonged beside other terrains.
        const int leeway = 2 * unseen + (border.peers_agree ? 0 : variety * 5 / 2);
        const bool is_misplaced = nearest > 2 * border.from_strangers + unseen ||
                                  (!may_stray && border.from_typical > 2 * border.from_strangers + leeway);
        const bool is_broken = is_misplaced || (!may_stray && exact && border.peers_agree && nearest > unseen);
        if (!is_broken && (may_stray || nearest <= glaring)) continue;
        const std::vector<int>& neighbors = sound[{border.side ^ 2, border.signature}];
        const auto neighbor = std::ranges::find_if(neighbors, [&](int tile) { return tile != border.tile; });
        seams.push_back({border.tile, border.side,
                         neighbor == neighbors.end() ? std::nullopt : std::optional(*neighbor), !is_broken});
    }
    return seams;
}

}  // namespace gk
