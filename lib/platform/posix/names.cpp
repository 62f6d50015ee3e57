#include "platform/names.hpp"

#include <cctype>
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

std::string case_folded(const std::string& path) {
    std::string folded = path;
#ifdef __APPLE__
    for (char& c : folded) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
#endif
    return folded;
}

bool is_foreign(std::string_view path) {
    const bool has_drive = path.size() > 2 && path[0] != '/' && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    return has_drive || path.starts_with("\\\\");
}

std::vector<std::string> expand_wildcards(const std::string& word) {
    return {word};
}

bool names_stream(const std::string& path) {
    return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

const std::string_view reserved_characters = "/";

}  // namespace gk::platform
