#include "sprite/sprites.hpp"

#include "base/limits.hpp"
#include "base/math.hpp"
#include "sprite/runs.hpp"

namespace gk {

int64_t Animation::milliseconds() const {
    int64_t total = 0;
    for (const Step step : steps) total += step.milliseconds;
    return total;
}

Size SheetGrid::count(Size frame) const {
    const auto along = [&](int whole, int part) {
        return std::max(0, whole - 2 * margin + spacing) / (part + spacing);
    };
    return {along(sheet.width, frame.width), along(sheet.height, frame.height)};
}

Rect SheetGrid::cell(Size frame, int index) const {
    const int columns = std::max(1, count(frame).width);
    return rect_at(
        {margin + index % columns * (frame.width + spacing), margin + index / columns * (frame.height + spacing)},
        frame);
}

Image Sprites::image_of(int frame) const {
    const Frame& chosen = frames[frame];
    Image image(chosen.size);
    for (int y = 0; y < chosen.trim.height; ++y)
        decode_row(ByteView(runs).subspan(row_starts[chosen.first_row + y]), palette,
                   image.row(chosen.trim.y + y).subspan(chosen.trim.x, chosen.trim.width));
    return image;
}

Image Sprites::whole_sheet(const Location& where) const {
    const int count = static_cast<int>(frames.size());
    Rect biggest;
    for (const Frame& frame : frames) biggest = unite(biggest, whole(frame.size));
    SheetGrid cells = grid;
    if (cells.sheet == Size{}) {
        const bool one_row = int64_t{count} * biggest.width <= 4096;
        const int columns =
            one_row ? count : std::clamp(isqrt(count * biggest.size().area()) / biggest.width, 1, count);
        cells = {limit::whole_image.check(where, int64_t{columns} * biggest.width,
                                          int64_t{ceil_div(count, columns)} * biggest.height)};
    }
    Image sheet(cells.sheet);
    for (int i = 0; i < count; ++i) sheet.paste(image_of(i), cells.cell(biggest.size(), i).origin());
    return sheet;
}

}  // namespace gk
