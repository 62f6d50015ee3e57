#include "image/reshape.hpp"

#include "base/limits.hpp"
#include "base/math.hpp"
#include "image/bleed.hpp"
#include "image/bounds.hpp"
#include "image/compose.hpp"

namespace gk {
namespace {

Rect trimmed_area(ByteView pixels, Shape shape, const Location& where, Host& host) {
    const Rect area = shape.format.depth == 8 ? visible_bounds(view_as<Color>(pixels), shape.size)
                                              : visible_bounds(view_as<Rgba<uint16_t>>(pixels), shape.size);
    if (area.empty()) {
        host.warn(where, "no pixel is visible, so --trim leaves one transparent pixel");
        return whole({1, 1});
    }
    host.explain(where, fmt::format("trimmed to {},{}", area.origin(), area.size()));
    return area;
}

Size scaled_size(Size size, int scale, const Location& where) {
    const auto scaled = [&](int64_t side) {
        return std::max<int64_t>(1, round_div<int64_t>(side * scale, same_scale));
    };
    return limit::whole_image.check(where.part("scaled"), scaled(size.width), scaled(size.height));
}

}  // namespace

Composition reshaped(Composition picture, const Reshaping& steps, int depth, Host& host) {
    if (!steps.trim && steps.scale == same_scale && !steps.bleed) return picture;
    const Location where = picture.sources[0]->where;
    Shape shape{picture.shape.size, {4, depth}};
    Bytes pixels;
    write_composition(picture, Alpha::straight, *gather_rows(where, shape, [&](Bytes all) { pixels = std::move(all); }),
                      nullptr, host);
    if (steps.trim) {
        const Rect area = trimmed_area(pixels, shape, where, host);
        pixels = read_all_rows(*crop_rows(memory_rows(where, shape, std::move(pixels)), area), shape.format);
        shape.size = area.size();
    }
    if (const Size size = scaled_size(shape.size, steps.scale, where); size != shape.size) {
        pixels = resample(pixels, shape, size, steps.sampling, host.threads());
        shape.size = size;
    }
    if (steps.bleed) bleed(pixels, shape);
    return unchanged(memory_rows(where, shape, std::move(pixels)), depth);
}

}  // namespace gk
