#include "map/tileset.hpp"

#include "base/text.hpp"

namespace gk {

std::string terrain_label(const TerrainSet& set, int number) {
    if (number == 0) return std::string(no_terrain);
    const std::string& name = set.terrains[number - 1].name;
    return name.empty() ? fmt::format("terrain {}", number) : name;
}

std::optional<int> number_of(const TerrainSet& set, const std::string& name) {
    for (const bool exactly : {true, false})
        for (int number = 1; number <= std::ssize(set.terrains); ++number)
            if (const std::string label = terrain_label(set, number);
                exactly ? label == name : lowercase(label) == lowercase(name))
                return number;
    return name == no_terrain ? std::optional(0) : std::nullopt;
}

std::set<uint8_t> terrains_on(const WangTile& tile, SetType type) {
    std::set<uint8_t> numbers;
    for (int d = 0; d < 8; ++d)
        if (has(matched_by(type), d)) numbers.insert(tile.terrains[d]);
    return numbers;
}

bool is_own_property(const Property& one) {
    const std::array names{island_property, layout_property, overlay_property, solid_property, ground_property,
                           buried_property, shore_property,  paces_property,   icons_property};
    return std::ranges::count(names, one.name) > 0;
}

Size Tileset::grid() const {
    const auto count = [&](int pixels, int tile) {
        return std::max(0, (pixels - margin + spacing) / (tile + spacing));
    };
    return sheet ? Size{count(sheet->size.width, tile_size.width), count(sheet->size.height, tile_size.height)}
                 : Size{};
}

int Tileset::id_count() const {
    if (sheet) return static_cast<int>(grid().area());
    return tiles.empty() ? 0 : tiles.rbegin()->first + 1;
}

bool Tileset::has_tile(int id) const {
    return sheet ? id >= 0 && id < id_count() : info(id).image != nullptr;
}

const TileInfo& Tileset::info(int id) const {
    static const TileInfo plain;
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

Rect Tileset::area_of(int id) const {
    if (!sheet) return info(id).area;
    const int columns = std::max(1, grid().width);
    return rect_at(
        {margin + id % columns * (tile_size.width + spacing), margin + id / columns * (tile_size.height + spacing)},
        tile_size);
}

Image Tileset::image_of(int id) const {
    return pixels_of(id).crop(area_of(id));
}

Tileset flat_tileset(const Legend& legend, int side) {
    Tileset tileset{"cells", {side, side}};
    tileset.properties = {{"game", std::string(name_of(legend.game))}};
    Image sheet({side * (legend.kinds.back().code + 1), side});
    for (const Kind& kind : legend.kinds) {
        sheet.fill({side * kind.code, 0, side, side}, kind.color);
        tileset.tiles[kind.code].kind = kind.name;
        tileset.tiles[kind.code].properties = {{"symbol", kind.symbol}};
    }
    tileset.sheet = std::make_shared<const Picture>(std::move(sheet));
    return tileset;
}

std::optional<Legend> recorded_legend(const Tileset& tileset) {
    const auto* const game = std::ranges::find(game_names, property(tileset.properties, "game"));
    if (game == game_names.end()) return std::nullopt;
    Legend legend{static_cast<Game>(game - game_names.begin()), {}};
    for (const auto& [id, tile] : tileset.tiles) {
        const std::string symbol = property(tile.properties, "symbol");
        if (id >= max_kinds || !tileset.has_tile(id) || symbol.empty() || character_length(symbol) != symbol.size())
            continue;
        legend.kinds.push_back(
            {static_cast<uint8_t>(id), symbol, tile.kind,
             tileset.pixels_of(id).value_or(tileset.area_of(id).origin(), plain_kind(id).color).with_alpha(255)});
    }
    return legend.kinds.empty() ? builtin_legend(*game) : legend;
}

}  // namespace gk
