#include "base/color.hpp"

#include "base/text.hpp"

namespace gk {

std::optional<Color> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    const auto hex = parse_number<uint32_t>(text, 16);
    if (text.size() != 6 || !hex) return std::nullopt;
    return rgb(*hex);
}

std::optional<Color> parse_argb(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 8) return parse_color(text);
    const auto alpha = parse_number<uint8_t>(text.substr(0, 2), 16);
    const auto color = parse_color(text.substr(2));
    return alpha && color ? std::optional(color->with_alpha(*alpha)) : std::nullopt;
}

}  // namespace gk
