#pragma once

// Art as it comes from the artist: pictures, and where the frames are in them.

#include <optional>

#include "image/slice.hpp"
#include "sprite/sprites.hpp"

namespace gk {

inline constexpr int default_milliseconds = 100;

/// Where one frame is in its picture.
struct Cut {
    Rect area;
    /// The frame's untrimmed size, and where the area goes in it.
    Size size;
    Point offset{};
    /// The picture holds the frame turned a quarter clockwise.
    bool rotated = false;
    std::optional<Point> pivot{};
    int milliseconds = default_milliseconds;
    /// As a sheet's data names it.
    std::string name{};
};

struct Artwork {
    Location where;
    Image colors;
    /// Both are empty unless the pixels have indices to keep.
    Plane<uint8_t> indices{};
    std::vector<Color> palette{};

    std::vector<Cut> cuts{};
    SheetGrid grid{};
    /// Their frame numbers count `cuts`, and may reach into the artwork before or after.
    std::vector<Animation> animations{};
    /// Their keys count frames from the first cut to the last of this artwork's file.
    std::vector<Slice> slices{};
};

/// Cuts the whole picture into frames of one size, and fails with sizes that fit if this one doesn't.
void cut_grid(Artwork& art, Size frame, int margin, int spacing);

/// Warns if a grid's margin or spacing has a visible pixel.
void warn_of_gaps(const Artwork& art, Host& host);

/// Calls `visit(Point)` for each visible pixel of the picture that is in a frame.
template <class Visit>
void for_each_visible(const Artwork& art, Visit&& visit) {
    for (const Cut& cut : art.cuts)
        for_each_point(cut.area, [&](Point p) {
            if (art.colors[p].a != 0) visit(p);
        });
}

/// One frame of the picture's colors or indices, upright and untrimmed.
template <class Pixel>
Plane<Pixel> cut_out(const Plane<Pixel>& picture, const Cut& cut) {
    Plane<Pixel> frame(cut.size);
    for_each_point(whole(cut.area.size()), [&](Point p) {
        frame[cut.offset + (cut.rotated ? Point{p.y, cut.area.width - 1 - p.x} : p)] = picture[cut.area.origin() + p];
    });
    return frame;
}

}  // namespace gk
