#include "image/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gk::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void widen_rgb_simd(const uint8_t* rgb, Color* pixels, size_t count) {
    size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
    const hn::Full128<uint8_t> d;
    alignas(16) static constexpr std::array<uint8_t, 16> spread{0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
    const auto order = hn::Load(d, spread.data());
    const auto opaque = hn::BitCast(d, hn::Set(hn::Full128<uint32_t>(), 0xff000000));
    // A load takes 16 bytes for the 12 that it uses, so the last pixels are left to the loop below.
    for (; i + 6 <= count; i += 4)
        hn::StoreU(hn::Or(hn::TableLookupBytes(hn::LoadU(d, rgb + 3 * i), order), opaque), d, &pixels[i].r);
#endif
    for (; i < count; ++i) pixels[i] = {rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 255};
}

void set_alpha_simd(Color* pixels, const uint8_t* alpha, size_t count) {
    const hn::ScalableTag<uint32_t> d;
    const hn::Rebind<uint8_t, decltype(d)> bytes;
    size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        auto* words = reinterpret_cast<uint32_t*>(pixels + i);
        const auto color = hn::And(hn::LoadU(d, words), hn::Set(d, 0xffffff));
        hn::StoreU(hn::Or(color, hn::ShiftLeft<24>(hn::PromoteTo(d, hn::LoadU(bytes, alpha + i)))), d, words);
    }
    for (; i < count; ++i) pixels[i].a = alpha[i];
}

void draw_over_simd(const Color* top, Color* bottom, size_t count, int opacity) {
    const auto one_by_one = [&](size_t from, size_t to) {
        for (size_t i = from; i < to; ++i)
            bottom[i] = over(top[i].with_alpha((top[i].a * opacity + 127) / 255), bottom[i]);
    };
    const hn::CappedTag<uint32_t, 8> d;
    const auto pairs = hn::Set(d, 0x00ff00ff);
    const auto half = hn::Set(d, 0x00800080);
    const auto full = hn::Set(d, 255);
    size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        auto* words = reinterpret_cast<uint32_t*>(bottom + i);
        const auto t = hn::LoadU(d, reinterpret_cast<const uint32_t*>(top + i));
        const auto b = hn::LoadU(d, words);
        // Two channels ride in each word; (x + (x >> 8)) >> 8 with x = v + 128 is v / 255 to the nearest integer.
        auto alpha = hn::Add(hn::Mul(hn::ShiftRight<24>(t), hn::Set(d, opacity)), hn::Set(d, 128));
        alpha = hn::ShiftRight<8>(hn::Add(alpha, hn::ShiftRight<8>(alpha)));
        if (hn::AllTrue(d, hn::Eq(alpha, hn::Zero(d)))) continue;
        if (!hn::AllTrue(d, hn::Or(hn::Eq(hn::ShiftRight<24>(b), full), hn::Eq(alpha, full)))) {
            one_by_one(i, i + hn::Lanes(d));
            continue;
        }
        const auto rest = hn::Sub(full, alpha);
        auto even = hn::Add(hn::Add(hn::Mul(hn::And(t, pairs), alpha), hn::Mul(hn::And(b, pairs), rest)), half);
        auto odd = hn::Add(hn::Add(hn::Mul(hn::And(hn::ShiftRight<8>(t), pairs), alpha),
                                   hn::Mul(hn::And(hn::ShiftRight<8>(b), pairs), rest)),
                           half);
        even = hn::And(hn::ShiftRight<8>(hn::Add(even, hn::And(hn::ShiftRight<8>(even), pairs))), pairs);
        odd = hn::AndNot(pairs, hn::Add(odd, hn::And(hn::ShiftRight<8>(odd), pairs)));
        hn::StoreU(hn::Or(hn::Or(even, odd), hn::Set(d, 0xff000000)), d, words);
    }
    one_by_one(i, count);
}

int32_t least_linear_form_simd(const int32_t* terms, size_t count, const int32_t* point) {
    const hn::CappedTag<int32_t, linear_forms_at_once> d;
    auto least = hn::Set(d, INT32_MAX);
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
        auto sum = hn::LoadU(d, terms + 4 * count + i);
        for (size_t axis = 0; axis < 4; ++axis)
            sum = hn::Add(sum, hn::Mul(hn::LoadU(d, terms + axis * count + i), hn::Set(d, point[axis])));
        least = hn::Min(least, sum);
    }
    return hn::GetLane(hn::MinOfLanes(d, least));
}

}  // namespace gk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gk {

HWY_EXPORT(widen_rgb_simd);
HWY_EXPORT(set_alpha_simd);
HWY_EXPORT(draw_over_simd);
HWY_EXPORT(least_linear_form_simd);

void widen_rgb(ByteView rgb, std::span<Color> pixels) {
    HWY_DYNAMIC_DISPATCH(widen_rgb_simd)(rgb.data(), pixels.data(), rgb.size() / 3);
}

void set_alpha(std::span<Color> pixels, ByteView alpha) {
    HWY_DYNAMIC_DISPATCH(set_alpha_simd)(pixels.data(), alpha.data(), pixels.size());
}

void draw_over(std::span<const Color> top, Color* bottom, int opacity) {
    HWY_DYNAMIC_DISPATCH(draw_over_simd)(top.data(), bottom, top.size(), opacity);
}

int32_t least_linear_form(std::span<const int32_t> terms, const std::array<int32_t, 4>& point) {
    return HWY_DYNAMIC_DISPATCH(least_linear_form_simd)(terms.data(), terms.size() / 5, point.data());
}

}  // namespace gk
#endif
