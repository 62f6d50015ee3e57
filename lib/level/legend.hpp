#pragma once

#include <string>
#include <vector>

#include "base/color.hpp"
#include "level/movement.hpp"

namespace gk {

inline constexpr int max_kinds = 256;
/// The codes that fit in four bits.
inline constexpr int nibble_kinds = 16;
inline constexpr int max_terrains = nibble_kinds;

enum class Game : uint8_t { none, runner, dungeon, terrain };
inline constexpr std::array<std::string_view, 4> game_names{"none", "runner", "dungeon", "terrain"};
constexpr std::string_view name_of(Game game) {
    return game_names[static_cast<int>(game)];
}

namespace runner {
enum Cell : uint8_t { empty, brick, solid, false_brick, ladder, rope, gold, guard, hero, exit_ladder };
}

namespace dungeon {
enum Cell : uint8_t { unused, grass, ground, stairs_up, stairs_down, tree, stone };
constexpr bool is_open(uint8_t cell) {
    return cell > unused && cell < tree;
}
}  // namespace dungeon

/// What a kind of cell is to the hero of a user's game.
enum class Role : uint8_t { none, solid, hazard, platform, ladder, start, goal, collect, key, door };
inline constexpr std::array<std::string_view, 10> role_names{"none",  "solid", "hazard",  "platform", "ladder",
                                                             "start", "goal",  "collect", "key",      "door"};
constexpr std::string_view name_of(Role role) {
    return role_names[static_cast<int>(role)];
}

namespace dungeon {
constexpr Role role_of(uint8_t cell) {
    if (cell == stairs_up) return Role::start;
    if (cell == stairs_down) return Role::goal;
    return is_open(cell) ? Role::none : Role::solid;
}
}  // namespace dungeon

/// A thing stands on the ground, and is not a part of it.
constexpr bool is_thing(Role role) {
    return role >= Role::start;
}

struct Kind {
    uint8_t code = 0;
    /// One character.
    std::string symbol{};
    std::string name{};
    Color color{};
    Role role = Role::none;
    /// What a key shares with its doors.
    std::string lock{};
    /// Of a key: one door uses it up.
    bool spent = false;
    /// It is drawn as this terrain of a tileset, or else as this tile.
    std::string terrain{};
    std::optional<int> tile{};

    bool operator==(const Kind&) const = default;
};

/// What the codes of a grid mean.
struct Legend {
    Game game = Game::none;
    /// In order of code, with gaps where a code is unused.
    std::vector<Kind> kinds{};
    std::optional<Movement> movement{};

    bool operator==(const Legend&) const = default;
    const Kind* find(int code) const;
    const Kind* find(std::string_view symbol) const;
    /// The first with that role.
    const Kind* find(Role role) const;
    /// Whether it has any role, drawing or movement.
    bool describes_game() const;
    /// The first kind with no role, which a legend that describes a game always has.
    const Kind& open_space() const { return *std::ranges::find(kinds, Role::none, &Kind::role); }
    /// That of the first kind with the role, or else of open space.
    uint8_t code_for(Role role) const { return find(role) != nullptr ? find(role)->code : open_space().code; }
    /// Indexed by code. An unused code has a kind with no role.
    std::array<Kind, max_kinds> by_code() const;
    bool fits_nibbles() const { return kinds.back().code < nibble_kinds; }
    /// Indexed by code.
    std::array<Color, max_kinds> colors() const;
};

inline const std::vector<std::string_view> builtin_legend_names{"runner", "vglc", "dungeon", "terrain"};
std::optional<Legend> builtin_legend(std::string_view name);
/// The first `count` terrains, lowest first.
Legend terrain_legend(int count);

/// Digits, then letters, then accented ones. `number` is below 512.
std::string plain_symbol(int number);

/// A kind with a symbol and a color that no other code has.
Kind plain_kind(int code);
/// What one of a legend's kinds looks like by its role and lock, where the legend doesn't say.
Color usual_color(const Legend& legend, const Kind& kind);

}  // namespace gk
