// From a TIFF's stored samples to pixels. libtiff's own way to RGBA premultiplies them, and keeps only 8 bits.

#include <cstring>

#include "base/limits.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "image/blend.hpp"
#include "imageio/exif.hpp"
#include "imageio/profile.hpp"
#include "imageio/tiff_file.hpp"
#include "imageio/whole_readers.hpp"

namespace gk::tiff {
namespace {

/// Photoshop's most.
constexpr int most_channels = 56;

/// What the samples of a pixel mean.
struct Samples {
    int photometric = PHOTOMETRIC_RGB;
    int bits = 8;
    int count = 0;
    /// How many of them come first and give the color.
    int colors = 0;
    std::optional<int> alpha{};
    bool premultiplied = false;
    std::array<const uint16_t*, 3> color_map{};

    PixelFormat format() const {
        const bool mapped = photometric == PHOTOMETRIC_PALETTE;
        return {(colors == 1 && !mapped ? 1 : 3) + (alpha ? 1 : 0), bits > 8 ? 16 : 8};
    }
    bool are_pixels() const {
        return (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_MINISBLACK) && bits % 8 == 0 &&
               count == format().channels && !premultiplied;
    }
};

int color_samples(int photometric, const File& tiff, const ImageBytes& file) {
    switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_PALETTE: return 1;
    case PHOTOMETRIC_RGB: return 3;
    case PHOTOMETRIC_SEPARATED:
        if (tiff.number<uint16_t>(TIFFTAG_INKSET) != INKSET_CMYK) file.refuse("a TIFF of inks other than CMYK");
        return 4;
    case PHOTOMETRIC_YCBCR: file.refuse("a YCbCr TIFF");
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB: file.refuse("a Lab TIFF");
    default: file.refuse(fmt::format("a TIFF of photometric interpretation {}", photometric));
    }
}

Samples read_samples(File& tiff, const ImageBytes& file) {
    Samples samples{.photometric = tiff.number<uint16_t>(TIFFTAG_PHOTOMETRIC),
                    .bits = tiff.number<uint16_t>(TIFFTAG_BITSPERSAMPLE),
                    .count = tiff.number<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)};
    const int kind = tiff.number<uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (kind == SAMPLEFORMAT_IEEEFP) file.refuse("a floating-point TIFF", "export it with 8 or 16 bits");
    if (kind != SAMPLEFORMAT_UINT && kind != SAMPLEFORMAT_VOID) file.refuse("a TIFF of signed samples");
    if (samples.bits < 1 || samples.bits > 16)
        file.refuse(fmt::format("a {}-bit TIFF", samples.bits), "export it with 8 or 16 bits");
    if (samples.count > most_channels) fail(file.file(), "the TIFF is past the limit of {} channels", most_channels);
    if (samples.photometric == PHOTOMETRIC_YCBCR && tiff.number<uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
        tiff.number<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) {
        tiff.decode_jpeg_as_rgb();
        samples.photometric = PHOTOMETRIC_RGB;
    }
    samples.colors = color_samples(samples.photometric, tiff, file);
    if (samples.count < samples.colors) file.damaged("it has too few channels for its colors");
    auto& [reds, greens, blues] = samples.color_map;
    if (samples.photometric == PHOTOMETRIC_PALETTE && !tiff.get(TIFFTAG_COLORMAP, &reds, &greens, &blues))
        file.damaged("its palette is missing");

    // Photoshop marks only transparency as alpha, and not the saved channel in which artists paint one.
    if (samples.count > samples.colors) samples.alpha = samples.colors;
    const auto extras = tiff.list<uint16_t, uint16_t>(TIFFTAG_EXTRASAMPLES);
    const auto marked = std::ranges::find_if(extras, [](int use) { return use != EXTRASAMPLE_UNSPECIFIED; });
    if (const int index = samples.count - static_cast<int>(extras.end() - marked);
        index >= samples.colors && index < samples.count) {
        samples.alpha = index;
        samples.premultiplied = *marked == EXTRASAMPLE_ASSOCALPHA;
    }
    return samples;
}

