#include "imageio/png_filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imageio/png_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gk::png::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A whole number of registers, and of pixels of any size.
constexpr size_t block_bytes = 48;

/// Paeth's choice, in a form that needs no ninth bit, so that it can be vectorized as bytes.
HWY_INLINE uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
    const auto less = [](uint8_t a, uint8_t b) { return static_cast<uint8_t>(std::max(a, b) - b); };
    const uint8_t low = std::min(left, above);
    const uint8_t high = std::max(left, above);
    const uint8_t to_low = less(corner, low);
    const uint8_t to_high = less(high, corner);
    const uint8_t near = to_high <= less(to_low, to_high) ? low : corner;
    return to_low <= less(to_high, to_low) ? high : near;
}

template <Filter Kind>
HWY_INLINE int predict(uint8_t left, uint8_t above, uint8_t corner) {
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
void unfilter_with(uint8_t* HWY_RESTRICT row, const uint8_t* HWY_RESTRICT above, size_t count, size_t step) {
    for (size_t i = 0; i < count; ++i)
        row[i] = static_cast<uint8_t>(row[i] + predict<Kind>(*(row + i - step), above[i], *(above + i - step)));
}

#if HWY_TARGET != HWY_SCALAR
using Tag = hn::Full128<uint8_t>;
/// These go in plain arrays, since on NEON only a kernel's own code can construct one.
using Column = hn::Vec<Tag>;

/// Turns 16 rows of 16 bytes into 16 columns, or back.
HWY_INLINE void transpose(const uint8_t* from, size_t from_pitch, uint8_t* to, size_t to_pitch) {
    const Tag d;
    Column lines[16];
    for (size_t i = 0; i < 16; ++i) lines[i] = hn::LoadU(d, from + i * from_pitch);
    HWY_UNROLL(4)
    for (int round = 0; round < 4; ++round) {
        Column before[16];
        for (size_t i = 0; i < 16; ++i) before[i] = lines[i];
        for (size_t i = 0; i < 8; ++i) {
            lines[2 * i] = hn::InterleaveLower(d, before[i], before[i + 8]);
            lines[2 * i + 1] = hn::InterleaveUpper(d, before[i], before[i + 8]);
        }
    }
    for (size_t i = 0; i < 16; ++i) hn::StoreU(lines[i], d, to + i * to_pitch);
}

HWY_INLINE Column paeth(Column left, Column above, Column corner) {
    const Column low = hn::Min(left, above);
    const Column high = hn::Max(left, above);
    const Column to_low = hn::SaturatedSub(corner, low);
    const Column to_high = hn::SaturatedSub(high, corner);
    const auto at_most_half = [](Column a, Column b) HWY_ATTR { return hn::Eq(hn::Min(a, hn::SaturatedSub(b, a)), a); };
    return hn::IfThenElse(at_most_half(to_low, to_high), high,
                          hn::IfThenElse(at_most_half(to_high, to_low), low, corner));
}

/// A lane for each row. Each runs one pixel behind the row above, whose result it has then just seen computed.
template <size_t Step>
void unfilter_diagonally(const uint8_t* filters, uint8_t* rows, size_t pitch, size_t count) {
    const Tag d;
    const auto is = [&](Filter kind)
                        HWY_ATTR { return hn::Eq(hn::LoadU(d, filters), hn::Set(d, static_cast<uint8_t>(kind))); };
    // None, sub and up are Paeth with some neighbors taken as zero.
    const Column uses_corner = hn::VecFromMask(d, is(Filter::paeth));
    const Column uses_left = hn::Or(uses_corner, hn::VecFromMask(d, is(Filter::sub)));
    const Column uses_above = hn::Or(uses_corner, hn::VecFromMask(d, is(Filter::up)));
    const auto averages = is(Filter::average);
    Column lefts[Step];
    Column corners[Step];
    for (size_t byte = 0; byte < Step; ++byte) lefts[byte] = corners[byte] = hn::Zero(d);
    const uint8_t* row_before = rows - pitch;
    alignas(16) std::array<uint8_t, 16 * block_bytes> block;
    for (size_t start = 0; start < count + 15 * Step; start += block_bytes) {
        for (size_t x = 0; x < block_bytes; x += 16) transpose(rows + start + x, pitch - Step, &block[16 * x], 16);
        for (size_t pixel = 0; pixel < block_bytes; pixel += Step)
            for (size_t byte = 0; byte < Step; ++byte) {
                const size_t x = pixel + byte;
                const Column left = lefts[byte];
                const Column above = hn::CombineShiftRightBytes<15>(d, left, hn::Set(d, row_before[start + x]));
                const Column mean =
                    hn::Sub(hn::AverageRound(left, above), hn::And(hn::Xor(left, above), hn::Set(d, 1)));
                const Column nearest =
                    paeth(hn::And(left, uses_left), hn::And(above, uses_above), hn::And(corners[byte], uses_corner));
                lefts[byte] = hn::Add(hn::Load(d, &block[16 * x]), hn::IfThenElse(averages, mean, nearest));
                corners[byte] = above;
                hn::Store(lefts[byte], d, &block[16 * x]);
            }
        for (size_t x = 0; x < block_bytes; x += 16) transpose(&block[16 * x], 16, rows + start + x, pitch - Step);
    }
}
#endif

void filter_simd(Filter filter, ByteView row, const uint8_t* above, size_t step, uint8_t* out) {
    constexpr std::array all{filter_with<Filter::none>, filter_with<Filter::sub>, filter_with<Filter::up>,
                             filter_with<Filter::average>, filter_with<Filter::paeth>};
    all[static_cast<size_t>(filter)](row.data(), above, row.size(), step, out);
}

void unfilter_simd(const uint8_t* filters, uint8_t* rows, size_t pitch, size_t count, size_t step) {
#if HWY_TARGET != HWY_SCALAR
    const auto waits = [](uint8_t kind) { return Filter{kind} != Filter::none && Filter{kind} != Filter::up; };
    if (std::any_of(filters, filters + Unfilter::band_rows, waits)) {
        constexpr std::array<decltype(&unfilter_diagonally<1>), 8> by_step{unfilter_diagonally<1>,
                                                                           unfilter_diagonally<2>,
                                                                           unfilter_diagonally<3>,
                                                                           unfilter_diagonally<4>,
                                                                           nullptr,
                                                                           unfilter_diagonally<6>,
                                                                           nullptr,
                                                                           unfilter_diagonally<8>};
        return by_step[step - 1](filters, rows, pitch, count);
    }
#endif
    constexpr std::array all{unfilter_with<Filter::none>, unfilter_with<Filter::sub>, unfilter_with<Filter::up>,
                             unfilter_with<Filter::average>, unfilter_with<Filter::paeth>};
    for (size_t y = 0; y < Unfilter::band_rows; ++y, rows += pitch) all[filters[y]](rows, rows - pitch, count, step);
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

Unfilter::Unfilter(size_t row_bytes, size_t step)
    : row_bytes_(row_bytes),
      step_(step),
      margin_(band_rows * step),
      pitch_(row_bytes + 2 * margin_ + HWY_NAMESPACE::block_bytes),
      band_((band_rows + 1) * pitch_) {}

bool Unfilter::load(ByteView stored) {
    std::ranges::copy(row(band_rows - 1), &band_[margin_]);
    uint8_t* rows = &band_[pitch_ + margin_];
    std::array<uint8_t, band_rows> filters{};
    for (size_t y = 0; !stored.empty(); ++y, stored = stored.subspan(row_bytes_ + 1)) {
        filters[y] = stored[0];
        if (Filter{filters[y]} > Filter::paeth) return false;
        std::copy_n(&stored[1], row_bytes_, rows + y * pitch_);
    }
    HWY_DYNAMIC_DISPATCH(unfilter_simd)(filters.data(), rows, pitch_, row_bytes_, step_);
    return true;
}

}  // namespace gk::png
#endif
