#include "platform/names.hpp"

#include <filesystem>

namespace gk::platform {

std::string with_slashes(std::string path) {
    return path;
}

std::string real_path(const std::string& path) {
    std::error_code unreachable;
    const std::filesystem::path absolute = std::filesystem::absolute(path, unreachable);
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, unreachable);
    return unreachable ? absolute.lexically_normal() : real;
}

std::vector<std::string> expand_wildcards(const std::string& word) {
    return {word};
}

bool names_stream(const std::string& path) {
    return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

const std::string_view reserved_characters = "/";

}  // namespace gk::platform