/// How a picture is cut into strips or tiles. Each plane has its own, unless the samples are interleaved.
struct Blocks {
    Size size;
    int across = 1;
    int down = 1;
    int planes = 1;
    size_t row_bytes = 0;
};

Blocks read_blocks(File& tiff, const Samples& samples, Size picture, const Location& where) {
    Blocks blocks{.size = picture};
    if (tiff.is_tiled())
        blocks.size = limit::whole_image.check(where.part("its tiles"), tiff.number<uint32_t>(TIFFTAG_TILEWIDTH),
                                               tiff.number<uint32_t>(TIFFTAG_TILELENGTH));
    else
        blocks.size.height =
            static_cast<int>(std::clamp<uint32_t>(tiff.number<uint32_t>(TIFFTAG_ROWSPERSTRIP), 1, picture.height));
    blocks.across = ceil_div(picture.width, blocks.size.width);
    blocks.down = ceil_div(picture.height, blocks.size.height);
    if (tiff.number<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) blocks.planes = samples.count;
    blocks.row_bytes = ceil_div(blocks.size.width * samples.count / blocks.planes * samples.bits, 8);
    // Room for the largest picture in 16-bit RGBA, and as much again for tiles that overhang it.
    const int64_t most_samples = 8 * limit::whole_image.area;
    if (blocks.size.area() * blocks.across * blocks.down * samples.count > most_samples)
        fail(where, "the TIFF is past the limit of {} samples", most_samples);
    tiff.check_blocks(blocks.across * blocks.down * blocks.planes);
    return blocks;
}

/// libtiff gives 16 bits in the machine's order, and any other width packed from the top bit down.
uint32_t stored_sample(const uint8_t* row, size_t index, int bits) {
    if (bits == 8) return row[index];
    uint16_t value = 0;
    if (bits == 16) std::memcpy(&value, row + 2 * index, sizeof value);
    for (size_t bit = index * bits; bits < 16 && bit < (index + 1) * bits; ++bit)
        value = static_cast<uint16_t>(value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1));
    return value;
}

/// `stored(i)` is the pixel's sample of that index.
template <class Sample, class Stored>
Sample* put_pixel(const Samples& samples, Stored stored, Sample* out) {
    constexpr uint32_t max = sample_max<Sample>;
    const uint32_t stored_max = (1U << samples.bits) - 1;
    const auto level = [&](int i) {
        return static_cast<Sample>(stored_max == max ? stored(i) : round_div(stored(i) * max, stored_max));
    };
    const Sample alpha = samples.alpha ? level(*samples.alpha) : static_cast<Sample>(max);
    const auto straight = [&](int i) { return samples.premultiplied ? divide(level(i), alpha) : level(i); };
    const auto unlit = [&](int i) { return static_cast<Sample>(max - straight(i)); };
    for (int i = 0; i < (samples.format().is_gray() ? 1 : 3); ++i) {
        switch (samples.photometric) {
        case PHOTOMETRIC_MINISWHITE: *out++ = unlit(i); break;
        case PHOTOMETRIC_SEPARATED: *out++ = multiply(unlit(i), unlit(3)); break;
        // Programs widen a palette's 8 bits by 256 or by 257, and the top byte is right for both.
        case PHOTOMETRIC_PALETTE:
            *out++ = static_cast<Sample>(samples.color_map[i][stored(0)] >> (16 - depth_of<Sample>));
            break;
        default: *out++ = straight(i);
        }
    }
    if (samples.alpha) *out++ = alpha;
    return out;
}

