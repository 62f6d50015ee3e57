#pragma once

#include "image/format.hpp"

namespace gk {

/// Pixels to draw on, owned by someone else. Whatever is drawn is clipped to it.
template <class Pixel>
class Surface {
public:
    /// `pitch` is in pixels.
    Surface(Pixel* pixels, Size size, int pitch) : pixels_(pixels), size_(size), pitch_(pitch) {}
    Surface(Plane<Pixel>& plane) : Surface(plane.values().data(), plane.size(), plane.width()) {}

    Size size() const { return size_; }
    Rect bounds() const { return whole(size_); }
    ptrdiff_t pitch() const { return pitch_; }
    Pixel* at(Point p) const { return pixels_ + p.y * pitch_ + p.x; }
    /// What lies inside `area`, as a surface of its own.
    Surface part(Rect area) const {
        area = intersect(area, bounds());
        return {area.empty() ? pixels_ : at(area.origin()), area.size(), static_cast<int>(pitch_)};
    }

private:
    Pixel* pixels_;
    Size size_;
    ptrdiff_t pitch_;
};

using Canvas = Surface<Color>;

}  // namespace gk
