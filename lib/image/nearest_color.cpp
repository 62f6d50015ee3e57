#include "image/nearest_color.hpp"

#include "base/math.hpp"
#include "image/kernels.hpp"

namespace gk {
namespace {

/// With p = color * alpha, the two errors add up to twice that of p - alpha / 2 and of alpha * sqrt(3) / 2.
/// The unit is a quarter of a level.
constexpr int color_reach = 4 * 255 / 2;
constexpr int alpha_reach = 883;

/// |a - e|^2 is least where |e|^2 - 2 a.e is. That leaves the low byte for the index.
std::vector<int32_t> score_terms(std::span<const Color> palette, int least_alpha) {
    std::vector<int> entries;
    for (int i = 0; i < std::ssize(palette); ++i)
        if (palette[i].a >= least_alpha) entries.push_back(i);
    const size_t count = ceil_div(entries.size(), linear_forms_at_once) * linear_forms_at_once;
    std::vector<int32_t> terms(5 * count);
    for (size_t i = 0; i < count; ++i) {
        const int index = entries[std::min(i, entries.size() - 1)];
        const Appearance entry = appearance_of(palette[index]);
        terms[4 * count + i] = index;
        for (size_t axis = 0; axis < entry.size(); ++axis) {
            terms[axis * count + i] = -2 * entry[axis] * 256;
            terms[4 * count + i] += entry[axis] * entry[axis] * 256;
        }
    }
    return terms;
}

}  // namespace

Appearance appearance_of(Color color) {
    const auto shown = [&](int level) { return round_div(4 * level * color.a, 255) - 2 * color.a; };
    return {shown(color.r), shown(color.g), shown(color.b), round_div(color.a * alpha_reach, 255)};
}

Color color_of(const Appearance& appearance, int alpha) {
    if (alpha == 0) return {};
    const auto level = [&](int shown) {
        return static_cast<uint8_t>(std::clamp(round_div((shown + 2 * alpha) * 255, 4 * alpha), 0, 255));
    };
    return Color{level(appearance[0]), level(appearance[1]), level(appearance[2])}.with_alpha(alpha);
}

int alpha_of(const Appearance& appearance) {
    return round_div(appearance[3] * 255, alpha_reach);
}

Appearance clamped(Appearance appearance) {
    for (size_t axis = 0; axis < 3; ++axis) appearance[axis] = std::clamp(appearance[axis], -color_reach, color_reach);
    appearance[3] = std::clamp(appearance[3], 0, alpha_reach);
    return appearance;
}

NearestColor::NearestColor(std::span<const Color> palette)
    : all_(score_terms(palette, 0)), opaque_(score_terms(palette, 255)) {}

uint8_t NearestColor::index_of(const Appearance& appearance, bool opaque) const {
    return static_cast<uint8_t>(least_linear_form(opaque && !opaque_.empty() ? opaque_ : all_, appearance));
}

}  // namespace gk
