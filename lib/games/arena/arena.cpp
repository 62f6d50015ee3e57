#include "games/arena/arena.hpp"

namespace gk::arena {
namespace {

constexpr int debris_pieces = 16;
constexpr int bonus_radius = tiles(30);
constexpr int earshot = tiles(1200);
constexpr int kill_points = 10;

}  // namespace

Arena::Arena(Grid land, Point start, Seed seed) : space(std::move(land)), random(seed) {
    space.add(
        {.kind = ThingKind::player, .place = center_of(start), .radius = radius_of(player_size), .size = player_size});
    apply_powers();
    space[player_id].health = player().full_health;
}

void Arena::hear(Sound sound, Point place) {
    if (within(place - player().place, earshot) && std::ranges::count(sounds, sound) == 0) sounds.push_back(sound);
}

void Arena::shoot(int id, int angle) {
    Thing& shooter = space[id];
    shooter.gun.use();
    born_.push_back({.kind = ThingKind::bullet,
                     .place = shooter.place + polar(angle, shooter.radius),
                     .radius = bullet_radius,
                     .velocity = polar(angle, shooter.speed + shooter.bullet_speed),
                     .ticks_left = shooter.bullet_ticks,
                     .bonus = id == player_id && powers[Bonus::firepower] > 0 ? Bonus::firepower : Bonus::nothing,
                     .owner = id,
                     .damage = shooter.gun.damage});
}

void Arena::burst(int crate) {
    const Thing& broken = space[crate];
    for (int piece = 0; piece < debris_pieces; ++piece) {
        const int angle = piece * full_turn / debris_pieces;
        born_.push_back({.kind = ThingKind::debris,
                         .place = broken.place + polar(angle, broken.radius / 2),
                         .velocity = polar(angle, random.between(speed_of(100), speed_of(400))),
                         .ticks_left = debris_ticks});
    }
    if (broken.bonus != Bonus::nothing)
        born_.push_back(
            {.kind = ThingKind::bonus, .place = broken.place, .radius = bonus_radius, .bonus = broken.bonus});
    hear(Sound::crate, broken.place);
    space.remove(crate);
}

void Arena::hurt(int id, int damage, bool by_player) {
    if (id == player_id && (powers[Bonus::shield] > 0 || outcome != Outcome::playing)) return;
    Thing& thing = space[id];
    thing.health = std::max(0, thing.health - damage);
    thing.flash = flash_ticks;
    if (id == player_id) hear(Sound::hit, thing.place);
    if (thing.health > 0) return;
    if (thing.kind == ThingKind::crate) return burst(id);
    thing.kind = ThingKind::corpse;
    thing.ticks_left = fade_ticks;
    hear(id == player_id ? Sound::lose : Sound::kill, thing.place);
    if (id == player_id) outcome = Outcome::lost;
    if (!by_player || outcome != Outcome::playing) return;
    ++kills;
    score += kill_points;
}

void Arena::step_bullet(int id) {
    const Thing& bullet = space[id];
    const auto is_target = [&](int other_id, const Thing& other) {
        return other.rules().solid && other_id != bullet.owner;
    };
    // In hops no longer than its own radius, so that it can't jump over anything.
    const int hops = (std::abs(bullet.velocity.x) + std::abs(bullet.velocity.y)) / bullet.radius + 1;
    for (int hop = 0; hop <= hops; ++hop) {
        const Point place = bullet.place + Point{bullet.velocity.x * hop / hops, bullet.velocity.y * hop / hops};
        if (const auto target = space.find_overlap(id, place, is_target)) {
            hurt(*target, bullet.damage, bullet.owner == player_id);
            return space.remove(id);
        }
    }
    space.put(id, bullet.place + bullet.velocity);
}

void Arena::step(const Controls& controls) {
    sounds.clear();
    ++tick;
    if (outcome == Outcome::playing) step_player(controls);
    before_ = controls;
    for (int id = 0; id < std::ssize(space.things()); ++id) {
        Thing& thing = space[id];
        thing.flash -= thing.flash > 0 ? 1 : 0;
        if (thing.is_enemy()) step_enemy(id);
        if (thing.kind == ThingKind::bullet) step_bullet(id);
        if (thing.kind == ThingKind::debris) {
            space.put(id, thing.place + thing.velocity);
            thing.velocity = {thing.velocity.x * 31 / 32, thing.velocity.y * 31 / 32};
        }
        // The dead player stays, unseen, for the camera and the enemies.
        if (thing.ticks_left > 0 && --thing.ticks_left == 0 && id != player_id) space.remove(id);
    }
    for (const Thing& thing : born_) space.add(thing);
    born_.clear();
}

}  // namespace gk::arena
