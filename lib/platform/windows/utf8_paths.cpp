// MinGW's std::filesystem::path reads a std::string with mbrtowc, and Windows' old C library has no locale in which
// that reads UTF-8. So the linker is told to call this in its place.

#include <algorithm>
#include <bit>
#include <cwchar>
#include <utility>

#include "platform/windows/wide.hpp"

extern "C" size_t __wrap_mbrtowc(wchar_t* unit, const char* text, size_t size, mbstate_t* /*state*/) {
    // A character past U+FFFF takes two calls, the second of which gets its last byte.
    thread_local wchar_t second_unit = 0;
    if (second_unit != 0) {
        *unit = std::exchange(second_unit, 0);
        return 1;
    }
    const size_t length = std::clamp<size_t>(std::countl_one(static_cast<uint8_t>(*text)), 1, size);
    const std::wstring units = gk::platform::wide({text, length});
    *unit = units[0];
    if (!IS_HIGH_SURROGATE(*unit)) return units.size() == 1 ? length : 1;
    second_unit = units[1];
    return length - 1;
}
