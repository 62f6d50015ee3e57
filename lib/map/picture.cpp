#include "map/picture.hpp"

#include <utility>

namespace gk {

const Image& Picture::pixels() const {
    const std::lock_guard lock(mutex_);
    if (!decode_) return pixels_;
    try {
        pixels_ = std::exchange(decode_, nullptr)();
        if (transparent) std::ranges::replace(pixels_.values(), *transparent, Color{});
    } catch (const Error& fault) {
        fault_ = fault.what();
    }
    return pixels_;
}

}  // namespace gk
