#include "render/map_picture.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "render/world_renderer.hpp"

namespace gk {
namespace {

/// Only a map by itself gets room for its layers' offsets.
Rect frame_of(std::span<const Map> maps) {
    if (!maps[0].place) return maps[0].roomy_frame();
    Rect frame;
    for (const Map& map : maps) frame = unite(frame, map.frame().moved(corner_in_world(map)));
    return frame;
}

}  // namespace

Size map_picture_size(std::span<const Map> maps, int zoom, const Location& where) {
    const Rect frame = frame_of(maps);
    const auto side = [&](int64_t pixels) {
        return std::max<int64_t>(1, round_div<int64_t>(pixels * zoom, full_size));
    };
    return limit::image.check(where.part("at this --scale"), side(frame.width), side(frame.height));
}

void write_map_picture(std::span<const Map> maps, int zoom, RowSink& sink, Host& host) {
    const Point corner = View{zoom}.to_screen(frame_of(maps).origin());
    std::array<std::optional<WorldRenderer>, max_workers> renderers;
    stream_rows(
        {}, {&sink},
        [&](Strip& strip) {
            auto& renderer = renderers[strip.worker];
            if (!renderer) renderer.emplace(maps, Point{});
            const int width = sink.shape.size.width;
            renderer->draw({view_as<Color>(std::span(strip.outputs[0])).data(), {width, strip.height}, width},
                           {{zoom, corner + Point{0, strip.top}}});
        },
        host);
}

}  // namespace gk
