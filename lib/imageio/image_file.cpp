#include "imageio/image_file.hpp"

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "imageio/png_chunks.hpp"
#include "imageio/stb_writer.hpp"
#include "imageio/whole_readers.hpp"

namespace gk {
namespace {

using namespace std::string_view_literals;

constexpr size_t signature_bytes = 16;

template <RowSourcePtr (*read)(ImageBytes&, Host&)>
RowSourcePtr read_whole(const InputPtr& input, std::string_view name, Indices /*indices*/, Host& host) {
    ImageBytes file(*input, name);
    return read(file, host);
}

RowSourcePtr read_png(const InputPtr& input, std::string_view /*name*/, Indices indices, Host& host) {
    return open_png(input, indices, host);
}

RowSinkPtr write_png(Output& output, std::string_view /*extension*/, Shape shape, const ColorSpace& color_space,
                     Compression compression) {
    return create_png(output, shape, color_space, compression);
}

RowSinkPtr write_plainly(Output& output, std::string_view extension, Shape shape, const ColorSpace& /*color_space*/,
                         Compression /*compression*/) {
    return create_with_stb(output, extension, shape);
}

struct ImageFormat {
    std::string_view name;
    /// What its files start with. TGA has nothing.
    std::string_view signature;
    decltype(&read_png) read;
    /// Those that it is written for.
    std::array<std::string_view, 2> extensions{};
    decltype(&write_png) write = nullptr;
};

constexpr std::array<ImageFormat, 6> image_table{{
    {"PNG", "\x89PNG", read_png, {"png"}, write_png},
    {"TGA", "", read_whole<read_tga>, {"tga"}, write_plainly},
    {"BMP", "BM", read_whole<read_bmp>, {"bmp"}, write_plainly},
    {"JPEG", "\xff\xd8\xff", read_whole<read_jpeg>, {"jpg", "jpeg"}, write_plainly},
    {"GIF", "GIF8", read_whole<read_gif>},
    {"PSD", "8BPS", read_whole<read_psd>},
}};

const ImageFormat& format_for(std::string_view extension) {
    return *std::ranges::find_if(
        image_table, [&](const ImageFormat& format) { return std::ranges::count(format.extensions, extension) > 0; });
}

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
const ImageFormat* signed_format_of(std::string_view start) {
    // Text may start with BM too.
    if (start.starts_with("BM") && start.find('\0') == std::string_view::npos) return nullptr;
    for (const ImageFormat& format : image_table)
        if (!format.signature.empty() && start.starts_with(format.signature)) return &format;
    return nullptr;
}

const ImageFormat& format_of(const Input& input, std::string_view start) {
    if (const ImageFormat* format = signed_format_of(start)) return *format;
    if (starts_like_tga(start)) return format_for("tga");
    const bool has_tga_type = start.size() > 2 && (start[1] == 0 || start[1] == 1) && start[2] != 0;
    if (has_tga_type && extension_of(input.name()) == "tga") return format_for("tga");
    std::vector<std::string_view> names(image_table.size());
    std::ranges::transform(image_table, names.begin(), &ImageFormat::name);
    const std::string expected =
        fmt::format("expected {} or {}", join(std::span(names).first(names.size() - 1)), names.back());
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
    const ImageFormat& format = format_of(*input, start);
    return format.read(input, format.name, indices, host);
}

}  // namespace

Formats image_extensions() {
    Formats all;
    for (const ImageFormat& format : image_table)
        std::ranges::remove_copy(format.extensions, std::back_inserter(all), ""sv);
    return all;
}

bool is_image(Input& input) {
    const std::string start = input.peek(signature_bytes);
    return signed_format_of(start) != nullptr || extension_of(input.name()) == "tga";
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
    return input.peek(4) == "GIF8";
}

std::vector<TimedImage> load_frames(const InputPtr& input, int most_frames, Host& host) {
    if (!may_be_animated(*input)) return {{load_image(input, host)}};
    std::vector<TimedImage> frames = read_gif_frames(*input, most_frames, host);
    if (const std::optional<Rect> part = input->part()) {
        check_part(input->where(), frames[0].image.size(), *part);
        for (TimedImage& frame : frames) frame.image = frame.image.crop(*part);
    }
    return frames;
}

RowSinkPtr create_image(Output& output, std::string_view format, Shape shape, const ColorSpace& color_space,
                        Compression compression) {
    limit::image.check(output.where(), shape.size);
    return format_for(format).write(output, format, shape, color_space, compression);
}

void save_image(Output& output, std::string_view format, const Image& image, Host& host) {
    write_all_rows(view_as<uint8_t>(image.values()), *create_image(output, format, {image.size()}), host);
}

void write_made_image(const Target& target, Shape shape, const std::function<void(Rect, std::span<uint8_t>)>& rows,
                      WritingHost& host) {
    limit::image.check(target.path, shape.size);
    Output& output = host.create(target);
    const RowSinkPtr sink = create_image(output, target.format, shape);
    stream_rows(
        {}, {sink.get()},
        [&](Strip& strip) {
            rows({0, strip.top, shape.size.width, strip.height}, strip.outputs[0]);
        },
        host);
    output.close();
}

}  // namespace gk
