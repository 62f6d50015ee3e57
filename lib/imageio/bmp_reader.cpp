// Windows and OS/2 bitmaps, with every header from 12 bytes to 124.

#include <bit>

#include "base/limits.hpp"
#include "base/math.hpp"
#include "imageio/profile.hpp"
#include "imageio/whole_readers.hpp"

namespace gk::bmp {
namespace {

constexpr size_t file_header_bytes = 14;
constexpr size_t core_header_bytes = 12;
constexpr size_t info_header_bytes = 40;

enum Method : uint32_t { plain, runs8, runs4, bit_fields, embedded_jpeg, embedded_png, alpha_bit_fields };

/// Red, green, blue and alpha.
using Masks = std::array<uint32_t, 4>;

struct Header {
    /// The length of the whole file, as its writer gave it.
    uint32_t file_bytes = 0;
    uint32_t pixels_at = 0;
    uint32_t bytes = 0;
    Size size;
    bool top_down = false;
    int bits = 0;
    uint32_t method = plain;
    uint32_t colors = 0;
    Masks masks{};
    bool custom_profile = false;

    bool is_windows() const { return bytes == 40 || bytes == 52 || bytes == 56 || bytes == 108 || bytes == 124; }
    bool has_masks() const { return method == bit_fields || method == alpha_bit_fields; }
    bool has_runs() const { return method == runs8 || method == runs4; }
    size_t row_bytes() const { return ceil_div(static_cast<size_t>(size.width) * bits, size_t{8}); }
    size_t stride() const { return ceil_div(row_bytes(), size_t{4}) * 4; }
    int row_shown(int stored) const { return top_down ? stored : size.height - 1 - stored; }
};

void check_form(const Header& header, const ImageBytes& file) {
    const int bits = header.bits;
    if (!header.is_windows() && header.method > runs4)
        file.refuse("an OS/2 BMP with Huffman or 24-bit run-length coding");
    if (header.method == embedded_jpeg) file.refuse("a BMP that wraps a JPEG");
    if (header.method == embedded_png) file.refuse("a BMP that wraps a PNG");
    if (header.method > alpha_bit_fields) file.refuse(fmt::format("a BMP with compression method {}", header.method));
    constexpr std::array depths{1, 2, 4, 8, 16, 24, 32};
    if (std::ranges::count(depths, bits) == 0) file.refuse(fmt::format("a BMP of {} bits a pixel", bits));
    if ((header.method == runs8 && bits != 8) || (header.method == runs4 && bits != 4) ||
        (header.has_masks() && bits < 16))
        file.damaged(fmt::format("compression method {} is not for {} bits a pixel", header.method, bits));
}

/// Leaves the file at the palette.
Header read_header(ImageBytes& file) {
    Header header;
    file.skip(2);
    header.file_bytes = file.little(4);
    file.skip(4);
    header.pixels_at = file.little(4);
    header.bytes = file.little(4);
    const bool core = header.bytes == core_header_bytes;
    // OS/2's second header may stop after any of its fields.
    if (!core && !header.is_windows() && (header.bytes < 16 || header.bytes > 64))
        file.refuse(fmt::format("a BMP with a header of {} bytes", header.bytes));
    file.seek(file_header_bytes);
    const ByteView fields = file.take(header.bytes);
    const auto field = [&](size_t at, size_t width) {
        return at + width <= fields.size() ? ImageBytes::load_little(fields.subspan(at, width)) : 0;
    };
    const int64_t height = static_cast<int32_t>(core ? field(6, 2) : field(8, 4));
    const int64_t width = static_cast<int32_t>(field(4, core ? 2 : 4));
    header.size = limit::whole_image.check(file.file(), width, std::abs(height));
    header.top_down = height < 0;
    header.bits = static_cast<int>(field(core ? 10 : 14, 2));
    header.method = field(16, 4);
    header.colors = field(32, 4);
    check_form(header, file);
    if (!header.is_windows()) return header;

    for (size_t i = 0; i < header.masks.size(); ++i) header.masks[i] = field(info_header_bytes + 4 * i, 4);
    // The shortest header has no room for its masks, so they follow it.
    if (header.bytes == info_header_bytes && header.has_masks())
        for (size_t i = 0; i < (header.method == alpha_bit_fields ? 4U : 3U); ++i) header.masks[i] = file.little(4);
    constexpr uint32_t embedded_profile = 0x4d424544;
    const ByteView profile = file.all().subspan(std::min(file_header_bytes + field(112, 4), file.all().size()));
    header.custom_profile = field(56, 4) == embedded_profile &&
                            is_custom_profile(profile.first(std::min<size_t>(field(116, 4), profile.size())));
    return header;
}

/// As many colors as the header counts and as fit before the pixels.
std::vector<Color> read_palette(ImageBytes& file, const Header& header) {
    const size_t entry_bytes = header.bytes == core_header_bytes ? 3 : 4;
    const size_t room = (header.pixels_at - file.offset()) / entry_bytes;
    const size_t most = size_t{1} << header.bits;
    std::vector<Color> palette(std::min({room, most, header.colors == 0 ? most : header.colors}));
    for (Color& color : palette) color = rgb(file.little(static_cast<int>(entry_bytes)));
    return palette;
}

/// Some writers don't pad the last row, and then their length for the file shows it.
ByteView take_rows(ImageBytes& file, const Header& header) {
    const size_t padded = header.stride() * header.size.height;
    const bool unpadded = header.file_bytes == file.all().size() && file.left() < padded;
    return file.take(unpadded ? padded - header.stride() + header.row_bytes() : padded);
}

Plane<uint8_t> read_packed_indices(ImageBytes& file, const Header& header) {
    const ByteView rows = take_rows(file, header);
    return make_plane(header.size, [&](Point p) {
        return packed_sample(rows.subspan(header.row_shown(p.y) * header.stride()), p.x, header.bits);
    });
}

/// Pixels that the runs pass over have index 0.
Plane<uint8_t> read_run_indices(ImageBytes& file, const Header& header) {
    enum Escape { end_of_row, end_of_picture, move };
    Plane<uint8_t> indices(header.size);
    // ImageMagick encodes the padding too.
    const auto padded_width = static_cast<int>(header.stride() * 8 / header.bits);
    Point at;
    const auto put = [&](uint8_t index) {
        if (at.x >= padded_width) file.damaged("a run passes the end of its row");
        if (at.x < header.size.width) indices[{at.x, header.row_shown(at.y)}] = index;
        ++at.x;
    };
    while (at.y < header.size.height) {
        const int count = file.byte();
        const ByteView value = file.take(1);
        for (int i = 0; i < count; ++i) put(packed_sample(value, i % (8 / header.bits), header.bits));
        if (count > 0) continue;
        if (value[0] == end_of_picture) break;
        if (value[0] == end_of_row) {
            at = {0, at.y + 1};
        } else if (value[0] == move) {
            at.x = std::min(at.x + file.byte(), padded_width);
            at.y += file.byte();
        } else {
            const ByteView literal = file.take(ceil_div(value[0] * header.bits, 16) * 2);
            for (int i = 0; i < value[0]; ++i) put(packed_sample(literal, i, header.bits));
        }
    }
    return indices;
}

RowSourcePtr read_indexed(ImageBytes& file, const Header& header) {
    const std::vector<Color> palette = read_palette(file, header);
    file.seek(header.pixels_at);
    const Plane<uint8_t> indices = (header.has_runs() ? read_run_indices : read_packed_indices)(file, header);
    const Shape shape{header.size, {3, 8}};
    Bytes pixels(shape.bytes());
    uint8_t* out = pixels.data();
    for_each_point(indices.bounds(), [&](Point p) {
        if (indices[p] >= palette.size())
            fail(file.file().pixel(p), "the BMP is damaged: index {} is past its {} colors", indices[p],
                 palette.size());
        const Color color = palette[indices[p]];
        for (const uint8_t sample : {color.r, color.g, color.b}) *out++ = sample;
    });
    return memory_rows(file.file(), shape, std::move(pixels));
}

/// One channel of a pixel, widened to a whole sample by repeating its bits.
class BitField {
public:
    BitField(uint32_t mask, int depth) : mask_(mask), shift_(std::countr_zero(mask) % 32) {
        const int bits = std::max(1, std::popcount(mask));
        const int copies = ceil_div(depth, bits);
        for (int i = 0; i < copies; ++i) repeater_ = repeater_ << bits | 1;
        surplus_ = copies * bits - depth;
    }

