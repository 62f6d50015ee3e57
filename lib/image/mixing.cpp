#include "image/mixing.hpp"

#include <cmath>

#include "image/kernels.hpp"

namespace gk {
namespace {

double hard_light(double below, double above) {
    return above <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

/// At most 1, and 0 for no part of nothing.
double share_of(double part, double whole) {
    if (part == 0) return 0;
    return part >= whole ? 1 : part / whole;
}

double mixed(double below, double above, Mixing mixing) {
    switch (mixing) {
    case Mixing::multiply: return below * above;
    case Mixing::screen: return below + above - below * above;
    case Mixing::overlay: return hard_light(above, below);  // NOLINT(readability-suspicious-call-argument)
    case Mixing::darken: return std::min(below, above);
    case Mixing::lighten: return std::max(below, above);
    case Mixing::dodge: return share_of(below, 1 - above);
    case Mixing::burn: return 1 - share_of(1 - below, above);
    case Mixing::hard_light: return hard_light(below, above);
    case Mixing::soft_light: return soft_light(below, above);
    case Mixing::difference: return std::abs(below - above);
    case Mixing::exclusion: return below + above - 2 * below * above;
    default: return below + above;
    }
}

Color mixed(Color top, Color bottom, int opacity, Mixing mixing) {
    const double cover = top.a * opacity / (255.0 * 255);
    const double under = bottom.a / 255.0;
    if (cover == 0) return bottom;
    const double alpha = mixing == Mixing::add ? std::min(1.0, cover + under) : cover + under - cover * under;
    const auto sample = [](double value) { return static_cast<uint8_t>(std::lround(std::min(value, 1.0) * 255)); };
    const auto channel = [&](double above, double below) {
        const double both = cover * under * mixed(below / 255, above / 255, mixing);
        return sample((both + (cover * (1 - under) * above + under * (1 - cover) * below) / 255) / alpha);
    };
    return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b), sample(alpha)};
}

}  // namespace

double soft_light(double below, double above) {
    if (above <= 0.5) return below - (1 - 2 * above) * below * (1 - below);
    const double lit = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    return below + (2 * above - 1) * (lit - below);
}

void draw_mixed(std::span<const Color> top, Color* bottom, int opacity, Mixing mixing) {
    if (mixing == Mixing::normal) return draw_over(top, bottom, opacity);
    for (size_t x = 0; x < top.size(); ++x) bottom[x] = mixed(top[x], bottom[x], opacity, mixing);
}

}  // namespace gk
