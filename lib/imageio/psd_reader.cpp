// Photoshop documents. Only the merged picture that follows the layers is read.

#include "base/limits.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "imageio/profile.hpp"
#include "imageio/whole_readers.hpp"

namespace gk::psd {
namespace {

enum Mode : uint32_t {
    bitmap = 0,
    gray = 1,
    indexed = 2,
    true_color = 3,
    cmyk = 4,
    multichannel = 7,
    duotone = 8,
    lab = 9
};

struct Document {
    /// A PSB, whose lengths are wider.
    bool large = false;
    int channels = 0;
    Size size;
    int depth = 8;
    uint32_t mode = true_color;
    /// 256 reds, then the greens and the blues.
    ByteView palette;
    int transparent_index = -1;
    bool custom_profile = false;
    int layers = 0;
    /// The channel after the colors is the merged layers' transparency, and not a saved selection.
    bool has_transparency = false;

    int color_channels() const { return mode == true_color ? 3 : 1; }
    /// With no layers there is no transparency, and games keep their alpha in the first saved channel.
    bool has_alpha() const {
        return mode != indexed && channels > color_channels() && (has_transparency || layers == 0);
    }
    int channels_read() const { return color_channels() + (has_alpha() ? 1 : 0); }
    size_t row_bytes() const { return ceil_div(size.width * depth, 8); }
};

void check_form(const Document& document, const ImageBytes& file) {
    constexpr std::array<std::pair<Mode, std::string_view>, 4> unread{
        {{cmyk, "CMYK"}, {multichannel, "multichannel"}, {duotone, "duotone"}, {lab, "Lab"}}};
    for (const auto& [mode, name] : unread)
        if (document.mode == mode)
            file.refuse(fmt::format("a {} PSD", name), "change its mode to RGB, or export a PNG");
    if (document.depth == 32) file.refuse("a 32-bit PSD", "change its mode to 16 bits, or export a PNG");
    const bool may_be_deep = document.mode == gray || document.mode == true_color;
    const bool fits = document.depth == (document.mode == bitmap ? 1 : 8) || (may_be_deep && document.depth == 16);
    if (document.mode > true_color || !fits || document.channels < document.color_channels())
        file.damaged(fmt::format("there is no color mode {} with {} of {} bits", document.mode,
                                 count_of(document.channels, "channel"), document.depth));
}

Document read_header(ImageBytes& file) {
    Document document;
    file.skip(4);
    const uint32_t version = file.big(2);
    if (version != 1 && version != 2) file.refuse(fmt::format("a PSD of version {}", version));
    document.large = version == 2;
    file.skip(6);
    document.channels = static_cast<int>(file.big(2));
    const uint32_t height = file.big(4);
    document.size = limit::whole_image.check(file.file(), file.big(4), height);
    document.depth = static_cast<int>(file.big(2));
    document.mode = file.big(2);
    check_form(document, file);
    document.palette = file.take(file.big(4));
    if (document.mode == indexed && document.palette.size() < 3 * 256) file.damaged("its palette is too short");
    return document;
}

/// Reads a section's length, and returns where the section ends.
size_t section_end(ImageBytes& file, bool wide = false) {
    uint64_t length = file.big(4);
    if (wide) length = length << 32 | file.big(4);
    if (length > file.left()) file.cut_off();
    return file.offset() + length;
}

void read_resources(ImageBytes& file, Document& document) {
    enum Resource { profile = 1039, transparent_index = 1047, version_info = 1057 };
    const size_t end = section_end(file);
    constexpr size_t least_resource_bytes = 12;
    while (file.offset() + least_resource_bytes <= end) {
        file.skip(4);
        const uint32_t id = file.big(2);
        const int name_length = file.byte();
        file.skip(name_length | 1);
        const ByteView data = file.take(file.big(4));
        file.skip(data.size() % 2);
        if (id == profile) document.custom_profile = is_custom_profile(data);
        if (id == transparent_index && data.size() == 2) document.transparent_index = data[0] << 8 | data[1];
        if (id == version_info && data.size() > 4 && data[4] == 0)
            file.refuse("a PSD with no merged picture", "save it with Maximize Compatibility on, or export a PNG");
    }
    file.seek(end);
}

void read_layer_count(ImageBytes& file, size_t end, Document& document) {
    if (end < file.offset() + 2) return;
    const auto count = static_cast<int16_t>(file.big(2));
    document.layers = std::abs(count);
    document.has_transparency = document.has_transparency || count < 0;
}

/// A 16-bit document lists its layers in a tagged block, after the place where an 8-bit one does.
void read_tagged_blocks(ImageBytes& file, size_t end, Document& document) {
    constexpr std::array<std::string_view, 13> wide_keys{"LMsk", "Lr16", "Lr32", "Layr", "Mt16", "Mt32", "Mtrn",
                                                         "Alph", "FMsk", "lnk2", "FEid", "FXid", "PxSD"};
    constexpr size_t least_block_bytes = 12;
    while (file.offset() + least_block_bytes <= end) {
        const std::string_view signature = text_of(file.take(4));
        if (signature != "8BIM" && signature != "8B64") return;
        const std::string_view key = text_of(file.take(4));
        const size_t block_end =
            section_end(file, document.large && (signature == "8B64" || std::ranges::count(wide_keys, key) > 0));
        const size_t padded_end = file.offset() + ceil_div(block_end - file.offset(), size_t{4}) * 4;
        if (key == "Lr16" || key == "Layr") read_layer_count(file, block_end, document);
        if (key == "Mt16" || key == "Mtrn") document.has_transparency = true;
        file.seek(std::min(padded_end, end));
    }
}

void read_layers(ImageBytes& file, Document& document) {
    const size_t end = section_end(file, document.large);
    if (file.offset() < end) {
        const size_t list_end = section_end(file, document.large);
        read_layer_count(file, list_end, document);
        file.seek(list_end);
    }
    if (file.offset() + 4 <= end) {
        const size_t mask_bytes = file.big(4);
        file.seek(std::min(file.offset() + mask_bytes, end));
        read_tagged_blocks(file, end, document);
    }
    file.seek(end);
}

/// Appends one row of PackBits runs, which takes up `stored_bytes` of the file.
void unpack_row(ImageBytes& file, size_t stored_bytes, size_t row_bytes, Bytes& planes) {
    const size_t stored_end = file.offset() + stored_bytes;
    const size_t row_end = planes.size() + row_bytes;
    while (planes.size() < row_end && file.offset() < stored_end) {
        const int code = file.byte();
        if (code < 128) {
            const ByteView literal = file.take(code + 1);
            planes.insert(planes.end(), literal.begin(), literal.end());
        } else if (code > 128) {
            planes.insert(planes.end(), 257 - code, file.byte());
        }
    }
    if (planes.size() != row_end || file.offset() > stored_end) file.damaged("a row's runs don't add up to its width");
    file.seek(stored_end);
}

/// The rows of each channel in turn.
Bytes read_planes(ImageBytes& file, const Document& document) {
    enum Method { raw, pack_bits };
    const uint32_t method = file.big(2);
    if (method > pack_bits) file.refuse("a PSD whose merged picture is ZIP-compressed");
    const size_t rows = static_cast<size_t>(document.channels) * document.size.height;
    const size_t rows_read = static_cast<size_t>(document.channels_read()) * document.size.height;
    if (method == raw) {
        const ByteView planes = file.take(rows * document.row_bytes()).first(rows_read * document.row_bytes());
        constexpr size_t most_padding = 3;
        if (file.left() > most_padding && file.left() >= planes.size())
            file.damaged("it has twice the pixel data that its header gives");
        return {planes.begin(), planes.end()};
    }
    std::vector<uint32_t> lengths;
    while (lengths.size() < rows) lengths.push_back(file.big(document.large ? 4 : 2));
    Bytes planes;
    // A run of 2 bytes gives at most 128.
    planes.reserve(std::min(rows_read * document.row_bytes(), 64 * file.left()));
    for (size_t row = 0; row < rows; ++row) {
        if (row < rows_read)
            unpack_row(file, lengths[row], document.row_bytes(), planes);
        else
            file.skip(lengths[row]);
    }
    return planes;
}

Shape shape_of(const Document& document) {
    const bool colored = document.mode == indexed || document.mode == true_color;
    const bool alpha = document.has_alpha() || (document.mode == indexed && document.transparent_index >= 0);
    return {document.size, {(colored ? 3 : 1) + (alpha ? 1 : 0), std::max(8, document.depth)}};
}

template <class Sample>
void interleave(ByteView planes, const Document& document, std::span<Sample> samples) {
    const bool alpha = shape_of(document).format.has_alpha();
    Sample* out = samples.data();
    for_each_point(whole(document.size), [&](Point p) {
        const auto sample = [&](size_t channel) {
            const ByteView row = planes.subspan((channel * document.size.height + p.y) * document.row_bytes());
            if (document.mode == bitmap) return static_cast<Sample>(packed_sample(row, p.x, 1) == 0 ? 255 : 0);
            return static_cast<Sample>(sizeof(Sample) == 1 ? row[p.x] : row[2 * p.x] << 8 | row[2 * p.x + 1]);
        };
        if (document.mode != indexed) {
            for (int channel = 0; channel < document.channels_read(); ++channel) *out++ = sample(channel);
            return;
        }
        const int index = sample(0);
        for (int channel = 0; channel < 3; ++channel) *out++ = document.palette[channel * 256 + index];
        if (alpha) *out++ = index == document.transparent_index ? 0 : 255;
    });
}

/// Photoshop and GIMP merge the layers over white. ImageMagick doesn't, which shows in pixels too dark for that.
template <class Sample>
void remove_white_matte(std::span<Sample> samples, size_t channels) {
    constexpr int64_t full = sample_max<Sample>;
    constexpr int64_t rounding = 2 * full / 255;
    const auto for_each_color = [&](auto visit) {
        for (size_t at = 0; at < samples.size(); at += channels)
            for (Sample& color : samples.subspan(at, channels - 1)) visit(color, int64_t{samples[at + channels - 1]});
    };
    bool matted = true;
    for_each_color([&](Sample color, int64_t alpha) { matted = matted && color + rounding >= full - alpha; });
    if (!matted) return;
    for_each_color([&](Sample& color, int64_t alpha) {
        if (alpha > 0)
            color = static_cast<Sample>(round_div(std::max<int64_t>(0, color - (full - alpha)) * full, alpha));
    });
}

template <class Sample>
Bytes pixels_of(ByteView planes, const Document& document) {
    Bytes pixels(shape_of(document).bytes());
    const std::span<Sample> samples = view_as<Sample>(std::span(pixels));
    interleave(planes, document, samples);
    if (document.has_transparency && document.has_alpha()) remove_white_matte(samples, document.channels_read());
    return pixels;
}

}  // namespace
}  // namespace gk::psd

gk::RowSourcePtr gk::read_psd(ImageBytes& file, Host& /*host*/) {
    psd::Document document = psd::read_header(file);
    psd::read_resources(file, document);
    psd::read_layers(file, document);
    // Photoshop has no such form, and ImageMagick leaves the alpha out of the merged picture when it writes one.
    if (document.mode == psd::indexed && document.has_transparency) file.refuse("an indexed PSD with an alpha channel");
    const Bytes planes = psd::read_planes(file, document);
    RowSourcePtr rows =
        memory_rows(file.file(), psd::shape_of(document),
                    (document.depth == 16 ? psd::pixels_of<uint16_t> : psd::pixels_of<uint8_t>)(planes, document));
    rows->color_space.custom_profile = document.custom_profile;
    rows->unread.add_if(document.layers > 1, fmt::format("the {} layers that were merged", document.layers));
    const int saved = document.channels - document.channels_read();
    rows->unread.add_if(saved > 0, count_of(saved, "saved channel"));
    return rows;
}
