#include "support/arena_bot.hpp"

#include "level/flood.hpp"

namespace gk::arena {

void Bot::plan(const Arena& arena) {
    const bool hurt = arena.player().health < arena.player().full_health;
    std::vector<Point> goals;
    for (const Thing& thing : arena.space.things())
        if (thing.kind == ThingKind::crate || (thing.kind == ThingKind::bonus && (hurt || thing.bonus != Bonus::heal)))
            goals.push_back(cell_of(thing.place));
    steps_ = walking_distances(arena.space.land(), goals);
}

namespace {

/// How much a place is to be feared a third of a second from now.
int danger_at(const Arena& arena, Point place) {
    int danger = 0;
    arena.space.for_each_near(place, tiles(250), [&](int id) {
        const Thing& thing = arena.space[id];
        const auto closeness = [&](Point other, int reach) {
            return std::max(0, reach - ihypot(other.x - place.x, other.y - place.y));
        };
        if (thing.is_enemy())
            danger += 3 * closeness(thing.place + polar(thing.heading, 20 * thing.speed), thing.radius + tiles(110));
        if (thing.kind == ThingKind::bullet && thing.owner != player_id)
            danger += 3 * closeness(thing.place + thing.velocity * 20, tiles(70));
    });
    return arena.powers[Bonus::shield] > ticks_per_second ? 0 : danger;
}

}  // namespace

Controls Bot::decide(const Arena& arena) {
    if (arena.tick % 60 == 0) plan(arena);
    const Thing& self = arena.player();
    Point ahead = cell_of(self.place);
    for (const Point step : neighbors8)
        if (const int steps = steps_.value_or(cell_of(self.place) + step, unreached);
            steps != unreached && steps < steps_[ahead])
            ahead = cell_of(self.place) + step;
    Point goal = center_of(ahead);

    Controls controls;
    int nearest = tiles(600);
    arena.space.for_each_near(self.place, tiles(600), [&](int id) {
        const Thing& thing = arena.space[id];
        const Point gap = thing.place - self.place;
        const int distance = ihypot(gap.x, gap.y);
        if (thing.kind == ThingKind::bonus && thing.bonus != Bonus::heal && distance < tiles(150)) goal = thing.place;
        if (thing.is_enemy() && distance < tiles(100)) controls = controls.with(Button::force);
        const int urgency = thing.kind == ThingKind::crate ? distance / 8 : distance;
        if ((thing.kind != ThingKind::crate && thing.kind != ThingKind::land_enemy) || urgency >= nearest ||
            distance > tiles(600))
            return;
        nearest = urgency;
        controls = controls.with(Button::fire);
        controls.aim = gap;
    });
    const auto cost = [&](Point step) {
        const Point place = self.place + polar(angle_of(step), tiles(45));
        const bool wet = arena.space.land().value_or(cell_of(place), 0) == 0;
        return wet ? INT32_MAX : ihypot(goal.x - place.x, goal.y - place.y) + danger_at(arena, place);
    };
    const Point way = std::ranges::min(neighbors8, {}, cost);
    if (way.x != 0) controls = controls.with(way.x < 0 ? Button::left : Button::right);
    if (way.y != 0) controls = controls.with(way.y < 0 ? Button::up : Button::down);
    return controls;
}

}  // namespace gk::arena
