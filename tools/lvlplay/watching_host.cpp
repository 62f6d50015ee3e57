#include "lvlplay/watching_host.hpp"

#include <sys/stat.h>

namespace gk {

WatchingHost::Stamp WatchingHost::stamp_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return {static_cast<int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

InputPtr WatchingHost::open(const std::string& path) {
    const std::lock_guard lock(mutex_);
    stamps_[path] = stamp_of(path);
    return job_.open(path);
}

bool WatchingHost::files_changed() {
    const std::lock_guard lock(mutex_);
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return changed;
}

}  // namespace gk
