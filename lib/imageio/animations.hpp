#pragma once

// The formats that hold animations.

#include "base/limits.hpp"
#include "image/rows.hpp"

namespace gk {

struct DecodedAnimation {
    /// The whole canvas as each frame leaves it.
    std::vector<TimedImage> shown{};
    Losses unread{};
};

inline void check_frame_limits(const Location& where, int64_t frames, Size canvas, int most_frames) {
    if (frames > most_frames) fail(where, "{} frames are past the limit of {}", frames, most_frames);
    if (canvas.area() * frames > limit::whole_image.area)
        fail(where, "{} frames of {} are past the limit of {} pixels; split the animation", frames, canvas,
             limit::whole_image.area);
}

/// Each takes a file that starts as its format does.
bool is_animated_png(Input& input);
bool is_animated_webp(Input& input);

DecodedAnimation read_gif_frames(const InputPtr& input, int most_frames, Host& host);
DecodedAnimation read_png_frames(const InputPtr& input, int most_frames, Host& host);
DecodedAnimation read_webp_frames(const InputPtr& input, int most_frames, Host& host);

}  // namespace gk
