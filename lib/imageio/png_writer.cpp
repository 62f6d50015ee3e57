#include "imageio/png_writer.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <bitset>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/png_compression.hpp"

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

/// Pixel art, which has few colors, is smaller unfiltered. Judged on a sample.
bool looks_like_pixel_art(ByteView rows, PixelFormat format) {
    if (format.is_gray() || format.depth == 16) return false;
    const size_t step = format.bytes();
    const size_t count = rows.size() / step;
    std::bitset<4096> colors;
    size_t edges = 0;
    size_t soft_edges = 0;
    for (size_t i = 1; i < count; i += (count / 2048) | 1) {
        const uint8_t* p = &rows[i * step];
        const uint8_t* left = p - step;
        const int change = std::abs(p[0] - left[0]) + std::abs(p[1] - left[1]) + std::abs(p[2] - left[2]);
        colors.set((p[0] * 7919 + p[1] * 613 + p[2] * 31 + p[step - 1]) % colors.size());
        edges += change > 0 ? 1 : 0;
        soft_edges += change > 0 && change <= 6 ? 1 : 0;
    }
    return colors.count() < 400 && 2 * soft_edges <= edges;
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

/// The Adler-32 of two runs of bytes together, from that of each.
uint32_t join_adler(uint32_t first, uint32_t second, size_t second_length) {
    constexpr uint64_t base = 65521;
    const uint64_t carried = ((first & 0xffff) + base - 1) % base;
    const uint64_t low = (carried + (second & 0xffff)) % base;
    const uint64_t high = ((first >> 16) + (second >> 16) + carried * (second_length % base)) % base;
    return static_cast<uint32_t>(high << 16 | low);
}

/// Compresses each strip on its own into one IDAT chunk, ending on a byte boundary so that the strips join.
class StripWriter : public RowSink {
public:
    StripWriter(Output& output, Shape rows) : RowSink(rows), output_(output) {}

    void prepare(ByteView rows, int top, int worker) override {
        Work& work = work_[worker];
        filter_strip(rows, shape, looks_like_pixel_art(rows, shape.format) ? Filter::none : Filter::up, work.filtered);
        work.adler = libdeflate_adler32(1, work.filtered.data(), work.filtered.size());
        work.chunk = chunk_of(top == 0 ? "IDAT\x78\x01" : "IDAT");
        // With no history, ISA-L hashes its stream's address, which differs from run to run. So the first byte goes in
        // a stored block, and is the history of the rest.
        work.chunk.insert(work.chunk.end(), {0, 1, 0, 0xfe, 0xff, work.filtered[0]});
        work.deflated.resize(work.filtered.size() + work.filtered.size() / 8 + 1024);
        // Level 1 is the highest whose output is both quick and the same on every x86 CPU.
        work.state.resize(ISAL_DEF_LVL1_DEFAULT);
        if (!work.stream) work.stream = std::make_unique<isal_zstream>();
        isal_zstream& stream = *work.stream;
        isal_deflate_init(&stream);
        stream.level = 1;
        stream.level_buf = work.state.data();
        stream.level_buf_size = static_cast<uint32_t>(work.state.size());
        isal_deflate_set_dict(&stream, work.filtered.data(), 1);
        stream.next_in = work.filtered.data() + 1;
        stream.avail_in = static_cast<uint32_t>(work.filtered.size() - 1);
        stream.next_out = work.deflated.data();
        stream.avail_out = static_cast<uint32_t>(work.deflated.size());
        stream.end_of_stream = is_last(rows, top) ? 1 : 0;
        stream.flush = is_last(rows, top) ? NO_FLUSH : FULL_FLUSH;
        if (isal_deflate(&stream) != COMP_OK || stream.avail_in > 0 || stream.avail_out == 0)
            fail(output_.where(), "can't compress row {}", top);
        work.chunk.insert(work.chunk.end(), work.deflated.data(), stream.next_out);
    }

    void append(ByteView rows, int top, int worker) override {
        Work& work = work_[worker];
        adler_ = join_adler(adler_, work.adler, work.filtered.size());
        if (!is_last(rows, top)) return write_chunk(output_, work.chunk);
        append_be32(work.chunk, adler_);
        write_chunk(output_, work.chunk);
        write_chunk(output_, chunk_of("IEND"));
    }

private:
    struct Work {
        Bytes filtered;
        Bytes state;
        Bytes deflated;
        Bytes chunk;
        std::unique_ptr<isal_zstream> stream;
        uint32_t adler = 1;
    };

    bool is_last(ByteView rows, int top) const { return top * shape.row_bytes() + rows.size() == shape.bytes(); }

    Output& output_;
    std::array<Work, max_workers> work_;
    uint32_t adler_ = 1;
};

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
        return std::make_unique<png::StripWriter>(output, shape);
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
