#include "tileart/check.hpp"

#include <numeric>
#include <set>

#include "base/math.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

constexpr std::array<std::string_view, 4> side_names{"top", "right", "bottom", "left"};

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

/// The outermost pixels of one side of a tile, premultiplied.
struct Border {
    int tile = 0;
    int side = 0;
    Signature signature{};
    /// Whether the tile's own terrain stops short of this side.
    bool open = false;
    std::vector<Color> pixels{};
    /// Its differences from the nearest and the most typical of its peers, which may have the same neighbors, and from
    /// the nearest border that is typical of other neighbors.
    int from_nearest = 0;
    int from_typical = 0;
    int from_strangers = INT16_MAX;
    bool peers_agree = true;
};

/// A difference between borders that the eye misses, as a distance in RGB.
constexpr int unseen = 4;
/// One that a stray stone or leaf makes.
constexpr int slight = 32;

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

/// Tiles that may have the same neighbor must show the same border to it. Comparing those borders with each other, and
/// not across the seam, works for any art, since the texture lies at the same place in all of them.
void compare_borders(std::span<Border> borders) {
    std::map<std::pair<int, Signature>, std::vector<Border*>> groups;
    for (Border& border : borders) groups[{border.side, border.signature}].push_back(&border);
    for (const auto& [key, peers] : groups) {
        std::vector<int64_t> totals;
        for (Border* one : peers) {
            std::vector<int> differences;
            for (const Border* other : peers)
                if (other != one) differences.push_back(difference(*one, *other));
            one->from_nearest = differences.empty() ? 0 : std::ranges::min(differences);
            totals.push_back(std::accumulate(differences.begin(), differences.end(), int64_t{0}));
        }
        const Border& typical = *peers[std::ranges::min_element(totals) - totals.begin()];
        for (Border& one : borders) {
            if (one.side != typical.side) continue;
            if (one.signature == typical.signature)
                one.from_typical = difference(one, typical);
            else
                one.from_strangers = std::min(one.from_strangers, difference(one, typical));
        }
        const auto alike = std::ranges::count_if(peers, [](const Border* one) { return one->from_typical <= unseen; });
        for (Border* one : peers) one->peers_agree = 4 * alike >= 3 * std::ssize(peers);
    }
}

class SetChecker {
public:
    SetChecker(const Tileset& tileset, const TerrainSet& set, std::vector<TileProblem>& problems)
        : tileset_(tileset), set_(set), problems_(problems) {}

    void run() {
        find_missing();
        // Variants may use other textures, so the first tiles of each kind are compared, then the second, and so on.
        std::map<std::pair<WangId, bool>, size_t> seen;
        std::vector<std::vector<Border>> rounds;
        for (const WangTile& tile : set_.tiles) {
            const bool island = find_property(tileset_.info(tile.tile).properties, island_property) != nullptr;
            const size_t round = seen[{tile.terrains, island}]++;
            rounds.resize(std::max(rounds.size(), round + 1));
            if (is_blank(tileset_.image_of(tile.tile)))
                report_blank(tile, island);
            else
                for (int side = 0; side < 4; ++side) rounds[round].push_back(border_of(tile, island, side));
        }
        for (std::vector<Border>& round : rounds) check_seams(round);
    }

private:
    std::string terrain_name(int number) const {
        return number == 0 ? std::string(no_terrain) : set_.terrains[number - 1].name;
    }

    bool shows_terrain(WangId id) const { return terrain_name(std::ranges::max(id)) != no_terrain; }

    std::string place(int tile) const {
        const int columns = std::max(1, tileset_.grid().width);
        return fmt::format("tile {} (column {}, row {})", tile, tile % columns, tile / columns);
    }

    /// Each pair of terrains that some tile joins needs a whole layout's worth, with one or the other on top.
    void find_missing() {
        std::set<WangId> present;
        std::set<std::pair<uint8_t, uint8_t>> pairs;
        for (const WangTile& tile : set_.tiles) {
            present.insert(tile.terrains);
            std::set<uint8_t> used;
            for (int d = 0; d < 8; ++d)
                if (has(matched_by(set_.type), d)) used.insert(tile.terrains[d]);
            if (used.size() == 2) pairs.emplace(*used.begin(), *used.rbegin());
        }
        if (pairs.empty())
            problems_.push_back(
                {"missing", {}, "", {}, fmt::format("the set '{}' has no tile that joins two terrains", set_.name)});
        for (const auto& [first, second] : pairs) {
            const auto one_way = missing_between(first, second, present);
            const auto other_way = missing_between(second, first, present);
            for (const std::string& message : other_way.size() < one_way.size() ? other_way : one_way)
                problems_.push_back({"missing", {}, "", {}, message});
        }
    }

