#include "base/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"

namespace gk {
namespace {

/// As std::filesystem::path splits them, without its allocations, which show in a folder of thousands.
std::pair<std::string_view, std::string_view> stem_and_extension(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    const size_t dot = name.rfind('.');
    if (dot == 0 || dot == std::string_view::npos || name == "..") return {name, ""};
    return {name.substr(0, dot), name.substr(dot + 1)};
}

}  // namespace

std::string extension_of(std::string_view path) {
    return lowercase(stem_and_extension(path).second);
}

std::string stem_of(std::string_view path) {
    return std::string(stem_and_extension(path).first);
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
