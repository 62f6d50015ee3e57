// Any bytes are either refused with an Error, or give pixels that survive being written and read again.

#include "base/binary.hpp"
#include "imageio/image_file.hpp"
#include "imageio/png_chunks.hpp"
#include "support/host.hpp"

namespace gk {
namespace {

/// Otherwise nearly every mutation would stop at its chunk's checksum.
Bytes with_right_checksums(Bytes file) {
    for (size_t at = png::signature.size(); at + 12 <= file.size();) {
        const size_t length = png::load_be32(&file[at]);
        if (length > file.size() - at - 12) break;
        Bytes checksum;
        png::append_be32(checksum, crc32(ByteView(file).subspan(at + 4, length + 4)));
        std::ranges::copy(checksum, &file[at + 8 + length]);
        at += length + 12;
    }
    return file;
}

void read_and_write(const Bytes& file, Indices indices) {
    TestHost host;
    RowSourcePtr source;
    Bytes pixels;
    try {
        source = open_png(memory_input("fuzz.png", file), indices, host);
        if (source->shape.size.area() > 1 << 20) return;
        pixels = read_all_rows(*source, source->shape.format);
    } catch (const Error&) {
        return;
    }
    MemoryOutput copy("copy.png");
    write_all_rows(pixels, *create_image(copy, "png", source->shape, host, {source->color_space}), host);
    if (read_all_rows(*open_image(memory_input("copy.png", copy.bytes()), host), source->shape.format) != pixels)
        std::abort();
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const gk::Bytes file = gk::with_right_checksums({data, data + size});
    gk::read_and_write(file, size % 2 == 0 ? gk::Indices::expand : gk::Indices::keep);
    return 0;
}
