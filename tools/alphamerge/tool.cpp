#include "common/tool.hpp"
#include "common/job.hpp"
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
const Flag mask_output{"--mask", value::text("FILE"), "where to write the alpha, as gray"};
const Flag key_color{"--color", or_word("corner", value::color()), "the color to make transparent"};
const Flag tolerance{"--tolerance", value::integer(0, 255), "how far each channel may be from it (default 0)"};
const Flag mask_input{"--mask", value::text("FILE"), "a mask for the top image"};
const Flag opacity{"--opacity", value::millionths(0, 1), "of the top image, from 0 to 1"};
const Flag at{"--at", value::point(), "where the top image's corner goes (default 0,0)"};
const Flag mode{"--mode", value::choice<BlendMode>(blend_mode_names), "how colors combine"};
const std::array<Flag<std::string>, 4> packed{{
    {"--red", value::text("SRC"), "FILE, FILE:CHANNEL or 0-255 (default 0)"},
    {"--green", value::text("SRC"), "the same (default 0)"},
    {"--blue", value::text("SRC"), "the same (default 0)"},
    {"--alpha", value::text("SRC"), "the same (default opaque)"},
}};
const FlagSpec bleed{"--bleed", "give transparent pixels the nearest visible color"};
const FlagSpec premultiply{"--premultiply", "multiply color by alpha"};
const Flag depth{"--depth", value::choice<bool>({"8", "16"}), "bits a sample (default: as the color image)"};
const Flag compression{"--compression", value::choice<Compression>({"fast", "best"}), "of a PNG"};

/// The work is done at least this deep; sources that are deeper raise it.
int asked_depth(const Arguments& arguments) {
    return arguments[depth].value_or(false) ? 16 : 8;
}

ChannelSource open_mask(const std::string& path, std::optional<Channel> chosen, Job& job) {
    const InputPtr input = job.open(path);
    RowSourcePtr rows = open_image(input, job, as_stored);
    if (chosen == Channel::alpha && !rows->shape.format.has_alpha())
        job.warn(rows->where, "the image has no alpha, so all of it counts as opaque");
    if (chosen) return {std::move(rows), *chosen};
    const Channel found = choose_mask_channel(*rows, job);
    return {rows->shape.format.has_alpha() ? open_image(input, job, as_stored) : std::move(rows), found};
}

/// Where a command's picture goes. Made first, so that wrong usage is reported before any file is read.
class Destination {
public:
    Destination(const Arguments& arguments, Job& job)
        : arguments_(arguments), job_(job), target_(job.target(image_extensions())) {
        if (arguments[depth] == true && target_.format != "png")
            fail_usage("--depth 16: .{} holds only 8 bits; write .png", target_.format);
        if (arguments.has(bleed) && arguments.has(premultiply))
            job.warn({}, "--bleed has no effect with --premultiply, which makes transparent pixels black");
    }

    /// The depth, unless asked for, and the color space are those of the picture's first source.
    void write(const Composition& picture, int channels, const std::optional<Target>& mask = {}) {
        const RowSource& first = *picture.sources[0];
        write(picture, {channels, first.shape.format.depth}, first.color_space, mask);
    }

    void write(const Composition& picture, PixelFormat format, const ColorSpace& space,
               const std::optional<Target>& mask = {}) {
        if (arguments_.has(depth)) format.depth = asked_depth(arguments_);
        const auto create = [&](const Target& target, int channels, const ColorSpace& carried) {
            const bool png = target.format == "png";
            Losses losses;
            losses.add_if(format.depth == 16 && !png, "the low 8 bits of its 16-bit samples");
            losses.add_if(carried.custom_profile && !(png && keeps_profile(carried, {channels})), "its color profile");
            losses.warn(job_, target.path, "16 bits need a PNG, and a profile goes only from PNG to PNG");
            return create_image(job_.create(target), target.format, {picture.shape.size, {channels, format.depth}},
                                carried, arguments_[compression].value_or(Compression::fast));
        };
        const RowSinkPtr color = create(target_, format.channels, space);
        const RowSinkPtr alpha = mask ? create(*mask, 1, {}) : nullptr;
        write_composition(picture, {arguments_.has(bleed), arguments_.has(premultiply)}, *color, alpha.get(), job_);
    }

private:
    const Arguments& arguments_;
    Job& job_;
    Target target_;
};

/// RGBA, unless that would lose a gray image's color profile.
int channels_with_alpha(const Composition& picture) {
    return keeps_profile(picture.sources[0]->color_space, {.channels = 2}) ? 2 : 4;
}

void run_merge(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    RowSourcePtr color = open_image(job.open(arguments.inputs[0]), job, as_stored);
    ChannelSource mask = open_mask(arguments.inputs[1], arguments[channel].value_or(std::nullopt), job);
    const MergeOptions options{arguments.has(invert), arguments.has(multiply_alpha), arguments.has(fit),
                               arguments[threshold]};
    const Composition picture = merge_alpha(std::move(color), std::move(mask), options, asked_depth(arguments));
    destination.write(picture, channels_with_alpha(picture));
}

void run_split(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    const Target mask = job.target(arguments.required(mask_output), image_extensions());
    const Composition picture =
        unchanged(open_image(job.open(arguments.inputs[0]), job, as_stored), asked_depth(arguments));
    destination.write(picture, picture.sources[0]->shape.format.is_gray() ? 1 : 3, mask);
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
    const Composition picture =
        key_out(open_image(input, job, as_stored), key, arguments[tolerance].value_or(0), asked_depth(arguments));
    destination.write(picture, channels_with_alpha(picture));
}

void run_recover(const Arguments& arguments, Job& job) {
    Destination destination(arguments, job);
    RowSourcePtr on_black = open_image(job.open(arguments.inputs[0]), job, as_stored);
    RowSourcePtr on_white = open_image(job.open(arguments.inputs[1]), job, as_stored);
    destination.write(recover_alpha(std::move(on_black), std::move(on_white), asked_depth(arguments), job), 4);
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
    destination.write(blend_images(std::move(bottom), std::move(top), std::move(mask), options, asked_depth(arguments)),
                      channels);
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
    const Composition picture = pack_channels(std::move(channels), asked_depth(arguments));
    destination.write(picture, picture.shape.format, {});
}

}  // namespace

Tool this_tool() {
    const Flags all{&flag::output, &flag::format, &bleed, &premultiply, &depth, &compression};
    return {"alphamerge",
            "merge, split and repair the alpha channels of images",
            {
                {"",
                 "COLOR MASK",
                 "give an image the alpha of a mask; white is opaque",
                 Flags{&channel, &invert, &multiply_alpha, &fit, &threshold} + all,
                 {"color.png mask.png -o sprite.png"},
                 run_merge},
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
}

}  // namespace gk
