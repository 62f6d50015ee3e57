#include "render/stamp_kernels.hpp"

#include "image/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/stamp_kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gk::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Rows of a stamp and the rows that they go to, already clipped.
template <class Pixel>
struct Block {
    const Pixel* from;
    Pixel* to;
    ptrdiff_t from_pitch;
    ptrdiff_t to_pitch;
    Size size;
    Pixel hole;
};

/// AVX-512 has masked stores that are both fast and safe at the edge of memory.
constexpr bool has_masked_stores = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

/// Stores wait for their cache lines one after another, so the lines are asked for a few rows early. An 8-bit
/// surface is a quarter of the size, and gains nothing.
template <class Pixel>
HWY_INLINE void fetch_below(const Pixel* to, ptrdiff_t pitch) {
    constexpr int rows_ahead = 3;
    // As a number, since the address may be past the surface. That is harmless to a prefetch.
    const uintptr_t address = reinterpret_cast<uintptr_t>(to) + rows_ahead * pitch * sizeof(Pixel);
    if constexpr (sizeof(Pixel) > 1)
        hwy::Prefetch(reinterpret_cast<const Pixel*>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// One masked store a row, of the narrowest vector that covers it.
template <class Pixel, int lanes>
HWY_INLINE void draw_column(Block<Pixel> block) {
    if constexpr (lanes * sizeof(Pixel) > 16)
        if (block.size.width <= lanes / 2) return draw_column<Pixel, lanes / 2>(block);
    const hn::CappedTag<Pixel, lanes> d;
    const auto hole = hn::Set(d, block.hole);
    const auto inside = hn::FirstN(d, block.size.width);
    for (int y = 0; y < block.size.height; ++y) {
        const auto pixels = hn::LoadU(d, block.from + y * block.from_pitch);
        hn::BlendedStore(pixels, hn::And(inside, hn::Ne(pixels, hole)), d, block.to + y * block.to_pitch);
    }
}

/// Takes the widest vector that fits, and ends each row with one that overlaps the one before.
template <bool solid, class Pixel, int lanes = std::min<size_t>(HWY_LANES(Pixel), stamp_vector_bytes / sizeof(Pixel))>
HWY_INLINE void draw_block(Block<Pixel> block) {
    const hn::CappedTag<Pixel, lanes> d;
    const auto step = static_cast<int>(hn::Lanes(d));
    if constexpr (has_masked_stores && !solid) {
        if (block.size.width <= step) return draw_column<Pixel, lanes>(block);
    } else if constexpr (lanes > 1) {
        if (block.size.width < step) return draw_block<solid, Pixel, lanes / 2>(block);
    }
    const auto hole = hn::Set(d, block.hole);
    const int last = block.size.width - step;
    for (int y = 0; y < block.size.height; ++y) {
        const Pixel* from = block.from + y * block.from_pitch;
        Pixel* to = block.to + y * block.to_pitch;
        const auto merged = [&](int x) HWY_ATTR {
            const auto pixels = hn::LoadU(d, from + x);
            return solid ? pixels : hn::IfThenElse(hn::Eq(pixels, hole), hn::LoadU(d, to + x), pixels);
        };
        // Read first: a load that overlaps a store just made would wait for it.
        const auto end = merged(last);
        for (int x = 0; x < last; x += step) {
            fetch_below(to + x, block.to_pitch);
            hn::StoreU(merged(x), d, to + x);
        }
        fetch_below(to + block.size.width - 1, block.to_pitch);
        hn::StoreU(end, d, to + last);
    }
}

template <class Pixel, class Target>
HWY_INLINE void draw_stamp(const StampPixels<Pixel>& stamp, const Target& surface, Point top_left, bool soft) {
    const Point corner = top_left + stamp.box.origin();
    const Rect shown = intersect(whole(stamp.box.size()), rect_at(Point{} - corner, surface.size()));
    if (shown.empty()) return;
    const Pixel* values = stamp.values.data();
    const Block<Pixel> all{values + shown.y * stamp.box.width + shown.x,
                           reinterpret_cast<Pixel*>(surface.at(corner + shown.origin())),
                           stamp.box.width,
                           surface.pitch(),
                           shown.size(),
                           stamp.hole};
    if (stamp.spans.empty()) return draw_block<false>(all);
    const auto first =
        shown.y == 0 ? stamp.spans.begin() : std::ranges::lower_bound(stamp.spans, shown.y, {}, &StampSpan::y);
    for (const StampSpan span : std::span(first, stamp.spans.end())) {
        if (span.y >= shown.bottom()) break;
        const int left = std::max(span.left - shown.x, 0);
        const int width = std::min(span.right - shown.x, shown.width) - left;
        if (width <= 0) continue;
        const int y = span.y - shown.y;
        const Block<Pixel> row{all.from + y * all.from_pitch + left,
                               all.to + y * all.to_pitch + left,
                               0,
                               all.to_pitch,
                               {width, 1},
                               all.hole};
        if (span.solid)
            draw_block<true>(row);
        else if (soft)
            draw_over(view_as<Color>(std::span(row.from, width)), reinterpret_cast<Color*>(row.to));
        else
            draw_block<false>(row);
    }
}

void draw_words(const StampPixels<uint32_t>& stamp, const Canvas& surface, Point top_left, bool soft) {
    draw_stamp(stamp, surface, top_left, soft);
}

void draw_bytes(const StampPixels<uint8_t>& stamp, const Surface<uint8_t>& surface, Point top_left) {
    draw_stamp(stamp, surface, top_left, false);
}

}  // namespace gk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gk {

HWY_EXPORT(draw_words);
HWY_EXPORT(draw_bytes);

void draw_pixels(const StampPixels<uint32_t>& stamp, const Canvas& surface, Point top_left, bool soft) {
    HWY_DYNAMIC_DISPATCH(draw_words)(stamp, surface, top_left, soft);
}

void draw_pixels(const StampPixels<uint8_t>& stamp, const Surface<uint8_t>& surface, Point top_left) {
    HWY_DYNAMIC_DISPATCH(draw_bytes)(stamp, surface, top_left);
}

}  // namespace gk
#endif
