#include "level/cells.hpp"

#include "base/math.hpp"
#include "base/parallel.hpp"

namespace gk {

Grid with_border(const Cells<uint8_t>& codes, Rect area) {
    const Rect wanted = area.grown(1);
    const Rect known = intersect(wanted, codes.area());
    const Grid cells = codes.in(known);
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

void stream_cells(Rect area, const std::function<void(Rect, Bytes&)>& encode,
                  const std::function<void(ByteView)>& write, Host& host, int strip_cells) {
    if (area.empty()) return;
    // Generators pay for a margin round each strip, so strips are tall; they are even so that nibbles pair up.
    const int step = std::max({2, strip_cells >> 13, strip_cells / area.width / 2 * 2});
    const int strips = ceil_div(area.height, step);
    std::array<Bytes, max_workers> encoded;
    if (strips == 1) {
        encode(area, encoded[0]);
        return write(encoded[0]);
    }
    run_pipeline(host.threads(), strips,
                 {
                     {Stage::any_order,
                      [&](int item, int worker) {
                          encoded[worker].clear();
                          encode(intersect({area.x, area.y + item * step, area.width, step}, area), encoded[worker]);
                      }},
                     {Stage::in_order,
                      [&](int item, int worker) {
                          write(encoded[worker]);
                          host.progress(item + 1, strips);
                      }},
                 });
}

}  // namespace gk
