#include "atlas/frame_set.hpp"

#include "image/bounds.hpp"

namespace gk {

AtlasFrame atlas_frame(const Artwork& art, const Cut& cut, bool trim) {
    const Image untrimmed = cut_out(art.colors, cut);
    Rect kept = trim ? visible_bounds(untrimmed) : untrimmed.bounds();
    if (kept.empty()) kept = {0, 0, 1, 1};
    Image colors = untrimmed.crop(kept);
    Plane<uint8_t> indices = art.palette.empty() ? Plane<uint8_t>() : cut_out(art.indices, cut).crop(kept);
    for_each_point(indices.bounds(), [&](Point p) { indices[p] = colors[p].a == 0 ? 0 : indices[p]; });
    for (Color& color : colors.values()) color = color.a == 0 ? Color{} : color;
    return {.name = cut.name,
            .where = art.where,
            .size = cut.size,
            .offset = kept.origin(),
            .colors = std::move(colors),
            .indices = std::move(indices),
            .pivot = cut.pivot,
            .milliseconds = cut.milliseconds};
}

}  // namespace gk
