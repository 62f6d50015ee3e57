#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "base/io.hpp"
#include "platform/file.hpp"

namespace gk {

/// The host of a window: it keeps the progress for the window to draw, and notices when a file that was read changes.
class WatchingHost : public Host {
public:
    explicit WatchingHost(Host& job) : job_(job) {}

    InputPtr open(const std::string& path) override;
    std::vector<std::string> list(const std::string& folder) override { return job_.list(folder); }
    void warn(const Location& where, std::string_view what) override { job_.warn(where, what); }
    void explain(const Location& where, std::string_view what) override { job_.explain(where, what); }
    void progress(int64_t done, int64_t total) override {
        thousandths_ = static_cast<int>(done * 1000 / std::max<int64_t>(total, 1));
    }
    int threads() const override { return job_.threads(); }

    int thousandths_done() const { return thousandths_; }
    /// Whether any file was changed, replaced, made or removed since it was opened or this was last asked.
    bool files_changed();

private:
    Host& job_;
    std::atomic<int> thousandths_ = 0;
    std::mutex mutex_;
    std::map<std::string, platform::FileStamp> stamps_;
};

}  // namespace gk
