// An IntGrid's values, and the auto-layer rules that turn them into tiles.
#pragma once

#include "autotile/autotile.hpp"

namespace gk::ldtk {

struct Rule {
    /// One cell or nine. A value must be there, its negative must not, and 0 is any.
    std::vector<int> pattern;
    /// One is picked at random, so the likelier are listed more often.
    std::vector<int> tiles;

    bool operator==(const Rule&) const = default;
};

struct GridValue {
    /// 0 is an empty cell, which may still have a rule.
    int value = 0;
    std::string name;
    Color color;
    /// The first that matches a cell gives its tile. The last matches any cell of this value.
    std::vector<Rule> rules{};

    bool operator==(const GridValue&) const = default;
};

struct Brush {
    std::vector<GridValue> values{};
    std::vector<std::string> tags{};
    /// A cell's value is its code and this.
    int shift = 0;

    bool operator==(const Brush&) const = default;
};

/// With no rules, so that the editor shows its colors.
Brush plain_brush(const Legend& legend);
/// Tile N for code N.
Brush brush_by_code(const Legend& legend, const Tileset& tileset);
/// For each terrain, a rule for each way that it can meet one that is lower.
Brush terrain_brush(const Autotiler& autotiler);
/// The rule that any cell of a value gets one of `choices`.
Rule plain_rule(int value, const Choices& choices);

}  // namespace gk::ldtk
