#include "imageio/png_reader.hpp"

#include <cstring>

#include "base/limits.hpp"
#include "base/math.hpp"
#include "imageio/image_bytes.hpp"
#include "imageio/png_filter.hpp"
#include "imageio/png_header.hpp"
#include "imageio/zlib_stream.hpp"

namespace gk::png {
namespace {

/// The zlib stream that runs through the IDAT chunks.
class PixelStream {
public:
    explicit PixelStream(ChunkReader& chunks) : chunks_(chunks) {}

    void read(std::span<uint8_t> into) {
        if (inflate(into) < into.size()) damaged("the pixel data ends early");
    }

    /// Checks the stream's checksum and every chunk up to the end of the file.
    void finish() {
        // Some encoders leave a little more data than the image needs, which libpng also passes over.
        std::array<uint8_t, 1 << 16> surplus;
        if (inflate(surplus) == surplus.size()) damaged("there is far more pixel data than its size needs");
        while (chunks_.type() != "IEND") chunks_.next();
        chunks_.rest(0);
    }

    [[noreturn]] void damaged(std::string_view fault) {
        // A bad chunk checksum is the likelier cause, and the clearer message.
        while (!chunks_.some().empty()) {
        }
        chunks_.damaged(fault);
    }

private:
    size_t inflate(std::span<uint8_t> into) {
        using enum Inflater::Status;
        std::span<uint8_t> room = into;
        while (!room.empty() && status_ != ended) {
            const bool fed = !unread_.empty() || feed();
            const size_t before = unread_.size() + room.size();
            status_ = inflater_.inflate(unread_, room);
            if (status_ == bad_checksum) damaged("the pixel data has a bad checksum (Adler-32)");
            const bool is_stuck = status_ == going && unread_.size() + room.size() == before;
            if (is_stuck && !fed) damaged("the pixel data ends early");
            if (is_stuck || status_ == invalid) damaged("the pixel data can't be decompressed");
        }
        return into.size() - room.size();
    }

    /// Joins small chunks, since each call to inflate has a fixed cost.
    bool feed() {
        compressed_.clear();
        while (chunks_.type() == "IDAT" && compressed_.size() < (size_t{64} << 10)) {
            const ByteView data = chunks_.some();
            if (data.empty()) chunks_.next();
            compressed_.insert(compressed_.end(), data.begin(), data.end());
        }
        unread_ = compressed_;
        return !compressed_.empty();
    }

    ChunkReader& chunks_;
    Inflater inflater_;
    Inflater::Status status_ = Inflater::Status::going;
    Bytes compressed_;
    std::span<uint8_t> unread_;
};

/// The unfiltered rows of one pass.
class Scanlines {
public:
    Scanlines(PixelStream& stream, const Header& header, Size size)
        : stream_(stream),
          line_bytes_(header.row_bytes(size.width) + 1),
          left_(size.height),
          band_(line_bytes_ - 1, header.filter_step()) {}

    ByteView next() {
        if (next_ % Unfilter::band_rows == 0) load_band();
        return band_.row(next_++ % Unfilter::band_rows);
    }

private:
    void load_band() {
        const size_t band_bytes = Unfilter::band_rows * line_bytes_;
        if (unread_.empty()) {
            // Each call to inflate copies its 32 KB window, so narrow bands are fetched several at once.
            const size_t rows = std::min(ceil_div(size_t{48} << 10, band_bytes) * Unfilter::band_rows, left_);
            left_ -= rows;
            filtered_.resize(rows * line_bytes_);
            stream_.read(filtered_);
            unread_ = filtered_;
        }
        const ByteView stored = unread_.first(std::min(band_bytes, unread_.size()));
        unread_ = unread_.subspan(stored.size());
        if (!band_.load(stored)) stream_.damaged("a row has an unknown filter");
    }

    PixelStream& stream_;
    size_t line_bytes_;
    size_t left_;
    size_t next_ = 0;
    Unfilter band_;
    Bytes filtered_;
    ByteView unread_;
};

struct Pass {
    Point first;
    Point step;
};
constexpr std::array<Pass, 7> adam7{{{{0, 0}, {8, 8}},
                                     {{4, 0}, {8, 8}},
                                     {{0, 4}, {4, 8}},
                                     {{2, 0}, {4, 4}},
                                     {{0, 2}, {2, 4}},
                                     {{1, 0}, {2, 2}},
                                     {{0, 1}, {1, 2}}}};

class Reader : public RowSource {
public:
    Reader(InputPtr input, Indices indices, Host& host)
        : chunks_(input, host),
          header_(read_header(chunks_)),
          stream_(chunks_),
          lines_(stream_, header_, header_.size) {
        where = input->where();
        color_space = std::move(header_.color_space);
        unread.add_if(header_.frames > 1, fmt::format("its animation of {} frames", header_.frames));
        int channels = header_.channels + (header_.key.empty() ? 0 : 1);
        if (header_.indexed && indices == Indices::keep)
            palette = header_.palette;
        else if (header_.indexed)
            channels = std::ranges::all_of(header_.palette, [](Color c) { return c.a == 255; }) ? 3 : 4;
        shape = {header_.size, {channels, std::max(header_.depth, 8)}};
        if (header_.interlaced) limit::whole_image.check(where, shape.size);
    }

