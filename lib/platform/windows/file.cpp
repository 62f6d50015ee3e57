#include "platform/file.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

#include "platform/names.hpp"
#include "platform/windows/wide.hpp"

namespace gk::platform {
namespace {

using namespace std::chrono_literals;

/// Virus scanners and previews hold a new file for less than this.
constexpr auto longest_wait = 2s;

bool is_held_open(DWORD fault) {
    return fault == ERROR_SHARING_VIOLATION || fault == ERROR_LOCK_VIOLATION || fault == ERROR_USER_MAPPED_FILE;
}

/// Says what the other systems would say, where they have the same fault.
class WindowsFaults : public std::error_category {
public:
    const char* name() const noexcept override { return "windows"; }

    std::error_condition default_error_condition(int fault) const noexcept override {
        if (fault == ERROR_PATH_NOT_FOUND) return std::errc::no_such_file_or_directory;
        if (fault == ERROR_NO_DATA) return std::errc::broken_pipe;
        return std::system_category().default_error_condition(fault);
    }

    std::string message(int fault) const override {
        if (is_held_open(fault)) return "another program has it open; close it there";
        if (fault == ERROR_INVALID_NAME) return "no file matches, and Windows reserves : * ? \" < > | in a name";
        if (fault == ERROR_BAD_DEVICE) return "Windows reserves this name for a device, whatever its extension";
        return default_error_condition(fault).message();
    }
};

[[noreturn]] void throw_fault(DWORD fault = GetLastError()) {
    static const WindowsFaults faults;
    throw std::system_error(static_cast<int>(fault), faults);
}

void check(BOOL succeeded) {
    if (succeeded == FALSE) throw_fault();
}

intptr_t opened(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) throw_fault();
    return reinterpret_cast<intptr_t>(handle);
}

HANDLE handle_of(intptr_t handle) {
    return reinterpret_cast<HANDLE>(handle);  // NOLINT(performance-no-int-to-ptr)
}

DWORD portion_of(size_t length) {
    return static_cast<DWORD>(std::min<size_t>(length, size_t{1} << 24));
}

OVERLAPPED place_at(uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

size_t read_some(HANDLE handle, std::span<uint8_t> into, OVERLAPPED* place) {
    DWORD count = 0;
    if (ReadFile(handle, into.data(), portion_of(into.size()), &count, place) == FALSE &&
        GetLastError() != ERROR_HANDLE_EOF && GetLastError() != ERROR_BROKEN_PIPE)
        throw_fault();
    return count;
}

/// A console would read bytes in its own code page.
void write_to_console(HANDLE console, std::span<const uint8_t> bytes) {
    const std::wstring text = wide({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    for (std::wstring_view rest = text; !rest.empty();) {
        DWORD count = 0;
        check(WriteConsoleW(console, rest.data(), portion_of(rest.size()), &count, nullptr));
        rest.remove_prefix(count);
    }
}

/// Runs `attempt` until it succeeds, fails for good, or has waited too long for another program.
template <class Attempt>
void patiently(Attempt attempt) {
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    while (!attempt()) {
        const DWORD fault = GetLastError();
        if (!is_held_open(fault) || std::chrono::steady_clock::now() > deadline) throw_fault(fault);
        std::this_thread::sleep_for(20ms);
    }
}

/// Such as aux.png, which is meant as a file and would be a serial port.
void refuse_device_in_disguise(const std::string& path) {
    if (names_stream(path) && !path.starts_with("//./") && case_folded(path) != "NUL") throw_fault(ERROR_BAD_DEVICE);
}

bool move_file(const std::string& from, const std::string& to) {
    return MoveFileExW(wide(from).c_str(), wide(to).c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE;
}

}  // namespace

File File::standard(Stream stream) {
    constexpr std::array numbers{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return File(reinterpret_cast<intptr_t>(GetStdHandle(numbers[static_cast<int>(stream)])), false);
}

File File::to_read(const std::string& path) {
    refuse_device_in_disguise(path);
    return File(opened(open_shared(path, GENERIC_READ)));
}

File File::to_append(const std::string& path) {
    refuse_device_in_disguise(path);
    return File(opened(open_shared(path, GENERIC_WRITE)));
}

/// Who may read a file is its folder's affair here.
File File::create(const std::string& path, const std::string& /*successor_of*/) {
    return File(opened(open_shared(path, GENERIC_WRITE, CREATE_NEW)));
}

File File::temporary() {
    std::array<wchar_t, MAX_PATH> name{};
    if (GetTempFileNameW(wide(temporary_folder()).c_str(), L"gk", 0, name.data()) == 0) throw_fault();
    // With leave only to append, a write goes to the end wherever the last read was.
    return File(opened(open_shared(narrow(name.data()), GENERIC_READ | FILE_APPEND_DATA, OPEN_EXISTING,
                                   FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE)));
}

bool File::is_terminal() const {
    DWORD mode = 0;
    return GetFileType(handle_of(handle_)) == FILE_TYPE_CHAR && GetConsoleMode(handle_of(handle_), &mode) != FALSE;
}

std::optional<uint64_t> File::size() const {
    HANDLE handle = handle_of(handle_);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(handle) != FILE_TYPE_DISK || GetFileInformationByHandle(handle, &facts) == FALSE)
        return std::nullopt;
    if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        throw std::system_error(make_error_code(std::errc::is_a_directory));
    if (SetFilePointer(handle, 0, nullptr, FILE_CURRENT) != 0) return std::nullopt;
    return uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow;
}

size_t File::read(std::span<uint8_t> into) const {
    return read_some(handle_of(handle_), into, nullptr);
}

size_t File::read_at(uint64_t offset, std::span<uint8_t> into) const {
    OVERLAPPED place = place_at(offset);
    return read_some(handle_of(handle_), into, &place);
}

void File::write(std::span<const uint8_t> bytes) const {
    if (is_terminal()) return write_to_console(handle_of(handle_), bytes);
    while (!bytes.empty()) {
        DWORD count = 0;
        check(WriteFile(handle_of(handle_), bytes.data(), portion_of(bytes.size()), &count, nullptr));
        bytes = bytes.subspan(count);
    }
}

void File::close() {
    if (!release()) throw_fault();
}

bool File::release() noexcept {
    HANDLE handle = handle_of(std::exchange(handle_, none));
    return !std::exchange(is_owned_, false) || CloseHandle(handle) != FALSE;
}

const char* const temporary_folder_variable = "TMP";

std::string temporary_folder() {
    std::array<wchar_t, MAX_PATH + 1> folder{};
    GetTempPathW(folder.size(), folder.data());
    return with_slashes(narrow(folder.data()));
}

void wait_until_replaceable(const std::string& path) {
    if (path.find_first_of(reserved_characters, path.rfind('/') + 1) != std::string::npos)
        throw_fault(ERROR_INVALID_NAME);
    const DWORD attributes = GetFileAttributesW(wide(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return;
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) throw_fault(ERROR_ACCESS_DENIED);
    patiently([&] {
        HANDLE probe = open_shared(path, DELETE);
        return probe != INVALID_HANDLE_VALUE && CloseHandle(probe) != FALSE;
    });
}

void replace_file(const std::string& path, const std::string& successor) {
    if (move_file(successor, path)) return;
    if (GetFileAttributesW(wide(path).c_str()) == INVALID_FILE_ATTRIBUTES)
        return patiently([&] { return move_file(successor, path); });
    // A file that a viewer has open can't be replaced even with its leave, but it can be moved out of the way.
    const std::string aside = successor + ".old";
    patiently([&] { return move_file(path, aside); });
    try {
        patiently([&] { return move_file(successor, path); });
    } catch (const std::system_error&) {
        move_file(aside, path);
        throw;
    }
    DeleteFileW(wide(aside).c_str());
}

FileStamp stamp_of(const std::string& path) {
    HANDLE handle = open_shared(path, FILE_READ_ATTRIBUTES);
    if (handle == INVALID_HANDLE_VALUE) return {};
    BY_HANDLE_FILE_INFORMATION facts{};
    GetFileInformationByHandle(handle, &facts);
    CloseHandle(handle);
    if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return {};
    return {facts.nFileIndexLow, facts.nFileSizeLow, facts.ftLastWriteTime.dwHighDateTime,
            facts.ftLastWriteTime.dwLowDateTime};
}

}  // namespace gk::platform
