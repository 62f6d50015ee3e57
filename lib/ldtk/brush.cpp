#include "ldtk/brush.hpp"

#include "ldtk/marks.hpp"

namespace gk::ldtk {
namespace {

/// What a pattern has where a cell must have that value.
int must_be(int value) {
    constexpr int any_value = 1'000'001;
    return value == 0 ? -any_value : value;
}

/// A rule can't turn a tile.
std::vector<int> tiles_of(Choices choices) {
    constexpr uint64_t most_copies = 16;
    std::erase_if(choices, [](const Choice& one) { return one.tile == 0 || one.tile > gid::number; });
    uint64_t heaviest = 0;
    uint64_t lightest = UINT64_MAX;
    for (const Choice& one : choices) {
        heaviest = std::max(heaviest, one.weight);
        if (one.weight > 0) lightest = std::min(lightest, one.weight);
    }
    if (heaviest == 0) return choices.empty() ? std::vector<int>() : std::vector{static_cast<int>(choices[0].tile) - 1};
    const uint64_t unit = std::max(lightest, heaviest / most_copies);
    std::vector<int> tiles;
    for (const Choice& one : choices)
        if (one.weight > 0)
            tiles.insert(tiles.end(), std::max<uint64_t>(1, round_div(one.weight, unit)),
                         static_cast<int>(one.tile) - 1);
    return tiles;
}

/// For a cell of `own` that has `lower` wherever `mask` is clear.
Rule coast_rule(const Autotiler& autotiler, uint8_t own, uint8_t lower, Mask mask, int shift) {
    const Mask matters = Mask::sides | (autotiler.type() == SetType::edge ? Mask::none : enclosed_corners(mask));
    Grid around({3, 3}, own);
    Rule rule{std::vector<int>(9), {}};
    rule.pattern[4] = own + shift;
    for (int d = 0; d < 8; ++d) {
        const Point p = Point{1, 1} + neighbors8[d];
        if (!has(mask, d)) around[p] = lower;
        if (has(matters, d)) rule.pattern[p.y * 3 + p.x] = must_be(lower + shift) * (has(mask, d) ? -1 : 1);
    }
    if (const Choices* const choices = autotiler.find(around, {1, 1})) rule.tiles = tiles_of(*choices);
    return rule;
}

}  // namespace

Rule plain_rule(int value, const Choices& choices) {
    return {{must_be(value)}, tiles_of(choices)};
}

Brush plain_brush(const Legend& legend) {
    Brush brush{.shift = legend.game == Game::terrain && legend.kinds[0].name != no_terrain ? 1 : 0};
    if (legend.game != Game::none) brush.tags.push_back(game_tag + std::string(name_of(legend.game)));
    if (brush.shift > 0) brush.tags.push_back(shifted_tag);
    for (const Kind& kind : legend.kinds) brush.values.push_back({kind.code + brush.shift, kind.name, kind.color});
    return brush;
}

Brush brush_by_code(const Legend& legend, const Tileset& tileset) {
    Brush brush = plain_brush(legend);
    for (GridValue& one : brush.values)
        if (const int code = one.value - brush.shift; tileset.has_tile(code))
            one.rules = {plain_rule(one.value, {{static_cast<Gid>(code + 1), 1}})};
    return brush;
}

Brush terrain_brush(const Autotiler& autotiler) {
    Brush brush = plain_brush(autotiler.legend());
    for (GridValue& one : brush.values) {
        const auto own = static_cast<uint8_t>(one.value - brush.shift);
        for (uint8_t lower = own; lower-- > 0;)
            for (int bits = 0; bits < bits_of(Mask::all); ++bits) {
                const Mask mask = mask_of(bits);
                const bool has_all_corners = (mask & Mask::corners) == enclosed_corners(mask);
                if (canonical(mask) == mask && (autotiler.type() != SetType::edge || has_all_corners))
                    one.rules.push_back(coast_rule(autotiler, own, lower, mask, brush.shift));
            }
        if (const Choices* const inland = autotiler.find(Grid({3, 3}, own), {1, 1}); inland != nullptr && one.value > 0)
            one.rules.push_back(plain_rule(one.value, *inland));
        std::erase_if(one.rules, [](const Rule& rule) { return rule.tiles.empty(); });
    }
    return brush;
}

}  // namespace gk::ldtk
