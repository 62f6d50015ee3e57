#pragma once

// Frames and animations, kept as runs just as the file keeps them.

#include "image/format.hpp"

namespace gk {

inline constexpr int max_frames = 65535;
inline constexpr int max_animations = 65535;
inline constexpr int max_steps = 65535;
inline constexpr int max_step_milliseconds = 1'000'000;

struct Frame {
    /// Before trimming.
    Size size;
    /// Where the feet are, in untrimmed pixels.
    Point pivot;
    /// The box round the visible pixels, which is all that is stored.
    Rect trim;
    /// The entry of `Sprites::row_starts` for the box's top row. The other rows follow it.
    uint32_t first_row = 0;
};

struct Step {
    int frame = 0;
    int milliseconds = 0;
    bool operator==(const Step&) const = default;
};

struct Animation {
    std::string name;
    std::vector<Step> steps;
    /// Otherwise it plays once, and stays on its last frame.
    bool loops = true;

    /// Of one pass.
    int64_t milliseconds() const;
};

/// How frames of one size lie on a sheet, row by row.
struct SheetGrid {
    /// 0x0 where the frames did not come from one grid.
    Size sheet;
    int margin = 0;
    int spacing = 0;

    /// How many frames fit across and down.
    Size count(Size frame) const;
    Rect cell(Size frame, int index) const;
};

struct Sprites {
    std::vector<Frame> frames;
    std::vector<Animation> animations;
    /// Empty where pixels are RGBA.
    std::vector<Color> palette;
    SheetGrid grid;
    /// Offsets into `runs`. Equal rows share their runs, and equal frames their offsets.
    std::vector<uint32_t> row_starts;
    Bytes runs;
    /// Empty, or one for each frame. No sprite file holds them.
    std::vector<std::string> frame_names;

    int pixel_bytes() const { return palette.empty() ? 4 : 1; }
    /// At the untrimmed size, with zeros where nothing is visible.
    Image image_of(int frame) const;
    /// The grid that the frames came from, or else all of them in cells as big as the biggest.
    Image whole_sheet(const Location& where) const;
};

}  // namespace gk
