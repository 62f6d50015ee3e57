#include "image/compose.hpp"

#include <atomic>

#include "base/math.hpp"
#include "image/kernels.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

/// One row of a composition being made, with its sources as samples of the working depth.
template <class S>
struct Row {
    using Sample = S;
    static constexpr uint32_t max = sample_max<S>;

    const std::vector<PixelFormat>& formats;
    const Strip& strip;
    int y;
    std::span<Rgba<S>> pixels;
    std::span<uint8_t> scratch;

    void load(size_t source) {
        convert_pixels(strip.input(source, y), formats[source], view_as<uint8_t>(pixels), {4, depth_of<S>});
    }

    std::span<Rgba<S>> rgba(size_t source) {
        const auto into = take(source, 4);
        convert_pixels(strip.input(source, y), formats[source], into, {4, depth_of<S>});
        return view_as<Rgba<S>>(into);
    }

    std::span<S> samples(size_t source, Channel channel) {
        const auto into = take(source, 1);
        extract_channel(strip.input(source, y), formats[source], channel, into, depth_of<S>);
        return view_as<S>(into);
    }

    std::span<uint8_t> take(size_t source, size_t channels) {
        const auto part = scratch.first(strip.input(source, y).size() / formats[source].bytes() * channels * sizeof(S));
        scratch = scratch.subspan(part.size());
        return part;
    }
};

template <class... Sources>
std::vector<RowSourcePtr> sources_of(Sources&... each) {
    std::vector<RowSourcePtr> all;
    (all.push_back(std::move(each)), ...);
    std::erase(all, nullptr);
    return all;
}

/// `make(Row<Sample>)` fills in a row as large as the first source's.
template <class Make>
Composition compose(std::vector<RowSourcePtr> sources, int depth, Make make) {
    std::vector<PixelFormat> formats;
    size_t scratch_bytes = 0;
    for (const auto& source : sources) {
        formats.push_back(source->shape.format);
        depth = std::max(depth, source->shape.format.depth);
        scratch_bytes += source->shape.size.width * sizeof(Rgba<uint16_t>);
    }
    const Shape shape{sources[0]->shape.size, {4, depth}};
    return {std::move(sources), shape, [=](const Strip& strip, int y, std::span<uint8_t> pixels, Bytes& scratch) {
                scratch.resize(scratch_bytes);
                if (depth == 8)
                    make(Row<uint8_t>{formats, strip, y, view_as<Color>(pixels), scratch});
                else
                    make(Row<uint16_t>{formats, strip, y, view_as<Rgba<uint16_t>>(pixels), scratch});
            }};
}

void require_same_size(const RowSource& first, const RowSource& other,
                       std::string_view advice = "make them the same size") {
    if (first.shape.size != other.shape.size)
        fail(other.where, "the size is {} but {} is {}; {}", other.shape.size, first.where.text(), first.shape.size,
             advice);
}

struct MaskLook {
    bool transparent = false;
    /// Whether the visible pixels have several colors.
    bool colorful = false;
    bool ambiguous() const { return transparent && colorful; }
};

template <class Sample>
MaskLook look_at(RowSource& mask) {
    Bytes stored(mask.shape.row_bytes());
    std::vector<Rgba<Sample>> row(mask.shape.size.width);
    Rgba<Sample> visible;
    const auto is_another_color = [&](Rgba<Sample> pixel) {
        if (visible.a == 0) visible = pixel;
        return pixel.a != 0 && !pixel.same_rgb(visible);
    };
    MaskLook look;
    for (int y = 0; y < mask.shape.size.height && !look.ambiguous(); ++y) {
        mask.read(stored);
        convert_pixels(stored, mask.shape.format, view_as<uint8_t>(std::span(row)), {4, depth_of<Sample>});
        Sample least_alpha = sample_max<Sample>;
        for (const auto& pixel : row) least_alpha = std::min(least_alpha, pixel.a);
        look.transparent |= least_alpha != sample_max<Sample>;
        look.colorful = look.colorful || std::ranges::any_of(row, is_another_color);
    }
    return look;
}

}  // namespace

Composition unchanged(RowSourcePtr image, int least_depth) {
    return compose(sources_of(image), least_depth, [](auto row) { row.load(0); });
}

Composition merge_alpha(RowSourcePtr color, ChannelSource mask, const MergeOptions& options, int least_depth) {
    if (options.fit && mask.rows->shape.size != color->shape.size)
        mask = {resample_channel(std::move(mask.rows), mask.channel, color->shape.size)};
    require_same_size(*color, *mask.rows, "pass --fit to resample the mask");
    return compose(sources_of(color, mask.rows), least_depth, [options, channel = mask.channel]<class S>(Row<S> row) {
        row.load(0);
        const std::span<S> alpha = row.samples(1, channel);
        if (options.invert)
            for (S& a : alpha) a = static_cast<S>(row.max - a);
        if (options.threshold) {
            const uint32_t least = *options.threshold * (row.max / 255);
            for (S& a : alpha) a = static_cast<S>(a >= least ? row.max : 0);
        }
        if (options.multiply)
            for (size_t x = 0; x < alpha.size(); ++x) alpha[x] = multiply(alpha[x], row.pixels[x].a);
        if constexpr (sizeof(S) == 1)
            set_alpha(row.pixels, alpha);
        else
            for (size_t x = 0; x < alpha.size(); ++x) row.pixels[x].a = alpha[x];
    });
}

