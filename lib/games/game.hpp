#pragma once

// What all the games share. Each is a pure state machine that takes one `Controls` a tick.

#include <string_view>
#include <utility>
#include <vector>

#include "base/geometry.hpp"
#include "base/math.hpp"

namespace gk {

inline constexpr int ticks_per_second = 60;

constexpr int ticks_of(int milliseconds) {
    return round_div(milliseconds * ticks_per_second, 1000);
}
constexpr int64_t milliseconds_of(int64_t ticks) {
    return ticks * 1000 / ticks_per_second;
}

/// Places in all games but the runner count this many units to a cell, which makes the usual speeds whole numbers a
/// tick.
inline constexpr int cell_unit = 64 * ticks_per_second;

constexpr Point cell_of(Point place) {
    return {floor_div(place.x, cell_unit), floor_div(place.y, cell_unit)};
}
constexpr Point center_of(Point cell) {
    return cell * cell_unit + Point{cell_unit / 2, cell_unit / 2};
}
/// The cells that a box in `cell_unit`s overlaps.
constexpr Rect cells_of(Rect box) {
    const Point first = cell_of(box.origin());
    const Point last = cell_of({box.right() - 1, box.bottom() - 1});
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

inline constexpr int layer_buttons = 9;
enum class Button {
    left,
    right,
    up,
    down,
    dig_left,
    dig_right,
    give_up,
    run,
    talk,
    shout,
    fire,
    force,
    teleport,
    next,
    previous,
    grid,
    layer1,
    jump = layer1 + layer_buttons,
    steer
};
inline constexpr std::array<std::string_view, 27> button_names{
    "left",   "right",  "up",     "down",     "dig-left", "dig-right", "give-up", "run",    "talk",
    "shout",  "fire",   "force",  "teleport", "next",     "previous",  "grid",    "layer1", "layer2",
    "layer3", "layer4", "layer5", "layer6",   "layer7",   "layer8",    "layer9",  "jump",   "steer"};

/// The buttons that lead to `neighbors4`.
inline constexpr std::array<Button, 4> step_buttons{Button::up, Button::right, Button::down, Button::left};

/// What the player does during one tick.
struct Controls {
    uint32_t buttons = 0;
    /// In the arena the crosshair's offset from the player, and in the viewer the pointer's pixel. In a platformer, an
    /// `x` that is not 0 is the most that the hero moves, as with a stick that is tilted a little.
    Point aim{};
    /// Notches toward a closer view.
    int wheel = 0;

    bool operator==(const Controls&) const = default;
    constexpr bool has(Button button) const { return (buttons >> static_cast<int>(button) & 1) != 0; }
    constexpr Controls with(Button button) const { return {buttons | 1U << static_cast<int>(button), aim, wheel}; }
    /// The buttons that went down since `before`.
    constexpr Controls since(const Controls& before) const { return {buttons & ~before.buttons}; }
    /// -1, 0 or 1 on each axis.
    constexpr Point direction() const {
        const auto axis = [&](Button less, Button more) { return (has(more) ? 1 : 0) - (has(less) ? 1 : 0); };
        return {axis(Button::left, Button::right), axis(Button::up, Button::down)};
    }
};

constexpr Controls pressing(Button button) {
    return Controls{}.with(button);
}

enum class Outcome { playing, won, lost };
inline constexpr std::array<std::string_view, 3> outcome_names{"playing", "won", "lost"};

enum class Mode { view, walk, runner, dungeon, arena, topdown, platformer };
inline constexpr std::array<std::string_view, 7> mode_names{"view",  "walk",    "runner",    "dungeon",
                                                            "arena", "topdown", "platformer"};
constexpr std::string_view name_of(Mode mode) {
    return mode_names[static_cast<int>(mode)];
}

enum class Sound {
    gold,
    exit,
    win,
    lose,
    dig,
    step,
    stairs,
    talk,
    shout,
    shoot,
    hit,
    kill,
    crate,
    bonus,
    bomb,
    force,
    teleport,
    select
};
inline constexpr std::array<std::string_view, 18> sound_names{
    "gold",  "exit", "win",  "lose",  "dig",   "step", "stairs", "talk",     "shout",
    "shoot", "hit",  "kill", "crate", "bonus", "bomb", "force",  "teleport", "select"};

/// What could be heard during the last tick.
using Sounds = std::vector<Sound>;

}  // namespace gk
