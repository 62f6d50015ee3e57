#include "world/painted.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "world/relief.hpp"

namespace gk {

Grid read_painted_grid(const Image& image, const Legend& legend, ColorMatch match, const Location& where, Host& host) {
    constexpr size_t most_explained = 64;
    std::vector<Color> explained;
    const auto code_of = [&](Color color, Point p) {
        const Kind& kind = *std::ranges::min_element(
            legend.kinds, {}, [&](const Kind& one) { return distance_squared(one.color, color); });
        if (match == ColorMatch::exact && !kind.color.same_rgb(color))
            fail(where.pixel(p), "{} is not in the legend, whose nearest is {} for {}; paint with a hard brush", color,
                 kind.color, kind.name);
        if (explained.size() < most_explained && std::ranges::count(explained, color) == 0) {
            explained.push_back(color);
            host.explain(where.pixel(p), fmt::format("{} is {} ({})", color, kind.name, kind.color));
        }
        return kind.code;
    };
    Color last;
    uint8_t code = 0;
    return make_plane(limit::whole_map.check(where, image.size()), [&](Point p) {
        if (image[p].a == 0) return legend.kinds[0].code;
        if (image[p] != last) code = code_of(image[p], p);
        last = image[p];
        return code;
    });
}

Grid read_height_grid(RowSource& source, int land, int terrains) {
    Relief relief{Heights(limit::whole_map.check(source.where, source.shape.size)), {}};
    std::ranges::copy(read_all_rows(source, {1, 16}), view_as<uint8_t>(relief.heights.values()).begin());
    const auto [lowest, highest] = std::ranges::minmax(relief.heights.values());
    if (lowest == highest) fail(source.where, "every pixel has the same height, so there is no coast to find");
    const Rect all = relief.heights.bounds();
    cut_terrains(relief, highest_cells(relief.heights, all, land_cells(all.size(), land)), terrains, false);
    return std::move(relief.terrains);
}

Image paint_cells(const Map& map, Rect area) {
    const auto colors = map.legend->colors();
    const Grid cells = map.codes().in(area);
    return make_plane(area.size(), [&](Point p) { return colors[cells[p]]; });
}

}  // namespace gk
