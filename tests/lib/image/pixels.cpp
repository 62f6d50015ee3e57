#include <cmath>

#include "image/bleed.hpp"
#include "image/blend.hpp"
#include "image/kernels.hpp"
#include "image/resample.hpp"
#include "support/catch.hpp"
#include "support/random_bytes.hpp"
#include "support/simd.hpp"

namespace gk {
namespace {

std::vector<Color> random_pixels(size_t count, uint64_t seed) {
    const Bytes bytes = random_bytes(4 * count, seed);
    const auto pixels = view_as<Color>(ByteView(bytes));
    return {pixels.begin(), pixels.end()};
}

/// How far `result` is from "Compositing and Blending Level 1", in steps of a sample. `cover` scales the top's alpha.
template <class Sample>
double blend_error(Rgba<Sample> result, Rgba<Sample> bottom, Rgba<Sample> top, double cover, BlendMode mode) {
    constexpr double one = sample_max<Sample>;
    const double top_alpha = top.a / one * cover;
    const double bottom_alpha = bottom.a / one;
    const double alpha = top_alpha + bottom_alpha * (1 - top_alpha);
    const auto error = [&](double got, double b, double t) {
        const std::array mixed{t, std::min(b + t, one), b * t / one, b + t - b * t / one};
        const double source = (1 - bottom_alpha) * t + bottom_alpha * mixed[static_cast<size_t>(mode)];
        return std::abs(got - (alpha == 0 ? b : (top_alpha * source + (1 - top_alpha) * bottom_alpha * b) / alpha));
    };
    return std::max({error(result.r, bottom.r, top.r), error(result.g, bottom.g, top.g),
                     error(result.b, bottom.b, top.b), std::abs(result.a - alpha * one)});
}

constexpr double half_a_step = 0.5 + 1e-8;

TEST_CASE("each blend mode is the formula to the nearest integer for every 8-bit pair of colors and of alphas") {
    const BlendMode mode = GENERATE(BlendMode::over, BlendMode::add, BlendMode::multiply, BlendMode::screen);
    double worst = 0;
    const auto try_pair = [&](Color bottom, Color top) {
        worst =
            std::max(worst, blend_error(blend<uint8_t>(bottom, top, 255, full_opacity, mode), bottom, top, 1, mode));
    };
    for_each_point(whole({256, 256}), [&](Point p) {
        const Color bottom = rgb(p.x * 0x010101);
        const Color top = rgb(p.y * 0x010101);
        for (const int alpha : {1, 128, 255}) try_pair(bottom, top.with_alpha(alpha));
        try_pair(rgb(0x00c864).with_alpha(p.x), rgb(0xff1f65).with_alpha(p.y));
    });
    CHECK(worst <= half_a_step);
}

TEMPLATE_TEST_CASE("a blend with any mask and opacity is the formula to the nearest integer", "", uint8_t, uint16_t) {
    Random random(Seed{1});
    const auto sample = [&] {
        return static_cast<TestType>(random.percent(20) ? sample_max<TestType> : random.below(sample_max<TestType>));
    };
    double worst = 0;
    for (int i = 0; i < 50000; ++i) {
        const Rgba<TestType> bottom{sample(), sample(), sample(), sample()};
        const Rgba<TestType> top{sample(), sample(), sample(), sample()};
        const TestType mask = sample();
        const uint32_t opacity = i % 3 == 0 ? full_opacity : random.below(full_opacity);
        const auto mode = static_cast<BlendMode>(i % 4);
        const double cover = opacity / 1e6 * mask / sample_max<TestType>;
        worst = std::max(worst, blend_error(blend(bottom, top, mask, opacity, mode), bottom, top, cover, mode));
    }
    CHECK(worst <= half_a_step);
}

TEST_CASE("every SIMD target widens RGB and sets alpha in a row of any length") {
    for (size_t count = 0; count < 70; ++count) {
        const Bytes colors = random_bytes(3 * count);
        const Bytes alpha = random_bytes(count, 2);
        std::vector<Color> opaque;
        std::vector<Color> merged;
        for (size_t i = 0; i < count; ++i) {
            opaque.push_back({colors[3 * i], colors[3 * i + 1], colors[3 * i + 2], 255});
            merged.push_back(opaque[i].with_alpha(alpha[i]));
        }
        for_each_simd_target([&] {
            std::vector<Color> pixels(count);
            widen_rgb(colors, pixels);
            CHECK(pixels == opaque);
            set_alpha(pixels, alpha);
            CHECK(pixels == merged);
        });
    }
}

TEST_CASE("every SIMD target draws one row over another as the exact blend does") {
    const int opacity = GENERATE(0, 77, 255);
    const bool opaque_bottom = GENERATE(false, true);
    std::vector<Color> top = random_pixels(20003, 1);
    std::vector<Color> bottom = random_pixels(top.size(), 2);
    std::vector<Color> expected;
    for (size_t i = 0; i < top.size(); ++i) {
        if (opaque_bottom) bottom[i].a = 255;
        if (i % 100 < 40) top[i].a = i % 100 < 20 ? 0 : 255;
        const Color faded = top[i].with_alpha(static_cast<int>(std::lround(top[i].a * opacity / 255.0)));
        expected.push_back(blend<uint8_t>(bottom[i], faded, 255, full_opacity, BlendMode::over));
    }
    for_each_simd_target([&] {
        std::vector<Color> drawn = bottom;
        draw_over(top, drawn.data(), opacity);
        CHECK((drawn == expected));
    });
}

TEST_CASE("bleeding takes each color from a visible pixel than which none is nearer") {
    Random random(Seed{GENERATE(range<uint64_t>(1, 30))});
    const Size size{random.between(1, 40), random.between(1, 40)};
    Image image(size);
    std::vector<Point> visible(random.between(1, 30));
    for (Point& p : visible) {
        p = random.point_in(whole(size));
        image[p] = rgb(p.x << 16 | p.y << 8 | 1).with_alpha(random.between(1, 255));
    }
    const Image before = image;
    bleed(view_as<uint8_t>(image.values()), {size});
    const Image expected = make_plane(size, [&](Point p) {
        const Point taken{image[p].r, image[p].g};
        const bool nearest =
            std::ranges::none_of(visible, [&](Point v) { return length_squared(v - p) < length_squared(taken - p); });
        return nearest && before[taken].a != 0 ? before[taken].with_alpha(before[p].a) : rgb(0xffffff);
    });
    CHECK((image == expected));
}

TEST_CASE("bleeding leaves a picture with nothing visible as it is") {
    Image image({3, 2}, {1, 2, 3, 0});
    bleed(view_as<uint8_t>(image.values()), {image.size()});
    CHECK((image == Image({3, 2}, {1, 2, 3, 0})));
}

TEST_CASE("resizing repeats pixels as it grows, and lets no hidden color in as it shrinks") {
    const Image image({2, 1}, std::vector<Color>{rgb(0xff0000), {0, 255, 0, 0}});
    const Image grown = resize(image, {4, 2});
    CHECK(grown[{1, 1}] == rgb(0xff0000));
    CHECK(grown[{2, 0}] == Color{0, 255, 0, 0});
    CHECK(resize(image, {1, 1})[{0, 0}] == Color{255, 0, 0, 128});
}

}  // namespace
}  // namespace gk
