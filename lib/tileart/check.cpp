#include "tileart/check.hpp"

#include "base/text.hpp"
#include "tileart/seams.hpp"

namespace gk {
namespace {

constexpr std::array<std::string_view, 4> side_names{"top", "right", "bottom", "left"};

class SetChecker {
public:
    SetChecker(const Tileset& tileset, const TerrainSet& set, std::vector<TileProblem>& problems)
        : tileset_(tileset), set_(set), problems_(problems) {}

    void run() {
        find_missing();
        std::vector<WangTile> drawn;
        for (const WangTile& tile : set_.tiles) {
            if (is_blank(tileset_.image_of(tile.tile)))
                report_blank(tile, find_property(tileset_.info(tile.tile).properties, island_property) != nullptr);
            else
                drawn.push_back(tile);
        }
        // Diamonds don't meet along the borders of their pictures.
        const Property* const grid = find_property(tileset_.extras, "grid");
        if (grid != nullptr && property(grid->members, "orientation") == "isometric") return;
        for (const Seam& seam : find_seams(tileset_, set_, drawn)) report_seam(seam);
    }

private:
    std::string terrain_name(int number) const { return terrain_label(set_, number); }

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
            const std::set<uint8_t> used = terrains_on(tile, set_.type);
            if (used.size() == 2) pairs.emplace(*used.begin(), *used.rbegin());
        }
        if (pairs.empty())
            problems_.push_back(
                {.kind = "missing",
                 .message = fmt::format("the set '{}' has no tile that joins two terrains", set_.name)});
        for (const auto& [first, second] : pairs) {
            const auto one_way = missing_between(first, second, present);
            const auto other_way = missing_between(second, first, present);
            const std::vector<TileProblem>& fewer = other_way.size() < one_way.size() ? other_way : one_way;
            problems_.insert(problems_.end(), fewer.begin(), fewer.end());
        }
    }

    std::vector<TileProblem> missing_between(uint8_t lower, uint8_t upper, const std::set<WangId>& present) const {
        const auto id_of = [&](Mask mask) {
            WangId id{};
            for (int d = 0; d < 8; ++d)
                if (has(mask, d) || has(matched_by(set_.type), d)) id[d] = has(mask, d) ? upper : lower;
            return id;
        };
        // Many artists draw neither of the tiles that have a terrain at two opposite corners.
        constexpr std::array diagonals{Mask::ne | Mask::sw, Mask::nw | Mask::se};
        const bool has_diagonal =
            std::ranges::any_of(diagonals, [&](Mask mask) { return present.contains(id_of(mask)); });
        std::vector<TileProblem> missing;
        for (int bits = 0; bits < 256; ++bits) {
            const Mask mask = mask_of(bits);
            if (mask != (set_.type == SetType::mixed ? canonical(mask) : mask & matched_by(set_.type))) continue;
            const WangId id = id_of(mask);
            if (present.contains(id) || !shows_terrain(id)) continue;
            missing.push_back({.kind = "missing",
                               .message = fmt::format("no tile has {} on {} with mask {} (wangid {})",
                                                      terrain_name(upper), terrain_name(lower), bits, join(id, ",")),
                               .is_doubtful = !has_diagonal && std::ranges::count(diagonals, mask) > 0});
        }
        return missing;
    }

    void report_blank(const WangTile& tile, bool island) {
        // The first cr31 sheets drew no island, but plain lower terrain in its place.
        const bool needs_island = island && property(tileset_.properties, layout_property) != "cr31";
        if (needs_island || shows_terrain(tile.terrains))
            problems_.push_back({.kind = "blank", .tile = tile.tile, .message = place(tile.tile) + " is blank"});
    }

    void report_seam(const Seam& seam) {
        const auto name = [&](int tile, int side) {
            return fmt::format("the {} side of {}", side_names[side], place(tile));
        };
        problems_.push_back({"seam", seam.tile, side_names[seam.side], seam.neighbor,
                             name(seam.tile, seam.side) + (seam.is_doubtful ? " may not meet " : " doesn't meet ") +
                                 (seam.neighbor ? name(*seam.neighbor, seam.side ^ 2) : "its neighbors"),
                             seam.is_doubtful});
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