    std::vector<std::string> missing_between(uint8_t lower, uint8_t upper, const std::set<WangId>& present) const {
        std::vector<std::string> messages;
        for (int bits = 0; bits < 256; ++bits) {
            const Mask mask = mask_of(bits);
            if (mask != (set_.type == SetType::mixed ? canonical(mask) : mask & matched_by(set_.type))) continue;
            WangId id{};
            for (int d = 0; d < 8; ++d) id[d] = has(mask, d) ? upper : has(matched_by(set_.type), d) ? lower : 0;
            if (!present.contains(id) && shows_terrain(id))
                messages.push_back(fmt::format("no tile has {} on {} with mask {} (wangid {})", terrain_name(upper),
                                               terrain_name(lower), bits, join(id, ",")));
        }
        return messages;
    }

    void report_blank(const WangTile& tile, bool island) {
        // The first cr31 sheets drew no island, but plain lower terrain in its place.
        const bool needs_island = island && property(tileset_.properties, layout_property) != "cr31";
        if (needs_island || shows_terrain(tile.terrains))
            problems_.push_back({"blank", tile.tile, "", {}, place(tile.tile) + " is blank"});
    }

    Border border_of(const WangTile& tile, bool island, int side) const {
        const Signature signature = signature_of(tile.terrains, set_.type, side);
        return {tile.tile, side, signature, island || std::ranges::max(signature) < std::ranges::max(tile.terrains),
                pixels_along(tileset_.pixels_of(tile.tile), tileset_.area_of(tile.tile), side)};
    }

    /// The more the sheet's borders vary, as drawn ones do, the further one may stray.
    void check_seams(std::span<Border> borders) {
        if (borders.empty()) return;
        compare_borders(borders);
        int64_t total = 0;
        std::vector<int> gaps;
        for (const Border& border : borders) {
            total += border.from_typical;
            gaps.push_back(border.from_nearest);
        }
        std::ranges::sort(gaps);
        const auto variety = static_cast<int>(total / std::ssize(borders));
        const int widest_gap = std::min(unseen + variety * 3 / 2, std::max(slight, 2 * gaps[gaps.size() / 2]));
        for (const Border& border : borders) {
            // Where a drawing's rim runs along the open sides, those have nothing to meet.
            if (border.open && !border.peers_agree) continue;
            const bool misplaced = border.from_typical > 2 * border.from_strangers + unseen + variety * 5 / 2;
            if (misplaced || border.from_nearest > widest_gap) report_seam(border, borders);
        }
    }

    void report_seam(const Border& border, std::span<const Border> borders) {
        const auto neighbor = std::ranges::find_if(borders, [&](const Border& other) {
            return other.tile != border.tile && other.side == (border.side ^ 2) &&
                   other.signature == border.signature && other.from_typical <= unseen;
        });
        const auto name = [&](const Border& one) {
            return fmt::format("the {} side of {}", side_names[one.side], place(one.tile));
        };
        const bool found = neighbor != borders.end();
        problems_.push_back({"seam", border.tile, side_names[border.side],
                             found ? std::optional(neighbor->tile) : std::nullopt,
                             name(border) + " doesn't meet " + (found ? name(*neighbor) : "its neighbors")});
    }

    const Tileset& tileset_;
    const TerrainSet& set_;
    std::vector<TileProblem>& problems_;
};

}  // namespace

std::vector<TileProblem> check_tileset(const Tileset& tileset) {
    if (tileset.terrain_sets.empty())
        fail(tileset.where, "the tileset has no terrain set to check; check its image with --layout instead");
    std::vector<TileProblem> problems;
    for (const TerrainSet& set : tileset.terrain_sets) SetChecker(tileset, set, problems).run();
    return problems;
}

std::vector<TileProblem> check_sheet(Sheet sheet, std::string name) {
    if (sheet.overlay) return check_tileset(tileset_of(sheet, std::move(name)));
    // A grid may be a variant as well as a transition, so each is judged alone, as if it were the first.
    std::set<int> has_plain;
    for (Slot& slot : sheet.slots) {
        slot.variant = std::exchange(slot.transition, 0);
        slot.repeated = slot.role == Slot::plain && !has_plain.insert(slot.variant).second;
    }
    Tileset tileset = tileset_of(sheet, std::move(name));
    const std::vector<WangTile> tiles = std::exchange(tileset.terrain_sets[0].tiles, {});
    tileset.terrain_sets.resize(sheet.terrains.size() - 1, TerrainSet(tileset.terrain_sets[0]));
    for (const WangTile& tile : tiles) tileset.terrain_sets[sheet.slots[tile.tile].variant].tiles.push_back(tile);
    return check_tileset(tileset);
}

}  // namespace gk
