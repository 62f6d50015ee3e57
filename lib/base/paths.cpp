#include "base/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "platform/names.hpp"

namespace gk {
namespace {

/// A drive or a share of Windows, seen from another system, or a resource of Qt's. No folder here leads to it.
bool is_elsewhere(std::string_view path) {
    return platform::is_foreign(path) || path.starts_with(":/");
}

}  // namespace

FileKey::FileKey(const std::string& real_path) : folded_(platform::case_folded(real_path)) {}

std::string extension_of(std::string_view path) {
    // Splitting a whole std::filesystem::path for this takes a tenth of the time of packing a folder of levels.
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    const size_t dot = name.rfind('.');
    return dot == 0 || dot == std::string_view::npos ? "" : lowercase(name.substr(dot + 1));
}

std::string stem_of(std::string_view path) {
    return std::filesystem::path(path).stem().string();
}

std::string path_in(std::string_view folder, std::string_view name) {
    return platform::with_slashes((std::filesystem::path(folder) / name).string());
}

std::string real_folder_of(const std::string& path) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    return platform::real_path(folder.empty() ? "." : folder.string());
}

std::string resolve_reference(std::string_view holder, std::string_view reference) {
    if (is_elsewhere(reference)) return std::string(reference);
    // Tools on Windows write backslashes.
    std::string portable(reference);
    std::ranges::replace(portable, '\\', '/');
    const std::string path = path_in(std::filesystem::path(holder).parent_path().string(), portable);
    return path == "-" ? "./-" : path;
}

std::string reference_from(const std::string& holder, const std::string& path) {
    namespace fs = std::filesystem;
    if (is_elsewhere(path)) return path;
    const fs::path real = fs::path(real_folder_of(path)) / fs::path(path).filename();
    return platform::with_slashes(real.lexically_proximate(real_folder_of(holder)).string());
}

std::string folder_above_with(const std::string& path, std::string_view name) {
    std::error_code ignored;
    for (std::filesystem::path folder = path_in(real_folder_of(path), "."); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (std::filesystem::exists(folder / name, ignored)) return folder.string();
    }
    return "";
}

std::optional<std::string> numbered(const std::string& pattern, std::optional<size_t> number) {
    const size_t at = pattern.rfind('%');
    const size_t end = pattern.find('d', at);
    if (end == std::string::npos) return std::nullopt;
    const auto width = end == at + 1 ? 1 : parse_number<uint8_t>(pattern.substr(at + 1, end - at - 1));
    if (!width || (end > at + 1 && pattern[at + 1] != '0')) return std::nullopt;
    return pattern.substr(0, at) + (number ? fmt::format("{:0{}}", *number, +*width) : "") + pattern.substr(end + 1);
}

std::string safe_file_name(std::string_view text) {
    std::string name(text.empty() ? "_" : text);
    for (char& c : name)
        if (c == '\\' || platform::reserved_characters.find(c) != std::string::npos || static_cast<uint8_t>(c) < ' ')
            c = '_';
    if (name[0] == '.') name[0] = '_';
    return platform::names_stream(name) ? '_' + name : name;
}

}  // namespace gk
