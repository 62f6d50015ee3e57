#include "games/arena/space.hpp"

namespace gk::arena {
namespace {

/// Each shape is a square with a rim round it: a circle is all rim, and a square has none.
bool rounded_squares_meet(Point gap, int half_sides, int rims) {
    const Point outside{std::abs(gap.x) - half_sides, std::abs(gap.y) - half_sides};
    return (outside.x < 0 && outside.y < 0) || within({std::max(outside.x, 0), std::max(outside.y, 0)}, rims);
}

int half_side(Shape shape, int radius) {
    return shape == Shape::square ? radius : 0;
}

}  // namespace

bool overlap(Shape shape, Point place, int radius, const Thing& other) {
    if (shape == Shape::immaterial || other.rules().shape == Shape::immaterial) return false;
    const int half_sides = half_side(shape, radius) + half_side(other.rules().shape, other.radius);
    return rounded_squares_meet(other.place - place, half_sides, radius + other.radius - half_sides);
}

int Space::add(const Thing& thing) {
    if (free_.empty()) {
        free_.push_back(static_cast<int>(things_.size()));
        things_.emplace_back();
    }
    const int id = free_.back();
    free_.pop_back();
    things_[id] = thing;
    lists_.insert(id, cell_of(thing.place));
    return id;
}

void Space::remove(int id) {
    lists_.remove(id, cell_of(things_[id].place));
    things_[id] = {};
    free_.push_back(id);
}

void Space::put(int id, Point place) {
    lists_.move(id, cell_of(std::exchange(things_[id].place, place)), cell_of(place));
}

bool Space::fits(int id, Point place) {
    const Thing& thing = things_[id];
    const KindRules& rules = thing.rules();
    if (rules.ground == Ground::any) return true;
    const int square = half_side(rules.shape, thing.radius);
    bool grounded = true;
    for_each_point(cells_round(place, thing.radius), [&](Point cell) {
        if (static_cast<Ground>(land_.value_or(cell, static_cast<uint8_t>(Ground::any))) != rules.ground)
            grounded = grounded &&
                       !rounded_squares_meet(center_of(cell) - place, cell_unit / 2 + square, thing.radius - square);
    });
    const auto blocks = [&](int /*other_id*/, const Thing& other) {
        return other.rules().solid && other.rules().ground == rules.ground;
    };
    return grounded && !(rules.solid && find_overlap(id, place, blocks));
}

bool Space::try_move(int id, Point step) {
    if (step == Point{} || !fits(id, things_[id].place + step)) return false;
    put(id, things_[id].place + step);
    return true;
}

bool Space::slide(int id, Point step) {
    return try_move(id, step) ||
           (step.x != 0 && step.y != 0 && (try_move(id, {step.x, 0}) || try_move(id, {0, step.y})));
}

}  // namespace gk::arena
