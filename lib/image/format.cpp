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

template <class Sample>
Rgba<Sample> load(const Sample* pixel, int channels) {
    const auto alpha = static_cast<Sample>(channels % 2 == 0 ? pixel[channels - 1] : sample_max<Sample>);
    if (channels < 3) return {pixel[0], pixel[0], pixel[0], alpha};
    return {pixel[0], pixel[1], pixel[2], alpha};
}

template <class Sample>
Sample gray_of(Rgba<Sample> p) {
    return static_cast<Sample>((13937U * p.r + 46868U * p.g + 4731U * p.b + 32768U) >> 16);
}

/// Calls `store(target samples, index, pixel)` for each source pixel, with both sample types settled.
template <class Store>
void for_each_pixel(ByteView source, PixelFormat from, std::span<uint8_t> target, int depth, Store store) {
    const auto run = [&](auto in, auto out) {
        const size_t count = in.size() / from.channels;
        for (size_t i = 0; i < count; ++i) store(out.data(), i, load(&in[i * from.channels], from.channels));
    };
    const auto run_from = [&](auto in) { depth == 8 ? run(in, target) : run(in, view_as<uint16_t>(target)); };
    from.depth == 8 ? run_from(source) : run_from(view_as<uint16_t>(source));
}

}  // namespace

void convert_pixels(ByteView source, PixelFormat from, std::span<uint8_t> target, PixelFormat to) {
    if (from == to) {
        std::ranges::copy(source, target.begin());
    } else if (from == PixelFormat{3, 8} && to == PixelFormat{4, 8}) {
        widen_rgb(source, view_as<Color>(target));
    } else {
        for_each_pixel(source, from, target, to.depth, [to]<class To>(To* out, size_t i, auto pixel) {
            out += i * to.channels;
            if (to.has_alpha()) out[to.channels - 1] = rescale<To>(pixel.a);
            out[0] = rescale<To>(to.is_gray() ? gray_of(pixel) : pixel.r);
            if (to.is_gray()) return;
            out[1] = rescale<To>(pixel.g);
            out[2] = rescale<To>(pixel.b);
        });
    }
}

void extract_channel(ByteView source, PixelFormat from, Channel channel, std::span<uint8_t> target, int depth) {
    if (channel == Channel::gray) return convert_pixels(source, from, target, {1, depth});
    for_each_pixel(source, from, target, depth, [channel]<class To>(To* out, size_t i, auto pixel) {
        const std::array samples{pixel.r, pixel.g, pixel.b, pixel.a};
        out[i] = rescale<To>(samples[static_cast<int>(channel) - 1]);
    });
}

}  // namespace gk
