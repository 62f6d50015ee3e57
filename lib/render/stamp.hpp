#pragma once

// The tuned blitter: a picture is unpacked once so that drawing it takes no branch for each run.

#include "render/canvas.hpp"

namespace gk {

/// The pixels in the box round a picture's visible part, laid out for vector loads.
template <class Pixel>
struct StampPixels {
    Rect box;
    /// In pixels. A vector's worth of slack follows the last row.
    int pitch = 0;
    std::vector<Pixel> values;
};

class Stamp {
public:
    Stamp() = default;
    explicit Stamp(const Image& image);

    Size size() const { return size_; }
    /// Clipped, and blended as `over` does.
    void draw(Canvas canvas, Point top_left) const;

private:
    enum class Alpha { opaque, hard, soft };

    Size size_;
    Alpha alpha_ = Alpha::opaque;
    StampPixels<Color> pixels_;
};

}  // namespace gk
