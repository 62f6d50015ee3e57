#pragma once

// The runner's cells, and how a body moves among them. Hero, guards and solver all go by these.

#include "games/game.hpp"
#include "level/level.hpp"

namespace gk::runner {

/// Places count this many pixels to a cell. A body runs two a tick, and climbs or falls one.
inline constexpr int cell_pixels = 16;
inline constexpr int run_ticks = cell_pixels / 2;
inline constexpr int climb_ticks = cell_pixels;
inline constexpr int dig_ticks = 20;
/// From the end of the digging to the brick's return.
inline constexpr int hole_ticks = 8 * ticks_per_second;

/// Cells that only play makes: a dug brick, and one that a trapped guard fills.
inline constexpr uint8_t hole = 10;
inline constexpr uint8_t filled_hole = 11;

constexpr bool can_fall_into(uint8_t cell) {
    return cell != brick && cell != solid && cell != filled_hole;
}
/// From the side or from below.
constexpr bool can_enter(uint8_t cell) {
    return can_fall_into(cell) && cell != false_brick;
}
constexpr bool can_stand_on(uint8_t cell) {
    return !can_fall_into(cell) || cell == ladder;
}
/// Whether the brick under this cell can be dug.
constexpr bool leaves_room_to_dig(uint8_t cell) {
    return cell == empty || cell == hole || cell == exit_ladder;
}

/// All round the level is solid.
inline uint8_t cell_at(const Grid& cells, Point p) {
    return cells.value_or(p, solid);
}

/// As the last gold leaves it.
Grid with_exits_shown(Grid level);

inline constexpr Point above{0, -1};
inline constexpr Point below{0, 1};

/// Whether the cells let a hero dig from `cell`, to the left for -1 or the right for 1.
inline bool can_dig(const Grid& cells, Point cell, int direction) {
    const Point beside = cell + Point{direction, 0};
    return cell_at(cells, beside + below) == brick && leaves_room_to_dig(cell_at(cells, beside));
}

enum class Gait { stand, run, climb, hang, fall, dig, trapped, die, win };
inline constexpr std::array<std::string_view, 9> gait_names{"stand", "run",     "climb", "hang", "fall",
                                                            "dig",   "trapped", "die",   "win"};

struct Body {
    /// Of its top left corner. It is off its cell along one axis at most.
    Point pixel;
    /// -1 for left, 1 for right.
    int facing = 1;
    Gait gait = Gait::stand;
    /// Ticks of movement, which pace the animation.
    int strides = 0;

    Point cell() const {
        // No body is ever left of the level or above it, and without a sign the division is a shift.
        const auto rounded = [](int at) {
            return static_cast<int>(static_cast<unsigned>(at + cell_pixels / 2) / cell_pixels);
        };
        return {rounded(pixel.x), rounded(pixel.y)};
    }
    Point offset() const { return pixel - cell() * cell_pixels; }
};

bool is_held(const Body& body, const Grid& cells);

/// One tick of falling, or else of going as `wish` asks: up first, then down, then sideways. False if it stayed put.
bool move(Body& body, const Grid& cells, Point wish);

/// What keeps a level from even starting: no hero, several, or a code that is not the runner's.
std::vector<Problem> cast_problems(const Grid& level);

}  // namespace gk::runner
