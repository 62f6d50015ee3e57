#include "imageio/aseprite_blend.hpp"

#include <cmath>

#include "base/math.hpp"
#include "image/mixing.hpp"

namespace gk::aseprite {
namespace {

constexpr Color color_of(int red, int green, int blue, int alpha) {
    return {static_cast<uint8_t>(red), static_cast<uint8_t>(green), static_cast<uint8_t>(blue),
            static_cast<uint8_t>(alpha)};
}

int screened(int back, int source) {
    return back + source - times(back, source);
}

int hard_lit(int back, int source) {
    return source < 128 ? times(back, 2 * source) : screened(back, 2 * source - 255);
}

int soft_lit(int back, int source) {
    return static_cast<int>(std::lround(255 * soft_light(back / 255.0, source / 255.0)));
}

int divided(int part, int whole) {
    if (part == 0) return 0;
    return part >= whole ? 255 : round_div(part * 255, whole);
}

int mixed_sample(int back, int source, Blend mode) {
    switch (mode) {
    case Blend::multiply: return times(back, source);
    case Blend::screen: return screened(back, source);
    case Blend::overlay: return hard_lit(source, back);
    case Blend::darken: return std::min(back, source);
    case Blend::lighten: return std::max(back, source);
    case Blend::color_dodge: return divided(back, 255 - source);
    case Blend::color_burn: return 255 - divided(255 - back, source);
    case Blend::hard_light: return hard_lit(back, source);
    case Blend::soft_light: return soft_lit(back, source);
    case Blend::difference: return std::abs(back - source);
    case Blend::exclusion: return back + source - 2 * times(back, source);
    case Blend::addition: return std::min(back + source, 255);
    case Blend::subtract: return std::max(back - source, 0);
    case Blend::divide: return divided(back, source);
    default: return source;
    }
}

/// Red, green and blue from 0 to 1.
using Light = std::array<double, 3>;

Light light_of(Color color) {
    return {color.r / 255.0, color.g / 255.0, color.b / 255.0};
}

double luminosity_of(const Light& light) {
    return 0.3 * light[0] + 0.59 * light[1] + 0.11 * light[2];
}

double saturation_of(const Light& light) {
    return std::ranges::max(light) - std::ranges::min(light);
}

Light with_luminosity(Light light, double wanted) {
    const double lacking = wanted - luminosity_of(light);
    for (double& sample : light) sample += lacking;
    const double middle = luminosity_of(light);
    const auto [least, most] = std::ranges::minmax(light);
    // Rounding may put a gray just out of range, and it has no color to give up.
    for (double& sample : light) {
        if (least < 0 && least < middle) sample = middle + (sample - middle) * middle / (middle - least);
        if (most > 1 && most > middle) sample = middle + (sample - middle) * (1 - middle) / (most - middle);
    }
    return light;
}

/// Which samples of a `Light` are its least, middle and most.
struct Ranks {
    size_t least;
    size_t middle;
    size_t most;
};

/// Where samples are equal, one may be taken for two of the three ranks and another left as it is. The W3C's formula
/// has no such quirk, but the pictures that Aseprite has exported for years do.
Ranks ranks_of(const Light& light) {
    const auto [red, green, blue] = light;
    Ranks ranks{.least = green < blue ? 1U : 2U, .middle = 1, .most = green > blue ? 1U : 2U};
    if (red < std::min(green, blue)) ranks.least = 0;
    if (red > std::max(green, blue)) ranks.most = 0;
    if (red > green && green <= blue) ranks.middle = red > blue ? 2 : 0;
    if (red <= green && green > blue) ranks.middle = blue > red ? 2 : 0;
    return ranks;
}

Light with_saturation(Light light, double wanted) {
    const Ranks ranks = ranks_of(light);
    double& least = light[ranks.least];
    double& middle = light[ranks.middle];
    double& most = light[ranks.most];
    const bool has_hue = most > least;
    middle = has_hue ? (middle - least) * wanted / (most - least) : 0;
    most = has_hue ? wanted : 0;
    least = 0;
    return light;
}

Light mixed_light(const Light& back, const Light& source, Blend mode) {
    if (mode == Blend::luminosity) return with_luminosity(back, luminosity_of(source));
    Light tint = source;
    if (mode == Blend::hue) tint = with_saturation(source, saturation_of(back));
    if (mode == Blend::saturation) tint = with_saturation(back, saturation_of(source));
    return with_luminosity(tint, luminosity_of(back));
}

/// The source's alpha, and the color that the mode makes of the two.
Color mixed(Color back, Color source, Blend mode) {
    if (is_separable(mode))
        return color_of(mixed_sample(back.r, source.r, mode), mixed_sample(back.g, source.g, mode),
                        mixed_sample(back.b, source.b, mode), source.a);
    const Light light = mixed_light(light_of(back), light_of(source), mode);
    const auto sample = [&](size_t channel) { return static_cast<int>(255 * light[channel]); };
    return color_of(sample(0), sample(1), sample(2), source.a);
}

Color laid_over(Color back, Color source, int opacity) {
    const int cover = times(source.a, opacity);
    if (back.a == 0 || cover == 255) return source.with_alpha(cover);
    const int alpha = cover + back.a - times(back.a, cover);
    const auto sample = [&](int from, int to) { return from + (to - from) * cover / alpha; };
    return color_of(sample(back.r, source.r), sample(back.g, source.g), sample(back.b, source.b), alpha);
}

/// For two colors of one alpha.
Color between(Color from, Color to, int weight) {
    const auto sample = [&](int a, int b) { return a + times(b - a, weight); };
    return color_of(sample(from.r, to.r), sample(from.g, to.g), sample(from.b, to.b), from.a);
}

}  // namespace

void blend_row(std::span<const Color> source, int opacity, Blend mode, std::span<Color> backdrop) {
    for (size_t x = 0; x < source.size(); ++x) {
        const int cover = times(source[x].a, opacity);
        if (cover == 0) continue;
        const Color back = backdrop[x];
        backdrop[x] = laid_over(back, source[x], opacity);
        if (mode == Blend::normal || back.a == 0) continue;
        // A mode counts for as much as there is to blend with.
        const Color blended = laid_over(back, mixed(back, source[x], mode), opacity);
        backdrop[x] = between(between(backdrop[x], blended, back.a), blended, times(back.a, cover));
    }
}

}  // namespace gk::aseprite
