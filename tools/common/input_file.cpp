#include "common/input_file.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/limits.hpp"
#include "platform/file.hpp"

namespace gk {
namespace {

using platform::File;

class FileInput : public Input {
public:
    explicit FileInput(const std::string& path) : Input(path == "-" ? "standard input" : path) {
        trying(where(), "open",
               [&] { file_ = path == "-" ? File::standard(platform::Stream::input) : File::to_read(path); });
        const std::optional<uint64_t> size = size_if_regular();
        ended_ = size.has_value();
        size_ = size.value_or(0);
        // Readers peek at a file's start many times over, and most sprites are no longer than this.
        Bytes start(std::min<uint64_t>(size_, 4096));
        if (!start.empty()) start.resize(read_file_at(0, start));
        start_ = std::move(start);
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
    std::optional<uint64_t> size_if_regular() const {
        try {
            return file_.size();
        } catch (const std::system_error& fault) {
            if (fault.code() == std::errc::is_a_directory) fail(where(), "this is a folder; expected a file");
            fail(where(), "can't read: {}", fault.code().message());
        }
    }

    size_t read_file_at(uint64_t offset, std::span<uint8_t> into) {
        if (offset >= available(offset + into.size())) return 0;
        const File& from = spool_.is_open() ? spool_ : file_;
        size_t done = 0;
        while (done < into.size() && offset + done < size_) {
            const size_t count =
                trying(where(), "read", [&] { return from.read_at(offset + done, into.subspan(done)); });
            if (count == 0) break;
            done += count;
        }
        return done;
    }

    /// Reads a pipe on until `wanted` bytes are at hand or it ends.
    uint64_t available(uint64_t wanted) {
        const std::lock_guard lock(mutex_);
        while (!ended_ && size_ < wanted) {
            if (size_ > limit::pipe_bytes)
                fail(where(), "past the limit of {} GiB for a pipe; pass a file", limit::pipe_bytes >> 30);
            std::array<uint8_t, 1 << 16> block;
            const size_t count = trying(where(), "read", [&] { return file_.read(block); });
            keep({block.data(), count});
            size_ += count;
            ended_ = count == 0;
        }
        return size_;
    }

    void keep(ByteView piped) {
        try {
            if (!spool_.is_open()) spool_ = File::temporary();
            spool_.write(piped);
        } catch (const std::system_error&) {
            fail(where(), "can't keep a copy of the pipe in {}; free some space, set {} or pass a file",
                 platform::temporary_folder(), platform::temporary_folder_variable);
        }
    }

    File file_;
    File spool_;
    Bytes start_;
    std::mutex mutex_;
    std::atomic<uint64_t> size_ = 0;
    bool ended_ = false;
};

}  // namespace

InputPtr open_input_file(const std::string& path) {
    return std::make_shared<FileInput>(path);
}

}  // namespace gk
