#include "imageio/png_strips.hpp"

#include <libdeflate.h>

#include "base/parallel.hpp"
#include "imageio/deflate_block.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/png_compression.hpp"
#include "imageio/zlib_stream.hpp"

namespace gk::png {
namespace {

/// The head of a stored block: its type, its length and the length's complement.
constexpr std::array<uint8_t, 5> one_stored_byte{0, 1, 0, 0xfe, 0xff};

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
        const Filter for_matching = looks_like_pixel_art(rows, shape.format) ? Filter::none : Filter::up;
        const auto codes = for_matching == Filter::none ? std::nullopt : codes_that_beat_matching(rows, work);
        filter_strip(rows, shape, codes ? Filter::paeth : for_matching, work.filtered);
        work.adler = libdeflate_adler32(1, work.filtered.data(), work.filtered.size());
        work.chunk.assign({'I', 'D', 'A', 'T'});
        if (top == 0) work.chunk.insert(work.chunk.end(), {0x78, 0x01});
        if (codes) return deflate::write_literal_block(work.filtered, *codes, is_last(rows, top), work.chunk);
        work.chunk.insert(work.chunk.end(), one_stored_byte.begin(), one_stored_byte.end());
        work.chunk.push_back(work.filtered[0]);
        const ByteView deflated = deflate_after_first_byte(work, is_last(rows, top));
        work.chunk.insert(work.chunk.end(), deflated.begin(), deflated.end());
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
        Bytes deflated;
        Bytes chunk;
        QuickDeflater deflater;
        uint32_t adler = 1;
    };

    /// The first byte goes in a stored block.
    ByteView deflate_after_first_byte(Work& work, bool ends_stream) const {
        const size_t room = work.filtered.size() + work.filtered.size() / 8 + 1024;
        if (work.deflated.size() < room) work.deflated.resize(room);
        const size_t length =
            work.deflater.deflate_after_first(work.filtered, ends_stream, {work.deflated.data(), room});
        if (length == 0) fail(output_.where(), "can't compress its rows");
        return {work.deflated.data(), length};
    }

    /// A photo's short matches cost more than they save, and finding them is most of the time. Judged on a sample.
    std::optional<deflate::CodeLengths> codes_that_beat_matching(ByteView rows, Work& work) const {
        const ByteView sample = middle_rows(rows, shape, size_t{40} << 10, 2);
        filter_strip(sample, shape, Filter::up, work.filtered);
        const size_t matched_bits = 8 * deflate_after_first_byte(work, true).size();
        // No code is shorter than a bit.
        if (matched_bits <= sample.size()) return std::nullopt;
        filter_strip(sample, shape, Filter::paeth, work.filtered);
        const deflate::LiteralCodes codes = deflate::fit_literal_codes(work.filtered);
        return codes.sample_bits < matched_bits ? std::optional(codes.lengths) : std::nullopt;
    }

    bool is_last(ByteView rows, int top) const { return top * shape.row_bytes() + rows.size() == shape.bytes(); }

    Output& output_;
    std::array<Work, max_workers> work_;
    uint32_t adler_ = 1;
};

}  // namespace

RowSinkPtr create_strip_writer(Output& output, Shape shape) {
    return std::make_unique<StripWriter>(output, shape);
}

}  // namespace gk::png
