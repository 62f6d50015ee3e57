#pragma once

#include <limits>
#include <span>
#include <string_view>

#include "base/color.hpp"
#include "base/io.hpp"
#include "base/plane.hpp"

namespace gk {

/// A whole picture as 8-bit RGBA, which is what tiles, sprites and the screen are made of.
using Image = Plane<Color>;

/// In a palette.
inline constexpr int max_colors = 256;

struct IndexedImage {
    Plane<uint8_t> indices;
    std::vector<Color> palette;
};

struct TimedImage {
    Image image;
    /// 0 where the file gives no time.
    int milliseconds = 0;
};

/// How a row stores its pixels. 16-bit samples are in the machine's byte order.
struct PixelFormat {
    /// 1 gray, 2 gray and alpha, 3 RGB, 4 RGBA.
    int channels = 4;
    /// 8 or 16 bits a sample.
    int depth = 8;

    bool operator==(const PixelFormat&) const = default;
    constexpr bool has_alpha() const { return channels % 2 == 0; }
    constexpr bool is_gray() const { return channels < 3; }
    constexpr int bytes() const { return channels * depth / 8; }
};

struct Shape {
    Size size;
    PixelFormat format{};

    constexpr size_t row_bytes() const { return static_cast<size_t>(size.width) * format.bytes(); }
    constexpr size_t bytes() const { return row_bytes() * size.height; }
};

enum class Channel { gray, red, green, blue, alpha };
inline constexpr std::array<std::string_view, 5> channel_names{"gray", "red", "green", "blue", "alpha"};

template <class Sample>
inline constexpr uint32_t sample_max = std::numeric_limits<Sample>::max();

template <class Sample>
inline constexpr int depth_of = 8 * sizeof(Sample);

/// The same memory as samples or pixels of another type.
template <class To, class From>
auto view_as(std::span<From> from) {
    using Target = std::conditional_t<std::is_const_v<From>, const To, To>;
    return std::span<Target>(reinterpret_cast<Target*>(from.data()), from.size_bytes() / sizeof(To));
}

inline Bytes pixel_bytes(const Image& image) {
    const ByteView bytes = view_as<uint8_t>(image.values());
    return {bytes.begin(), bytes.end()};
}

/// Converts as many pixels as `source` holds. Color becomes gray by the Rec. 709 weights, on stored values.
void convert_pixels(ByteView source, PixelFormat from, std::span<uint8_t> target, PixelFormat to);

/// One channel of each pixel in `source`, at `depth`. An image with no alpha is opaque.
void extract_channel(ByteView source, PixelFormat from, Channel channel, std::span<uint8_t> target, int depth);

}  // namespace gk
