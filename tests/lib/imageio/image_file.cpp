#include "imageio/image_file.hpp"

#include "support/catch.hpp"
#include "support/host.hpp"
#include "support/libpng.hpp"
#include "support/random_bytes.hpp"
#include "support/simd.hpp"

namespace gk {
namespace {

Bytes encode(ByteView pixels, Shape shape, std::string_view format, Compression compression = Compression::fast) {
    TestHost host(2);
    MemoryOutput output("out");
    write_all_rows(pixels, *create_image(output, format, shape, host, {.compression = compression}), host);
    return output.bytes();
}

void check_png_on_every_target(Shape shape, Compression compression) {
    const Bytes pixels = random_bytes(shape.bytes(), 1, 20);
    const Bytes file = encode(pixels, shape, "png", compression);
    CHECK((decode_with_libpng(file).pixels == pixels));
    for_each_simd_target([&] { CHECK((encode(pixels, shape, "png", compression) == file)); });
}

TEST_CASE("every SIMD target writes the same PNG, and libpng reads the pixels from it") {
    const PixelFormat format{GENERATE(1, 2, 3, 4), GENERATE(8, 16)};
    const Compression compression = GENERATE(Compression::fast, Compression::best);
    for (const Size size : {Size{1, 1}, Size{67, 21}}) check_png_on_every_target({size, format}, compression);
}

TEST_CASE("the strips of a large PNG join into one stream that libpng reads") {
    check_png_on_every_target({{901, 803}, {3, 8}}, Compression::fast);
    check_png_on_every_target({{32768, 9}, {4, 16}}, Compression::fast);
}

TEST_CASE("the parts of a large PNG at best join into one stream, whatever their bytes are like") {
    const Shape shape{{521, 260}, {4, 8}};
    Bytes pixels = random_bytes(shape.bytes(), 1, GENERATE(1, 3, 256));
    // Copies of every length, from as far back as deflate reaches and a little farther.
    Random random(Seed{2});
    for (size_t at = 40'000; at + 600 < pixels.size(); at += 600 + random.below(600))
        std::copy_n(&pixels[at - 600 - random.below(33'000)], random.below(600), &pixels[at]);
    CHECK((decode_with_libpng(encode(pixels, shape, "png", Compression::best)).pixels == pixels));
}

TEST_CASE("a WebP gives back every pixel, hidden ones too, and is refused if cut off at any byte") {
    const Shape shape{{7, 9}, {GENERATE(1, 2, 3, 4), 8}};
    const Bytes pixels = random_bytes(shape.bytes(), 1, 3);
    Bytes file = encode(pixels, shape, "webp");
    TestHost host;
    const auto decode = [&] { return read_all_rows(*open_image(memory_input("in", file), host), shape.format); };
    CHECK(decode() == pixels);
    for (file.pop_back(); !file.empty(); file.pop_back()) CHECK_THAT(error_of(decode), has("cut off"));
}

TEST_CASE("a BMP or TGA cut off at any byte is refused") {
    const std::string format = GENERATE("bmp", "tga");
    const Shape shape{{7, 9}, {GENERATE(1, 3, 4), 8}};
    const Bytes pixels = random_bytes(shape.bytes(), 1, 2);
    Bytes file = encode(pixels, shape, format);
    TestHost host;
    const auto decode = [&] { return read_all_rows(*open_image(memory_input("in", file), host), shape.format); };
    CHECK(decode() == pixels);
    for (file.pop_back(); !file.empty(); file.pop_back()) {
        CAPTURE(format, shape.format.channels, file.size());
        CHECK_THAT(error_of(decode), has("cut off"));
    }
}

}  // namespace
}  // namespace gk
