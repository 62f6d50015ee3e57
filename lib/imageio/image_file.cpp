#include "imageio/image_file.hpp"

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "imageio/aseprite_reader.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/stb_writer.hpp"
#include "imageio/webp_writer.hpp"
#include "imageio/whole_readers.hpp"

namespace gk {
namespace {

using namespace std::string_view_literals;

constexpr size_t signature_bytes = 64;

template <RowSourcePtr (*read)(ImageBytes&, Host&)>
RowSourcePtr read_whole(const InputPtr& input, std::string_view name, Indices /*indices*/, Host& host) {
    ImageBytes file(*input, name);
    return read(file, host);
}

RowSourcePtr read_png(const InputPtr& input, std::string_view /*name*/, Indices indices, Host& host) {
    return open_png(input, indices, host);
}

RowSinkPtr write_png(Output& output, std::string_view /*extension*/, Shape shape, const Encoding& encoding,
                     Host& host) {
    return create_png(output, shape, encoding, host);
}

RowSinkPtr write_webp(Output& output, std::string_view /*extension*/, Shape shape, const Encoding& encoding,
                      Host& /*host*/) {
    return create_webp(output, shape, encoding.compression);
}

RowSinkPtr write_plainly(Output& output, std::string_view extension, Shape shape, const Encoding& /*encoding*/,
                         Host& /*host*/) {
    return create_with_stb(output, extension, shape);
}

/// What a format's files start with, in any of its variants. A question mark stands for any byte.
using Signatures = std::array<std::string_view, 4>;
using Extensions = std::array<std::string_view, 3>;

struct ImageFormat {
    std::string_view name;
    /// TGA has none.
    Signatures signatures;
    Extensions extensions;
    /// Null for a format that is known only so that it can be refused by name.
    decltype(&read_png) read = nullptr;
    decltype(&write_png) write = nullptr;
    decltype(&is_animated_png) is_animated = nullptr;
    decltype(&read_png_frames) read_frames = nullptr;
};

constexpr bool always(Input& /*input*/) {
    return true;
}

constexpr std::array<ImageFormat, 31> image_table{{
    {"PNG", {"\x89PNG"}, {"png", "apng"}, read_png, write_png, is_animated_png, read_png_frames},
    {"TGA", {}, {"tga"}, read_whole<read_tga>, write_plainly},
    {"BMP", {"BM"}, {"bmp"}, read_whole<read_bmp>, write_plainly},
    {"JPEG", {"\xff\xd8\xff"}, {"jpg", "jpeg", "jfif"}, read_whole<read_jpeg>, write_plainly},
    {"WebP", {"RIFF????WEBP"}, {"webp"}, read_whole<read_webp>, write_webp, is_animated_webp, read_webp_frames},
    {"GIF", {"GIF8"}, {"gif"}, read_whole<read_gif>, nullptr, always, read_gif_frames},
    {"TIFF", {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, {"tif", "tiff"}, read_whole<read_tiff>},
    {"PSD", {"8BPS"}, {"psd", "psb"}, read_whole<read_psd>},
    {"Aseprite",
     {"????\xe0\xa5??????\x08\0"sv, "????\xe0\xa5??????\x10\0"sv, "????\xe0\xa5??????\x20\0"sv},
     {"aseprite", "ase"},
     aseprite::open_rows,
     nullptr,
     always,
     aseprite::read_frames},

    {"AVIF or HEIF", {"????ftyp"}, {"avif", "heic", "heif"}},
    {"JPEG 2000", {"????jP  ", "\xff\x4f\xff\x51"}, {"jp2", "j2k"}},
    {"JPEG XL", {"\xff\x0a", "????JXL "}, {"jxl"}},
    {"GIMP's XCF", {"gimp xcf"}, {"xcf"}},
    {"Krita's own format", {"PK\3\4??????????????????????????mimetypeapplication/x-kr"}, {"kra"}},
    {"OpenRaster", {"PK\3\4??????????????????????????mimetypeimage/openraster"}, {"ora"}},
    {"Paint.NET's own format", {"PDN3"}, {"pdn"}},
    {"Clip Studio's own format", {"CSFCHUNK"}, {"clip"}},
    {"DDS", {"DDS "}, {"dds"}},
    {"KTX", {"\xabKTX"}, {"ktx", "ktx2"}},
    {"QOI", {"qoif"}, {"qoi"}},
    {"OpenEXR", {"v/1\x01"}, {"exr"}},
    {"Radiance HDR", {"#?RADIANCE", "#?RGBE"}, {"hdr"}},
    {"ICO", {"\0\0\1\0"sv}, {"ico"}},
    {"PCX", {"\x0a\x05\x01"}, {"pcx"}},
    {"Netpbm", {"P1\n", "P2\n", "P4\n", "P5\n"}, {"pbm", "pgm"}},
    {"Netpbm", {"P3\n", "P6\n", "P7\n"}, {"ppm", "pam", "pnm"}},
    {"XPM", {"/* XPM"}, {"xpm"}},
    {"SVG", {"<svg"}, {"svg"}},
    {"PDF", {"%PDF"}, {}},
    {"DIB, a BMP with no file header", {"(\0\0\0"sv}, {}},
    {"OS/2's array of BMPs", {"BA(\0"sv}, {}},
}};

/// Null if there is none.
const ImageFormat* format_for(std::string_view extension) {
    for (const ImageFormat& format : image_table)
        if (!extension.empty() && std::ranges::count(format.extensions, extension) > 0) return &format;
    return nullptr;
}

bool has_signature(std::string_view start, std::string_view signature) {
    return !signature.empty() &&
           std::ranges::equal(start.substr(0, signature.size()), signature,
                              [](char byte, char wanted) { return wanted == '?' || byte == wanted; });
}

/// Null if it is none of them.
const ImageFormat* signed_format_of(std::string_view start) {
    // An Aseprite file starts with its length, which may look like any other signature.
    const ImageFormat* const aseprite = format_for("aseprite");
    for (const std::string_view signature : aseprite->signatures)
        if (has_signature(start, signature)) return aseprite;
    // Text may start with BM too.
    if (start.starts_with("BM") && start.find('\0') == std::string_view::npos) return nullptr;
    for (const ImageFormat& format : image_table)
        for (const std::string_view signature : format.signatures)
            if (has_signature(start, signature)) return &format;
    return nullptr;
}

const ImageFormat& format_of(const Input& input, std::string_view start) {
    const ImageFormat* format = signed_format_of(start);
    if (format != nullptr && format->read != nullptr) return *format;
    const ImageFormat* const named = format_for(extension_of(input.name()));
    // Its reader says at which byte it went wrong.
    if (format == nullptr && named == format_for("aseprite")) return *named;
    const bool has_tga_type = start.size() > 2 && (start[1] == 0 || start[1] == 1) && start[2] != 0;
    if (starts_like_tga(start) || (has_tga_type && named == format_for("tga"))) return *format_for("tga");
    std::vector<std::string_view> names;
    for (const ImageFormat& known : image_table)
        if (known.read != nullptr) names.push_back(known.name);
    const std::string expected =
        fmt::format("expected {} or {}", join(std::span(names).first(names.size() - 1)), names.back());
    if (format == nullptr && named != nullptr && named->read == nullptr) format = named;
    if (format != nullptr) fail(input.where(), "this is {}, which can't be read; {}", format->name, expected);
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
    const ImageFormat& format = format_of(*input, start);
    return format.read(input, format.name, indices, host);
}

}  // namespace

Formats image_extensions() {
    Formats all;
    for (const ImageFormat& format : image_table)
        for (const std::string_view extension : format.extensions)
            if (format.write != nullptr && !extension.empty() && extension != "apng") all.push_back(extension);
    return all;
}

ImageName kind_of_name(std::string_view path) {
    const ImageFormat* const format = format_for(extension_of(path));
    if (format == nullptr) return ImageName::other;
    if (format == format_for("aseprite")) return ImageName::source;
    return format->read != nullptr ? ImageName::readable : ImageName::unreadable;
}

bool is_aseprite(Input& input) {
    return signed_format_of(input.peek(signature_bytes)) == format_for("aseprite");
}

bool is_image(Input& input) {
    const ImageFormat* const format = signed_format_of(input.peek(signature_bytes));
    return (format != nullptr && format->read != nullptr) || extension_of(input.name()) == "tga";
}

RowSourcePtr open_image(const InputPtr& input, Host& host, ImageUse use) {
    RowSourcePtr rows = open_any(input, use.indices, host);
    Losses losses = rows->unread;
    losses.add_if(!use.depth && rows->shape.format.depth > 8, "the low 8 bits of its 16-bit samples");
    losses.add_if(!use.profile && rows->color_space.custom_profile, "its color profile");
    losses.warn(host, input->where(), "it is read as one plain picture");
    const std::optional<Rect> part = input->part();
    return part ? crop_rows(std::move(rows), *part) : std::move(rows);
}

Image load_image(const InputPtr& input, Host& host, ImageUse use) {
    return read_image(*open_image(input, host, use));
}

bool may_be_animated(Input& input) {
    const ImageFormat* const format = signed_format_of(input.peek(signature_bytes));
    return format != nullptr && format->is_animated != nullptr && format->is_animated(input);
}

std::vector<TimedImage> load_frames(const InputPtr& input, int most_frames, Host& host) {
    if (!may_be_animated(*input)) return {{load_image(input, host)}};
    auto [frames, unread] = signed_format_of(input->peek(signature_bytes))->read_frames(input, most_frames, host);
    unread.warn(host, input->where(), "only the frames are read");
    if (const std::optional<Rect> part = input->part()) {
        check_part(input->where(), frames[0].image.size(), *part);
        for (TimedImage& frame : frames) frame.image = frame.image.crop(*part);
    }
    return std::move(frames);
}

RowSinkPtr create_image(Output& output, std::string_view format, Shape shape, Host& host, const Encoding& encoding) {
    limit::image.check(output.where(), shape.size);
    return format_for(format)->write(output, format, shape, encoding, host);
}

void save_image(Output& output, std::string_view format, const Image& image, Host& host, const Encoding& encoding) {
    write_all_rows(view_as<uint8_t>(image.values()), *create_image(output, format, {image.size()}, host, encoding),
                   host);
}

void write_made_image(const Target& target, Shape shape, const std::function<void(Rect, std::span<uint8_t>)>& rows,
                      WritingHost& host) {
    limit::image.check(target.path, shape.size);
    Output& output = host.create(target);
    const RowSinkPtr sink = create_image(output, target.format, shape, host);
    stream_rows(
        {}, {sink.get()},
        [&](Strip& strip) {
            rows({0, strip.top, shape.size.width, strip.height}, strip.outputs[0]);
        },
        host);
    output.close();
}

}  // namespace gk
