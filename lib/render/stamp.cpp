#include "render/stamp.hpp"

#include "base/math.hpp"
#include "image/bounds.hpp"
#include "render/stamp_kernels.hpp"

namespace gk {
namespace {

/// Up to this many bytes a row, drawing the holes too costs less than branching round them.
constexpr int narrow_bytes = 128;

/// Holes up to `bridge` pixels wide stay inside a span.
std::vector<StampSpan> find_spans(const Image& image, Rect box, int bridge) {
    std::vector<StampSpan> spans;
    for (int y = 0; y < box.height; ++y) {
        const auto row = image.row(box.y + y).subspan(box.x, box.width);
        for (int x = 0; x < box.width;) {
            StampSpan run{x, x, y, row[x].a == 255};
            while (x < box.width && row[x].a == row[run.left].a) ++x;
            run.right = x;
            if (row[run.left].a == 0) continue;
            if (!spans.empty() && spans.back().y == y && run.left - spans.back().right <= bridge) {
                run.left = spans.back().left;
                run.solid = false;
                spans.pop_back();
            }
            spans.push_back(run);
        }
    }
    return spans;
}

template <class Pixel>
StampPixels<Pixel> unpack(const Image& image, std::span<const Pixel> source, Rect box, Pixel hole) {
    constexpr int slack = stamp_vector_bytes / sizeof(Pixel);
    const int unit = box.width > slack / 4 ? slack / 2 : slack / 4;
    const int pitch = ceil_div(box.width, unit) * unit;
    std::vector<Pixel> values(pitch * box.height + slack, hole);
    for (int y = 0; y < box.height; ++y) {
        const Color* colors = &image[{box.x, box.y + y}];
        const Pixel* from = &source[colors - image.values().data()];
        Pixel* to = &values[y * pitch];
        for (int x = 0; x < box.width; ++x) to[x] = colors[x].a == 0 ? hole : from[x];
    }
    return {{box.x, box.y, pitch, box.height}, hole, std::move(values), {}};
}

}  // namespace

Stamp::Stamp(const Image& image) : size_(image.size()) {
    int opaque = 0;
    int clear = 0;
    for (const Color color : image.values()) {
        opaque += color.a == 255 ? 1 : 0;
        clear += color.a == 0 ? 1 : 0;
    }
    soft_ = opaque + clear < size_.area();
    const Rect box = visible_bounds(image);
    pixels_ = unpack<uint32_t>(image, view_as<uint32_t>(image.values()), box, 0);
    if (opaque == box.size().area())
        for (int y = 0; y < box.height; ++y) pixels_.spans.push_back({0, box.width, y, true});
    else if (soft_ || box.width * sizeof(Color) > narrow_bytes)
        pixels_.spans = find_spans(image, box, narrow_bytes / sizeof(Color));
}

void Stamp::draw(const Canvas& canvas, Point top_left) const {
    draw_pixels(pixels_, canvas, top_left, soft_);
}

IndexStamp::IndexStamp(const Image& colors, const Plane<uint8_t>& indices) {
    std::array<bool, 256> used{};
    for_each_point(colors.bounds(), [&](Point p) { used[indices[p]] |= colors[p].a != 0; });
    const auto spare = std::ranges::find(used, false) - used.begin();
    const Image hard =
        make_plane(colors.size(), [&](Point p) { return Color{}.with_alpha(colors[p].a == 0 ? 0 : 255); });
    const Rect box = visible_bounds(hard);
    pixels_ = unpack(hard, indices.values(), box, static_cast<uint8_t>(spare));
    // With no index to spare for holes, every span has to be solid.
    if (spare == std::ssize(used))
        pixels_.spans = find_spans(hard, box, 0);
    else if (box.width > narrow_bytes)
        pixels_.spans = find_spans(hard, box, narrow_bytes);
}

void IndexStamp::draw(const Surface<uint8_t>& surface, Point top_left) const {
    draw_pixels(pixels_, surface, top_left);
}

}  // namespace gk
