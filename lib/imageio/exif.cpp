#include "imageio/exif.hpp"

namespace gk {

int exif_orientation(ByteView tiff) {
    const bool big_endian = text_of(tiff).starts_with("MM");
    const auto number = [&](size_t at, size_t width) {
        size_t value = 0;
        for (size_t i = 0; i < width && at + width <= tiff.size(); ++i)
            value = value << 8 | tiff[at + (big_endian ? i : width - 1 - i)];
        return value;
    };
    constexpr size_t orientation_tag = 0x112;
    const size_t directory = number(4, 4);
    for (size_t i = 0; i < number(directory, 2); ++i)
        if (const size_t entry = directory + 2 + 12 * i; number(entry, 2) == orientation_tag)
            return static_cast<int>(number(entry + 8, 2));
    return 1;
}

void turn_upright(int orientation, Shape& shape, Bytes& pixels) {
    if (orientation < 2 || orientation > 8) return;
    const Size stored = shape.size;
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    if (transposed) shape.size = {stored.height, stored.width};
    const size_t step = shape.format.bytes();
    Bytes upright(pixels.size());
    uint8_t* out = upright.data();
    for_each_point(whole(shape.size), [&](Point p) {
        if (transposed) std::swap(p.x, p.y);
        const size_t x = from_right ? stored.width - 1 - p.x : p.x;
        const size_t y = from_bottom ? stored.height - 1 - p.y : p.y;
        out = std::copy_n(&pixels[(y * stored.width + x) * step], step, out);
    });
    pixels = std::move(upright);
}

}  // namespace gk
