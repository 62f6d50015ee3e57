#include "imageio/png_filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imageio/png_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gk::png::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Paeth's choice, arranged so that little of it waits for `left`, which unfiltering has only just computed.
HWY_INLINE int paeth(int left, int above, int corner) {
    const int bound = 3 * corner - above - left;
    const int low = std::min(left, above);
    const int high = std::max(left, above);
    const int near = high <= bound ? low : corner;
    return bound <= low ? high : near;
}

template <Filter Kind>
HWY_INLINE int predict(int left, int above, int corner) {
    if constexpr (Kind == Filter::none)
        return 0;
    else if constexpr (Kind == Filter::sub)
        return left;
    else if constexpr (Kind == Filter::up)
        return above;
    else if constexpr (Kind == Filter::average)
        return (left + above) / 2;
    else
        return paeth(left, above, corner);
}

/// No byte depends on another's result, so the compiler vectorizes this for each target.
template <Filter Kind>
void filter_with(const uint8_t* HWY_RESTRICT row, const uint8_t* HWY_RESTRICT above, size_t count, size_t step,
                 uint8_t* HWY_RESTRICT out) {
    for (size_t i = 0; i < step; ++i) out[i] = static_cast<uint8_t>(row[i] - predict<Kind>(0, above[i], 0));
    for (size_t i = step; i < count; ++i)
        out[i] = static_cast<uint8_t>(row[i] - predict<Kind>(row[i - step], above[i], above[i - step]));
}

template <Filter Kind>
void unfilter_with(const uint8_t* HWY_RESTRICT row, const uint8_t* HWY_RESTRICT above, size_t count, size_t step,
                   uint8_t* HWY_RESTRICT out) {
    if constexpr (Kind == Filter::none || Kind == Filter::up) {
        for (size_t i = 0; i < count; ++i) out[i] = static_cast<uint8_t>(row[i] + predict<Kind>(0, above[i], 0));
        return;
    }
#if HWY_TARGET != HWY_SCALAR
    if (step > 1) {
        // One pixel at a time, a lane for each of its bytes.
        const hn::Full128<int16_t> d;
        const hn::Rebind<uint8_t, decltype(d)> bytes;
        auto left = hn::Zero(d);
        auto corner = hn::Zero(d);
        for (size_t i = 0; i < count; i += step) {
            const auto up = hn::PromoteTo(d, hn::LoadU(bytes, above + i));
            auto guess = left;
            if constexpr (Kind == Filter::average) guess = hn::ShiftRight<1>(hn::Add(left, up));
            if constexpr (Kind == Filter::paeth) {
                const auto bound = hn::Sub(hn::Sub(hn::Add(corner, hn::Add(corner, corner)), up), left);
                const auto low = hn::Min(left, up);
                const auto high = hn::Max(left, up);
                guess = hn::IfThenElse(hn::Gt(bound, low), hn::IfThenElse(hn::Gt(high, bound), corner, low), high);
            }
            const auto stored = hn::PromoteTo(d, hn::LoadU(bytes, row + i));
            const hn::Repartition<uint8_t, decltype(d)> halves;
            left = hn::BitCast(d, hn::Add(hn::BitCast(halves, stored), hn::BitCast(halves, guess)));
            hn::StoreU(hn::DemoteTo(bytes, left), bytes, out + i);
            corner = up;
        }
        return;
    }
#endif
    for (size_t lane = 0; lane < step; ++lane) {
        uint8_t left = 0;
        uint8_t corner = 0;
        for (size_t i = lane; i < count; i += step) {
            out[i] = left = static_cast<uint8_t>(row[i] + predict<Kind>(left, above[i], corner));
            corner = above[i];
        }
    }
}

void filter_simd(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out) {
    constexpr std::array all{filter_with<Filter::none>, filter_with<Filter::sub>, filter_with<Filter::up>,
                             filter_with<Filter::average>, filter_with<Filter::paeth>};
    all[static_cast<size_t>(filter)](row.data(), above, row.size(), step, out);
}

void unfilter_simd(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out) {
    constexpr std::array all{unfilter_with<Filter::none>, unfilter_with<Filter::sub>, unfilter_with<Filter::up>,
                             unfilter_with<Filter::average>, unfilter_with<Filter::paeth>};
    all[static_cast<size_t>(filter)](row.data(), above, row.size(), step, out);
}

}  // namespace gk::png::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gk::png {

HWY_EXPORT(filter_simd);
HWY_EXPORT(unfilter_simd);

void filter_row(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out) {
    HWY_DYNAMIC_DISPATCH(filter_simd)(filter, row, above, step, out);
}

void unfilter_row(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out) {
    HWY_DYNAMIC_DISPATCH(unfilter_simd)(filter, row, above, step, out);
}

}  // namespace gk::png
#endif
