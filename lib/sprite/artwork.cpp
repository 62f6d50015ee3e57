#include "sprite/artwork.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

/// Some packers put the spacing after the last frame too.
bool divides(int whole, int part, const SheetGrid& grid) {
    const int room = whole - 2 * grid.margin;
    return room >= part && ((room + grid.spacing) % (part + grid.spacing) == 0 || room % (part + grid.spacing) == 0);
}

/// The lengths that divide `whole` and are nearest to `part`, one on each side of it.
std::vector<int> nearest_divisors(int whole, int part, const SheetGrid& grid) {
    if (divides(whole, part, grid)) return {part};
    std::vector<int> found;
    for (const int step : {-1, 1}) {
        int length = std::min(part, whole + 1) + step;
        while (length >= 1 && length <= whole && !divides(whole, length, grid)) length += step;
        if (length >= 1 && length <= whole) found.push_back(length);
    }
    return found;
}

void check_divides(const Artwork& art, Size frame) {
    const SheetGrid& grid = art.grid;
    std::vector<Size> sizes;
    for (const int width : nearest_divisors(grid.sheet.width, frame.width, grid))
        for (const int height : nearest_divisors(grid.sheet.height, frame.height, grid))
            sizes.push_back({width, height});
    if (sizes.empty()) fail(art.where, "a margin of {} leaves nothing of the {} sheet", grid.margin, grid.sheet);
    if (sizes[0] == frame) return;
    const bool gaps = grid.margin + grid.spacing > 0;
    fail(art.where, "frames of {} don't divide the {} sheet{}; try --frame {}, or {} --margin and --spacing", frame,
         grid.sheet, gaps ? fmt::format(" with margin {} and spacing {}", grid.margin, grid.spacing) : "",
         join(sizes, " or "), gaps ? "check" : "pass");
}

}  // namespace

void warn_of_gaps(const Artwork& art, Host& host) {
    if (art.grid.margin + art.grid.spacing == 0) return;
    Image gaps = art.colors;
    for (const Cut& cut : art.cuts) gaps.fill(cut.area, {});
    for (int y = 0; y < gaps.height(); ++y)
        for (int x = 0; x < gaps.width(); ++x)
            if (gaps[{x, y}].a != 0)
                return host.warn(art.where.pixel({x, y}), "visible pixels in the margin and spacing are left out");
}

void cut_grid(Artwork& art, Size frame, int margin, int spacing) {
    art.grid = {art.colors.size(), margin, spacing};
    check_divides(art, frame);
    const int64_t count = art.grid.count(frame).area();
    if (count > max_frames)
        fail(art.where, "{} frames of {} are past the limit of {} frames", count, frame, max_frames);
    for (int i = 0; i < count; ++i) art.cuts.push_back({art.grid.cell(frame, i), frame});
}

}  // namespace gk
