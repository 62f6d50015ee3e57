#include "imageio/png_compression.hpp"

#include <libdeflate.h>

#include <bitset>
#include <cstring>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "imageio/deflate_parse.hpp"
#include "imageio/png_chunks.hpp"

namespace gk::png {
namespace {

constexpr std::array all_filters{Filter::none, Filter::sub, Filter::up, Filter::average, Filter::paeth};

/// The rows that share one choice of filter.
constexpr size_t band_bytes = size_t{2} << 20;
/// The bytes that share one set of Huffman codes, and one thread.
constexpr size_t part_bytes = size_t{256} << 10;

/// The filter under which the middle of these rows compresses best.
std::optional<Filter> filter_by_trial(ByteView band, Shape shape, size_t trial_bytes, int threads) {
    const ByteView trial = middle_rows(band, shape, trial_bytes, 4);
    std::vector<std::pair<size_t, std::optional<Filter>>> results{{0, std::nullopt}};
    for (const Filter filter : all_filters) results.emplace_back(0, filter);
    parallel_for(threads, static_cast<int>(results.size()), [&](int i) {
        Bytes filtered;
        filter_strip(trial, shape, results[i].second, filtered);
        results[i].first = deflate_whole(filtered, 6).size();
    });
    return std::ranges::min(results).second;
}

Bytes filter_bands(ByteView pixels, Shape shape, int threads) {
    const int rows = static_cast<int>(band_bytes / shape.row_bytes());
    const int bands = ceil_div(shape.size.height, rows);
    Bytes all(shape.bytes() + shape.size.height);
    parallel_for(threads, bands, [&](int i) {
        const int top = i * rows;
        const ByteView band =
            pixels.subspan(top * shape.row_bytes(), std::min(rows, shape.size.height - top) * shape.row_bytes());
        const std::optional<Filter> filter = bands == 1 ? filter_by_trial(band, shape, band_bytes / 4, threads)
                                                        : filter_by_trial(band, shape, band_bytes / 16, 1);
        Bytes filtered;
        filter_strip(band, shape, filter, filtered);
        std::ranges::copy(filtered, &all[top * (shape.row_bytes() + 1)]);
    });
    return all;
}

void write_in_parts(Output& output, ByteView filtered, Host& host) {
    const deflate::Effort effort =
        filtered.size() <= 4 * band_bytes ? deflate::Effort::thorough : deflate::Effort::quick;
    const size_t parts = ceil_div(filtered.size(), part_bytes);
    std::array<deflate::Parser, max_workers> parsers;
    std::array<Bytes, max_workers> chunks;
    const auto compress = [&](size_t part, int worker) {
        const size_t start = filtered.size() * part / parts;
        const ByteView so_far = filtered.first(filtered.size() * (part + 1) / parts);
        const bool is_last = part + 1 == parts;
        Bytes& chunk = chunks[worker] = chunk_of(part == 0 ? "IDAT\x78\xda" : "IDAT");
        deflate::write_block(so_far.subspan(start), parsers[worker].parse(so_far, start, effort), is_last, chunk);
        if (is_last) append_be32(chunk, libdeflate_adler32(1, filtered.data(), filtered.size()));
    };
    const auto append = [&](int part, int worker) {
        write_chunk(output, chunks[worker]);
        host.progress(part + 1, static_cast<int64_t>(parts));
    };
    run_pipeline(host.threads(), static_cast<int>(parts), {{Stage::any_order, compress}, {Stage::in_order, append}});
}

}  // namespace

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

ByteView middle_rows(ByteView rows, Shape shape, size_t bytes, size_t least_rows) {
    const size_t count = rows.size() / shape.row_bytes();
    const size_t taken = std::min(count, std::max(least_rows, bytes / shape.row_bytes()));
    return rows.subspan((count - taken) / 2 * shape.row_bytes(), taken * shape.row_bytes());
}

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

Bytes deflate_whole(ByteView filtered, int level) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const size_t bound = libdeflate_zlib_compress_bound(compressor.get(), filtered.size());
    const auto space = std::make_unique_for_overwrite<uint8_t[]>(bound);  // NOLINT(*-avoid-c-arrays)
    const size_t size =
        libdeflate_zlib_compress(compressor.get(), filtered.data(), filtered.size(), space.get(), bound);
    return chunk_of("IDAT", {space.get(), size});
}

void write_smallest(Output& output, Bytes pixels, Shape shape, Host& host) {
    pixels = filter_bands(pixels, shape, host.threads());
    // libdeflate's best is a little smaller than ours, but takes longer and can't be shared between threads.
    if (shape.bytes() <= 2 * part_bytes) return write_chunk(output, deflate_whole(pixels, 12));
    write_in_parts(output, pixels, host);
}

}  // namespace gk::png
