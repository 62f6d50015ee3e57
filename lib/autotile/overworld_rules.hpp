// What an overworld's layers and objects are called, and what they mean for a walker.
#pragma once

#include "map/map.hpp"

namespace gk {

inline constexpr std::string_view sea_layer = "sea";
inline constexpr std::string_view river_layer = "river";
inline constexpr std::string_view cliff_layer = "cliff";
inline constexpr std::string_view road_layer = "road";
inline constexpr std::string_view collision_layer = "collision";

inline constexpr std::string_view village_kind = "village";
inline const std::string house_kind = "house";
inline constexpr std::string_view door_kind = "door";

inline bool is_overworld(const Map& map) {
    return property(map.properties, "generator") == "overworld";
}

/// 1 for each cell that is not in `collision`, and is no river without a road over it.
Grid overworld_land(const Map& map);

}  // namespace gk
