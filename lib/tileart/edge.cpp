#include "tileart/edge.hpp"

#include "tileart/tile_noise.hpp"

namespace gk {
namespace {

constexpr int one = fixed_one;
constexpr int inland = one * 5 / 8;
/// Short of the middle, so that a strip one cell wide never breaks.
constexpr int deepest_coast = one * 13 / 32;

/// The first and last pixels lie exactly on the border, so both sides of a seam compute the same.
Point place_of(Point pixel, const EdgeShape& shape) {
    return {pixel.x * one / (shape.tile_size - 1), pixel.y * one / (shape.tile_size - 1)};
}

/// A length whose circle is flattened toward a diamond by so many quarters.
int beveled(int x, int y, int quarters) {
    return lerp(ihypot(x, y), x + y, quarters * one / 4);
}

/// The distance from the tile's open sides and corners. The coast is this less an inset.
int distance_from_open(Mask mask, Point p, bool rounded) {
    int distance = inland;
    for (const int corner : {1, 3, 5, 7}) {
        const int x = corner < 4 ? one - p.x : p.x;
        const int y = corner == 1 || corner == 7 ? p.y : one - p.y;
        switch (quarter_of(mask, corner)) {
        case Quarter::filled: break;
        case Quarter::inner_corner: distance = std::min(distance, rounded ? beveled(x, y, 3) : std::max(x, y)); break;
        case Quarter::vertical: distance = std::min(distance, x); break;
        case Quarter::horizontal: distance = std::min(distance, y); break;
        case Quarter::outer_corner:
            distance = std::min({distance, x, y});
            // Where the coast only turns this corner, it sweeps across the tile, so that a staircase reads as a slope.
            if (rounded && has(mask, corner + 3) && has(mask, corner + 5))
                distance = std::min(distance, one - beveled(one - x, one - y, 1));
            else if (rounded && x < one / 2 && y < one / 2)
                distance = std::min(distance, one / 2 - ihypot(one / 2 - x, one / 2 - y));
        }
    }
    return distance;
}

int wave_distance(Mask mask, Point pixel, const EdgeShape& shape, Seed own) {
    const int size = shape.tile_size;
    const bool right = 2 * pixel.x >= size;
    const bool bottom = 2 * pixel.y >= size;
    const int x = (right ? size - 1 - pixel.x : pixel.x) * one / size;
    const int y = (bottom ? size - 1 - pixel.y : pixel.y) * one / size;
    const auto ripple = [&](int along) { return (icos(along * 2 * (1 + shape.transition % 2)) - one) / 32; };
    switch (quarter_of(mask, corner_at(right, bottom))) {
    case Quarter::filled: return inland;
    case Quarter::inner_corner: return ihypot(x, y);
    case Quarter::horizontal: return y + ripple(x);
    case Quarter::vertical: return x + ripple(y);
    case Quarter::outer_corner: break;
    }
    const int jitter = static_cast<int>(white_noise(own, pixel) % 3) - 1;
    return std::min({x, y, one / 2 - ihypot(one / 2 - x, one / 2 - y) - jitter * one / std::max(size, 64)});
}

Plane<int> rough_distances(Mask mask, const EdgeShape& shape, Seed shared, Seed own) {
    const auto octave = [&](int cells) { return TileNoise({cells, cells}, shared.derive(cells), own.derive(cells)); };
    const TileNoise bays = octave(3);
    const TileNoise bumps = octave(std::min(7, shape.tile_size / 2));
    const TileNoise nicks = octave(std::min(14, shape.tile_size / 2));
    const int middle = std::max(shape.reach, one * 7 / 32);
    const int shallowest = std::min(shape.reach, middle * 5 / 8);
    return make_plane({shape.tile_size, shape.tile_size}, [&](Point pixel) {
        const Point p = place_of(pixel, shape);
        const int distance = distance_from_open(mask, p, true);
        if (distance >= inland) return inland - middle;
        const int wobble = (13 * bays(p) + 5 * bumps(p) + 2 * nicks(p)) / 100;
        // The middle of a cell shows the cell's own terrain, or at least its outline.
        const int room = std::max(one / 10, shape.reach) + ihypot(p.x - one / 2, p.y - one / 2);
        const int inset = std::clamp(middle + wobble, shallowest, std::clamp(room, shallowest, deepest_coast));
        // Where the coast comes too near the border for all that lies outside it, that is squeezed.
        return distance < inset && inset < shape.reach ? scale(distance - inset, shape.reach, inset) : distance - inset;
    });
}

}  // namespace

Plane<int> coast_distances(Mask mask, const EdgeShape& shape) {
    const Seed shared = shape.seed.derive(shape.transition);
    const Seed own = shared.derive(1000 + (shape.is_alike_in_all ? 0 : bits_of(mask))).derive(shape.variant);
    if (shape.style == EdgeStyle::rough) return rough_distances(mask, shape, shared, own);
    return make_plane({shape.tile_size, shape.tile_size}, [&](Point pixel) {
        return shape.style == EdgeStyle::wave
                   ? wave_distance(mask, pixel, shape, own) - std::max(one / 8, shape.reach)
                   : distance_from_open(mask, place_of(pixel, shape), false) - std::max(one / 4, shape.reach);
    });
}

Plane<int> foot_distances(Mask mask, const EdgeShape& shape) {
    const Seed shared = shape.seed.derive(shape.transition);
    const TileNoise crags({4, 4}, shared, shared.derive(1000 + bits_of(mask)).derive(shape.variant));
    const int inset = std::max(one / 8, shape.reach);
    const int radius = shape.style == EdgeStyle::straight ? 0 : one / 2 - inset;
    return make_plane({shape.tile_size, shape.tile_size}, [&](Point pixel) {
        const Point p = place_of(pixel, shape);
        int distance = distance_from_open(mask, p, false) - inset;
        const int x = inset + radius - std::min(p.x, one - p.x);
        const int y = inset + radius - std::min(p.y, one - p.y);
        const Quarter quarter = quarter_of(mask, corner_at(2 * p.x > one, 2 * p.y > one));
        if (quarter == Quarter::outer_corner && x > radius / 4 && y > radius / 4)
            distance = radius * 3 / 4 - ihypot(x - radius / 4, y - radius / 4);
        return distance - (shape.style == EdgeStyle::rough ? std::max(0, crags(p)) / 14 : 0);
    });
}

}  // namespace gk
