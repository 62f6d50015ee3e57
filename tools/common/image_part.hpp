#pragma once

// IMAGE@X,Y,WxH: a part of an image, named where a file is.

#include "base/io.hpp"

namespace gk {

struct ImagePart {
    std::string path;
    /// Nothing where it is mistyped.
    std::optional<Rect> area;
};

/// Nothing for a plain path, and for a file that really has such a name.
std::optional<ImagePart> parse_image_part(const std::string& name);

/// The same bytes, of which image readers then give only `area`.
InputPtr part_of(InputPtr image, std::optional<Rect> area);

}  // namespace gk
