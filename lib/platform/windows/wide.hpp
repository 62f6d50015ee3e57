#pragma once

// Between our UTF-8 and the UTF-16 of Windows.

#include <windows.h>

#include <filesystem>
#include <string>

namespace gk::platform {

inline std::wstring wide(std::string_view text) {
    std::wstring result(text.size(), 0);
    const auto length = static_cast<int>(text.size());
    result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, result.data(), length));
    return result;
}

inline std::string narrow(const std::wstring& text) {
    return std::filesystem::path(text).string();
}

/// Opens a file or a folder so that other programs may still read, write, rename and remove it.
inline HANDLE open_shared(const std::string& path, DWORD access, DWORD disposition = OPEN_EXISTING, DWORD flags = 0) {
    return CreateFileW(wide(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       disposition, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

}  // namespace gk::platform
