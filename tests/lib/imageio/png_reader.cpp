#include <png.h>

#include "base/limits.hpp"
#include "imageio/image_file.hpp"
#include "support/corpus.hpp"
#include "support/host.hpp"
#include "support/libpng.hpp"
#include "support/random_bytes.hpp"
#include "support/simd.hpp"

namespace gk {
namespace {

Bytes decode(const Bytes& file, PixelFormat format) {
    TestHost host;
    return read_all_rows(*open_image(memory_input("in.png", file), host), format);
}

Bytes small_png(bool interlaced) {
    const Shape shape{{9, 7}, {3, 8}};
    return encode_with_libpng(random_bytes(shape.bytes()), shape, PNG_ALL_FILTERS, interlaced);
}

TEST_CASE("every PngSuite image has the pixels that libpng gives", "[corpus]") {
    TestHost host;
    for (const std::string& path : corpus_files("pngsuite", ".png")) {
        INFO(path);
        const DecodedPng expected = decode_with_libpng(corpus_file(path)->read_all(limit::file_bytes));
        const RowSourcePtr rows = open_image(corpus_file(path), host);
        CHECK(rows->shape.size == expected.shape.size);
        CHECK(rows->shape.format == expected.shape.format);
        CHECK(read_all_rows(*rows, rows->shape.format) == expected.pixels);
    }
}

TEST_CASE("kept palette indices name the colors that libpng gives", "[corpus]") {
    TestHost host;
    for (const std::string name : {"basn3p01", "basi3p02", "basn3p04", "tbbn3p08"}) {
        const InputPtr file = corpus_file("pngsuite/" + name + ".png");
        const DecodedPng expected = decode_with_libpng(file->read_all(limit::file_bytes));
        const RowSourcePtr rows = open_image(file, host, {.indices = Indices::keep});
        Bytes colors;
        for (const uint8_t index : read_all_rows(*rows, {1, 8}))
            colors.insert(colors.end(), &rows->palette.at(index).r,
                          &rows->palette[index].r + expected.shape.format.channels);
        CHECK(colors == expected.pixels);
    }
}

TEST_CASE("every SIMD target undoes each of libpng's filters in each pixel format") {
    const int filters =
        GENERATE(PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG, PNG_FILTER_PAETH, PNG_ALL_FILTERS);
    const PixelFormat format{GENERATE(1, 2, 3, 4), GENERATE(8, 16)};
    for (const Size size : {Size{1, 1}, Size{2, 40}, Size{33, 19}, Size{131, 70}}) {
        CAPTURE(filters, format.channels, format.depth, size);
        // Few values make Paeth's ties common.
        const Bytes pixels = random_bytes(Shape{size, format}.bytes(), 1, size.width == 33 ? 4 : 256);
        const Bytes file = encode_with_libpng(pixels, {size, format}, filters);
        for_each_simd_target([&] { CHECK((decode(file, format) == pixels)); });
    }
}

TEST_CASE("an image of many strips is read whole, interlaced or not") {
    const Shape shape{{701, 523}, {3, 8}};
    const Bytes pixels = random_bytes(shape.bytes(), 2, 16);
    CHECK((decode(encode_with_libpng(pixels, shape, PNG_ALL_FILTERS, GENERATE(false, true)), shape.format) == pixels));
}

TEST_CASE("a PNG cut off at any byte is refused as cut off") {
    Bytes file = small_png(GENERATE(false, true));
    for (file.pop_back(); !file.empty(); file.pop_back())
        CHECK(error_of([&] { decode(file, {}); }) ==
              fmt::format("in.png: byte {}: the PNG is cut off; save or copy it again", file.size()));
}

TEST_CASE("a PNG with any one byte changed is refused") {
    const Bytes sound = small_png(GENERATE(false, true));
    for (size_t at = 0; at < sound.size(); ++at) {
        CAPTURE(at);
        Bytes file = sound;
        file[at] ^= 0x20;
        CHECK_THAT(error_of([&] { decode(file, {}); }), has("in.png: "));
    }
}

}  // namespace
}  // namespace gk
