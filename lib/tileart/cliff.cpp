#include "tileart/cliff.hpp"

#include "base/noise.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

constexpr Color shade = rgb(0x14101e);
constexpr Color sunlight = rgb(0xfff8d8);

}  // namespace

Cliff::Cliff(const Plane<int>& foot, Mask mask, const Image& face)
    : parts_(make_plane(foot.size(), [&](Point p) { return foot[p] >= 0 ? Part::top : Part::ground; })),
      rock_(foot.size()),
      line_(std::max(1, foot.width() / 16)) {
    const int size = foot.width();
    for (int x = 0; x < size; ++x) {
        const Quarter quarter = quarter_of(mask, corner_at(2 * x >= size, true));
        if (quarter == Quarter::filled || quarter == Quarter::vertical) continue;
        int y = size - 1;
        while (y >= size / 2 && foot[{x, y}] < 0) --y;
        if (y >= size / 2 && y < size - 1) hang_face(x, y, face);
    }
    draw_rims(foot, face);
}

void Cliff::hang_face(int x, int foot, const Image& face) {
    const int size = parts_.width();
    const int height = size * 7 / 16;
    // The top's cover hangs over the brink here and there, but not where tiles meet.
    const bool hangs = x > 0 && x < size - 1 && white_noise(Seed{}, {x / (2 * line_), 0}) % 5 < 2;
    const int brink = foot + 1 - height;
    for (int depth = hangs ? line_ : 0; depth < height; ++depth) {
        const Point p{x, brink + depth};
        if (parts_[p] == Part::ground) continue;
        const bool overhung = depth < (hangs ? 2 : 1) * line_;
        const int darkness = overhung ? 110 : std::max(0, 4 * depth / height - 1) * 28;
        parts_[p] = Part::rock;
        rock_[p] = mix(face[{x % face.width(), depth % face.height()}].with_alpha(255), shade, darkness);
    }
    for (int y = foot + 1; y < std::min(size - 1, foot + 1 + 2 * line_); ++y) parts_[{x, y}] = Part::shadow;
}

/// A dark line round the foot, a sliver of rock at the sides, and light on the brink.
void Cliff::draw_rims(const Plane<int>& foot, const Image& face) {
    const Color rock = average_color(face, face.bounds()).with_alpha(255);
    const Plane<Part> before = parts_;
    const auto is_at = [&](Point p, Part part) { return before[before.size().nearest(p)] == part; };
    const auto is_off = [&](Point p) { return foot[foot.size().nearest(p)] < 0; };
    for_each_point(parts_.bounds(), [&](Point p) {
        if (foot[p] < 0) return;
        const auto beside = [&](int lines) {
            return is_off(p + Point{lines * line_, 0}) || is_off(p - Point{lines * line_, 0});
        };
        const bool is_outermost = beside(1) || is_off(p + Point{0, line_}) || is_off(p - Point{0, line_});
        // Where a face ends in a hollow, the side of the wall next to it runs up to the brink.
        const auto ends_face = [&](int way) {
            const Point next = p + Point{way * line_, 0};
            return is_at(next, Part::rock) && is_at(next - Point{0, 2 * line_}, Part::rock);
        };
        if (before[p] == Part::top && (ends_face(1) || ends_face(-1))) {
            parts_[p] = Part::rock;
            rock_[p] = mix(rock, shade, 170);
        } else if (is_outermost || (before[p] == Part::top && beside(2))) {
            parts_[p] = Part::rock;
            rock_[p] = is_outermost ? mix(rock, shade, 170) : rock;
        } else if (before[p] == Part::top &&
                   (beside(3) || is_off(p - Point{0, 2 * line_}) || is_at(p + Point{0, line_}, Part::rock))) {
            parts_[p] = Part::brink;
        }
    });
}

Color Cliff::color_at(Point p, Color below, Color above) const {
    constexpr int shadow = 70;
    switch (parts_[p]) {
    case Part::ground: return below;
    case Part::shadow: return below.a == 0 ? shade.with_alpha(shadow) : mix(below, shade, shadow);
    case Part::rock: return rock_[p];
    case Part::brink: return mix(above, sunlight, 70);
    case Part::top: break;
    }
    return above;
}

}  // namespace gk
