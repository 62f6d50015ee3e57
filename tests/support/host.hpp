#pragma once

#include <map>
#include <mutex>

#include "base/io.hpp"

namespace gk {

inline InputPtr text_input(std::string name, std::string_view text) {
    return memory_input(std::move(name), {text.begin(), text.end()});
}

/// A host whose files are in memory, and which keeps what it is told.
class TestHost : public Host {
public:
    explicit TestHost(int threads = 1) : threads_(threads) {}

    void add(const std::string& path, ByteView bytes) { files[path].assign(bytes.begin(), bytes.end()); }
    void add(const std::string& path, std::string_view text) { add(path, bytes_of(text)); }

    InputPtr open(const std::string& path) override {
        if (!files.contains(path)) fail(path, "can't open: No such file or directory");
        return memory_input(path, files.at(path));
    }
    void warn(const Location& where, std::string_view what) override { keep(warnings, where, what); }
    void explain(const Location& where, std::string_view what) override { keep(notes, where, what); }
    void progress(int64_t /*done*/, int64_t /*total*/) override {}
    int threads() const override { return threads_; }

    std::map<std::string, Bytes> files;
    std::vector<std::string> warnings;
    std::vector<std::string> notes;

private:
    void keep(std::vector<std::string>& messages, const Location& where, std::string_view what) {
        const std::lock_guard lock(mutex_);
        messages.push_back(where.part(what).text());
    }

    int threads_;
    std::mutex mutex_;
};

}  // namespace gk
