#include "godot/terrains.hpp"

#include "base/text.hpp"

namespace gk::godot {

void Terrains::add(const Map& map, const MapTileset& entry) {
    for (const TerrainSet& set : entry.tileset->terrain_sets) {
        if (shape_ == CellShape::square || shape_ == CellShape::diamond)
            add_set(map, entry, set);
        else
            resources_.lost.add("the terrains of a hexagonal map");
    }
}

void Terrains::add_set(const Map& map, const MapTileset& entry, const TerrainSet& set) {
    const Tileset& tileset = *entry.tileset;
    const int index = sets_++;
    settings_ += fmt::format("terrain_set_{}/mode = {}\n", index, static_cast<int>(set.type));
    // Godot has its own way to say no terrain, so transparency is not listed as one.
    std::vector<int> numbers(256, -1);
    for (int number = 1, next = 0; number <= std::ssize(set.terrains); ++number) {
        if (number == number_of_nothing(set)) continue;
        numbers[number] = next++;
        settings_ += fmt::format("terrain_set_{0}/terrain_{1}/name = {2}\nterrain_set_{0}/terrain_{1}/color = {3}\n",
                                 index, numbers[number], resources_.quoted(terrain_label(set, number)),
                                 color_of(set.terrains[number - 1].color.with_alpha(255)));
    }
    const auto add_tile = [&](const WangTile& tile, int middle) {
        if (!map.has_number(entry, tile.tile)) return;
        Label label{index, numbers[middle]};
        for (int d = 0; d < 8; ++d) label.around[d] = has(matched_by(set.type), d) ? numbers[tile.terrains[d]] : -1;
        if (label.middle < 0) label.middle = std::ranges::max(label.around);
        if (label.middle >= 0 && !labels_.try_emplace(entry.first_gid + tile.tile, label).second)
            resources_.lost.add("every terrain set of a tile but its first");
    };
    for (const WangTile& tile : set.tiles)
        add_tile(tile,
                 parse_number<uint8_t>(property(tileset.info(tile.tile).properties, island_property)).value_or(0));
    for (const auto& [id, tile] : tileset.tiles)
        if (is_overlay(tileset) && set.terrains.size() == 1 &&
            property(tile.properties, island_property) == set.terrains[0].name)
            add_tile({id, {}}, 1);
}

std::string Terrains::lines_of(Gid tile, std::string_view key) const {
    using Names = std::array<std::string_view, 8>;
    constexpr Names of_square{"top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
                              "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner"};
    constexpr Names of_diamond{"top_right_side",   "right_corner", "bottom_right_side", "bottom_corner",
                               "bottom_left_side", "left_corner",  "top_left_side",     "top_corner"};
    const auto found = labels_.find(tile);
    if (found == labels_.end()) return "";
    const Label& label = found->second;
    std::string text = fmt::format("{0}/terrain_set = {1}\n{0}/terrain = {2}\n", key, label.set, label.middle);
    for (int d = 0; d < 8; ++d)
        if (label.around[d] >= 0)
            text += fmt::format("{}/terrains_peering_bit/{} = {}\n", key,
                                (shape_ == CellShape::square ? of_square : of_diamond)[d], label.around[d]);
    return text;
}

}  // namespace gk::godot
