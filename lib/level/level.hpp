#pragma once

#include "level/cells.hpp"
#include "level/legend.hpp"

namespace gk {

/// What a game is played on: the codes of one layer, whole.
struct Level {
    std::string name;
    Grid grid;
    Location where{};
    /// The ground that things hide in `grid`, where a map has both in one cell. Otherwise it is empty.
    Grid beneath{};
};

/// The cells that an object of some kind stands on.
struct Footprint {
    std::string kind;
    Rect cells;

    bool operator==(const Footprint&) const = default;
};

inline constexpr std::string_view start_kind = "start";

/// What is wrong with a level.
struct Problem {
    std::optional<Point> cell;
    std::string text;

    /// Starts with its cell, where it has one.
    std::string located() const { return cell ? fmt::format("cell {}: {}", *cell, text) : text; }
};

}  // namespace gk
