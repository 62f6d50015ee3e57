#include "tiles/edge.hpp"

namespace gk {
namespace {

constexpr int one = fixed_one;
constexpr int inland = one * 5 / 8;

/// The distance from the tile's open sides and corners. The coast is this less an inset.
int distance_from_open(Mask mask, Point p, bool rounded) {
    int distance = inland;
    for (const int corner : {1, 3, 5, 7}) {
        const int x = corner < 4 ? one - p.x : p.x;
        const int y = corner == 1 || corner == 7 ? p.y : one - p.y;
        switch (quarter_of(mask, corner)) {
        case Quarter::filled: break;
        case Quarter::inner_corner: distance = std::min(distance, rounded ? ihypot(x, y) : std::max(x, y)); break;
        case Quarter::vertical: distance = std::min(distance, x); break;
        case Quarter::horizontal: distance = std::min(distance, y); break;
        case Quarter::outer_corner: {
            // Where the coast only turns this corner, it sweeps across the tile, so that a staircase reads as a slope.
            const int radius = !rounded ? 0 : has(mask, corner + 3) && has(mask, corner + 5) ? one : one / 2;
            distance =
                std::min({distance, x, y, x < radius && y < radius ? radius - ihypot(radius - x, radius - y) : inland});
        }
        }
    }
    return distance;
}

/// Noise whose lattice points on the tile's border are shared by all tiles, and whose inner ones are the tile's own.
int wobble(Seed shared, Seed own, Point p) {
    struct Octave {
        int cells;
        int weight;
    };
    int sum = 0;
    for (const Octave octave : {Octave{3, 40}, Octave{6, 42}, Octave{13, 18}}) {
        const int cells = octave.cells;
        sum += octave.weight * interpolate(p.x * cells, p.y * cells, [&](Point at) {
                   const Point wrapped{at.x % cells, at.y % cells};
                   // The border's noise is weak, since every seam repeats it.
                   return wrapped.x == 0 || wrapped.y == 0 ? signed_noise(shared.derive(cells), wrapped) / 3
                                                           : signed_noise(own.derive(cells), at);
               });
    }
    return sum / 100;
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

}  // namespace

Plane<int> coast_distances(Mask mask, const EdgeShape& shape) {
    const int size = shape.tile_size;
    const Seed shared = shape.seed.derive(shape.transition);
    const Seed own = shared.derive(1000 + bits_of(mask)).derive(shape.variant);
    constexpr int inset = one * 7 / 32;
    return make_plane({size, size}, [&](Point pixel) {
        if (shape.style == EdgeStyle::wave)
            return wave_distance(mask, pixel, shape, own) - std::max(one / 8, shape.reach);
        // The first and last pixels lie exactly on the border, so both sides of a seam compute the same.
        const Point p{pixel.x * one / (size - 1), pixel.y * one / (size - 1)};
        const int distance = distance_from_open(mask, p, shape.style == EdgeStyle::rough);
        if (shape.style == EdgeStyle::straight) return distance - one / 4;
        if (distance >= inland) return inland - inset;
        return distance - std::max(inset + wobble(shared, own, p) / 5, shape.reach + 1);
    });
}

}  // namespace gk
