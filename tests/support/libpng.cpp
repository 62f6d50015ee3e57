#include "support/libpng.hpp"

#include <png.h>

namespace gk {
namespace {

[[noreturn]] void throw_fault(png_structp /*png*/, const char* what) {
    throw std::runtime_error(fmt::format("libpng: {}", what));
}

}  // namespace

DecodedPng decode_with_libpng(ByteView file) {
    struct Reading {
        png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_fault, throw_fault);
        png_infop info = png_create_info_struct(png);
        ~Reading() { png_destroy_read_struct(&png, &info, nullptr); }
    } const reading;
    const auto& [png, info] = reading;
    png_set_read_fn(png, &file, [](png_structp self, uint8_t* into, size_t count) {
        ByteView& rest = *static_cast<ByteView*>(png_get_io_ptr(self));
        if (count > rest.size()) png_error(self, "cut off");
        std::copy_n(rest.begin(), count, into);
        rest = rest.subspan(count);
    });
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SWAP_ENDIAN, nullptr);
    const Size size{static_cast<int>(png_get_image_width(png, info)),
                    static_cast<int>(png_get_image_height(png, info))};
    DecodedPng decoded{{size, {png_get_channels(png, info), png_get_bit_depth(png, info)}}, {}};
    for (const uint8_t* row : std::span(png_get_rows(png, info), size.height))
        decoded.pixels.insert(decoded.pixels.end(), row, row + decoded.shape.row_bytes());
    return decoded;
}

Bytes encode_with_libpng(ByteView pixels, Shape shape, int filters, bool interlaced) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_fault, throw_fault);
    png_infop info = png_create_info_struct(png);
    MemoryOutput file("libpng");
    const auto write = [](png_structp self, uint8_t* data, size_t count) {
        static_cast<MemoryOutput*>(png_get_io_ptr(self))->write({data, count});
    };
    png_set_write_fn(png, &file, write, [](png_structp /*self*/) {});
    constexpr std::array types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
    png_set_IHDR(png, info, shape.size.width, shape.size.height, shape.format.depth, types[shape.format.channels - 1],
                 interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    png_set_filter(png, 0, filters);
    png_set_compression_level(png, 1);
    Bytes copy(pixels.begin(), pixels.end());
    std::vector<uint8_t*> rows(shape.size.height);
    for (size_t y = 0; y < rows.size(); ++y) rows[y] = &copy[y * shape.row_bytes()];
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, nullptr);
    png_destroy_write_struct(&png, &info);
    return file.bytes();
}

}  // namespace gk
