#pragma once

#include <bit>
#include <unordered_set>

#include "image/format.hpp"

namespace gk {

/// Distinct colors in the order met. It stops growing once it is too big for a palette.
class ColorList {
public:
    void add(Color color) {
        if (fits() && seen_.insert(std::bit_cast<uint32_t>(color)).second) colors_.push_back(color);
    }
    bool fits() const { return colors_.size() <= max_colors; }
    const std::vector<Color>& colors() const { return colors_; }

private:
    std::unordered_set<uint32_t> seen_;
    std::vector<Color> colors_;
};

}  // namespace gk
