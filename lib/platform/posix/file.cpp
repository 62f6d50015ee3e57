#include "platform/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace gk::platform {
namespace {

template <class Result>
Result checked(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

int descriptor_of(intptr_t handle) {
    return static_cast<int>(handle);
}

/// A parent may have set a pipe not to block, and then `transfer` must wait for `event` and try again.
template <class Transfer>
size_t when_ready(int descriptor, short event, Transfer transfer) {
    pollfd request{.fd = descriptor, .events = event, .revents = 0};
    ssize_t count = transfer();
    while (count < 0 && errno == EAGAIN && poll(&request, 1, -1) > 0) count = transfer();
    return checked(count);
}

}  // namespace

File File::standard(Stream stream) {
    return File(static_cast<int>(stream), false);
}

File File::to_read(const std::string& path) {
    return File(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC)));
}

File File::to_append(const std::string& path) {
    return File(checked(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)));
}

File File::create(const std::string& path, const std::string& successor_of) {
    const int descriptor = checked(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (struct stat old{}; stat(successor_of.c_str(), &old) == 0) fchmod(descriptor, old.st_mode & 0777);
    return File(descriptor);
}

File File::temporary() {
    // `tmpfile` would ignore TMPDIR.
    std::string path = temporary_folder() + "/gridkiln-XXXXXX";
    File file(checked(mkstemp(path.data())));
    unlink(path.c_str());
    return file;
}

bool File::is_terminal() const {
    return isatty(descriptor_of(handle_)) != 0;
}

std::optional<uint64_t> File::size() const {
    struct stat status {};
    checked(fstat(descriptor_of(handle_), &status));
    if (S_ISDIR(status.st_mode)) throw std::system_error(make_error_code(std::errc::is_a_directory));
    if (!S_ISREG(status.st_mode) || (!is_owned_ && lseek(descriptor_of(handle_), 0, SEEK_CUR) != 0))
        return std::nullopt;
    return status.st_size;
}

size_t File::read(std::span<uint8_t> into) const {
    const int descriptor = descriptor_of(handle_);
    return when_ready(descriptor, POLLIN, [&] { return ::read(descriptor, into.data(), into.size()); });
}

size_t File::read_at(uint64_t offset, std::span<uint8_t> into) const {
    return checked(pread(descriptor_of(handle_), into.data(), into.size(), static_cast<off_t>(offset)));
}

void File::write(std::span<const uint8_t> bytes) const {
    const int descriptor = descriptor_of(handle_);
    const auto write_some = [&] { return ::write(descriptor, bytes.data(), bytes.size()); };
    while (!bytes.empty()) bytes = bytes.subspan(when_ready(descriptor, POLLOUT, write_some));
}

void File::close() {
    if (!release()) throw std::system_error(errno, std::generic_category());
}

bool File::release() noexcept {
    const int descriptor = descriptor_of(std::exchange(handle_, none));
    return !std::exchange(is_owned_, false) || ::close(descriptor) == 0;
}

const char* const temporary_folder_variable = "TMPDIR";

std::string temporary_folder() {
    const char* const chosen = std::getenv(temporary_folder_variable);
    return chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
}

void wait_until_replaceable(const std::string& /*path*/) {}

void replace_file(const std::string& path, const std::string& successor) {
    checked(std::rename(successor.c_str(), path.c_str()));
}

FileStamp stamp_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return {static_cast<int64_t>(status.st_ino), status.st_size, changed.tv_sec, changed.tv_nsec};
}

}  // namespace gk::platform
