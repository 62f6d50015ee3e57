#include "overworld/coats.hpp"

#include "base/text.hpp"

namespace gk::overworld {
namespace {

/// How much of a terrain each color is, to five bits a channel.
class Palette {
public:
    Palette(const Tileset& tileset, const std::string& name) {
        for (const Choice& plain : plain_tiles(tileset, name))
            for (const Image image = tileset.image_of(static_cast<int>(plain.tile) - 1);
                 const Color color : image.values()) {
                ++counts_[index_of(color)];
                ++total_;
            }
    }
    bool has_more_of(Color color, const Palette& other) const {
        return counts_[index_of(color)] * std::max<int64_t>(1, other.total_) > other.counts_[index_of(color)] * total_;
    }

private:
    static size_t index_of(Color c) { return static_cast<size_t>(c.r >> 3 << 10 | c.g >> 3 << 5 | c.b >> 3); }

    std::vector<int> counts_ = std::vector<int>(1 << 15);
    int64_t total_ = 0;
};

/// A terrain over another of its set, or over nothing.
struct Pairing {
    const TerrainSet* set;
    int lower;
    std::array<Choices, 256> tiles{};
    /// How many masks have none.
    int gaps = 0;
};

Pairing pairing_of(const Tileset& tileset, const TerrainSet& set, int lower, int upper) {
    Pairing pairing{&set, lower};
    const Autotiler tiler(tileset, set, {lower, upper});
    for (int bits = 0; bits < 255; ++bits) {
        const Mask mask = mask_of(bits);
        if (canonical(mask) != mask || (set.type == SetType::corner && enclosed_corners(mask) == Mask::none)) continue;
        Grid around({3, 3}, 1);
        for (int d = 0; d < 8; ++d) around[Point{1, 1} + neighbors8[d]] = has(mask, d) ? 1 : 0;
        const Choices* const found = tiler.find(around, {1, 1});
        if (found != nullptr && found->front().tile != 0) pairing.tiles[bits] = *found;
        // Many sets have no tile for a lone cell, and a world has next to none of those.
        pairing.gaps += pairing.tiles[bits].empty() && mask != Mask::none ? 1 : 0;
    }
    return pairing;
}

/// Those with the fewest gaps, and any overlay first.
std::vector<Pairing> pairings_of(const Surface& surface) {
    std::vector<Pairing> all;
    for (const TerrainSet& set : surface.tileset->terrain_sets) {
        const int upper = number_of(set, surface.name).value_or(0);
        if (upper == 0) continue;
        std::set<uint8_t> partners;
        for (const WangTile& tile : set.tiles)
            if (std::ranges::count(tile.terrains, upper) > 0) partners.merge(terrains_on(tile, set.type));
        partners.erase(static_cast<uint8_t>(upper));
        for (const int lower : partners) all.push_back(pairing_of(*surface.tileset, set, lower, upper));
    }
    // A few tiles that are missing matter less than a missing partner.
    constexpr int tolerated = 4;
    const int fewest = all.empty() ? 0 : std::ranges::min_element(all, {}, &Pairing::gaps)->gaps;
    std::erase_if(all, [&](const Pairing& one) { return one.gaps > fewest + tolerated; });
    std::ranges::stable_sort(
        all, {}, [](const Pairing& one) { return std::pair(one.lower != number_of_nothing(*one.set), one.gaps); });
    return all;
}

Choices renumbered(Choices choices, int first_gid) {
    for (Choice& one : choices) one.tile += static_cast<Gid>(first_gid - 1);
    return choices;
}

std::shared_ptr<const Edges> edges_of(const Pairing& pairing, const Surface& surface, int first_gid, OwnTiles& own) {
    auto edges = std::make_shared<Edges>(Edges{pairing.set->type});
    const bool is_overlay = pairing.lower == number_of_nothing(*pairing.set);
    for (size_t mask = 0; mask < pairing.tiles.size(); ++mask)
        (is_overlay ? edges->clear : edges->opaque)[mask] = renumbered(pairing.tiles[mask], first_gid);
    if (is_overlay) return edges;

    const Tileset& tileset = *surface.tileset;
    const Palette partner(tileset, terrain_label(*pairing.set, pairing.lower));
    const Palette itself(tileset, surface.name);
    std::map<Gid, Gid> copies;
    for (size_t mask = 0; mask < pairing.tiles.size(); ++mask) {
        if (pairing.tiles[mask].empty()) continue;
        const Gid drawn = std::ranges::max(pairing.tiles[mask], {}, &Choice::weight).tile;
        Gid& copy = copies[drawn & gid::number];
        if (copy == 0) {
            Image image = tileset.image_of(static_cast<int>(drawn & gid::number) - 1);
            for (Color& color : image.values()) color = partner.has_more_of(color, itself) ? Color{} : color;
            copy = own.add(std::move(image));
        }
        edges->clear[mask] = {{copy | (drawn & ~gid::number), 1}};
    }
    return edges;
}

}  // namespace

std::vector<Coat> make_coats(const std::vector<Surface>& surfaces, std::span<const MapTileset> tilesets, OwnTiles& own,
                             Host& host) {
    std::vector<Coat> coats;
    for (const Surface& surface : surfaces) {
        Coat& coat =
            coats.emplace_back(Coat{.surface = surface, .on = std::vector<std::shared_ptr<const Edges>>(coats.size())});
        if (!surface.tileset) {
            coat.plain = {{own.add(Image(own.size(), surface.color), {.kind = surface.name}), 1}};
            continue;
        }
        const int first_gid = std::ranges::find(tilesets, surface.tileset, &MapTileset::tileset)->first_gid;
        coat.plain = renumbered(plain_tiles(*surface.tileset, surface.name), first_gid);
        if (surface.is(surfaces[0])) continue;
        const std::vector<Pairing> pairings = pairings_of(surface);
        if (pairings.empty() || pairings[0].gaps > 0)
            host.warn(surface.where, fmt::format("{} has {} edge tiles for '{}', so it is drawn with square edges {}",
                                                 surface.tileset->where.text(), pairings.empty() ? "no" : "too few",
                                                 surface.name, pairings.empty() ? "everywhere" : "in places"));
        if (!pairings.empty() && pairings[0].set->type == SetType::edge)
            host.warn(surface.where, fmt::format("{} matches only the sides of '{}', which suits a path one cell wide; "
                                                 "an area of it may show gaps at the corners of cells",
                                                 surface.tileset->where.text(), surface.name));
        for (const Pairing& pairing : pairings) {
            std::shared_ptr<const Edges> edges;
            for (size_t lower = 0; lower < coat.on.size(); ++lower) {
                const Surface& partner = surfaces[lower];
                if (coat.on[lower] || partner.tileset != surface.tileset ||
                    number_of(*pairing.set, partner.name) != pairing.lower)
                    continue;
                coat.on[lower] = edges = edges ? edges : edges_of(pairing, surface, first_gid, own);
            }
            if (&pairing != pairings.data()) continue;
            coat.usual = edges ? edges : edges_of(pairing, surface, first_gid, own);
            coat.has_shore = find_property(pairing.set->properties, shore_property) != nullptr;
        }
    }
    return coats;
}

std::map<Gid, Gid> shapeless_twins(const std::vector<Coat>& coats, const Map& map, OwnTiles& own) {
    std::map<Gid, Gid> twins;
    const auto add = [&](const Choices& choices) {
        for (const Choice& one : choices) {
            const Gid number = one.tile & gid::number;
            const TileRef tile = map.find(number);
            if (tile.tileset == nullptr || !tile.tileset->info(tile.id).shapes || twins.contains(number)) continue;
            const auto buried = parse_number<int>(property(tile.tileset->info(tile.id).properties, buried_property));
            twins[number] = buried && tile.tileset->has_tile(*buried) ? number - tile.id + *buried
                                                                      : own.add(tile.tileset->image_of(tile.id));
        }
    };
    for (const Coat& coat : coats) {
        add(coat.plain);
        std::vector<std::shared_ptr<const Edges>> all = coat.on;
        all.push_back(coat.usual);
        for (const auto& edges : all)
            for (size_t mask = 0; edges && mask < edges->clear.size(); ++mask)
                add(edges->opaque[mask]), add(edges->clear[mask]);
    }
    return twins;
}

}  // namespace gk::overworld
