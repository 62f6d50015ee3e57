#include "imageio/webp_writer.hpp"

#include <webp/encode.h>

namespace gk {
namespace {

void write_webp(Output& output, ByteView rgba, Size size, Compression compression) {
    WebPConfig config;
    WebPConfigInit(&config);
    WebPConfigLosslessPreset(&config, compression == Compression::best ? 8 : 3);
    config.exact = 1;

    WebPMemoryWriter written;
    WebPMemoryWriterInit(&written);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> owner(&written, WebPMemoryWriterClear);
    WebPPicture picture;
    WebPPictureInit(&picture);
    picture.use_argb = 1;
    picture.width = size.width;
    picture.height = size.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &written;
    const bool encoded =
        WebPPictureImportRGBA(&picture, rgba.data(), 4 * size.width) != 0 && WebPEncode(&config, &picture) != 0;
    WebPPictureFree(&picture);
    // With the size checked, and the bytes going to memory, nothing else can fail.
    if (!encoded) throw std::bad_alloc();
    output.write({written.mem, written.size});
}

}  // namespace

RowSinkPtr create_webp(Output& output, Shape shape, Compression compression) {
    if (std::max(shape.size.width, shape.size.height) > longest_webp_side)
        fail(output.where(), "{} is past WebP's limit of {} pixels a side; write .png", shape.size, longest_webp_side);
    return gather_rows(output.where(), shape, [=, &output](Bytes rows) {
        Bytes rgba(Shape{shape.size}.bytes());
        convert_pixels(std::exchange(rows, {}), shape.format, rgba, {});
        write_webp(output, rgba, shape.size, compression);
    });
}

}  // namespace gk
