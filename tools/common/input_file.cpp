#include "common/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <mutex>

#include "base/limits.hpp"
#include "common/descriptor.hpp"

namespace gk {
namespace {

std::string spool_folder() {
    const char* const chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
}

/// A file with no name. `tmpfile` would ignore TMPDIR.
int open_spool() {
    std::string path = spool_folder() + "/gridkiln-XXXXXX";
    const int descriptor = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor >= 0) unlink(path.c_str());
    return descriptor;
}

class FileInput : public Input {
public:
    explicit FileInput(const std::string& path)
        : Input(path == "-" ? "standard input" : path),
          descriptor_(path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        if (descriptor_ < 0) fail(where(), "can't open: {}", std::strerror(errno));
        struct stat status {};
        fstat(descriptor_, &status);
        folder_ = S_ISDIR(status.st_mode);
        ended_ = S_ISREG(status.st_mode) && (path != "-" || lseek(descriptor_, 0, SEEK_CUR) == 0);
        size_ = ended_ ? status.st_size : 0;
        // Readers peek at a file's start many times over, and most sprites are no longer than this.
        Bytes start(std::min<uint64_t>(size_, 4096));
        if (!start.empty()) start.resize(read_file_at(0, start));
        start_ = std::move(start);
    }
    FileInput(const FileInput&) = delete;
    FileInput& operator=(const FileInput&) = delete;
    ~FileInput() override {
        close(descriptor_);
        if (spool_ >= 0) close(spool_);
    }

    size_t read_at(uint64_t offset, std::span<uint8_t> into) override {
        const bool is_at_hand =
            offset < start_.size() && (into.size() <= start_.size() - offset || start_.size() == size_);
        if (!is_at_hand) return read_file_at(offset, into);
        const size_t count = std::min<size_t>(into.size(), start_.size() - offset);
        std::copy_n(&start_[offset], count, into.begin());
        return count;
    }

    uint64_t size() override { return available(UINT64_MAX); }

private:
    size_t read_file_at(uint64_t offset, std::span<uint8_t> into) {
        if (offset >= available(offset + into.size())) return 0;
        const int from = spool_ >= 0 ? spool_ : descriptor_;
        size_t done = 0;
        while (done < into.size() && offset + done < size_) {
            const ssize_t count = pread(from, &into[done], into.size() - done, static_cast<off_t>(offset + done));
            if (count < 0) fail(where(), "can't read: {}", std::strerror(errno));
            if (count == 0) break;
            done += count;
        }
        return done;
    }

    /// Reads a pipe on until `wanted` bytes are at hand or it ends.
    uint64_t available(uint64_t wanted) {
        if (folder_) fail(where(), "this is a folder; expected a file");
        const std::lock_guard lock(mutex_);
        if (!ended_ && spool_ < 0) spool_ = open_spool();
        while (!ended_ && size_ < wanted) {
            if (size_ > limit::pipe_bytes)
                fail(where(), "past the limit of {} GiB for a pipe; pass a file", limit::pipe_bytes >> 30);
            std::array<uint8_t, 1 << 16> block;
            const ssize_t count = read(descriptor_, block.data(), block.size());
            if (count < 0 && waited_for(descriptor_, POLLIN)) continue;
            if (count < 0) fail(where(), "can't read: {}", std::strerror(errno));
            if (spool_ < 0 || write(spool_, block.data(), count) != count)
                fail(where(), "can't keep a copy of the pipe in {}; free some space, set TMPDIR or pass a file",
                     spool_folder());
            size_ += count;
            ended_ = count == 0;
        }
        return size_;
    }

    int descriptor_;
    int spool_ = -1;
    Bytes start_;
    std::mutex mutex_;
    std::atomic<uint64_t> size_ = 0;
    bool ended_ = false;
    bool folder_ = false;
};

}  // namespace

InputPtr open_input_file(const std::string& path) {
    return std::make_shared<FileInput>(path);
}

}  // namespace gk
