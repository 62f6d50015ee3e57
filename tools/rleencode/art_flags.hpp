#pragma once

// The flags that say what the frames are, which encoding and `atlas` share.

#include "common/job.hpp"
#include "formats/art_loader.hpp"
#include "rleencode/anim_flag.hpp"

namespace gk {

namespace flag {
extern const Flag<AnimRequest> anim;
extern const Flag<Point> pivot;
}  // namespace flag

Flags art_flags();

/// Checks how the flags go together.
ArtRequest art_request(const Arguments& arguments);
/// Empty with no --palette.
std::vector<Color> asked_palette(const Arguments& arguments, Job& job);

}  // namespace gk
