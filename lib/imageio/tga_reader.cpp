// Truevision TGA, versions 1 and 2.

#include "base/limits.hpp"
#include "base/math.hpp"
#include "image/blend.hpp"
#include "imageio/whole_readers.hpp"

namespace gk::tga {
namespace {

enum Kind { mapped = 1, true_color = 2, gray = 3 };
constexpr int run_length_flag = 8;

/// What an extension area says that a pixel's attribute bits are.
enum class Attribute { unsaid = -1, none, garbage, other_data, alpha, premultiplied_alpha };

struct Header {
    int kind = 0;
    bool has_runs = false;
    uint32_t first_index = 0;
    uint32_t map_length = 0;
    int map_bits = 0;
    Size size;
    int bits = 0;
    int attribute_bits = 0;
    bool right_to_left = false;
    bool top_down = false;

    int color_bits() const { return kind == mapped ? map_bits : bits; }
    bool is_gray() const { return kind == gray || color_bits() == 8; }
    bool has_attribute() const { return color_bits() == 16 || color_bits() == 32; }
};

constexpr size_t bytes_for(size_t bits) {
    return (bits + 7) / 8;
}

void check_form(const Header& header, const ImageBytes& file) {
    const auto is_among = [](int bits, std::initializer_list<int> known) {
        return std::ranges::count(known, bits) > 0;
    };
    if (header.kind == mapped && header.map_length == 0) file.damaged("its color map is missing");
    if (header.kind == mapped && !is_among(header.bits, {8, 16}))
        file.refuse(fmt::format("a TGA with {}-bit indices", header.bits));
    if (header.kind != gray && !is_among(header.color_bits(), {8, 15, 16, 24, 32}))
        file.refuse(fmt::format("a TGA with {}-bit colors", header.color_bits()));
    if (header.kind == gray && !is_among(header.bits, {1, 8, 16}))
        file.refuse(fmt::format("a TGA with {}-bit grays", header.bits));
    if (header.bits == 1 && header.has_runs) file.refuse("a run-length TGA of 1 bit a pixel");
}

/// Leaves the file at the color map.
Header read_header(ImageBytes& file) {
    Header header;
    const int id_bytes = file.byte();
    const bool has_map = file.byte() != 0;
    const int type = file.byte();
    header.kind = type & ~run_length_flag;
    header.has_runs = (type & run_length_flag) != 0;
    header.first_index = file.little(2);
    header.map_length = file.little(2);
    header.map_bits = file.byte();
    file.skip(4);
    const uint32_t width = file.little(2);
    const uint32_t height = file.little(2);
    header.bits = file.byte();
    const int descriptor = file.byte();
    if (header.kind < mapped || header.kind > gray) file.refuse(fmt::format("a TGA of image type {}", type));
    if (descriptor >> 6 != 0) file.refuse("a TGA with interleaved rows");
    if (!has_map) header.map_length = 0;
    header.size = limit::whole_image.check(file.file(), width, height);
    header.attribute_bits = descriptor & 15;
    header.right_to_left = (descriptor & 0x10) != 0;
    header.top_down = (descriptor & 0x20) != 0;
    check_form(header, file);
    file.skip(id_bytes);
    return header;
}

Attribute attribute_of(ByteView file) {
    using namespace std::string_view_literals;
    constexpr size_t footer_bytes = 26;
    constexpr size_t attribute_at = 494;
    if (file.size() < footer_bytes || !text_of(file).ends_with("TRUEVISION-XFILE.\0"sv)) return Attribute::unsaid;
    const size_t area = ImageBytes::load_little(file.last(footer_bytes).first(4));
    if (area == 0 || area + attribute_at >= file.size() - footer_bytes) return Attribute::unsaid;
    const int type = file[area + attribute_at];
    return type <= static_cast<int>(Attribute::premultiplied_alpha) ? static_cast<Attribute>(type) : Attribute::unsaid;
}

/// The attribute bits are given as alpha.
Color color_of(ByteView stored, const Header& header) {
    constexpr uint8_t opaque = 255;
    if (header.is_gray()) return {stored[0], stored[0], stored[0], stored.size() == 2 ? stored[1] : opaque};
    if (stored.size() > 2) return {stored[2], stored[1], stored[0], stored.size() == 4 ? stored[3] : opaque};
    const uint32_t word = ImageBytes::load_little(stored);
    const auto five_bits = [&](int shift) { return static_cast<uint8_t>((word >> shift & 31) * 255 / 31); };
    return Color{five_bits(10), five_bits(5), five_bits(0)}.with_alpha((word >> 15) != 0 ? opaque : 0);
}

std::vector<Color> read_bilevel(ImageBytes& file, Size size) {
    const size_t row_bytes = bytes_for(size.width);
    const ByteView rows = file.take(row_bytes * size.height);
    std::vector<Color> colors;
    for_each_point(whole(size), [&](Point p) {
        colors.push_back(rgb(packed_sample(rows.subspan(p.y * row_bytes), p.x, 1) * 0xffffffU));
    });
    return colors;
}

/// In the order of the file.
std::vector<Color> read_colors(ImageBytes& file, const Header& header) {
    const size_t entry_bytes = bytes_for(header.map_bits);
    const ByteView map = file.take(header.map_length * entry_bytes);
    if (header.bits == 1) return read_bilevel(file, header.size);
    const auto next_color = [&] {
        const ByteView stored = file.take(bytes_for(header.bits));
        if (header.kind != mapped) return color_of(stored, header);
        const uint32_t index = ImageBytes::load_little(stored);
        if (index - header.first_index >= header.map_length)
            file.damaged(fmt::format("index {} is outside its color map, which has {} to {}", index, header.first_index,
                                     header.first_index + header.map_length - 1));
        return color_of(map.subspan((index - header.first_index) * entry_bytes, entry_bytes), header);
    };
    const auto count = static_cast<size_t>(header.size.area());
    std::vector<Color> colors;
    colors.reserve(std::min(count, file.left() * 128));
    while (colors.size() < count) {
        const size_t left = count - colors.size();
        const int packet = header.has_runs ? file.byte() : 0;
        // A packet may run on into the next row, and some writers let the last run past the picture.
        const size_t length = header.has_runs ? std::min<size_t>((packet & 127) + 1, left) : left;
        if (packet > 127)
            colors.insert(colors.end(), length, next_color());
        else
            std::generate_n(std::back_inserter(colors), length, next_color);
    }
    return colors;
}

/// Writers often get the header's count of attribute bits wrong, so the bits themselves have a say.
bool has_alpha(const Header& header, Attribute attribute, std::span<const Color> colors, const Location& file,
               Host& host) {
    if (!header.has_attribute()) return false;
    if (attribute >= Attribute::alpha) return true;
    const auto all_are = [&](int alpha) { return std::ranges::all_of(colors, [&](Color c) { return c.a == alpha; }); };
    if (attribute != Attribute::unsaid) {
        if (!all_are(0) && !all_are(255))
            host.warn(file, "the file says that its extra channel is not alpha, so it is left out");
        return false;
    }
    const bool one_bit = !header.is_gray() && header.color_bits() == 16;
    if (header.attribute_bits == 0) return !one_bit && !all_are(0);
    if (!one_bit || !all_are(0)) return true;
    host.warn(file, "no pixel has its alpha bit set, so the bit is taken for unused and the picture for opaque");
    return false;
}

void divide_by_alpha(std::span<Color> colors) {
    for (Color& color : colors)
        for (uint8_t* sample : {&color.r, &color.g, &color.b})
            if (color.a != 0) *sample = divide(*sample, color.a);
}

}  // namespace
}  // namespace gk::tga

