#include "common/tool.hpp"
#include "alphamerge/destination.hpp"
#include "alphamerge/each.hpp"
#include "image/compose.hpp"
#include "imageio/image_file.hpp"

namespace gk {
namespace {

/// Empty for `auto` and for `corner`.
template <class T>
ValueType<std::optional<T>> or_word(const std::string& word, const ValueType<T>& type) {
    return {word + '|' + type.placeholder, word + " or " + type.expected,
            [word, parse = type.parse](std::string_view text) -> std::optional<std::optional<T>> {
                const std::optional<T> parsed = parse(text);
                if (!parsed && lowercase(text) != word) return std::nullopt;
                return std::make_optional(parsed);
            }};
}

const Flag channel{"--channel", or_word("auto", value::choice<Channel>(channel_names)),
                   "which channel of the mask to use"};
const FlagSpec invert{"--invert", "take black as opaque"};
const FlagSpec multiply_alpha{"--multiply", "combine the mask with the image's own alpha"};
const FlagSpec fit{"--fit", "resample a mask of another size"};
const Flag threshold{"--threshold", value::integer(0, 255), "make the mask opaque from N up and transparent below"};
const Flag mask_output{"--mask", value::path(), "where to write the alpha, as gray"};
const Flag key_color{"--color", or_word("corner", value::color()), "the color to make transparent"};
const Flag tolerance{"--tolerance", value::integer(0, 255), "how far each channel may be from it (default 0)"};
const Flag mask_input{"--mask", value::path(), "a mask for the top image"};
const Flag opacity{"--opacity", value::millionths(0, 1), "of the top image, from 0 to 1"};
const Flag at{"--at", value::point(), "where the top image's corner goes (default 0,0)"};
const Flag mode{"--mode", value::choice<BlendMode>(blend_mode_names), "how colors combine"};
const std::array<Flag<std::string>, 4> packed{{
    {"--red", value::path("SRC"), "FILE, FILE:CHANNEL or 0-255 (default 0)"},
    {"--green", value::path("SRC"), "the same (default 0)"},
    {"--blue", value::path("SRC"), "the same (default 0)"},
    {"--alpha", value::path("SRC"), "the same (default opaque)"},
}};

ChannelSource open_mask(const std::string& path, std::optional<Channel> chosen, Job& job) {
    const InputPtr input = job.open(path);
    RowSourcePtr rows = open_image(input, job, as_stored);
    if (chosen == Channel::alpha && !rows->shape.format.has_alpha())
        job.warn(rows->where, "the image has no alpha, so all of it counts as opaque");
    if (chosen) return {std::move(rows), *chosen};
    const Channel found = choose_mask_channel(*rows, job);
    return {rows->shape.format.has_alpha() ? open_image(input, job, as_stored) : std::move(rows), found};
}

/// RGBA, unless that would lose a gray image's color profile.
int channels_with_alpha(const Composition& picture) {
    return keeps_profile(picture.sources[0]->color_space, {.channels = 2}) ? 2 : 4;
}

void run_merge(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    RowSourcePtr color = open_image(job.open(arguments.inputs[0]), job, as_stored);
    ChannelSource mask = open_mask(arguments.inputs[1], arguments[channel].value_or(std::nullopt), job);
    const MergeOptions options{.invert = arguments.has(invert),
                               .multiply = arguments.has(multiply_alpha),
                               .fit = arguments.has(fit),
                               .threshold = arguments[threshold]};
    Composition picture = merge_alpha(std::move(color), std::move(mask), options, destination.least_depth());
    const int channels = channels_with_alpha(picture);
    destination.write(std::move(picture), channels);
}

void run_split(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    const Target mask = job.target(arguments.required(mask_output), image_extensions());
    RowSourcePtr image = open_image(job.open(arguments.inputs[0]), job, as_stored);
    const int channels = image->shape.format.is_gray() ? 1 : 3;
    destination.write(unchanged(std::move(image), destination.least_depth()), channels, mask);
}

void run_convert(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    const InputPtr input = job.open(arguments.inputs[0]);
    RowSourcePtr image = open_image(input, job, {.indices = Indices::keep, .depth = true, .profile = true});
    if (!image->palette.empty()) {
        destination.keep_palette(image->palette);
        image = open_image(input, job, as_stored);
    }
    const int channels = image->shape.format.channels;
    destination.write(unchanged(std::move(image), destination.least_depth()), channels);
}

Rgba<uint16_t> corner_color(RowSource& image) {
    Bytes row(image.shape.row_bytes());
    image.read(row);
    std::array<Rgba<uint16_t>, 1> corner;
    convert_pixels(ByteView(row).first(image.shape.format.bytes()), image.shape.format,
                   view_as<uint8_t>(std::span<Rgba<uint16_t>>(corner)), {4, 16});
    return corner[0];
}

void run_key(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    const std::optional<Color> color = arguments.required(key_color);
    const InputPtr input = job.open(arguments.inputs[0]);
    const auto widen = [](int sample) { return static_cast<uint16_t>(sample * 257); };
    const auto key = color ? Rgba<uint16_t>{widen(color->r), widen(color->g), widen(color->b)}
                           : corner_color(*open_image(input, job, as_stored));
    if (!color) {
        const std::string corner = fmt::format("#{:02x}{:02x}{:02x}", key.r >> 8, key.g >> 8, key.b >> 8);
        job.explain(input->where(), "the top left pixel is " + corner);
        if (key.a == 0)
            job.warn(input->where(), "the top left pixel is already transparent, and its hidden color " + corner +
                                         " is removed everywhere; pass --color COLOR if that is not meant");
    }
    Composition picture =
        key_out(open_image(input, job, as_stored), key, arguments[tolerance].value_or(0), destination.least_depth());
    const int channels = channels_with_alpha(picture);
    destination.write(std::move(picture), channels);
}

void run_recover(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    RowSourcePtr on_black = open_image(job.open(arguments.inputs[0]), job, as_stored);
    RowSourcePtr on_white = open_image(job.open(arguments.inputs[1]), job, as_stored);
    destination.write(recover_alpha(std::move(on_black), std::move(on_white), destination.least_depth(), job), 4);
}

void run_blend(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    if (arguments.has(channel) && !arguments.has(mask_input)) fail_usage("--channel needs --mask FILE");
    RowSourcePtr bottom = open_image(job.open(arguments.inputs[0]), job, as_stored);
    RowSourcePtr top = open_image(job.open(arguments.inputs[1]), job, {.depth = true});
    ChannelSource mask;
    if (const auto path = arguments[mask_input])
        mask = open_mask(*path, arguments[channel].value_or(std::nullopt), job);
    const BlendOptions options{arguments[at].value_or(Point{}),
                               static_cast<uint32_t>(arguments[opacity].value_or(full_opacity)),
                               arguments[mode].value_or(BlendMode::over)};
    if (intersect(whole(bottom->shape.size), rect_at(options.at, top->shape.size)).empty())
        job.warn(top->where, fmt::format("at {} it lies wholly outside the bottom image", options.at));
    const int channels = bottom->shape.format.has_alpha() ? 4 : 3;
    destination.write(
        blend_images(std::move(bottom), std::move(top), std::move(mask), options, destination.least_depth()), channels);
}

ChannelSource open_packed(const FlagSpec& flag, const std::string& source, Job& job) {
    if (const auto constant = parse_number<int>(source)) {
        if (*constant < 0 || *constant > 255)
            fail_usage("{} '{}': expected a file or a number from 0 to 255", flag.name, source);
        return {nullptr, Channel::gray, *constant};
    }
    const size_t colon = source.rfind(':');
    const auto named = colon == std::string::npos ? std::nullopt : channel.parse(source.substr(colon + 1));
    if (named) return open_mask(source.substr(0, colon), *named, job);
    const InputPtr input = job.open(source);
    const Channel found = choose_mask_channel(*open_image(input, job, as_stored), job, "write FILE:alpha or FILE:gray");
    return {open_image(input, job, as_stored), found};
}

void run_pack(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    std::array<ChannelSource, 4> channels;
    for (size_t i = 0; i < channels.size(); ++i)
        channels[i] = open_packed(packed[i], arguments[packed[i]].value_or(i == 3 ? "255" : "0"), job);
    if (std::ranges::none_of(channels, [](const ChannelSource& one) { return one.rows != nullptr; }))
        fail_usage("at least one of --red, --green, --blue and --alpha must be a file, which gives the size");
    if (arguments.has(packed[3]) && destination.scales_smoothly())
        job.warn({}, "--scale weights the other channels by --alpha; if they are unrelated, scale each file first");
    Composition picture = pack_channels(std::move(channels), destination.least_depth());
    const PixelFormat format = picture.shape.format;
    destination.write(std::move(picture), format, {});
}

}  // namespace

Tool this_tool() {
    const Flags all = Flags{&flag::output, &flag::format, &each, &stamp} + finishing_flags();
    const FileFlags files{.inputs = {packed.data(), &packed[1], &packed[2], &packed[3], &mask_input, &palette_file},
                          .outputs = {&flag::output, &mask_output}};
    Tool tool{"alphamerge",
              "merge, split and repair the alpha channels of images, and convert them",
              {
                  {"",
                   "COLOR MASK",
                   "give an image the alpha of a mask; white is opaque",
                   Flags{&channel, &invert, &multiply_alpha, &fit, &threshold} + all,
                   {"color.png mask.png -o sprite.png", "--each 'art/%.*' 'art/%_mask.*' -o 'merged/%.png'"},
                   run_merge},
                  {"convert",
                   "IMAGE",
                   "change an image's format, size or colors",
                   all,
                   {"convert sprite.png --trim --scale 2 --bleed -o large.webp",
                    "convert --each 'merged/%.*' --colors 64 -o 'small/%.png'"},
                   run_convert},
                  {"split",
                   "IMAGE",
                   "write color and alpha as two images",
                   Flags{&mask_output} + all,
                   {"split sprite.png -o color.png --mask mask.png"},
                   run_split},
                  {"key",
                   "IMAGE",
                   "make one color transparent",
                   Flags{&key_color, &tolerance} + all,
                   {"key color.png --color corner --bleed -o keyed.png"},
                   run_key},
                  {"recover",
                   "ON_BLACK ON_WHITE",
                   "work out alpha from one picture on two backgrounds",
                   all,
                   {"recover on-black.png on-white.png -o recovered.png"},
                   run_recover},
                  {"blend",
                   "BOTTOM TOP",
                   "draw one image over another",
                   Flags{&mask_input, &channel, &opacity, &at, &mode} + all,
                   {"blend color.png sprite.png --at 8,8 --opacity 0.5 -o blended.png"},
                   run_blend},
                  {"pack",
                   "",
                   "build an image from up to four channels",
                   Flags{packed.data(), &packed[1], &packed[2], &packed[3]} + all,
                   {"pack --red mask.png --green sprite.png:alpha --blue 128 -o packed.png"},
                   run_pack},
              }};
    for (Command& command : tool.commands) allow_each(command, files);
    return tool;
}

}  // namespace gk
