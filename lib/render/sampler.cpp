#include "render/sampler.hpp"

#include "image/blend.hpp"

namespace gk {
namespace {

/// Which of `count` source pixels lies under a position in a target `length` long. A border belongs to the one before.
int sample_at(double position, double length, int count, bool flipped) {
    return std::clamp(-round_down(-(flipped ? length - position : position) * count / length) - 1, 0, count - 1);
}

/// As in Tiled, a pixel is tinted as it would look on white.
Color tinted(Color color, Color tint) {
    const Color on_white = mix(rgb(0xffffff), color, color.a);
    return {multiply(on_white.r, tint.r), multiply(on_white.g, tint.g), multiply(on_white.b, tint.b), color.a};
}

Rect pixels_covered(const Placement& placement) {
    const auto [corner, extent] = placement.target;
    std::array corners{corner, corner + Spot{extent.x, 0}, corner + Spot{0, extent.y}, corner + extent};
    for (Spot& spot : corners)
        if (placement.degrees != 0) spot = placement.pivot + Turn(placement.degrees)(spot - placement.pivot);
    return bounds_of(corners);
}

}  // namespace

void draw_sampled(Canvas canvas, const Image& image, Rect source, const Placement& placement) {
    const Box& target = placement.target;
    const Rect area = intersect(pixels_covered(placement), canvas.bounds());
    if (area.empty() || target.extent.x <= 0 || target.extent.y <= 0 || source.empty() ||
        intersect(source, image.bounds()) != source)
        return;
    const bool transposed = (placement.flips & gid::transpose) != 0;
    // Both give offsets into the image's pixels.
    const auto across = [&](double x) {
        return sample_at(x, target.extent.x, transposed ? source.height : source.width,
                         (placement.flips & gid::flip_across) != 0) *
               (transposed ? image.width() : 1);
    };
    const auto down = [&](double y) {
        return sample_at(y, target.extent.y, transposed ? source.width : source.height,
                         (placement.flips & gid::flip_down) != 0) *
               (transposed ? 1 : image.width());
    };
    const Color* const pixels = &image[source.origin()];
    std::vector<int> columns(area.width);
    for (int x = 0; x < area.width; ++x) columns[x] = across(area.x + x + 0.5 - target.corner.x);
    const Turn back(-placement.degrees);
    const auto turned_pixel = [&](Point p) {
        const Spot spot = back(spot_of(p) + Spot{0.5, 0.5} - placement.pivot) + placement.pivot - target.corner;
        const bool inside = spot.x > 0 && spot.y > 0 && spot.x <= target.extent.x && spot.y <= target.extent.y;
        return inside ? pixels[across(spot.x) + down(spot.y)] : Color{};
    };

    std::vector<Color> row(area.width);
    for (int y = area.y; y < area.bottom(); ++y) {
        const Color* const line = pixels + down(y + 0.5 - target.corner.y);
        for (int x = 0; x < area.width; ++x)
            row[x] = placement.degrees == 0 ? line[columns[x]] : turned_pixel({area.x + x, y});
        if (!placement.tint.same_rgb(rgb(0xffffff)))
            for (Color& color : row) color = tinted(color, placement.tint);
        draw_mixed(row, canvas.at({area.x, y}), placement.tint.a, placement.mixing);
    }
}

}  // namespace gk
