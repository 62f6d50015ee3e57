#include "alphamerge/destination.hpp"

#include "image/blend.hpp"
#include "image/indexing.hpp"
#include "image/reshape.hpp"
#include "imageio/image_file.hpp"
#include "imageio/palette_file.hpp"

namespace gk {

const Flag<std::string> palette_file{"--palette", value::path(), "write an indexed PNG in this palette"};

namespace {

const FlagSpec trim_borders{"--trim", "cut away transparent borders"};
const Flag scale_factor{"--scale", value::millionths(0.001, 1000), "enlarge or shrink by this factor"};
const Flag filter{"--filter", value::choice<Sampling>({"nearest", "smooth"}),
                  "how to scale (default: nearest for a whole number)"};
const FlagSpec bleed{"--bleed", "give transparent pixels the nearest visible color"};
const Flag colors{"--colors", value::integer(2, max_colors), "write an indexed PNG of at most N colors"};
const FlagSpec dither{"--dither", "with either, mix colors to stand for those that are missing"};
const FlagSpec premultiply{"--premultiply", "multiply color by alpha"};
const Flag depth{"--depth", value::choice<bool>({"8", "16"}), "bits a sample (default: as the color image)"};
const Flag compression{"--compression", value::choice<Compression>({"fast", "best"}), "of a PNG or a WebP"};

Reshaping reshaping_of(const Arguments& arguments) {
    const int scale = arguments[scale_factor].value_or(same_scale);
    return {.trim = arguments.has(trim_borders),
            .scale = scale,
            .sampling = arguments[filter].value_or(scale % same_scale == 0 ? Sampling::nearest : Sampling::smooth),
            .bleed = arguments.has(bleed) && !arguments.has(premultiply)};
}

Encoding encoding_of(const Arguments& arguments, const ColorSpace& space) {
    return {space, arguments[compression].value_or(Compression::fast)};
}

bool keeps_hidden_colors(const Image& image, const IndexedImage& indexed) {
    return std::ranges::equal(image.values(), indexed.indices.values(), [&](Color color, uint8_t index) {
        return color.a != 0 || color == indexed.palette[index];
    });
}

}  // namespace

Flags finishing_flags() {
    return {&trim_borders, &scale_factor, &filter,      &bleed, &colors,
            &palette_file, &dither,       &premultiply, &depth, &compression};
}

Destination::Destination(const Arguments& arguments, Job& job)
    : arguments_(arguments), job_(job), target_(job.target(image_extensions())) {
    if (arguments[depth] == true && target_.format != "png")
        fail_usage("--depth 16: .{} holds only 8 bits; write .png", target_.format);
    if (arguments[depth] == true) arguments.forbid({&colors, &palette_file}, "writes 8-bit colors; drop --depth 16");
    if (arguments.has(colors)) arguments.forbid({&palette_file}, "gives the colors itself; drop it or --colors");
    if (!is_indexed()) arguments.forbid({&dither}, "needs --colors N or --palette FILE");
    if (!arguments.has(scale_factor)) arguments.forbid({&filter}, "needs --scale F");
    if (arguments.has(bleed) && arguments.has(premultiply))
        job.warn({}, "--bleed has no effect with --premultiply, which makes transparent pixels black");
}

int Destination::least_depth() const {
    return arguments_[depth].value_or(false) ? 16 : 8;
}

bool Destination::is_indexed() const {
    return arguments_.has(colors) || arguments_.has(palette_file) || !kept_palette_.empty();
}

bool Destination::scales_smoothly() const {
    const Reshaping steps = reshaping_of(arguments_);
    return steps.scale != same_scale && steps.sampling == Sampling::smooth;
}

void Destination::keep_palette(std::vector<Color> palette) {
    if (target_.format == "png" && !is_indexed() && !scales_smoothly() && !arguments_.has(bleed) &&
        !arguments_.has(depth))
        kept_palette_ = std::move(palette);
}

void Destination::write(Composition picture, int channels, const std::optional<Target>& mask) {
    const PixelFormat format{channels, picture.sources[0]->shape.format.depth};
    const ColorSpace space = picture.sources[0]->color_space;
    write(std::move(picture), format, space, mask);
}

void Destination::write(Composition picture, PixelFormat format, const ColorSpace& space,
                        const std::optional<Target>& mask) {
    if (arguments_.has(depth) || is_indexed()) format.depth = least_depth();
    picture = reshaped(std::move(picture), reshaping_of(arguments_), format.depth, job_);
    const Shape shape{picture.shape.size, format};
    const RowSinkPtr color =
        is_indexed() ? create_indexed(shape, space, picture.sources[0]->where) : create_plain(target_, shape, space);
    const RowSinkPtr alpha = mask ? create_plain(*mask, {shape.size, {1, format.depth}}, {}) : nullptr;
    // A palette with alpha is chosen for straight colors, and multiplied afterward.
    const bool multiplies = arguments_.has(premultiply) && !(is_indexed() && format.has_alpha());
    write_composition(picture, multiplies ? Alpha::premultiplied : Alpha::straight, *color, alpha.get(), job_);
}

void Destination::warn_of_losses(const Target& target, PixelFormat format, const ColorSpace& space) {
    const bool png = target.format == "png";
    Losses losses;
    losses.add_if(format.depth == 16 && !png, "the low 8 bits of its 16-bit samples");
    losses.add_if(space.custom_profile && !(png && keeps_profile(space, format)), "its color profile");
    losses.warn(job_, target.path, "16 bits need a PNG, and a profile goes only from PNG to PNG");
}

RowSinkPtr Destination::create_plain(const Target& target, Shape shape, const ColorSpace& space) {
    warn_of_losses(target, shape.format, space);
    return create_image(job_.create(target), target.format, shape, job_, encoding_of(arguments_, space));
}

IndexedImage Destination::index(const Image& image, const Location& source) {
    const Dither kind = arguments_.has(dither) ? Dither::floyd_steinberg : Dither::none;
    if (const auto most = arguments_[colors]) return reduce_colors(image, *most, kind, job_);
    if (const auto path = arguments_[palette_file])
        return fit_to_palette(image, load_palette(job_.open(*path), job_), kind, source, job_);
    return index_in(image, kept_palette_);
}

RowSinkPtr Destination::create_indexed(Shape shape, const ColorSpace& space, const Location& source) {
    return gather_rows(source, shape, [this, shape, &space, source](Bytes pixels) {
        const Image image = read_image(*memory_rows(source, shape, std::move(pixels)));
        IndexedImage indexed = index(image, source);
        if (reshaping_of(arguments_).bleed && !keeps_hidden_colors(image, indexed))
            job_.warn(target_.path,
                      "the palette has room for only one transparent color; left out: what --bleed added");
        if (arguments_.has(premultiply))
            for (Color& color : indexed.palette) color = premultiplied(color);
        if (target_.format != "png")
            return write_all_rows(pixel_bytes(colors_of(indexed.indices, indexed.palette)),
                                  *create_plain(target_, {shape.size}, space), job_);
        warn_of_losses(target_, {}, space);
        write_indexed_png(job_.create(target_), indexed, encoding_of(arguments_, space), job_);
    });
}

}  // namespace gk