    void read(std::span<uint8_t> rows) override {
        if (header_.interlaced && next_row_ == 0) read_passes();
        for (; !rows.empty(); rows = rows.subspan(shape.row_bytes()), ++next_row_) {
            if (header_.interlaced)
                weave(rows);
            else
                expand(lines_.next(), shape.size.width, next_row_, rows);
        }
        if (next_row_ == shape.size.height) stream_.finish();
    }

private:
    Size pass_size(Pass pass) const {
        return {ceil_div(shape.size.width - pass.first.x, pass.step.x),
                ceil_div(shape.size.height - pass.first.y, pass.step.y)};
    }

    void read_passes() {
        for (size_t i = 0; i < adam7.size(); ++i) {
            const Size size = pass_size(adam7[i]);
            if (size.width <= 0 || size.height <= 0) continue;
            Scanlines lines(stream_, header_, size);
            passes_[i].reserve(header_.row_bytes(size.width) * size.height);
            for (int y = 0; y < size.height; ++y) {
                const ByteView line = lines.next();
                passes_[i].insert(passes_[i].end(), line.begin(), line.end());
            }
        }
    }

    void weave(std::span<uint8_t> row) {
        const size_t pixel = shape.format.bytes();
        Bytes part(shape.row_bytes());
        for (size_t i = 0; i < adam7.size(); ++i) {
            const Pass pass = adam7[i];
            if (passes_[i].empty() || next_row_ % pass.step.y != pass.first.y) continue;
            const int width = pass_size(pass).width;
            const size_t bytes = header_.row_bytes(width);
            expand(ByteView(passes_[i]).subspan(next_row_ / pass.step.y * bytes, bytes), width, next_row_, part);
            for (int x = 0; x < width; ++x)
                std::copy_n(&part[x * pixel], pixel, &row[(pass.first.x + x * pass.step.x) * pixel]);
        }
    }

    int sample(ByteView line, size_t index) const {
        if (header_.depth == 16) return line[2 * index] << 8 | line[2 * index + 1];
        return packed_sample(line, index, header_.depth);
    }

    /// From stored samples to the pixels that `shape` promises.
    void expand(ByteView line, int width, int y, std::span<uint8_t> out) const {
        if (header_.indexed) return expand_indices(line, width, y, out);
        if (header_.depth >= 8 && header_.key.empty()) {
            std::copy_n(line.data(), line.size(), out.data());
            if (header_.depth == 16) swap_sample_bytes(out.first(line.size()));
            return;
        }
        const int most = (1 << header_.depth) - 1;
        const int step = 255 / most;
        size_t from = 0;
        size_t to = 0;
        const auto put = [&](int value) {
            if (header_.depth == 16)
                view_as<uint16_t>(out)[to++] = static_cast<uint16_t>(value);
            else
                out[to++] = static_cast<uint8_t>(value * step);
        };
        for (int x = 0; x < width; ++x) {
            bool keyed = !header_.key.empty();
            for (int c = 0; c < header_.channels; ++c) {
                const int value = sample(line, from++);
                keyed = keyed && value == header_.key[c];
                put(value);
            }
            if (!header_.key.empty()) put(keyed ? 0 : most);
        }
    }

    void expand_indices(ByteView line, int width, int y, std::span<uint8_t> out) const {
        const size_t channels = shape.format.channels;
        for (int x = 0; x < width; ++x) {
            const size_t index = header_.depth == 8 ? line[x] : sample(line, x);
            if (index >= header_.palette.size())
                fail(where.part(fmt::format("row {}", y)), "the PNG is damaged: index {} is past its {} colors", index,
                     header_.palette.size());
            if (channels == 1)
                out[x] = static_cast<uint8_t>(index);
            else if (channels == 3)
                std::memcpy(&out[x * channels], &header_.palette[index], 3);
            else
                std::memcpy(&out[x * channels], &header_.palette[index], 4);
        }
    }

    ChunkReader chunks_;
    Header header_;
    PixelStream stream_;
    Scanlines lines_;
    std::array<Bytes, adam7.size()> passes_;
    int next_row_ = 0;
};

}  // namespace
}  // namespace gk::png

gk::RowSourcePtr gk::open_png(InputPtr input, Indices indices, Host& host) {
    return std::make_unique<png::Reader>(std::move(input), indices, host);
}
