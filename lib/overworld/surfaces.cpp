#include "overworld/surfaces.hpp"

#include "base/text.hpp"
#include "image/resample.hpp"

namespace gk::overworld {

std::vector<std::string> terrain_names(std::span<const TilesetPtr> tilesets) {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (!name.empty() && name != no_terrain && std::ranges::count(names, name) == 0) names.push_back(name);
    };
    for (const TilesetPtr& tileset : tilesets) {
        for (const auto& [id, tile] : tileset->tiles) add(property(tile.properties, ground_property));
        for (const TerrainSet& set : tileset->terrain_sets)
            for (int number = 1; number <= std::ssize(set.terrains); ++number) add(terrain_label(set, number));
    }
    return names;
}

Choices plain_tiles(const Tileset& tileset, const std::string& name) {
    std::set<int> ids;
    for (const auto& [id, tile] : tileset.tiles)
        if (const Property* const ground = find_property(tile.properties, ground_property);
            ground != nullptr && ground->text == name)
            ids.insert(id);
    for (const TerrainSet& set : tileset.terrain_sets) {
        const auto number = static_cast<uint8_t>(number_of(set, name).value_or(0));
        if (number == 0) continue;
        for (const WangTile& tile : set.tiles)
            if (terrains_on(tile, set.type) == std::set{number} &&
                find_property(tileset.info(tile.tile).properties, island_property) == nullptr)
                ids.insert(tile.tile);
    }
    std::array<Choices, 2> by_shapes;
    for (const int id : ids)
        if (tileset.has_tile(id))
            by_shapes[tileset.info(id).shapes ? 1 : 0].push_back(
                {static_cast<Gid>(id + 1), weight_of(tileset.info(id))});
    return by_shapes[by_shapes[0].empty() ? 1 : 0];
}

std::optional<Surface> find_surface(std::span<const TilesetPtr> tilesets, const std::string& name) {
    for (const bool exactly : {true, false})
        for (const TilesetPtr& tileset : tilesets)
            for (const std::string& known : terrain_names({&tileset, 1})) {
                if (exactly ? known != name : lowercase(known) != lowercase(name)) continue;
                const Choices plain = plain_tiles(*tileset, known);
                if (plain.empty()) continue;
                const int id = static_cast<int>(std::ranges::max(plain, {}, &Choice::weight).tile) - 1;
                return Surface{known, tileset,
                               average_color(tileset->pixels_of(id), tileset->area_of(id)).with_alpha(255)};
            }
    return std::nullopt;
}

bool has_only_corners(const Surface& surface) {
    return surface.tileset && std::ranges::all_of(surface.tileset->terrain_sets, [&](const TerrainSet& set) {
               return set.type == SetType::corner || !number_of(set, surface.name);
           });
}

std::pair<int, int> rank_of(const Surface& surface) {
    for (int set = 0; surface.tileset && set < std::ssize(surface.tileset->terrain_sets); ++set)
        if (const auto number = number_of(surface.tileset->terrain_sets[set], surface.name)) return {set, *number};
    return {surface.tileset ? -1 : INT32_MAX, 0};
}

}  // namespace gk::overworld
