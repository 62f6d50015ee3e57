#include "level/level.hpp"

#include "base/limits.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"

namespace gk {

Level make_level(std::string name, Grid grid) {
    Level level{{std::move(name), grid.size()}, {}};
    level.layers.push_back(std::move(grid));
    return level;
}

LazyLevel as_lazy(Level level) {
    const auto layers = std::make_shared<const std::vector<Grid>>(std::move(level.layers));
    const bool wraps = property(level.properties, "shape") == "wrap" && !level.properties.contains("region");
    LazyLevel lazy{std::move(level),
                   [layers](int layer, Rect area) {
                       const Grid& grid = (*layers)[layer];
                       if (intersect(area, grid.bounds()) == area) return grid.crop(area);
                       return make_plane(area.size(), [&](Point p) {
                           return grid[{wrap(area.x + p.x, grid.width()), wrap(area.y + p.y, grid.height())}];
                       });
                   },
                   static_cast<int>(layers->size())};
    if (wraps) lazy.reach = lazy.reach.grown(1);
    return lazy;
}

Level load_level(const LazyLevel& level) {
    limit::whole_map.check(level.where, level.size);
    Level loaded{level, {}};
    for (int layer = 0; layer < level.layers; ++layer) loaded.layers.push_back(level.cells(layer, whole(level.size)));
    return loaded;
}

Grid cells_with_border(const LazyLevel& level, int layer, Rect area) {
    const Rect wanted = area.grown(1);
    const Rect known = intersect(wanted, level.reach);
    const Grid cells = level.cells(layer, known);
    Grid bordered(wanted.size());
    for (int y = 0; y < wanted.height; ++y) {
        const auto from = cells.row(std::clamp(wanted.y + y - known.y, 0, known.height - 1));
        const auto to = bordered.row(y);
        to.front() = from.front();
        to.back() = from.back();
        std::ranges::copy(from, to.begin() + (known.x - wanted.x));
    }
    return bordered;
}

void stream_cells(Size size, const std::function<void(Rect, Bytes&)>& encode,
                  const std::function<void(ByteView)>& write, Host& host) {
    // Generators pay for a margin round each strip, so strips are tall; they are even so that nibbles pair up.
    const int step = std::max(64, (1 << 19) / size.width / 2 * 2);
    const int strips = ceil_div(size.height, step);
    std::array<Bytes, max_workers> encoded;
    if (strips == 1) {
        encode(whole(size), encoded[0]);
        return write(encoded[0]);
    }
    run_pipeline(host.threads(), strips,
                 {
                     {Stage::any_order,
                      [&](int item, int worker) {
                          encoded[worker].clear();
                          encode(intersect({0, item * step, size.width, step}, whole(size)), encoded[worker]);
                      }},
                     {Stage::in_order,
                      [&](int item, int worker) {
                          write(encoded[worker]);
                          host.progress(item + 1, strips);
                      }},
                 });
}

}  // namespace gk
