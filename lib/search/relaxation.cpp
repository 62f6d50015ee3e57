#include "search/relaxation.hpp"

namespace gk::runner {

bool Relaxation::reaches_gold(const Grid& cells, Point from, int gold_left) {
    constexpr std::array<Point, 2> sides{{{-1, 0}, {1, 0}}};
    const auto reach = [&](Point p) {
        if (std::exchange(seen_[p], uint8_t{1}) != 0) return;
        reached_.push_back(p);
        if (cells[p] == gold) --gold_left;
    };
    const auto stands_at = [&](Point p) {
        return seen_.value_or(p, 0) != 0 &&
               (cells[p] == ladder || cells[p] == rope || can_stand_on(cell_at(cells, p + below)));
    };
    const auto dig_under = [&](Point p) {
        if (cell_at(cells, p + below) != brick || seen_.value_or(p, 0) == 0) return;
        const bool has_room = leaves_room_to_dig(cells[p]) || cells[p] == gold || cells[p] == brick;
        if (has_room && (stands_at(p + sides[0]) || stands_at(p + sides[1]))) reach(p + below);
    };
    for (const Point p : reached_) seen_[p] = 0;
    reached_.clear();
    reach(from);
    for (size_t next = 0; next < reached_.size() && gold_left > 0; ++next) {
        const Point p = reached_[next];
        if (can_fall_into(cell_at(cells, p + below))) reach(p + below);
        if (cells[p] == ladder && can_enter(cell_at(cells, p + above))) reach(p + above);
        dig_under(p);
        if (!stands_at(p)) continue;
        for (const Point side : sides) {
            if (can_enter(cell_at(cells, p + side))) reach(p + side);
            dig_under(p + side);
        }
    }
    return gold_left <= 0;
}

}  // namespace gk::runner
