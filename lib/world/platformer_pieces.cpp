#include "world/platformer_pieces.hpp"

namespace gk::platformer {
namespace {

/// However far the hero jumps, a level stays within what a screen shows.
constexpr int tallest_step = 5;
constexpr int longest_gap = 10;
constexpr int widest_stretch = 256;
constexpr int thinnest_ground = 2;

}  // namespace

Stride::Stride(const Movement& movement)
    : physics(movement),
      body{ceil_div(physics.body.width, cell_unit), ceil_div(physics.body.height, cell_unit)},
      high(std::min(physics.highest_wall(), tallest_step)) {}

Sketch::Sketch(const Stride& stride, int height, int floor, int pressure, Random& random)
    : stride_(stride), cells_({widest_stretch, height}), floor_(floor), pressure_(pressure), random_(random) {}

int Sketch::gap_for(int rise) const {
    const int most = std::min(longest_gap, stride_.physics.widest_gap(std::min(std::abs(rise), stride_.high)));
    return std::max(stride_.body.width, round_div(most * by_pressure(30, 85), 100));
}

int Sketch::room_above() const {
    return std::max(0, floor_ - stride_.high - stride_.body.height - 2);
}

int Sketch::room_below() const {
    return std::max(0, cells_.height() - thinnest_ground - floor_);
}

void Sketch::lay(Part part, int x, int width, int rise, int thickness) {
    cells_.fill({x, floor_ - rise, width, thickness}, part);
}

void Sketch::ground(int width) {
    lay(earth, x_, width, 0, cells_.height());
    x_ += width;
}

/// Over a surface at that height, and in from its ends where it is long enough.
void Sketch::coins_over(int x, int width, int rise) {
    const int inset = width > 3 ? (width - std::min(width - 2, 4 + width % 2)) / 2 : 0;
    lay(coin, x + inset, width - 2 * inset, rise + 1);
}

/// It shows the way across a gap.
void Sketch::coin_arc(int x, int width, int rise) {
    const int top = rise + std::min(stride_.high, 3);
    lay(coin, x + (width - 1) / 2, 2 - width % 2, std::max(1, top));
    if (width < 3 || top < 2) return;
    for (const int side : {x + (width - 1) / 2 - 1, x + width / 2 + 1}) lay(coin, side, 1, top - 1);
}

void Sketch::stairs(int steps, bool up) {
    for (int step = 1; step <= steps; ++step) {
        const int height = up ? step : steps + 1 - step;
        lay(block, x_, stride_.body.width, height, height);
        ground(stride_.body.width);
    }
}

void Sketch::rest() {
    const int width = by_pressure(6, 3) + random_.below(3) + stride_.body.width;
    if (width >= 7 && stride_.high > stride_.body.height + 1 && random_.percent(55)) {
        const int rise = std::min(stride_.high, stride_.body.height + 3);
        lay(block, x_ + 2, width - 4, rise);
        coins_over(x_ + 2, width - 4, rise);
    }
    ground(width);
}

void Sketch::gaps() {
    const int count = by_pressure(1, 3) + random_.below(2);
    int drift = stride_.high < 2 ? 0 : random_.between(-1, 1);
    if ((drift > 0 ? room_above() : room_below()) < count) drift = 0;
    const int gap = gap_for(drift);
    const int rewarded = random_.below(count);
    for (int i = 0; i < count; ++i) {
        if (i == rewarded) coin_arc(x_, gap, std::min(drift, 0));
        x_ += gap;
        floor_ -= drift;
        ground(i + 1 < count ? footing() : 1);
    }
}

void Sketch::terraces() {
    const int step = std::clamp(by_pressure(1, 3), 1, std::max(1, stride_.high - 1));
    const int up = std::min(random_.between(1, 3), room_above() / step);
    for (int i = 0; i < up; ++i) {
        floor_ -= step;
        const int width = random_.between(3, 5) + (i + 1 == up ? 2 : 0);
        if (i + 1 == up) coins_over(x_, width, 0);
        ground(width);
    }
    for (int down = std::min(random_.between(up == 0 ? 2 : 1, 3), room_below() / step); down > 0; --down) {
        floor_ += step;
        ground(down > 1 ? random_.between(3, 4) : 1);
    }
}

void Sketch::pillars() {
    const int count = random_.between(3, 4);
    const int width = stride_.body.width + 1;
    const int most = std::min(stride_.high, 4);
    const bool is_over_pit = pressure_ >= 55;
    const int gap = is_over_pit ? gap_for(1) : random_.between(3, 5) + stride_.body.width - 1;
    const bool has_spikes = !is_over_pit && pressure_ >= 30 && gap <= gap_for(1) + 1;
    const auto advance = [&](int cells) {
        if (is_over_pit)
            x_ += cells;
        else
            ground(cells);
    };
    for (int i = 0; i < count; ++i) {
        const int rise = std::clamp(most - 2 + (i == 3 ? 1 : i), 1, std::max(1, most));
        lay(block, x_, width, rise, is_over_pit ? cells_.height() : rise);
        if (i == 2) coins_over(x_, width, rise);
        advance(width);
        if (i + 1 == count) break;
        if (has_spikes) lay(spikes, x_, gap, 1);
        advance(gap);
    }
    ground(1);
}

void Sketch::pyramids() {
    const int steps = std::min({stride_.high, room_above(), by_pressure(3, 4)});
    const int gap = std::max(2, gap_for(0));
    stairs(steps, true);
    coin_arc(x_, gap, steps - 1);
    if (pressure_ >= 25)
        x_ += gap;
    else
        ground(gap);
    stairs(steps, false);
}

void Sketch::islands() {
    const int count = by_pressure(2, 4) + random_.below(2);
    const int step = std::min(stride_.high / 2, by_pressure(1, 2));
    const int gap = gap_for(step);
    const int width = footing() - (pressure_ < 50 ? 1 : 0);
    const int peak = (count + 1) / 2;
    for (int i = 1; i <= count; ++i) {
        const int rise = std::min(step * std::min(i, count + 1 - i), room_above());
        x_ += gap;
        lay(plank, x_, width, rise);
        if (i == peak) coins_over(x_, width, rise);
        x_ += width;
    }
    x_ += gap;
    ground(1);
}

void Sketch::spike_beds() {
    const int count = random_.between(2, 3);
    const int width = std::max(1, gap_for(1) - 1);
    for (int i = 0; i < count; ++i) {
        lay(spikes, x_, width, 1);
        if (i + 1 == count) coin_arc(x_, width, 1);
        ground(width + (i + 1 < count ? footing() + 1 : 0));
    }
}

/// The plain way is along the ground. The reward is on planks that climb away from it.
void Sketch::high_route() {
    const int count = random_.between(3, 4);
    const int step = std::min(2, stride_.high / 2);
    const int gap = std::max(2, gap_for(step) - 1);
    const int first = std::min(stride_.high, stride_.body.height + 2);
    for (int i = 0; i < count; ++i) {
        const int rise = std::min(first + step * std::min(i, 2), floor_ - stride_.body.height - 2);
        const int width = i == 2 ? 5 + stride_.body.width : std::max(3, footing() - 1);
        lay(plank, x_, width, rise);
        if (i == 2) coins_over(x_, width, rise);
        if (i == 2 && pressure_ >= 20) lay(spikes, x_ + width / 2 - 1, 2, 1);
        ground(width + (i + 1 < count ? gap : 0));
    }
}

void Sketch::cliff() {
    const int rise = std::min(stride_.high + random_.between(1, 2), room_above());
    if (rise <= stride_.high) return terraces();
    lay(rungs, x_, 1, rise, rise);
    ground(1);
    floor_ -= rise;
    const int top = random_.between(5, 8);
    coins_over(x_, top, 0);
    ground(top);
    floor_ += rise;
    if (random_.percent(50) || stride_.high < 2) {
        lay(rungs, x_, 1, rise, rise);
        return ground(1);
    }
    const int foot = std::exchange(floor_, floor_ - rise);
    while (floor_ + 2 < foot) {
        floor_ += 2;
        ground(3);
    }
    floor_ = foot;
}

/// Planks in a zigzag, up the face of a wall that no jump clears.
void Sketch::tower() {
    const int step = std::max(1, std::min(stride_.high, stride_.body.height + 2));
    const int rise = std::min(2 * step + 1, room_above());
    const int width = 2 + stride_.body.width;
    for (int level = 1; level * step < rise; ++level)
        lay(plank, x_ + (level % 2 == 1 ? 0 : width + 1), width, level * step);
    ground(2 * width + 2);
    floor_ -= rise;
    coins_over(x_, 5, 0);
    ground(5);
    for (int left = rise; left > 0; left -= step) {
        floor_ += std::min(step, left);
        ground(left > step ? footing() : 1);
    }
}

void Sketch::finale() {
    const int steps = std::min({stride_.high, room_above(), 4});
    stairs(steps, true);
    lay(block, x_, 1, steps, steps);
    ground(6);
}

}  // namespace gk::platformer
