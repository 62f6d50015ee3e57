#include "tiles/check.hpp"

#include <set>

#include "base/math.hpp"
#include "base/text.hpp"
#include "tiles/layout.hpp"

namespace gk {
namespace {

constexpr std::array<std::string_view, 4> side_names{"top", "right", "bottom", "left"};

/// The terrains along one side, left to right or top to bottom, with those that the set doesn't match filled in.
using Signature = std::array<uint8_t, 3>;

Signature signature_of(WangId id, SetType type, int side) {
    // An edge set's art may fill a corner between two sides or leave it open, so the sides next to it count too.
    const int step = type == SetType::edge ? 2 : 1;
    const uint8_t before = id[(2 * side - step) & 7];
    const uint8_t after = id[(2 * side + step) & 7];
    const uint8_t middle = id[static_cast<size_t>(2) * side];
    return side < 2 ? Signature{before, middle, after} : Signature{after, middle, before};
}

using Border = std::vector<Color>;

Border border_of(const Image& tile, int side) {
    Border border;
    const bool across = side % 2 == 0;
    const int fixed = side == 1 ? tile.width() - 1 : side == 2 ? tile.height() - 1 : 0;
    for (int i = 0; i < (across ? tile.width() : tile.height()); ++i) {
        const Color c = tile[across ? Point{i, fixed} : Point{fixed, i}];
        border.push_back(mix({}, c, c.a).with_alpha(c.a));
    }
    return border;
}

int64_t difference(const Border& a, const Border& b) {
    int64_t sum = 0;
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        sum += isqrt(distance_squared(a[i], b[i]) + 3 * (a[i].a - b[i].a) * (a[i].a - b[i].a));
    return sum;
}

class SetChecker {
public:
    SetChecker(const Tileset& tileset, const TerrainSet& set, std::vector<TileProblem>& problems)
        : tileset_(tileset), set_(set), problems_(problems) {}

    void run() {
        find_missing();
        // Variants may use other textures, so the first tiles of each kind are compared, then the second, and so on.
        std::map<std::pair<WangId, bool>, size_t> seen;
        std::vector<std::vector<WangTile>> rounds;
        for (const WangTile& tile : set_.tiles) {
            const bool island = tileset_.info(tile.tile).properties.contains(island_property);
            const size_t round = seen[{tile.terrains, island}]++;
            rounds.resize(std::max(rounds.size(), round + 1));
            if (!report_blank(tile, island)) rounds[round].push_back(tile);
        }
        for (const auto& round : rounds)
            for (int side = 0; side < 4; ++side) check_seams(round, side);
    }

private:
    std::string terrain_name(int number) const {
        return number == 0 ? std::string(no_terrain) : set_.terrains[number - 1].name;
    }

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
        for (int bits = terrain_name(lower) == no_terrain ? 1 : 0; bits < 256; ++bits) {
            const Mask mask = mask_of(bits);
            if (mask != (set_.type == SetType::mixed ? canonical(mask) : mask & matched_by(set_.type))) continue;
            WangId id{};
            for (int d = 0; d < 8; ++d) id[d] = has(mask, d) ? upper : has(matched_by(set_.type), d) ? lower : 0;
            if (!present.contains(id))
                messages.push_back(fmt::format("no tile has {} on {} with mask {} (wangid {})", terrain_name(upper),
                                               terrain_name(lower), bits, join(id, ",")));
        }
        return messages;
    }

    bool report_blank(const WangTile& tile, bool island) {
        const Image image = tileset_.image_of(tile.tile);
        const bool should_show = island || terrain_name(std::ranges::max(tile.terrains)) != no_terrain;
        if (!should_show || std::ranges::any_of(image.values(), [](Color c) { return c.a != 0; })) return false;
        problems_.push_back({"blank", tile.tile, "", {}, place(tile.tile) + " is blank"});
        return true;
    }

    /// Tiles that may have the same neighbor must show the same border to it. Comparing those borders with each
    /// other, and not across the seam, works for any art, since the texture lies at the same place in all of them.
    void check_seams(const std::vector<WangTile>& tiles, int side) {
        std::map<Signature, std::vector<std::pair<int, Border>>> groups;
        for (const WangTile& tile : tiles)
            groups[signature_of(tile.terrains, set_.type, side)].emplace_back(
                tile.tile, border_of(tileset_.image_of(tile.tile), side));
        std::map<Signature, const Border*> typical;
        for (const auto& group : groups) {
            const auto spread = [&](const auto& member) {
                int64_t sum = 0;
                for (const auto& other : group.second) sum += difference(member.second, other.second);
                return sum;
            };
            typical[group.first] = &std::ranges::min_element(group.second, {}, spread)->second;
        }
        for (const auto& [signature, members] : groups)
            for (const auto& [tile, border] : members)
                if (strays(border, signature, typical)) report_seam(tile, side, signature, tiles);
    }

    /// Whether a border is further from its own kind than a good part of the way to the nearest other kind.
    static bool strays(const Border& border, Signature own, const std::map<Signature, const Border*>& typical) {
        const int64_t noise = 6 * std::ssize(border);
        const int64_t off = difference(border, *typical.at(own));
        int64_t gap = INT64_MAX;
        for (const auto& [signature, other] : typical) {
            const int64_t apart = difference(*other, *typical.at(own));
            if (signature != own && apart > noise) gap = std::min(gap, apart);
        }
        return off > noise && off > (gap == INT64_MAX ? 0 : gap / 2);
    }

    void report_seam(int tile, int side, Signature signature, const std::vector<WangTile>& tiles) {
        const auto neighbor = std::ranges::find_if(tiles, [&](const WangTile& other) {
            return other.tile != tile && signature_of(other.terrains, set_.type, side ^ 2) == signature;
        });
        TileProblem problem{"seam",
                            tile,
                            side_names[side],
                            {},
                            fmt::format("the {} side of {} doesn't meet ", side_names[side], place(tile))};
        if (neighbor != tiles.end()) problem.neighbor = neighbor->tile;
        problem.message += problem.neighbor
                               ? fmt::format("the {} side of {}", side_names[side ^ 2], place(*problem.neighbor))
                               : "its neighbors";
        problems_.push_back(problem);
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

}  // namespace gk
