#include "atlas/page_picture.hpp"

#include "image/bleed.hpp"
#include "image/blend.hpp"

namespace gk {
namespace {

/// `pixels_of(AtlasFrame)` gives a plane the size of the frame's own.
template <class Pixel, class PixelsOf>
void draw_frames_on(Plane<Pixel>& picture, const SpriteAtlas& atlas, int page, PixelsOf pixels_of) {
    for (const int frame : atlas.pages[page].frames) {
        const FramePlace place = atlas.places[frame];
        if (place.is_copy) continue;
        const Plane<Pixel>& pixels = pixels_of(atlas.art.frames[frame]);
        for_each_point(pixels.bounds().grown(atlas.extrusion), [&](Point p) {
            picture[place.corner + (place.rotated ? Point{pixels.height() - 1 - p.y, p.x} : p)] =
                pixels[pixels.size().nearest(p)];
        });
    }
}

Image bled(Image image) {
    bleed(view_as<uint8_t>(image.values()), {image.size()});
    return image;
}

}  // namespace

Image draw_page(const SpriteAtlas& atlas, int page, PageAlpha alpha) {
    Image picture(atlas.pages[page].size);
    draw_frames_on(picture, atlas, page, [](const AtlasFrame& frame) -> const Image& { return frame.colors; });
    if (alpha == PageAlpha::premultiplied)
        for (Color& color : picture.values()) color = premultiplied(color);
    if (alpha != PageAlpha::bled) return picture;
    // The padding takes the nearest color, and within a frame only its own colors count.
    picture = bled(std::move(picture));
    draw_frames_on(picture, atlas, page, [](const AtlasFrame& frame) { return bled(frame.colors); });
    return picture;
}

std::optional<IndexedImage> draw_indexed_page(const SpriteAtlas& atlas, int page, PageAlpha alpha) {
    std::vector<Color> palette = atlas.art.palette;
    const size_t clear = std::ranges::find(palette, 0, &Color::a) - palette.begin();
    if (clear == max_colors) return std::nullopt;
    palette.resize(std::max(palette.size(), clear + 1));
    if (alpha == PageAlpha::premultiplied)
        for (Color& color : palette) color = premultiplied(color);
    const auto hole = static_cast<uint8_t>(clear);
    Plane<uint8_t> indices(atlas.pages[page].size, hole);
    draw_frames_on(indices, atlas, page, [&](const AtlasFrame& frame) {
        return make_plane(frame.colors.size(),
                          [&](Point p) { return frame.colors[p].a == 0 ? hole : frame.indices[p]; });
    });
    return IndexedImage{std::move(indices), std::move(palette)};
}

}  // namespace gk
