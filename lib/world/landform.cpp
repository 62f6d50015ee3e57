#include "world/landform.hpp"

namespace gk {
namespace {

/// A place in the world, each coordinate a fixed-point fraction of its side.
Point place_of(Point cell, Size size) {
    return {scale(2 * cell.x + 1, fixed_one / 2, size.width), scale(2 * cell.y + 1, fixed_one / 2, size.height)};
}

/// A grid with the proportions of `size` and about `side` squared cells.
Size proportioned(Size size, int side, int least) {
    const auto along = [&](int64_t length, int64_t other) {
        return std::max(least, (isqrt(4 * length * side * side / other) + 1) / 2);
    };
    return {along(size.width, size.height), along(size.height, size.width)};
}

/// Gradient noise from about -0.7 to 0.7 that joins at the world's edges.
class Octave {
public:
    Octave(Seed seed, Size cells)
        : shift_{static_cast<int>(seed.derive(1).value % fixed_one),
                 static_cast<int>(seed.derive(2).value % fixed_one)},
          gradients_(make_plane({cells.width + 1, cells.height + 1}, [&](Point p) {
              const auto angle = static_cast<int>(white_noise(seed, {p.x % cells.width, p.y % cells.height}) >> 16);
              return Point{icos(angle), isin(angle)};
          })) {}

    int operator()(Point place) const {
        const int x = ((place.x + shift_.x) & (fixed_one - 1)) * (gradients_.width() - 1);
        const int y = ((place.y + shift_.y) & (fixed_one - 1)) * (gradients_.height() - 1);
        return interpolate(x, y, [&](Point p) {
            return fixed_mul(gradients_[p].x, x - p.x * fixed_one) + fixed_mul(gradients_[p].y, y - p.y * fixed_one);
        });
    }

private:
    Point shift_;
    Plane<Point> gradients_;
};

/// Plots of uneven size, each round a point of a jittered grid, for islands to stand on.
class Plots {
public:
    Plots(Seed seed, Size cells) {
        Random random(seed);
        sites_ = make_plane(cells, [&](Point p) {
            const Point spot = random.point_in(whole({fixed_one, fixed_one}));
            // A plot with a long reach swallows its neighbors, which hides the grid.
            const int chance = random.below(fixed_one);
            return Site{p * fixed_one + spot, fixed_mul(chance, chance) * 6 / 5};
        });
    }