    bool is_contiguous() const { return std::has_single_bit(uint64_t{mask_ >> shift_} + 1); }
    uint64_t of(uint32_t pixel) const { return ((pixel & mask_) >> shift_) * repeater_ >> surplus_; }

private:
    uint32_t mask_;
    int shift_;
    uint64_t repeater_ = 0;
    int surplus_;
};

Masks masks_of(const Header& header, ByteView rows) {
    if (header.has_masks()) return header.masks;
    if (header.bits == 16) return {0x7c00, 0x03e0, 0x001f, header.masks[3] & 0x8000};
    // The format leaves the fourth byte unused, but many programs keep alpha there.
    bool has_alpha = false;
    for (size_t at = 3; header.bits == 32 && !has_alpha && at < rows.size(); at += 4) has_alpha = rows[at] != 0;
    return {0xff0000, 0x00ff00, 0x0000ff, has_alpha ? 0xff000000 : 0};
}

template <class Sample>
void unpack(ByteView rows, const Header& header, const std::vector<BitField>& fields, std::span<Sample> samples) {
    const size_t step = header.bits / 8;
    Sample* out = samples.data();
    for_each_point(whole(header.size), [&](Point p) {
        const uint32_t pixel =
            ImageBytes::load_little(rows.subspan(header.row_shown(p.y) * header.stride() + p.x * step, step));
        for (const BitField& field : fields) *out++ = static_cast<Sample>(field.of(pixel));
    });
}

RowSourcePtr read_direct(ImageBytes& file, const Header& header) {
    file.seek(header.pixels_at);
    const ByteView rows = take_rows(file, header);
    const Masks masks = masks_of(header, rows);
    const bool deep = std::ranges::any_of(masks, [](uint32_t mask) { return std::popcount(mask) > 8; });
    const Shape shape{header.size, {masks[3] == 0 ? 3 : 4, deep ? 16 : 8}};
    std::vector<BitField> fields;
    for (const uint32_t mask : std::span(masks).first(shape.format.channels))
        fields.emplace_back(mask, shape.format.depth);
    const uint64_t used = masks[0] | masks[1] | masks[2];
    if (used == 0 || (used | masks[3]) >> header.bits != 0 || !std::ranges::all_of(fields, &BitField::is_contiguous)) {
        file.seek(file_header_bytes + info_header_bytes);
        file.damaged("its color masks are empty, broken up or wider than a pixel");
    }
    Bytes pixels(shape.bytes());
    if (deep)
        unpack(rows, header, fields, view_as<uint16_t>(std::span(pixels)));
    else
        unpack(rows, header, fields, std::span(pixels));
    return memory_rows(file.file(), shape, std::move(pixels));
}

}  // namespace
}  // namespace gk::bmp

gk::RowSourcePtr gk::read_bmp(ImageBytes& file, Host& /*host*/) {
    const bmp::Header header = bmp::read_header(file);
    if (header.pixels_at < file.offset()) file.damaged("its pixels start inside its header");
    RowSourcePtr rows = header.bits <= 8 ? bmp::read_indexed(file, header) : bmp::read_direct(file, header);
    rows->color_space.custom_profile = header.custom_profile;
    return rows;
}
