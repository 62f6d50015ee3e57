#pragma once

// The tuned blitter. A picture is unpacked once, so that drawing it takes whole vectors and no branch for each run.

#include "render/canvas.hpp"

namespace gk {

/// Part of a row that starts and ends with a visible pixel.
struct StampSpan {
    int left;
    int right;
    int y;
    /// It has no hole and no soft pixel, so it is simply copied.
    bool solid;
};

/// The box round a picture's visible pixels, laid out for vector loads.
template <class Pixel>
struct StampPixels {
    /// Widened with holes to a whole number of vectors.
    Rect box;
    /// What marks a hole in `values`.
    Pixel hole{};
    /// A vector's worth of slack follows the last row.
    std::vector<Pixel> values;
    /// Top to bottom. A narrow picture has none, and is drawn whole.
    std::vector<StampSpan> spans;
};

class Stamp {
public:
    Stamp() = default;
    explicit Stamp(const Image& image);

    Size size() const { return size_; }
    /// Clipped, and blended as `over` does.
    void draw(const Canvas& canvas, Point top_left) const;

private:
    Size size_;
    bool soft_ = false;
    StampPixels<uint32_t> pixels_;
};

/// The same for 8-bit surfaces, where nothing blends.
class IndexStamp {
public:
    /// `colors` says which of the `indices` are visible.
    IndexStamp(const Image& colors, const Plane<uint8_t>& indices);

    void draw(const Surface<uint8_t>& surface, Point top_left) const;

private:
    StampPixels<uint8_t> pixels_;
};

}  // namespace gk
