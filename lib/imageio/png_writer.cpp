#include "imageio/png_writer.hpp"

#include "base/math.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/png_compression.hpp"
#include "imageio/png_strips.hpp"

namespace gk::png {
namespace {

constexpr size_t small_image_bytes = size_t{2} << 20;

constexpr uint8_t indexed_type = 3;

void write_header(Output& output, Size size, int depth, uint8_t color_type, const ColorSpace& color_space) {
    output.print(signature);
    Bytes header = chunk_of("IHDR");
    append_be32(header, size.width);
    append_be32(header, size.height);
    header.insert(header.end(), {static_cast<uint8_t>(depth), color_type, 0, 0, 0});
    write_chunk(output, header);
    const bool profiled = keeps_profile(color_space, {.channels = (color_type & 2) != 0 ? 3 : 1});
    // A PNG may hold a profile or an sRGB chunk, but not both.
    for (const Bytes& chunk : color_space.chunks)
        if (!text_of(chunk).starts_with(profiled ? "sRGB" : "iCCP")) write_chunk(output, chunk);
}

void write_palette(Output& output, std::span<const Color> palette) {
    Bytes colors = chunk_of("PLTE");
    Bytes alphas;
    for (const Color color : palette) {
        colors.insert(colors.end(), {color.r, color.g, color.b});
        alphas.push_back(color.a);
    }
    while (!alphas.empty() && alphas.back() == 255) alphas.pop_back();
    write_chunk(output, colors);
    if (!alphas.empty()) write_chunk(output, chunk_of("tRNS", alphas));
}

/// Each row packed from the top bit down.
Bytes packed_rows(const Plane<uint8_t>& indices, int bits) {
    const size_t row_bytes = ceil_div(indices.width() * bits, 8);
    Bytes rows(row_bytes * indices.height());
    for_each_point(indices.bounds(), [&](Point p) {
        rows[p.y * row_bytes + p.x * bits / 8] |= static_cast<uint8_t>(indices[p] << (8 - bits - p.x * bits % 8));
    });
    return rows;
}

void write_whole(Output& output, Bytes pixels, Shape shape, Filter usual, Compression compression, Host& host) {
    if (compression == Compression::best) {
        write_smallest(output, std::move(pixels), shape, host);
    } else {
        pixels.resize(shape.bytes() + shape.size.height);
        filter_strip(ByteView(pixels).first(shape.bytes()), shape, usual, pixels);
        write_chunk(output, deflate_whole(pixels, 6));
    }
    write_chunk(output, chunk_of("IEND"));
}

}  // namespace
}  // namespace gk::png

bool gk::keeps_profile(const ColorSpace& color_space, PixelFormat format) {
    const auto is_profile = [](const Bytes& chunk) { return text_of(chunk).starts_with("iCCP"); };
    return color_space.gray == format.is_gray() && std::ranges::any_of(color_space.chunks, is_profile);
}

gk::RowSinkPtr gk::create_png(Output& output, Shape shape, const Encoding& encoding, Host& host) {
    constexpr std::array<uint8_t, 4> color_types{0, 4, 2, 6};
    png::write_header(output, shape.size, shape.format.depth, color_types[shape.format.channels - 1],
                      encoding.color_space);
    if (encoding.compression == Compression::fast && shape.bytes() > png::small_image_bytes)
        return png::create_strip_writer(output, shape);
    return gather_rows(output.where(), shape,
                       [&output, &host, shape, compression = encoding.compression](Bytes pixels) {
                           const png::Filter usual =
                               png::looks_like_pixel_art(pixels, shape.format) ? png::Filter::none : png::Filter::paeth;
                           png::write_whole(output, std::move(pixels), shape, usual, compression, host);
                       });
}

void gk::write_indexed_png(Output& output, const IndexedImage& image, const Encoding& encoding, Host& host) {
    int bits = 1;
    while (image.palette.size() > size_t{1} << bits) bits *= 2;
    png::write_header(output, image.indices.size(), bits, png::indexed_type, encoding.color_space);
    png::write_palette(output, image.palette);
    const Shape packed{{ceil_div(image.indices.width() * bits, 8), image.indices.height()}, {.channels = 1}};
    png::write_whole(output, png::packed_rows(image.indices, bits), packed, png::Filter::none, encoding.compression,
                     host);
}
