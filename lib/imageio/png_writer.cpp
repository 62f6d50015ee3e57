#include "imageio/png_writer.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <bitset>
#include <cstring>
#include <optional>

#include "base/parallel.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/png_filter.hpp"

namespace gk::png {
namespace {

constexpr size_t small_image_bytes = size_t{2} << 20;
constexpr std::array all_filters{Filter::none, Filter::sub, Filter::up, Filter::average, Filter::paeth};

Bytes chunk_of(std::string_view type) {
    return {type.begin(), type.end()};
}

void write_header(Output& output, Shape shape, const ColorSpace& color_space) {
    constexpr std::array<uint8_t, 4> color_types{0, 4, 2, 6};
    output.print(signature);
    Bytes header = chunk_of("IHDR");
    append_be32(header, shape.size.width);
    append_be32(header, shape.size.height);
    header.insert(header.end(),
                  {static_cast<uint8_t>(shape.format.depth), color_types[shape.format.channels - 1], 0, 0, 0});
    write_chunk(output, header);
    const bool profiled = keeps_profile(color_space, shape.format);
    // A PNG may hold a profile or an sRGB chunk, but not both.
    for (const Bytes& chunk : color_space.chunks)
        if (!text_of(chunk).starts_with(profiled ? "sRGB" : "iCCP")) write_chunk(output, chunk);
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

/// Filters a strip without looking at the one before it. With no `filter`, each row takes the one with the least sum.
/// It works from the bottom up, so `rows` may be the start of an `out` that already has its full size.
void filter_strip(ByteView rows, Shape shape, std::optional<Filter> filter, Bytes& out) {
    const size_t bytes = shape.row_bytes();
    const size_t step = shape.format.bytes();
    Bytes swapped;
    if (shape.format.depth == 16) {
        swapped.assign(rows.begin(), rows.end());
        swap_sample_bytes(swapped);
        rows = swapped;
    }
    out.resize(rows.size() / bytes * (bytes + 1));
    Bytes saved;
    for (size_t y = rows.size() / bytes; y-- > 0;) {
        ByteView row = rows.subspan(y * bytes, bytes);
        if (rows.data() == out.data()) {
            saved.assign(row.begin(), row.end());
            row = saved;
        }
        const uint8_t* above = y == 0 ? row.data() : &rows[(y - 1) * bytes];
        const std::span<uint8_t> line = std::span(out).subspan(y * (bytes + 1), bytes + 1);
        const auto apply = [&](Filter chosen) {
            line[0] = static_cast<uint8_t>(chosen);
            filter_row(chosen, row, above, step, &line[1]);
        };
        const auto cost = [&](Filter candidate) {
            apply(candidate);
            uint32_t sum = 0;
            for (const int8_t residue : view_as<int8_t>(line)) sum += std::abs(residue);
            return sum;
        };
        if (y == 0)
            apply(filter == Filter::none ? Filter::none : Filter::sub);
        else if (std::memcmp(row.data(), above, bytes) == 0)
            apply(Filter::up);
        else
            apply(filter ? *filter : std::ranges::min(all_filters, {}, cost));
    }
}

/// A zlib stream after `prefix`.
Bytes deflate_whole(ByteView data, int level, Bytes prefix = {}) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const size_t bound = libdeflate_zlib_compress_bound(compressor.get(), data.size());
    const auto space = std::make_unique_for_overwrite<uint8_t[]>(bound);  // NOLINT(*-avoid-c-arrays)
    prefix.insert(
        prefix.end(), space.get(),
        space.get() + libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), space.get(), bound));
    return prefix;
}

/// Tries every filter on the middle of each band of rows, and keeps the one that compresses best.
Bytes filter_by_trial(ByteView pixels, Shape shape) {
    const size_t band_bytes = std::max<size_t>(1, small_image_bytes / shape.row_bytes()) * shape.row_bytes();
    const size_t trial_bytes = std::max<size_t>(2, small_image_bytes / 4 / shape.row_bytes()) * shape.row_bytes();
    Bytes all;
    Bytes filtered;
    for (size_t at = 0; at < pixels.size(); at += band_bytes) {
        const ByteView band = pixels.subspan(at, std::min(band_bytes, pixels.size() - at));
        const size_t spare_rows = (band.size() - std::min(trial_bytes, band.size())) / shape.row_bytes();
        const ByteView trial = band.subspan(spare_rows / 2 * shape.row_bytes(), std::min(trial_bytes, band.size()));
        std::vector<std::pair<size_t, std::optional<Filter>>> results{{0, std::nullopt}};
        for (const Filter filter : all_filters) results.emplace_back(0, filter);
        for (auto& [size, filter] : results) {
            filter_strip(trial, shape, filter, filtered);
            size = deflate_whole(filtered, 6).size();
        }
        filter_strip(band, shape, std::ranges::min(results).second, filtered);
        all.insert(all.end(), filtered.begin(), filtered.end());
    }
    return all;
}

void write_whole(Output& output, Bytes pixels, Shape shape, Compression compression) {
    if (compression == Compression::best) {
        pixels = filter_by_trial(pixels, shape);
    } else {
        pixels.resize(shape.bytes() + shape.size.height);
        const ByteView rows = ByteView(pixels).first(shape.bytes());
        filter_strip(rows, shape, looks_like_pixel_art(rows, shape.format) ? Filter::none : Filter::paeth, pixels);
    }
    const int level = compression == Compression::fast ? 6 : shape.bytes() <= small_image_bytes ? 12 : 10;
    write_chunk(output, deflate_whole(pixels, level, chunk_of("IDAT")));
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

gk::RowSinkPtr gk::create_png(Output& output, Shape shape, const ColorSpace& color_space, Compression compression) {
    png::write_header(output, shape, color_space);
    if (compression == Compression::fast && shape.bytes() > png::small_image_bytes)
        return std::make_unique<png::StripWriter>(output, shape);
    return gather_rows(output.where(), shape,
                       [=, &output](Bytes pixels) { png::write_whole(output, std::move(pixels), shape, compression); });
}