/// One row of a block. Its planes lie `plane_bytes` apart.
template <class Sample>
void put_row(const Samples& samples, const uint8_t* row, size_t plane_bytes, std::span<Sample> pixels) {
    size_t x = 0;
    const auto stored = [&](int i) {
        return plane_bytes == 0 ? stored_sample(row, x * samples.count + i, samples.bits)
                                : stored_sample(row + i * plane_bytes, x, samples.bits);
    };
    for (Sample* out = pixels.data(); out != pixels.data() + pixels.size(); ++x) out = put_pixel(samples, stored, out);
}

Bytes read_pixels(File& tiff, const Samples& samples, const Blocks& blocks, Shape shape) {
    const size_t plane_bytes = blocks.row_bytes * blocks.size.height;
    // Neither is touched before there are pixels for it, so a small file with a huge header costs no memory.
    const auto block = std::make_unique_for_overwrite<uint8_t[]>(plane_bytes * blocks.planes);  // NOLINT(*-c-arrays)
    Bytes pixels;
    pixels.reserve(shape.bytes());
    for_each_point(whole({blocks.across, blocks.down}), [&](Point place) {
        const Point corner{place.x * blocks.size.width, place.y * blocks.size.height};
        const Rect area = intersect(rect_at(corner, blocks.size), whole(shape.size));
        for (int plane = 0; plane < blocks.planes; ++plane)
            tiff.read_block((plane * blocks.down + place.y) * blocks.across + place.x,
                            {&block[plane * plane_bytes], plane_bytes},
                            tiff.is_tiled() ? plane_bytes : blocks.row_bytes * area.height);
        pixels.resize(area.bottom() * shape.row_bytes());
        const size_t step = shape.format.bytes();
        const size_t apart = blocks.planes > 1 ? plane_bytes : 0;
        for (int y = 0; y < area.height; ++y) {
            const uint8_t* const row = &block[y * blocks.row_bytes];
            const auto out =
                std::span(pixels).subspan((area.y + y) * shape.row_bytes() + area.x * step, area.width * step);
            if (samples.are_pixels() && apart == 0)
                std::copy_n(row, out.size(), out.begin());
            else if (shape.format.depth == 8)
                put_row(samples, row, apart, out);
            else
                put_row(samples, row, apart, view_as<uint16_t>(out));
        }
    });
    return pixels;
}

}  // namespace
}  // namespace gk::tiff

gk::RowSourcePtr gk::read_tiff(ImageBytes& file, Host& /*host*/) {
    tiff::File tiff(file);
    Shape shape{limit::whole_image.check(file.file(), tiff.number<uint32_t>(TIFFTAG_IMAGEWIDTH),
                                         tiff.number<uint32_t>(TIFFTAG_IMAGELENGTH))};
    if ((tiff.number<uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0)
        file.refuse("a TIFF that starts with a preview, as a camera's raw file does,");
    if (!tiff.can_decompress())
        file.refuse(fmt::format("a TIFF of compression {}", tiff.number<uint16_t>(TIFFTAG_COMPRESSION)),
                    "save it with LZW or ZIP");
    const tiff::Samples samples = tiff::read_samples(tiff, file);
    shape.format = samples.format();
    Bytes pixels = read_pixels(tiff, samples, read_blocks(tiff, samples, shape.size, file.file()), shape);
    turn_upright(tiff.number<uint16_t>(TIFFTAG_ORIENTATION), shape, pixels);

    RowSourcePtr rows = memory_rows(file.file(), shape, std::move(pixels));
    rows->color_space.custom_profile = is_custom_profile(tiff.list<uint32_t, uint8_t>(TIFFTAG_ICCPROFILE));
    const int spare_channels = samples.count - samples.colors - 1;
    rows->unread.add_if(spare_channels > 0, count_of(spare_channels, "saved channel"));
    rows->unread.add_if(!tiff.list<uint32_t, uint8_t>(TIFFTAG_IMAGESOURCEDATA).empty(), "the layers that were merged");
    const int64_t more = tiff.count_pictures() - 1;
    rows->unread.add_if(more > 0, count_of(more, "more page"));
    return rows;
}
