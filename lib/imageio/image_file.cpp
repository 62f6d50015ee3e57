#include "imageio/image_file.hpp"

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/stb_writer.hpp"
#include "imageio/whole_readers.hpp"

namespace gk {
namespace {

using namespace std::string_view_literals;

constexpr size_t signature_bytes = 16;

struct WholeFormat {
    std::string_view name;
    std::string_view signature;
    RowSourcePtr (*read)(ImageBytes&, Host&);
};

constexpr WholeFormat tga_format{"TGA", "", read_tga};
constexpr std::array<WholeFormat, 4> signed_formats{{{"JPEG", "\xff\xd8\xff", read_jpeg},
                                                     {"GIF", "GIF8", read_gif},
                                                     {"PSD", "8BPS", read_psd},
                                                     {"BMP", "BM", read_bmp}}};

/// Formats that are known only so that they can be refused by name.
struct OtherFormat {
    std::string_view name;
    size_t offset;
    std::string_view signature;
};

constexpr std::array<OtherFormat, 14> other_formats{{
    {"WebP", 8, "WEBP"},
    {"TIFF", 0, "II*\0"sv},
    {"TIFF", 0, "MM\0*"sv},
    {"AVIF or HEIF", 4, "ftyp"},
    {"JPEG 2000", 4, "jP  "},
    {"JPEG XL", 0, "\xff\x0a"},
    {"GIMP's XCF", 0, "gimp xcf"},
    {"DDS", 0, "DDS "},
    {"QOI", 0, "qoif"},
    {"OpenEXR", 0, "v/1\x01"},
    {"ICO", 0, "\0\0\1\0"sv},
    {"DIB, a BMP with no file header", 0, "(\0\0\0"sv},
    {"OS/2's array of BMPs", 0, "BA(\0"sv},
    {"Aseprite's own format", 4, "\xe0\xa5"},
}};

/// Null if it is none of them.
const WholeFormat* signed_format_of(std::string_view start) {
    // Text may start with BM too.
    if (start.starts_with("BM") && start.find('\0') == std::string_view::npos) return nullptr;
    for (const WholeFormat& format : signed_formats)
        if (start.starts_with(format.signature)) return &format;
    return nullptr;
}

const WholeFormat& whole_format_of(const Input& input, std::string_view start) {
    if (const WholeFormat* format = signed_format_of(start)) return *format;
    if (starts_like_tga(start)) return tga_format;
    const bool has_tga_type = start.size() > 2 && (start[1] == 0 || start[1] == 1) && start[2] != 0;
    if (has_tga_type && extension_of(input.name()) == "tga") return tga_format;
    constexpr std::string_view expected = "expected PNG, JPEG, TGA, BMP, GIF or PSD";
    for (const OtherFormat& format : other_formats)
        if (start.size() > format.offset && start.substr(format.offset).starts_with(format.signature))
            fail(input.where(), "this is {}, which can't be read; {}", format.name, expected);
    fail(input.where(), "not an image that can be read, or cut off; {}", expected);
}

RowSourcePtr open_any(const InputPtr& input, Indices indices, Host& host) {
    const std::string start = input->peek(signature_bytes);
    if (start.empty()) fail(input->where(), "the file is empty; expected an image");
    if (png::signature.starts_with(start.substr(0, png::signature.size()))) return open_png(input, indices, host);
    if (start.starts_with("\x89PNG"))
        fail(input->where(), "the PNG's line endings were converted; copy it again as binary");
    if (start.starts_with("version "))
        fail(input->where(), "this is a Git LFS pointer and not an image; run 'git lfs pull'");
    const WholeFormat& format = whole_format_of(*input, start);
    ImageBytes file(*input, format.name);
    return format.read(file, host);
}

}  // namespace

bool is_image(Input& input) {
    const std::string start = input.peek(signature_bytes);
    return start.starts_with("\x89PNG") || signed_format_of(start) != nullptr || extension_of(input.name()) == "tga";
}

RowSourcePtr open_image(const InputPtr& input, Host& host, ImageUse use) {
    RowSourcePtr rows = open_any(input, use.indices, host);
    Losses losses = rows->unread;
    losses.add_if(!use.depth && rows->shape.format.depth > 8, "the low 8 bits of its 16-bit samples");
    losses.add_if(!use.profile && rows->color_space.custom_profile, "its color profile");
    losses.warn(host, input->where(), "it is read as one plain picture");
    return rows;
}

Image load_image(const InputPtr& input, Host& host, ImageUse use) {
    return read_image(*open_image(input, host, use));
}

RowSinkPtr create_image(Output& output, std::string_view format, Shape shape, const ColorSpace& color_space,
                        Compression compression) {
    limit::image.check(output.where(), shape.size);
    return format == "png" ? create_png(output, shape, color_space, compression)
                           : create_with_stb(output, format, shape);
}

void save_image(Output& output, std::string_view format, const Image& image, Host& host) {
    write_all_rows(view_as<uint8_t>(image.values()), *create_image(output, format, {image.size()}), host);
}

}  // namespace gk
