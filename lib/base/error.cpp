#include "base/error.hpp"

namespace gk {

Location Location::in_text(std::string_view text, size_t offset) const {
    const std::string_view before = text.substr(0, offset);
    const size_t line_start = before.rfind('\n') + 1;
    return line(std::ranges::count(before, '\n') + 1, static_cast<int64_t>(before.size() - line_start) + 1);
}

}  // namespace gk
