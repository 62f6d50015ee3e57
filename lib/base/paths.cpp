#include "base/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"

namespace gk {

std::string extension_of(std::string_view path) {
    const std::string extension = std::filesystem::path(path).extension().string();
    return lowercase(extension.empty() ? "" : extension.substr(1));
}

std::string stem_of(std::string_view path) {
    return std::filesystem::path(path).stem().string();
}

std::string resolve_reference(std::string_view holder, std::string_view reference) {
    // Tools on Windows write backslashes.
    std::string portable(reference);
    std::ranges::replace(portable, '\\', '/');
    const std::string path = (std::filesystem::path(holder).parent_path() / portable).string();
    return path == "-" ? "./-" : path;
}

std::string safe_file_name(std::string_view text) {
    std::string name(text.empty() ? "_" : text);
    for (char& c : name)
        if (c == '/' || c == '\\' || static_cast<unsigned char>(c) < ' ') c = '_';
    if (name[0] == '.') name[0] = '_';
    return name;
}

}  // namespace gk
