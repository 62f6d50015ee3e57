#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "image/format.hpp"

namespace gk {

/// An image that a map uses. It is decoded when it is first needed, and once however many tiles are cut from it.
class Picture {
public:
    /// `decode` may throw `Error`. An empty `size` is an unknown one.
    Picture(std::string path, Size size, std::optional<Color> transparent, std::function<Image()> decode)
        : path(std::move(path)), size(size), transparent(transparent), decode_(std::move(decode)) {}
    explicit Picture(Image pixels, std::string path = "")
        : path(std::move(path)), size(pixels.size()), pixels_(std::move(pixels)) {}

    /// None if it can't be read.
    const Image& pixels() const;
    /// Why it can't be read, or nothing.
    const std::string& fault() const {
        pixels();
        return fault_;
    }

    /// As it is opened; a writer makes it relative. Empty if it has no file of its own.
    const std::string path;
    const Size size;
    const std::optional<Color> transparent;

private:
    mutable std::mutex mutex_;
    mutable std::function<Image()> decode_;
    mutable Image pixels_;
    mutable std::string fault_;
};

using PicturePtr = std::shared_ptr<const Picture>;

}  // namespace gk
