#include "tiles/texture.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

/// A mark is rows of tones, 0 to 4, with `/` between rows and `.` for a pixel left alone.
using Marks = std::vector<std::string_view>;

struct Recipe {
    std::array<uint32_t, 5> tones;
    Marks marks;
    /// Pixels between marks, or across a cobble.
    int spacing;
    bool cobbled = false;
};

const Recipe& recipe_for(TextureKind kind) {
    static const std::array<Recipe, texture_kind_names.size()> recipes{{
        {{0x2f68ad, 0x3675bc, 0x3b7dc4, 0x5297d6, 0x8cc4ec},
         {".333./3...3", "3...3/.333./..11.", ".343./11111", "333/.111", "1111"},
         11},
        {{0xc4a56a, 0xdcc281, 0xe6cf8f, 0xeedb9f, 0xf9efc6},
         {"1", "3", "4/0", "33/11", "1.1", ".33./1111", "3", "1"},
         5},
        {{0x3f8238, 0x549b3f, 0x5fa845, 0x72b94e, 0x9ad264},
         {"3.3/1.1", "0.0/.0.", ".3./313/1.1", "3/1", "4/3/0", "1.1/.1.", "3"},
         6},
        {{0x62452f, 0x805d3d, 0x8f6a45, 0xa07a51, 0xbf9a6b},
         {"43/00", "3/1", "11", ".33./3333/.00.", "0", "1", "33"},
         6},
        {{0x4d5266, 0x717789, 0x858b99, 0x969cab, 0xb6bcc8}, {}, 11, true},
        {{0xbccbe3, 0xdde6f4, 0xebf1fa, 0xf5f8fd, 0xffffff},
         {".444./1...1", "4", "33/11", ".4./444/.4.", "..33../111111", "0"},
         8},
        {{0x3d1f24, 0x6b2a24, 0xc93d1f, 0xf58025, 0xffd24f}, {}, 13, true},
    }};
    return recipes[static_cast<int>(kind)];
}

/// One point in each square of a lattice that wraps, so that features are spread evenly and don't line up.
class Scatter {
public:
    Scatter(int size, int spacing, Seed seed)
        : size_(size), cells_(std::max(1, round_div(size, spacing))), seed_(seed) {}

    int cells() const { return cells_; }
    Point cell_at(Point p) const { return {p.x * cells_ / size_, p.y * cells_ / size_}; }
    uint32_t choice(Point cell) const { return white_noise(seed_, {wrap(cell.x, cells_), wrap(cell.y, cells_)}); }

    /// In sixteenths of a pixel. `cell` may lie past the edge.
    Point point(Point cell) const {
        const uint32_t bits = mix32(choice(cell));
        const auto place = [&](int index, uint32_t jitter) {
            return floor_div((index * 100 + 12 + static_cast<int>(jitter % 76)) * size_ * 16, cells_ * 100);
        };
        return {place(cell.x, bits >> 16), place(cell.y, bits & 0xffff)};
    }

private:
    int size_;
    int cells_;
    Seed seed_;
};

void draw_marks(Plane<int>& tones, const Scatter& scatter, const Marks& marks) {
    for_each_point({0, 0, scatter.cells(), scatter.cells()}, [&](Point cell) {
        const Point corner = scatter.point(cell);
        int y = corner.y / 16;
        for (const std::string_view row : split(marks[scatter.choice(cell) % marks.size()], '/')) {
            int x = corner.x / 16;
            for (const char tone : row) {
                if (tone != '.') tones[{x % tones.width(), y % tones.height()}] = tone - '0';
                ++x;
            }
            ++y;
        }
    });
}

struct Cobble {
    /// Sixteenths of a pixel to the nearest crack.
    int to_crack = INT32_MAX;
    /// Toward that crack.
    Point facing;
    uint32_t choice = 0;
};

Cobble cobble_at(const Scatter& scatter, Point pixel) {
    const Point p = pixel * 16 + Point{8, 8};
    const Rect around = rect_at(scatter.cell_at(pixel), {1, 1}).grown(2);
    Point nearest = around.origin();
    for_each_point(around, [&](Point cell) {
        if (length_squared(scatter.point(cell) - p) < length_squared(scatter.point(nearest) - p)) nearest = cell;
    });
    const Point center = scatter.point(nearest);
    Cobble cobble{INT32_MAX, {}, scatter.choice(nearest)};
    for_each_point(around, [&](Point cell) {
        if (cell == nearest) return;
        const Point other = scatter.point(cell);
        const Point apart = other - center;
        const auto distance = static_cast<int>((length_squared(other - p) - length_squared(center - p)) /
                                               (2 * ihypot(apart.x, apart.y) + 1));
        if (distance < cobble.to_crack) cobble = {distance, apart, cobble.choice};
    });
    return cobble;
}

int stone_tone(const Cobble& cobble, uint32_t speck) {
    if (cobble.to_crack < 9) return 0;
    const int face = cobble.choice % 3 == 0 ? 3 : 2;
    if (cobble.to_crack < 25) return cobble.facing.x + 2 * cobble.facing.y < 0 ? face + 1 : 1;
    return speck % 19 == 0 ? face - 1 : face;
}

int lava_tone(const Cobble& cobble, uint32_t speck) {
    constexpr std::array rims{5, 14, 27, 44};
    const int tone = static_cast<int>(std::ranges::count_if(
        rims, [&](int rim) { return cobble.to_crack < rim + static_cast<int>(cobble.choice % 3) * rim / 4; }));
    return tone == 0 && speck % 13 == 0 ? 1 : tone;
}

}  // namespace

Image make_texture(TextureKind kind, int size, Seed seed, std::span<const Color> colors) {
    const Recipe& recipe = recipe_for(kind);
    const Scatter scatter(size, recipe.spacing, seed.derive(static_cast<int>(kind)));
    Plane<int> tones({size, size}, 2);
    if (recipe.cobbled)
        tones = make_plane(tones.size(), [&](Point p) {
            return (kind == TextureKind::stone ? stone_tone : lava_tone)(cobble_at(scatter, p), white_noise(seed, p));
        });
    else
        draw_marks(tones, scatter, recipe.marks);
    return make_plane(tones.size(), [&](Point p) {
        return colors.empty() ? rgb(recipe.tones[tones[p]])
                              : colors[round_div<size_t>(tones[p] * (colors.size() - 1), 4)];
    });
}

}  // namespace gk
