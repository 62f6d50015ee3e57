#pragma once

#include "base/io.hpp"

namespace gk {

/// Whether an ICC profile says anything but sRGB, which is what colors with no profile are taken for.
inline bool is_custom_profile(ByteView profile) {
    using namespace std::string_view_literals;
    // A profile describes itself in ASCII or in UTF-16.
    const auto mentions = [&](std::string_view name) { return text_of(profile).find(name) != std::string_view::npos; };
    return !profile.empty() && !mentions("sRGB") && !mentions("s\0R\0G\0B"sv);
}

}  // namespace gk
