#include "lvlplay/watching_host.hpp"

namespace gk {

InputPtr WatchingHost::open(const std::string& path) {
    const std::lock_guard lock(mutex_);
    stamps_[path] = platform::stamp_of(path);
    return job_.open(path);
}

bool WatchingHost::files_changed() {
    const std::lock_guard lock(mutex_);
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const platform::FileStamp now = platform::stamp_of(path);
        changed = changed || now != stamp;
        stamp = now;
    }
    return changed;
}

}  // namespace gk
