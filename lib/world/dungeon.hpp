#pragma once

#include "base/noise.hpp"
#include "level/level.hpp"

namespace gk {

enum class DungeonStyle { scatter, caves, rooms };
inline constexpr std::array<std::string_view, 3> dungeon_style_names{"scatter", "caves", "rooms"};

inline constexpr int dungeon_border = 8;
inline constexpr int min_dungeon_side = 4;

struct DungeonOptions {
    /// Inside the border.
    Size size{32, 32};
    Seed seed{};
    DungeonStyle style = DungeonStyle::scatter;
    int floors = 7;
    /// How many cells of wall lie all round.
    int border = dungeon_border;
};

/// Every floor has stairs up, where one arrives, and all but the last have stairs down, a long walk away.
std::vector<Level> make_dungeon(const DungeonOptions& options, Host& host);

/// In the kinds of a legend that has a solid one. With no locks the floors are those above, from a start to a goal.
std::vector<Level> make_dungeon(const DungeonOptions& options, const Legend& legend, int locks, Host& host);

/// For a dungeon with locks, where the user gives no legend.
Legend crawler_legend();

}  // namespace gk
