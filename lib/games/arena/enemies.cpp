#include "games/arena/arena.hpp"

namespace gk::arena {
namespace {

struct Span {
    int least;
    int most;
    int at(int fraction) const { return least + scale(most - least, fraction, fixed_one); }
    int any(Random& random) const { return random.between(least, most); }
};

// The first four go with strength, and the others by chance.
constexpr Span sizes{smallest_enemy, largest_enemy};
constexpr Span healths{50 * point, 200 * point};
constexpr Span bite_damages{4 * point, 12 * point};
constexpr Span shot_damages{1 * point, 5 * point};
constexpr Span bite_periods{200, 500};
constexpr Span shot_periods{300, 1000};
constexpr Span bullet_lives{ticks_of(1000), ticks_of(4000)};
constexpr Span bullet_speeds{speed_of(50), speed_of(150)};
constexpr Span whim_lengths{ticks_of(2000), ticks_of(6000)};

constexpr int percent_of_land_shooting = 25;
constexpr int turn_per_tick = full_turn / 4 / ticks_per_second;
constexpr int notice_range = tiles(800);
constexpr int shooting_range = tiles(700);
constexpr int bite_reach = tiles(10);
constexpr int aim_tolerance = full_turn / 24;

/// The shorter way round from one angle to another.
int turn_between(int from, int to) {
    return wrap(to - from + full_turn / 2, full_turn) - full_turn / 2;
}

}  // namespace

Thing make_enemy(ThingKind kind, Point place, int strength, Random& random) {
    Thing enemy{.kind = kind, .place = place, .size = sizes.at(strength)};
    enemy.radius = radius_of(enemy.size);
    enemy.speed = 2 * (tiles(125) - enemy.size) / ticks_per_second;
    enemy.health = enemy.full_health = healths.at(strength);
    enemy.heading = random.below(full_turn);
    enemy.bite = {bite_damages.at(strength), bite_periods.any(random)};
    if (kind == ThingKind::land_enemy && !random.percent(percent_of_land_shooting)) return enemy;
    enemy.gun = {shot_damages.at(strength), shot_periods.any(random)};
    enemy.bullet_speed = bullet_speeds.any(random);
    enemy.bullet_ticks = bullet_lives.any(random);
    return enemy;
}

bool Arena::friend_in_line(int id, Point line) {
    const Point from = space[id].place;
    const int64_t length = ihypot(line.x, line.y);
    bool found = false;
    space.for_each_near(
        from + Point{line.x / 2, line.y / 2}, std::max(std::abs(line.x), std::abs(line.y)) / 2 + bullet_radius,
        [&](int other_id) {
            const Thing& other = space[other_id];
            if (other_id == id || !other.is_enemy()) return;
            ++space.collision_checks;
            const Point gap = other.place - from;
            const int64_t along = int64_t{gap.x} * line.x + int64_t{gap.y} * line.y;
            const int64_t aside = std::abs(int64_t{gap.x} * line.y - int64_t{gap.y} * line.x);
            found = found || (along > 0 && along < length * length && aside < length * (other.radius + bullet_radius));
        });
    return found;
}

void Arena::attack(int id, Point to_player) {
    Thing& enemy = space[id];
    if (enemy.bite.ready() && within(to_player, enemy.radius + player().radius + bite_reach)) {
        enemy.bite.use();
        hurt(player_id, enemy.bite.damage, false);
    }
    if (!enemy.gun.ready() || !within(to_player, shooting_range)) return;
    if (std::abs(turn_between(enemy.heading, angle_of(to_player))) <= aim_tolerance && !friend_in_line(id, to_player))
        shoot(id, angle_of(to_player));
}

void Arena::step_enemy(int id) {
    Thing& enemy = space[id];
    enemy.bite.cool();
    enemy.gun.cool();
    if (--enemy.whim_ticks < 0) {
        enemy.whim = random.below(full_turn);
        enemy.whim_ticks = whim_lengths.any(random);
        enemy.side = random.percent(50) ? 1 : -1;
    }
    const Point to_player = player().place - enemy.place;
    const bool noticed = outcome == Outcome::playing && within(to_player, notice_range);
    const bool fleeing = powers[Bonus::firepower] > 0;
    const int away = fleeing ? full_turn / 2 : 0;
    const int wanted = noticed ? angle_of(to_player) + away : enemy.whim;
    enemy.heading =
        wrap(enemy.heading + std::clamp(turn_between(enemy.heading, wanted), -turn_per_tick, turn_per_tick), full_turn);
    if (noticed && !fleeing) attack(id, to_player);
    if (space.try_move(id, polar(enemy.heading, enemy.speed))) return;
    if (noticed && !fleeing && within(to_player, enemy.radius + player().radius + bite_reach)) return;
    if (!space.try_move(id, polar(enemy.heading + enemy.side * full_turn / 4, enemy.speed))) enemy.side = -enemy.side;
}

}  // namespace gk::arena
