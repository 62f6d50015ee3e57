#include "base/color.hpp"

#include "base/text.hpp"

namespace gk {

std::optional<Color> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    const auto hex = parse_number<uint32_t>(text, 16);
    if (text.size() != 6 || !hex) return std::nullopt;
    return rgb(*hex);
}

}  // namespace gk
