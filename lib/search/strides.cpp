#include "search/strides.hpp"

namespace gk::runner {
namespace {

/// A step's ticks tell how far it fell.
Point cell_after(Point cell, const Step& step) {
    const int fall = step.ticks / climb_ticks;
    switch (step.move) {
    case Move::left: return cell + Point{-1, fall};
    case Move::right: return cell + Point{1, fall};
    case Move::up: return cell + above;
    case Move::down: return cell + Point{0, fall};
    default: return cell;
    }
}

}  // namespace

Rect Stride::entered() const {
    const int top = std::min(from.y, to.y);
    return {to.x, top, 1, to.y - top + 1};
}

std::optional<Point> Stride::dug() const {
    if (step.move != Move::dig_left && step.move != Move::dig_right) return std::nullopt;
    return from + side_of(step.move) + below;
}

std::vector<Stride> strides_of(Point start, std::span<const Step> steps) {
    std::vector<Stride> strides;
    Stride last{.from = start, .to = start, .step = {}};
    for (const Step& step : steps) {
        last = {.from = last.to, .to = cell_after(last.to, step), .step = step, .tick = last.tick + step.ticks};
        strides.push_back(last);
    }
    for (int index = 0; index < std::ssize(strides); ++index) {
        Stride& dig = strides[index];
        const std::optional<Point> cell = dig.dug();
        if (!cell) continue;
        for (int later = index + 1; later < std::ssize(strides) && strides[later - 1].tick < dig.tick + hole_ticks;
             ++later) {
            const Stride& stride = strides[later];
            if (stride.from == *cell || stride.entered().contains(*cell) || stride.dug() == *cell + below)
                dig.needed_until = later;
        }
    }
    return strides;
}

}  // namespace gk::runner
