#include "render/map_picture.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "render/map_renderer.hpp"

namespace gk {
namespace {

/// The map's pixels, with room for each layer's offset.
Rect frame_of(const Map& map) {
    return unite(rect_at(map.least_offset, map.pixel_size()), rect_at(map.most_offset, map.pixel_size()));
}

}  // namespace

Size map_picture_size(const Map& map, int zoom) {
    const Rect frame = frame_of(map);
    const auto side = [&](int64_t pixels) {
        return std::max<int64_t>(1, round_div<int64_t>(pixels * zoom, full_size));
    };
    return limit::image.check(map.where.part("at this --scale"), side(frame.width), side(frame.height));
}

void write_map_picture(const Map& map, int zoom, RowSink& sink, Host& host) {
    const Point corner = View{zoom}.to_screen(frame_of(map).origin());
    std::array<std::optional<MapRenderer>, max_workers> renderers;
    stream_rows(
        {}, {&sink},
        [&](Strip& strip) {
            auto& renderer = renderers[strip.worker];
            if (!renderer) renderer.emplace(map);
            const int width = sink.shape.size.width;
            renderer->draw({view_as<Color>(std::span(strip.outputs[0])).data(), {width, strip.height}, width},
                           {{zoom, corner + Point{0, strip.top}}});
        },
        host);
}

}  // namespace gk
