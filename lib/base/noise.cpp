#include "base/noise.hpp"

#include "base/text.hpp"

namespace gk {

Seed Seed::derive(std::string_view name) const {
    return derive(seed_from_text(name).value);
}

Seed seed_from_text(std::string_view text) {
    if (const auto number = parse_number<uint64_t>(text)) return {*number};
    if (const auto number = parse_number<int64_t>(text)) return {static_cast<uint64_t>(*number)};
    Seed seed{text.size()};
    for (const char c : text) seed = seed.derive(static_cast<uint8_t>(c));
    return seed;
}

}  // namespace gk
