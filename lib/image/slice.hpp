#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/geometry.hpp"

namespace gk {

/// Holds from its frame until the next key. Empty bounds hide the slice.
struct SliceKey {
    int frame = 0;
    Rect bounds{};
    /// The middle of nine parts. It and the pivot count from the corner of `bounds`.
    std::optional<Rect> center{};
    std::optional<Point> pivot{};
};

/// A named box on an animation's frames, such as a hit box.
struct Slice {
    std::string name;
    std::vector<SliceKey> keys{};
};

}  // namespace gk
