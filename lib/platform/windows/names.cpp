#include "platform/names.hpp"

#include <shlwapi.h>

#include <algorithm>

#include "platform/windows/wide.hpp"

namespace gk::platform {
namespace {

/// `ask` fills a buffer as Windows does, or says how large it must be.
template <class Ask>
std::string name_from(Ask ask) {
    std::wstring name(ask(nullptr, 0), 0);
    name.resize(ask(name.data(), static_cast<DWORD>(name.size())));
    return with_slashes(narrow(name));
}

/// std::filesystem::absolute would take //server/share for a folder on the current drive.
std::string full_path(const std::string& path) {
    return name_from(
        [&](wchar_t* into, DWORD room) { return GetFullPathNameW(wide(path).c_str(), room, into, nullptr); });
}

/// With links followed, and in the letter case that it is stored in. Empty unless it exists.
std::string final_path(const std::string& path) {
    HANDLE handle = open_shared(path, 0);
    if (handle == INVALID_HANDLE_VALUE) return "";
    std::string name =
        name_from([&](wchar_t* into, DWORD room) { return GetFinalPathNameByHandleW(handle, into, room, 0); });
    CloseHandle(handle);
    return name;
}

void add_matches(const std::string& word, size_t from, std::vector<std::string>& found) {
    std::error_code ignored;
    const size_t wildcard = word.find_first_of("*?", from);
    if (wildcard == std::string::npos) {
        if (std::filesystem::exists(word, ignored)) found.push_back(word);
        return;
    }
    const std::string folder = word.substr(0, word.find_last_of("/:", wildcard) + 1);
    const size_t end = std::min(word.find('/', wildcard), word.size());
    const std::string pattern = word.substr(folder.size(), end - folder.size());
    // Asking Windows for the matches would find hero.aseprite for *.ase, by its short name.
    for (const auto& entry : std::filesystem::directory_iterator(folder + '.', ignored)) {
        const std::string name = entry.path().filename().string();
        const bool is_hidden = name.starts_with('.') && !pattern.starts_with('.');
        if (!is_hidden && PathMatchSpecExW(wide(name).c_str(), wide(pattern).c_str(), PMSF_NORMAL) == S_OK)
            add_matches(folder + name + word.substr(end), folder.size() + name.size(), found);
    }
}

}  // namespace

std::string with_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    // std::filesystem doesn't know the prefix that some programs put before a long path.
    if (path.starts_with("//?/UNC/")) return path.replace(0, 7, "/");
    return path.starts_with("//?/") ? path.substr(4) : path;
}

std::string real_path(const std::string& path) {
    std::string full = full_path(path);
    for (size_t end = full.size(); end != std::string::npos && end > 0; end = full.rfind('/', end - 1)) {
        // Without its slash, C: is the current folder of that drive.
        std::string real = final_path(full.substr(0, end + 1));
        if (real.empty()) continue;
        if (real.ends_with('/') && end < full.size()) real.pop_back();
        return real + full.substr(end);
    }
    return full;
}

std::string case_folded(const std::string& path) {
    std::wstring name = wide(path);
    return narrow(CharUpperW(name.data()));
}

bool is_foreign(std::string_view /*path*/) {
    return false;
}

std::vector<std::string> expand_wildcards(const std::string& word) {
    std::vector<std::string> found;
    add_matches(word, 0, found);
    if (found.empty()) found.push_back(word);
    return found;
}

bool names_stream(const std::string& path) {
    return full_path(path).starts_with("//./");
}

const std::string_view reserved_characters = "/\\:*?\"<>|";

}  // namespace gk::platform
