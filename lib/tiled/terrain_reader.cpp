// Terrain sets, and the two older forms that Tiled turns into them.
#include "tiled/parts.hpp"

namespace gk {
namespace {

constexpr size_t most_terrains = 255;

Terrain parse_terrain(const TiledNode& node, size_t index) {
    if (index == most_terrains) fail(node.where(), "past the limit of {} terrains in a set", most_terrains);
    return {node.text("name"),
            node.color("color").value_or(plain_kind(static_cast<int>(index)).color),
            node.integer("tile", -1, gid::limit, -1),
            node.decimal("probability", 1),
            parse_properties(node),
            parse_extras(node, "name color tile probability")};
}

/// For the sides and then the corners: the set's terrain for each number that a tile may give.
using Numbering = std::array<Bytes, 2>;

WangId parse_wang_id(const TiledNode& node, const Numbering& numbering) {
    const std::string text = node.text("wangid");
    const std::vector<std::string_view> parts = split(trim(text, "[] "), ',');
    const auto packed = text.starts_with("0x") ? parse_number<uint32_t>(text.substr(2), 16) : std::nullopt;
    WangId id{};
    for (size_t d = 0; d < id.size(); ++d) {
        const Bytes& known = numbering[d % 2];
        auto number = parts.size() == id.size() ? parse_number<uint32_t>(trim(parts[d])) : std::nullopt;
        if (packed) number = *packed >> (4 * d) & 15;
        if (!number || *number >= known.size())
            fail(node.where(), "wangid is '{:.60}'; expected eight numbers from 0 to {}", text, known.size() - 1);
        id[d] = known[*number];
    }
    return id;
}

/// Runs `read`, and keeps its fault as a flaw of the tileset.
void tolerate(Tileset& tileset, const std::function<void()>& read) {
    constexpr size_t most_flaws = 8;
    try {
        read();
    } catch (const Error& fault) {
        if (tileset.flaws.size() < most_flaws) tileset.flaws.push_back({fault.what(), Use::tiles});
    }
}

TerrainSet parse_set(const TiledNode& node, Tileset& tileset) {
    TerrainSet set{node.text("name"), static_cast<SetType>(node.choice("type", set_type_names))};
    set.tile = node.integer("tile", -1, gid::limit, -1);
    set.properties = parse_properties(node);
    set.extras = parse_extras(
        node,
        "name type tile wangcolor colors wangtile wangtiles wangedgecolor edgecolors wangcornercolor cornercolors");
    Numbering numbering{{{0}, {0}}};
    const auto add_terrains = [&](const char* tag, const char* key, std::initializer_list<int> parts) {
        for (const TiledNode& color : node.children(tag, key)) {
            set.terrains.push_back(parse_terrain(color, set.terrains.size()));
            for (const int part : parts) numbering[part].push_back(static_cast<uint8_t>(set.terrains.size()));
        }
    };
    add_terrains("wangcolor", "colors", {0, 1});
    add_terrains("wangedgecolor", "edgecolors", {0});
    add_terrains("wangcornercolor", "cornercolors", {1});
    if (numbering[0] != numbering[1] && !node.find("type")) {
        const SetType with_edges = numbering[1].size() == 1 ? SetType::edge : SetType::mixed;
        set.type = numbering[0].size() == 1 ? SetType::corner : with_edges;
    }
    for (const TiledNode& tile : node.children("wangtile", "wangtiles"))
        tolerate(tileset, [&] {
            set.tiles.push_back({tile.integer("tileid", 0, gid::limit), parse_wang_id(tile, numbering)});
            if (!tileset.has_tile(set.tiles.back().tile) && !tileset.is_unmeasured())
                fail(tile.where(), "tile {} is past the tileset's {}", set.tiles.back().tile,
                     count_of(tileset.id_count(), "tile"));
        });
    return set;
}

/// Each tile names the terrains of its corners, in reading order and counting from 0.
WangId parse_corners(const TiledNode& tile, size_t terrains) {
    constexpr std::array<int, 4> directions{7, 1, 5, 3};
    const std::string text = tile.text("terrain");
    const std::vector<std::string_view> parts = split(trim(text, "[] "), ',');
    WangId id{};
    for (size_t i = 0; i < directions.size(); ++i) {
        std::optional<int> index;
        if (parts.size() == 4) index = trim(parts[i]).empty() ? -1 : parse_number<int>(trim(parts[i]));
        if (!index || *index < -1 || *index >= static_cast<int>(terrains))
            fail(tile.where(), "terrain is '{:.60}'; expected four numbers below {}", text, terrains);
        id[directions[i]] = static_cast<uint8_t>(*index + 1);
    }
    return id;
}

}  // namespace

void parse_terrain_sets(const TiledNode& node, const std::map<int, TiledNode>& tiles, Tileset& tileset) {
    tolerate(tileset, [&] {
        TerrainSet old{"Terrains", SetType::corner};
        for (const TiledNode& terrain : node.children("terraintypes/terrain", "terrains"))
            old.terrains.push_back(parse_terrain(terrain, old.terrains.size()));
        if (old.terrains.empty()) return;
        for (const auto& entry : tiles)
            if (entry.second.find("terrain") && tileset.has_tile(entry.first))
                tolerate(tileset, [&] {
                    old.tiles.push_back({entry.first, parse_corners(entry.second, old.terrains.size())});
                });
        tileset.terrain_sets.push_back(std::move(old));
    });
    for (const TiledNode& set : node.children("wangsets/wangset", "wangsets"))
        tolerate(tileset, [&] { tileset.terrain_sets.push_back(parse_set(set, tileset)); });
}

}  // namespace gk
