#pragma once

#include "image/format.hpp"

namespace gk {

/// A color as a point, placed so that the squared distance between two is their error over black plus that over white.
/// So color counts for less as it fades, and between opaque colors it is the plain distance in RGB.
using Appearance = std::array<int32_t, 4>;

Appearance appearance_of(Color color);
/// The color of that alpha which is nearest.
Color color_of(const Appearance& appearance, int alpha);
int alpha_of(const Appearance& appearance);
/// Within the range that colors have.
Appearance clamped(Appearance appearance);

/// Finds the nearest of up to 256 colors, and the first of equals.
class NearestColor {
public:
    explicit NearestColor(std::span<const Color> palette);

    /// What is opaque stays so, if any entry is.
    uint8_t index_of(const Appearance& appearance, bool opaque) const;
    uint8_t index_of(Color color) const { return index_of(appearance_of(color), color.a == 255); }

private:
    std::vector<int32_t> all_;
    std::vector<int32_t> opaque_;
};

}  // namespace gk
