#include "games/arena/arena.hpp"

namespace gk::arena {
namespace {

constexpr int heal_percent = 15;
constexpr Weapon firepower_gun{.damage = 25 * point, .period_milliseconds = 40};
constexpr int haste_speed = speed_of(600);
constexpr int strongest_push = speed_of(1000);
constexpr int bomb_damage = 35 * point;
constexpr int permanent_points = 100;

struct Ring {
    int degrees_apart;
    int speed;
    int ticks;
};
constexpr std::array<Ring, 3> bomb_rings{
    {{10, speed_of(200), ticks_of(2400)}, {20, speed_of(300), ticks_of(1600)}, {30, speed_of(400), ticks_of(800)}}};

}  // namespace

void Arena::apply_powers() {
    Thing& self = space[player_id];
    const bool ablaze = powers[Bonus::firepower] > 0;
    self.full_health = powers.value(Bonus::max_health);
    self.speed = powers[Bonus::haste] > 0 ? haste_speed : powers.value(Bonus::speed);
    self.gun.damage = ablaze ? firepower_gun.damage : powers.value(Bonus::damage);
    self.gun.period_milliseconds = ablaze ? firepower_gun.period_milliseconds : powers.value(Bonus::reload);
    self.bullet_speed = powers.value(Bonus::bullet_speed);
    self.bullet_ticks = powers.value(Bonus::bullet_life);
}

void Arena::grant(Bonus bonus) {
    const bool permanent = static_cast<int>(bonus) < permanent_bonuses;
    powers[bonus] = permanent ? powers[bonus] + 1 : rules_of(bonus).ticks;
    powers.last_bonus = bonus;
    powers.last_bonus_tick = tick;
    score += permanent ? permanent_points : 0;
    apply_powers();
    Thing& self = space[player_id];
    if (bonus == Bonus::max_health) self.health = self.full_health;
    if (bonus == Bonus::heal)
        self.health = std::min(self.full_health, self.health + self.full_health * heal_percent / 100);
    if (powers[Bonus::energy] == powers.of_each) outcome = Outcome::won;
    const Sound sound = bonus == Bonus::bomb ? Sound::bomb : Sound::bonus;
    sounds.push_back(outcome == Outcome::won ? Sound::win : sound);
    if (bonus != Bonus::bomb) return;
    for (const Ring& ring : bomb_rings)
        for (int degrees = 0; degrees < 360; degrees += ring.degrees_apart)
            born_.push_back({.kind = ThingKind::bullet,
                             .place = self.place,
                             .radius = bullet_radius,
                             .velocity = polar(degrees * full_turn / 360, ring.speed),
                             .ticks_left = ring.ticks,
                             .bonus = Bonus::bomb,
                             .owner = player_id,
                             .damage = bomb_damage});
}

void Arena::pick_up_bonuses() {
    const auto is_wanted = [&](int /*id*/, const Thing& thing) {
        return thing.kind == ThingKind::bonus && (thing.bonus != Bonus::heal || player().health < player().full_health);
    };
    if (const auto id = space.find_overlap(player_id, player().place, is_wanted)) {
        grant(space[*id].bonus);
        space.remove(*id);
    }
}

void Arena::apply_force() {
    std::vector<int> near;
    space.for_each_near(player().place, force_reach, [&](int id) { near.push_back(id); });
    for (const int id : near) {
        const Point gap = space[id].place - player().place;
        if (id == player_id || !within(gap, force_reach)) continue;
        const Point push = polar(angle_of(gap), scale(strongest_push, force_reach - ihypot(gap.x, gap.y), force_reach));
        // A bullet is turned away instead of moved, so that its flight stays unbroken.
        if (space[id].kind == ThingKind::bullet)
            space[id].velocity = space[id].velocity + Point{push.x / 8, push.y / 8};
        else
            space.slide(id, push);
    }
}

Point Arena::teleport_spot(Point aim) const {
    const int distance = std::max(ihypot(aim.x, aim.y) + 1, teleport_reach);
    return player().place + Point{scale(aim.x, teleport_reach, distance), scale(aim.y, teleport_reach, distance)};
}

void Arena::step_teleport(const Controls& controls) {
    if (!powers.teleport_target) {
        if (!controls.since(before_).has(Button::teleport) || !space.fits(player_id, teleport_spot(controls.aim)))
            return;
        powers.teleport_target = teleport_spot(controls.aim);
        powers.teleport_ticks = 0;
        sounds.push_back(Sound::select);
    }
    const int ticks = ++powers.teleport_ticks;
    if (ticks == windup_ticks) sounds.push_back(Sound::teleport);
    // If something has wandered onto the spot, the player grows back in the old place.
    if (ticks == windup_ticks + shrink_ticks) space.try_move(player_id, *powers.teleport_target - player().place);
    if (ticks == windup_ticks + 2 * shrink_ticks) powers.teleport_target.reset();
}

void Arena::step_player(const Controls& controls) {
    apply_powers();
    for (size_t i = permanent_bonuses; i < powers.held.size(); ++i) powers.held[i] -= powers.held[i] > 0 ? 1 : 0;
    powers.force_wait -= powers.force_wait > 0 ? 1 : 0;
    step_teleport(controls);
    Thing& self = space[player_id];
    self.gun.cool();
    if (controls.aim != Point{}) self.heading = angle_of(controls.aim);
    if (!powers.vanishing()) {
        const Point direction = controls.direction();
        const Point stride = direction * (direction.x != 0 && direction.y != 0 ? self.speed * 181 / 256 : self.speed);
        // Half a turn aside slips past what is round, as a hand would.
        if (!space.slide(player_id, stride) &&
            !space.try_move(player_id, {(stride.x - stride.y) / 2, (stride.y + stride.x) / 2}))
            space.try_move(player_id, {(stride.x + stride.y) / 2, (stride.y - stride.x) / 2});
        if (controls.has(Button::fire) && self.gun.ready()) {
            shoot(player_id, self.heading);
            sounds.push_back(Sound::shoot);
        }
        if (controls.has(Button::force) && powers.force_wait == 0) {
            powers.force_wait = force_period;
            sounds.push_back(Sound::force);
        }
    }
    if (powers.forcing()) apply_force();
    pick_up_bonuses();
}

}  // namespace gk::arena
