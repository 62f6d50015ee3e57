// The one rule of what can be walked on, for a map and for its pack alike.
#pragma once

#include "map/map.hpp"

namespace gk {

/// The classes of object that the player has art for.
inline constexpr std::array<std::string_view, 3> prop_kinds{"tree", "rock", "house"};

/// 1 for each cell that is not water or wall, and not filled in a layer named `collision`.
Grid land_of(const Map& map);

/// What worldgen was asked to scatter.
std::vector<std::string> scattered_kinds(const Map& map);
/// The kinds of object that stand in the way unless they are tiles: the props, and what was scattered on an island.
std::vector<std::string> solid_kinds(const Map& map);

/// Whether it stands in the way, where `kinds` are the map's `solid_kinds`. Of a game's objects, a door does.
bool is_solid_object(const Map& map, const MapObject& object, const std::vector<std::string>& kinds);
/// Whether all that it has is in the way.
bool is_collision_layer(const Layer& layer);

/// For an engine: by tile number, 1 for a tile that closes its cell without having shapes. Past the end none does.
Bytes closed_tiles(const Map& map);
/// For an engine: 1 for each cell that an overlay's terrains close without having shapes. Nothing if none does.
std::optional<Cells<uint8_t>> closed_cells_of_overlay(const Map& map);

/// The land that is not under a solid object. What `--solid` made is left to `TileSolids`.
Grid open_cells(const Map& map);

/// What those two gave under the first rules, for the replays that were recorded then.
Grid first_land_of(const Map& map);
Grid first_open_cells(const Map& map);

}  // namespace gk
