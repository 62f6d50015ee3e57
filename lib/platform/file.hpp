#pragma once

// What the systems do differently with files. A call that fails throws std::system_error, whose code says why.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace gk::platform {

enum class Stream { input, output, errors };

/// An open file, pipe or device, whose bytes pass unchanged.
class File {
public:
    File() = default;
    File(File&& other) noexcept { *this = std::move(other); }
    File& operator=(File&& other) noexcept {
        std::swap(handle_, other.handle_);
        std::swap(is_owned_, other.is_owned_);
        return *this;
    }
    ~File() { release(); }

    static File standard(Stream stream);
    /// Other programs may replace it meanwhile.
    static File to_read(const std::string& path);
    /// A pipe or a device that exists.
    static File to_append(const std::string& path);
    /// A new file, which is as private as `successor_of` if that exists.
    static File create(const std::string& path, const std::string& successor_of);
    /// A file in `temporary_folder` that goes when it is closed, however the program ends.
    static File temporary();

    bool is_open() const { return handle_ != none; }
    bool is_terminal() const;
    /// Of a regular file that nobody has begun to read.
    std::optional<uint64_t> size() const;

    /// These may return fewer bytes than asked for, but none only at the end.
    size_t read(std::span<uint8_t> into) const;
    size_t read_at(uint64_t offset, std::span<uint8_t> into) const;
    /// Always at the end.
    void write(std::span<const uint8_t> bytes) const;
    void close();

private:
    static constexpr intptr_t none = -1;

    explicit File(intptr_t handle, bool is_owned = true) : handle_(handle), is_owned_(is_owned) {}
    bool release() noexcept;

    intptr_t handle_ = none;
    bool is_owned_ = false;
};

std::string temporary_folder();
/// The environment variable that chooses it.
extern const char* const temporary_folder_variable;

/// Where a program that has `path` open keeps others from replacing it, waits a moment for it to let go.
void wait_until_replaceable(const std::string& path);
/// Renames `successor` to `path`, so that nobody sees a part of either file.
void replace_file(const std::string& path, const std::string& successor);

/// Differs once a regular file has been changed, replaced, made or removed.
using FileStamp = std::array<int64_t, 4>;
FileStamp stamp_of(const std::string& path);

}  // namespace gk::platform
