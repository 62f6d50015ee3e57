#include "image/format.hpp"

#include "image/kernels.hpp"

namespace gk {
namespace {

template <class To, class From>
constexpr To rescale(From sample) {
    if constexpr (sizeof(To) >= sizeof(From))
        return static_cast<To>(sample * (sample_max<To> / sample_max<From>));
    else
        return static_cast<To>((sample + 128) / 257);
}

template <int Channels, class Sample>
Rgba<Sample> load(const Sample* pixel) {
    const auto alpha = static_cast<Sample>(Channels % 2 == 0 ? pixel[Channels - 1] : sample_max<Sample>);
    if constexpr (Channels < 3)
        return {pixel[0], pixel[0], pixel[0], alpha};
    else
        return {pixel[0], pixel[1], pixel[2], alpha};
}

template <class Sample>
Sample gray_of(Rgba<Sample> p) {
    return static_cast<Sample>((13937U * p.r + 46868U * p.g + 4731U * p.b + 32768U) >> 16);
}

/// Calls `use` with `count`, from 1 to 4, as a compile-time constant.
template <class Use>
void with_constant(int count, Use use) {
    if (count == 1) return use(std::integral_constant<int, 1>());
    if (count == 2) return use(std::integral_constant<int, 2>());
    if (count == 3) return use(std::integral_constant<int, 3>());
    use(std::integral_constant<int, 4>());
}

/// Calls `store(target samples, index, pixel)` for each source pixel, in a loop that has no choice left to make.
template <class Store>
void for_each_pixel(ByteView source, PixelFormat from, std::span<uint8_t> target, int depth, Store store) {
    const auto run = [&](auto in, auto out) {
        with_constant(from.channels, [in, out, store]<class Channels>(Channels /*count*/) {
            const auto* const pixels = in.data();
            auto* const samples = out.data();
            for (size_t i = 0, count = in.size() / Channels(); i < count; ++i)
                store(samples, i, load<Channels::value>(pixels + i * Channels()));
        });
    };
    const auto run_from = [&](auto in) { depth == 8 ? run(in, target) : run(in, view_as<uint16_t>(target)); };
    from.depth == 8 ? run_from(source) : run_from(view_as<uint16_t>(source));
}

}  // namespace

void convert_pixels(ByteView source, PixelFormat from, std::span<uint8_t> target, PixelFormat to) {
    if (from == to) {
        std::copy_n(source.data(), source.size(), target.data());
    } else if (from == PixelFormat{3, 8} && to == PixelFormat{4, 8}) {
        widen_rgb(source, view_as<Color>(target));
    } else {
        with_constant(to.channels, [&]<class Channels>(Channels /*count*/) {
            for_each_pixel(source, from, target, to.depth, []<class To>(To* out, size_t i, auto pixel) {
                constexpr PixelFormat layout{Channels::value};
                out += i * layout.channels;
                if constexpr (layout.has_alpha()) out[layout.channels - 1] = rescale<To>(pixel.a);
                out[0] = rescale<To>(layout.is_gray() ? gray_of(pixel) : pixel.r);
                if constexpr (!layout.is_gray()) {
                    out[1] = rescale<To>(pixel.g);
                    out[2] = rescale<To>(pixel.b);
                }
            });
        });
    }
}

void extract_channel(ByteView source, PixelFormat from, Channel channel, std::span<uint8_t> target, int depth) {
    if (channel == Channel::gray) return convert_pixels(source, from, target, {1, depth});
    const auto index = static_cast<size_t>(channel) - 1;
    for_each_pixel(source, from, target, depth, [index]<class To>(To* out, size_t i, auto pixel) {
        const std::array samples{pixel.r, pixel.g, pixel.b, pixel.a};
        out[i] = rescale<To>(samples[index]);
    });
}

}  // namespace gk