bool gk::starts_like_tga(std::string_view start) {
    if (start.size() < 3) return false;
    const int kind = start[2] & ~tga::run_length_flag;
    const int least_kind = start[1] == 1 ? tga::mapped : tga::true_color;
    return (start[1] == 0 || start[1] == 1) && kind >= least_kind && kind <= tga::gray;
}

gk::RowSourcePtr gk::read_tga(ImageBytes& file, Host& host) {
    const tga::Header header = tga::read_header(file);
    std::vector<Color> colors = tga::read_colors(file, header);
    const tga::Attribute attribute = tga::attribute_of(file.all());
    const bool alpha = tga::has_alpha(header, attribute, colors, file.file(), host);
    if (alpha && attribute == tga::Attribute::premultiplied_alpha) tga::divide_by_alpha(colors);
    const Shape shape{header.size, {(header.is_gray() ? 1 : 3) + (alpha ? 1 : 0), 8}};
    Bytes pixels(shape.bytes());
    for (int y = 0; y < shape.size.height; ++y) {
        const size_t stored = header.top_down ? y : shape.size.height - 1 - y;
        const auto row = std::span(colors).subspan(stored * shape.size.width, shape.size.width);
        if (header.right_to_left) std::ranges::reverse(row);
        convert_pixels(view_as<uint8_t>(row), {}, std::span(pixels).subspan(y * shape.row_bytes()), shape.format);
    }
    return memory_rows(file.file(), shape, std::move(pixels));
}
