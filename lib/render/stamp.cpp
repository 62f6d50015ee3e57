#include "render/stamp.hpp"

#include "image/bounds.hpp"
#include "image/kernels.hpp"

namespace gk {

Stamp::Stamp(const Image& image) : size_(image.size()) {
    const Rect box = visible_bounds(image);
    const Image part = image.crop(box);
    pixels_ = {box, box.width, {part.values().begin(), part.values().end()}};
    if (std::ranges::any_of(pixels_.values, [](Color c) { return c.a != 255; })) alpha_ = Alpha::soft;
}

void Stamp::draw(Canvas canvas, Point top_left) const {
    const Point corner = top_left + pixels_.box.origin();
    const Rect area = intersect(rect_at(corner, pixels_.box.size()), canvas.bounds());
    if (area.empty()) return;
    for (int y = area.y; y < area.bottom(); ++y) {
        const auto row =
            std::span(pixels_.values).subspan((y - corner.y) * pixels_.pitch + area.x - corner.x, area.width);
        if (alpha_ == Alpha::opaque)
            std::ranges::copy(row, canvas.at({area.x, y}));
        else
            draw_over(row, canvas.at({area.x, y}));
    }
}

}  // namespace gk