    /// 0 on the line between two plots, and 1 well inside one.
    int operator()(Point place) const {
        const int64_t x = int64_t{place.x} * sites_.width();
        const int64_t y = int64_t{place.y} * sites_.height();
        const Point cell{static_cast<int>(x >> 16), static_cast<int>(y >> 16)};
        int nearest = 4 * fixed_one;
        int second = nearest;
        for_each_point(intersect(sites_.bounds(), rect_at(cell, {1, 1}).grown(3)), [&](Point p) {
            const int distance = ihypot(x - sites_[p].place.x, y - sites_[p].place.y) - sites_[p].reach;
            second = std::min(second, std::max(nearest, distance));
            nearest = std::min(nearest, distance);
        });
        const int shallow = std::max(0, fixed_one - (second - nearest) * 5 / 4);
        return fixed_one - fixed_mul(shallow, shallow) - nearest / 8;
    }

private:
    struct Site {
        Point place;
        int reach;
    };
    Plane<Site> sites_;
};

/// Weights are in hundredths.
struct Recipe {
    /// Of the octaves in `sketch_scales`.
    std::array<int, 5> octaves;
    /// How far the middle stands above the edges, and how square its outline is.
    int dome;
    int squareness;
    /// The depth of the winding straits, and how many fit across the world.
    int straits;
    int strait_scale;
    /// How far separate islands stand above the channels between them.
    int plots;
};

constexpr std::array<int, 5> sketch_scales{3, 5, 9, 17, 31};
/// By `WorldShape`.
constexpr std::array<Recipe, 4> recipes{{
    {.octaves = {75, 62, 42, 21, 10}, .dome = 85, .squareness = 15, .straits = 10, .strait_scale = 3, .plots = 0},
    {.octaves = {22, 22, 36, 36, 21}, .dome = 24, .squareness = 10, .straits = 0, .strait_scale = 4, .plots = 72},
    {.octaves = {50, 52, 42, 27, 13}, .dome = 62, .squareness = 75, .straits = 22, .strait_scale = 4, .plots = 0},
    {.octaves = {80, 62, 38, 20, 10}, .dome = 0, .squareness = 0, .straits = 12, .strait_scale = 3, .plots = 0},
}};

/// What the edges take from a place's height.
int falloff(Point place, Point warp, const Recipe& recipe) {
    const Point out = (place - Point{fixed_one / 2, fixed_one / 2}) * 2;
    const Point bent = out + warp * 2;
    const int across = std::min(fixed_mul(bent.x, bent.x), fixed_one);
    const int down = std::min(fixed_mul(bent.y, bent.y), fixed_one);
    const int dome = across + down - fixed_mul(across, down) * recipe.squareness / 100;
    // A shelf that drops steeply keeps the coast from running along the border.
    const auto shelf = [](int toward_edge) {
        const int past = std::max(0, std::abs(toward_edge) - fixed_one * 7 / 10) * 10 / 3;
        return fixed_mul(fixed_mul(past, past), past);
    };
    return dome * recipe.dome / 100 + (recipe.dome == 0 ? 0 : (shelf(out.x) + shelf(out.y)) * 7 / 10);
}

/// 1.0 of noise is this much height.
constexpr int height_unit = 1 << 14;

uint16_t to_height(int height) {
    return static_cast<uint16_t>(std::clamp(height, 0, 65535));
}

}  // namespace

Heights sketch_landform(WorldShape shape, Size size, Seed seed) {
    const Recipe& recipe = recipes[static_cast<int>(shape)];
    const auto octave = [&](int purpose, int side) {
        return Octave(seed.derive(purpose), proportioned(size, side, 2));
    };
    const Octave bend_across = octave(10, 4);
    const Octave bend_down = octave(11, 4);
    const Octave straits = octave(12, recipe.strait_scale);
    const Plots plots(seed.derive(13), proportioned(size, 6, 2));
    std::vector<Octave> octaves;
    octaves.reserve(sketch_scales.size());
    for (const int side : sketch_scales) octaves.push_back(octave(100 + side, side));
    const Size grid = proportioned(size, 139, 8);
    return make_plane(grid, [&](Point p) {
        const Point place = place_of(p, grid);
        // The bend is a share of each side, which on a long world would be many forms wide.
        const Point warp{scale(bend_across(place) / 9, 160, std::max(160, grid.width)),
                         scale(bend_down(place) / 9, 160, std::max(160, grid.height))};
        int height = -falloff(place, warp, recipe);
        for (size_t i = 0; i < octaves.size(); ++i) height += octaves[i](place + warp) * recipe.octaves[i] / 100;
        height -= smoothstep(fixed_one - std::abs(straits(place + warp)) * 4) * recipe.straits / 100;
        if (recipe.plots > 0) height += (plots(place + warp) - fixed_one) * recipe.plots / 100;
        return to_height(3 * height_unit - height_unit / 4 + fixed_mul(height, height_unit));
    });
}

Heights detail_landform(const Heights& sketch, Size size, Seed seed) {
    std::vector<std::pair<Octave, int>> octaves;
    // A form under three cells wide would show only as specks.
    for (int side = 59, weight = height_unit / 18; int64_t{side} * side * 9 <= size.area(); side *= 2, weight /= 2)
        octaves.emplace_back(Octave(seed.derive(100 + side), proportioned(size, side, 2)), weight);
    return make_plane(size, [&](Point p) {
        const Point place = place_of(p, size);
        const int x = place.x * sketch.width() - fixed_one / 2;
        const int y = place.y * sketch.height() - fixed_one / 2;
        const int left = x < 0 ? sketch.width() - 1 : x >> 16;
        const int right = left + 1 == sketch.width() ? 0 : left + 1;
        const int top = y < 0 ? sketch.height() - 1 : y >> 16;
        const auto along = [&](int row) {
            return lerp(sketch[{left, row}], sketch[{right, row}], x & (fixed_one - 1));
        };
        int height = lerp(along(top), along(top + 1 == sketch.height() ? 0 : top + 1), y & (fixed_one - 1));
        for (const auto& [octave, weight] : octaves) height += fixed_mul(octave(place), weight);
        return to_height(height);
    });
}

void flatten_shores(Heights& heights, int shore, Size world, Seed seed) {
    constexpr int reach = height_unit / 4;
    const Octave stretches(seed.derive(14), proportioned(world, 5, 2));
    for_each_point(heights.bounds(), [&](Point p) {
        const int flatness = smoothstep(stretches(place_of(p, heights.size())) * 3) * 7 / 10;
        heights[p] = to_height(heights[p] - std::clamp(heights[p] - shore, -reach, reach) * flatness / fixed_one);
    });
}

}  // namespace gk
