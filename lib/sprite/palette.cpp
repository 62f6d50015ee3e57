#include "sprite/palette.hpp"

#include <bit>
#include <unordered_map>

#include "image/color_list.hpp"

namespace gk {
namespace {

[[noreturn]] void fail_missing(const Location& where, Color color) {
    if (color.a == 255) fail(where, "the color {} is not in the palette; add it there or repaint the pixel", color);
    fail(where, "the color {} with alpha {} is not in the palette; make the pixel opaque or drop --palette", color,
         color.a);
}

}  // namespace

std::vector<Color> shared_palette(std::span<const Artwork> art) {
    const bool shared = std::ranges::count(art, art[0].palette, &Artwork::palette) == std::ssize(art);
    return shared ? art[0].palette : std::vector<Color>();
}

std::vector<Color> gather_palette(std::span<const Artwork> art) {
    ColorList list;
    for (const Artwork& one : art) for_each_visible(one, [&](Point p) { list.add(one.colors[p]); });
    if (list.colors().empty()) list.add({});
    return list.fits() ? list.colors() : std::vector<Color>();
}

void apply_palette(Artwork& art, const std::vector<Color>& palette) {
    std::unordered_map<uint32_t, uint8_t> first_index;
    for (size_t i = 0; i < palette.size(); ++i)
        first_index.emplace(std::bit_cast<uint32_t>(palette[i]), static_cast<uint8_t>(i));
    if (art.palette.empty()) art.indices = Plane<uint8_t>(art.colors.size());
    for_each_visible(art, [&](Point p) {
        const Color color = art.colors[p];
        if (art.indices[p] < palette.size() && palette[art.indices[p]] == color) return;
        const auto found = first_index.find(std::bit_cast<uint32_t>(color));
        if (found == first_index.end()) fail_missing(art.where.pixel(p), color);
        art.indices[p] = found->second;
    });
    art.palette = palette;
}

}  // namespace gk