Composition key_out(RowSourcePtr image, Rgba<uint16_t> key, int tolerance, int least_depth) {
    return compose(sources_of(image), least_depth, [key, reach = tolerance * 257](auto row) {
        constexpr int widen = 65535 / decltype(row)::max;
        row.load(0);
        for (auto& p : row.pixels)
            if (std::max({std::abs(p.r * widen - key.r), std::abs(p.g * widen - key.g),
                          std::abs(p.b * widen - key.b)}) <= reach)
                p.a = 0;
    });
}

Composition recover_alpha(RowSourcePtr on_black, RowSourcePtr on_white, int least_depth, Host& host) {
    require_same_size(*on_black, *on_white);
    const auto warn_once = [&host, where = on_black->where, warned = std::make_shared<std::atomic_flag>()] {
        if (!warned->test_and_set())
            host.warn(where, "parts are far brighter than in the picture on white; name the one on black first");
    };
    return compose(sources_of(on_black, on_white), least_depth, [warn_once]<class S>(Row<S> row) {
        constexpr int64_t max = Row<S>::max;
        row.load(0);
        const auto whites = row.rgba(1);
        bool swapped = false;
        for (size_t x = 0; x < whites.size(); ++x) {
            Rgba<S>& p = row.pixels[x];
            const int64_t shows_through = whites[x].r - p.r + whites[x].g - p.g + whites[x].b - p.b;
            swapped |= shows_through < -2 * max;
            const auto alpha = static_cast<S>(max - round_div<int64_t>(std::max<int64_t>(shows_through, 0), 3));
            p = {divide(p.r, alpha), divide(p.g, alpha), divide(p.b, alpha), alpha};
        }
        if (swapped) warn_once();
    });
}

Composition blend_images(RowSourcePtr bottom, RowSourcePtr top, ChannelSource mask, const BlendOptions& options,
                         int least_depth) {
    const Size size = bottom->shape.size;
    const Rect area = intersect(whole(size), rect_at(options.at, top->shape.size));
    const bool masked = mask.rows != nullptr;
    if (masked) {
        require_same_size(*top, *mask.rows, "the mask must be the size of the top image");
        mask.rows = shift_rows(std::move(mask.rows), options.at.y, size.height);
    }
    top = shift_rows(std::move(top), options.at.y, size.height);
    return compose(sources_of(bottom, top, mask.rows), least_depth, [=, channel = mask.channel]<class S>(Row<S> row) {
        row.load(0);
        if (!area.contains({area.x, row.strip.top + row.y})) return;
        const auto tops = row.rgba(1);
        const auto cover = masked ? row.samples(2, channel) : std::span<S>();
        for (int x = area.x; x < area.right(); ++x) {
            const int i = x - options.at.x;
            row.pixels[x] = blend(row.pixels[x], tops[i], static_cast<S>(masked ? cover[i] : row.max), options.opacity,
                                  options.mode);
        }
    });
}

Composition pack_channels(std::array<ChannelSource, 4> channels, int least_depth) {
    struct Plan {
        std::optional<size_t> source;
        Channel channel;
        int constant;
    };
    std::vector<Plan> plans;
    std::vector<RowSourcePtr> sources;
    for (ChannelSource& one : channels) {
        plans.push_back({one.rows ? std::optional(sources.size()) : std::nullopt, one.channel, one.constant});
        if (!one.rows) continue;
        sources.push_back(std::move(one.rows));
        require_same_size(*sources.front(), *sources.back());
    }
    return compose(std::move(sources), least_depth, [plans]<class S>(Row<S> row) {
        const std::span<S> out = view_as<S>(row.pixels);
        for (size_t c = 0; c < plans.size(); ++c) {
            const auto in = plans[c].source ? row.samples(*plans[c].source, plans[c].channel) : std::span<S>();
            const auto constant = static_cast<S>(plans[c].constant * (row.max / 255));
            for (size_t x = 0; x < row.pixels.size(); ++x) out[4 * x + c] = in.empty() ? constant : in[x];
        }
    });
}

Channel choose_mask_channel(RowSource& mask, Host& host, std::string_view advice) {
    const auto chosen = [&](Channel channel, std::string_view reason) {
        host.explain(mask.where,
                     fmt::format("taking the mask from {}: {}", channel_names[static_cast<int>(channel)], reason));
        return channel;
    };
    if (!mask.shape.format.has_alpha()) return chosen(Channel::gray, "the image has no alpha");
    const MaskLook look = mask.shape.format.depth == 8 ? look_at<uint8_t>(mask) : look_at<uint16_t>(mask);
    if (look.ambiguous())
        fail(mask.where, "the mask has both transparency and several colors, so either could be meant; {}", advice);
    return look.transparent ? chosen(Channel::alpha, "all its visible pixels are one color")
                            : chosen(Channel::gray, "it has no transparency");
}

}  // namespace gk
