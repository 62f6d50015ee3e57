#include "overworld/stand_ins.hpp"

#include "base/noise.hpp"
#include "base/text.hpp"
#include "level/legend.hpp"

namespace gk::overworld {
namespace {

/// Sketches are drawn for cells of this side.
constexpr int sketch_cell = 16;

struct Stroke {
    enum Shape : uint8_t { box, oval } shape;
    Rect area;
    uint32_t color;
};

struct Sketch {
    std::string_view kind;
    Size size;
    std::vector<Stroke> strokes;
};

Sketch sketch_of(const std::string& kind) {
    constexpr auto box = Stroke::box;
    constexpr auto oval = Stroke::oval;
    static const std::vector<Sketch> sketches{
        {"tree",
         {24, 32},
         {{box, {10, 20, 4, 12}, 0x5d4028},
          {oval, {0, 0, 24, 25}, 0x1c4a2c},
          {oval, {2, 1, 19, 19}, 0x2c7a3c},
          {oval, {5, 3, 10, 9}, 0x4c9c48}}},
        {"bush", {14, 12}, {{oval, {0, 0, 14, 12}, 0x2a6634}, {oval, {1, 1, 11, 8}, 0x46944a}}},
        {"rock", {14, 10}, {{oval, {0, 0, 14, 10}, 0x565b6b}, {oval, {1, 0, 11, 7}, 0x9aa0ad}}},
        {"flowers",
         {12, 10},
         {{oval, {0, 4, 3, 3}, 0xfff6d8}, {oval, {5, 0, 3, 3}, 0xf6d354}, {oval, {8, 6, 3, 3}, 0xfff6d8}}},
        {"house",
         {48, 48},
         {{box, {3, 24, 42, 24}, 0xf0e2c0},
          {box, {0, 4, 48, 22}, 0xb8483a},
          {box, {0, 24, 48, 3}, 0x7e2e2c},
          {box, {34, 0, 6, 10}, 0x6e6470},
          {box, {19, 32, 10, 16}, 0x5d4028},
          {box, {7, 32, 7, 7}, 0x5c94c8},
          {box, {34, 32, 7, 7}, 0x5c94c8}}},
    };
    const auto known = std::ranges::find(sketches, lowercase(kind), &Sketch::kind);
    if (known != sketches.end()) return *known;
    const Color color = flat_color(kind);
    const auto hex = static_cast<uint32_t>(color.r << 16 | color.g << 8 | color.b);
    return {"", {12, 12}, {{oval, {0, 0, 12, 12}, 0x23232b}, {oval, {1, 1, 10, 10}, hex}}};
}

bool covers(const Stroke& stroke, Point p) {
    const Rect area = stroke.area;
    const Point off{(2 * (p.x - area.x) + 1 - area.width) * area.height,
                    (2 * (p.y - area.y) + 1 - area.height) * area.width};
    return area.contains(p) &&
           (stroke.shape == Stroke::box || length_squared(off) <= area.size().area() * area.size().area());
}

}  // namespace

Image stand_in_for(const std::string& kind, Size tile) {
    const Sketch sketch = sketch_of(kind);
    const Size size{ceil_div(sketch.size.width * tile.width, sketch_cell),
                    ceil_div(sketch.size.height * tile.height, sketch_cell)};
    return make_plane(size, [&](Point p) {
        Color color;
        for (const Stroke& stroke : sketch.strokes)
            if (covers(stroke, {p.x * sketch_cell / tile.width, p.y * sketch_cell / tile.height}))
                color = rgb(stroke.color);
        return color;
    });
}

Image stand_in_planks(Color color, Size tile) {
    return make_plane(
        tile, [&](Point p) { return p.y * sketch_cell / tile.height % 4 == 3 ? mix(color, rgb(0), 90) : color; });
}

Color flat_color(const std::string& name) {
    const Legend legend = terrain_legend(max_terrains);
    const auto known = std::ranges::find(legend.kinds, lowercase(name), &Kind::name);
    constexpr int named_terrains = 7;
    return known != legend.kinds.end()
               ? known->color
               : legend.kinds[named_terrains + mix64(seed_from_text(name).value) % (max_terrains - named_terrains)]
                     .color;
}

}  // namespace gk::overworld
