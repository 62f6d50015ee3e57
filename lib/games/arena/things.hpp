#pragma once

// What the arena is made of, and the numbers that it is tuned by.

#include "games/game.hpp"

namespace gk::arena {

/// A length, from hundredths of a tile.
constexpr int tiles(int hundredths) {
    return hundredths * cell_unit / 100;
}
/// A distance a tick, from hundredths of a tile a second.
constexpr int speed_of(int hundredths) {
    return tiles(hundredths) / ticks_per_second;
}
/// Health and damage are counted in tenths of a point.
inline constexpr int point = 10;

/// `length` in the direction `angle`, which turns from east to south.
inline Point polar(int angle, int length) {
    return {scale(icos(angle), length, fixed_one), scale(isin(angle), length, fixed_one)};
}
inline int angle_of(Point direction) {
    return iatan2(direction.y, direction.x);
}
constexpr bool within(Point gap, int64_t distance) {
    return length_squared(gap) < distance * distance;
}

enum class ThingKind : uint8_t { none, player, land_enemy, water_enemy, crate, bonus, bullet, debris, corpse };
enum class Shape : uint8_t { immaterial, circle, square };
/// The values are those of the terrain grid.
enum class Ground : uint8_t { water, land, any };

struct KindRules {
    Shape shape;
    Ground ground;
    /// Solid things on the same ground keep out of each other, and bullets stop at them all.
    bool solid;
    /// Lower ones are drawn first.
    int depth;
};

inline constexpr std::array<KindRules, 9> kind_rules{{
    {Shape::immaterial, Ground::any, false, 0},  // none
    {Shape::circle, Ground::land, true, 2},      // player
    {Shape::circle, Ground::land, true, 2},      // land_enemy
    {Shape::circle, Ground::water, true, 1},     // water_enemy
    {Shape::square, Ground::land, true, 2},      // crate
    {Shape::circle, Ground::land, false, 2},     // bonus
    {Shape::circle, Ground::any, false, 0},      // bullet
    {Shape::immaterial, Ground::any, false, 3},  // debris
    {Shape::immaterial, Ground::any, false, 1},  // corpse
}};

/// The permanent ones, then the passing ones.
enum class Bonus : uint8_t {
    damage,
    bullet_speed,
    bullet_life,
    reload,
    max_health,
    speed,
    energy,
    heal,
    firepower,
    bomb,
    haste,
    shield,
    nothing
};
inline constexpr int permanent_bonuses = 7;
inline constexpr int passing_bonuses = 5;
inline constexpr int crates_of_each = 10;

struct BonusRules {
    std::string_view name;
    std::string_view title;
    /// A permanent bonus's value with none of its kind, and with all ten.
    int least = 0;
    int most = 0;
    /// How long a passing one lasts.
    int ticks = 0;
};

inline constexpr std::array<BonusRules, permanent_bonuses + passing_bonuses> bonus_rules{{
    {"damage", "Bullet damage", 5 * point / 2, 25 * point / 2},
    {"bullet_speed", "Bullet speed", speed_of(100), speed_of(400)},
    {"bullet_life", "Bullet range", ticks_of(2000), ticks_of(5000)},
    {"reload", "Faster reload", 450, 50},
    {"max_health", "More health", 300 * point, 800 * point},
    {"speed", "More speed", speed_of(200), speed_of(400)},
    {"energy", "Energy source"},
    {"heal", "Healed"},
    {.name = "firepower", .title = "Firepower!", .ticks = ticks_of(10'000)},
    {"bomb", "Bomb!"},
    {.name = "haste", .title = "Haste!", .ticks = ticks_of(15'000)},
    {.name = "shield", .title = "Shield!", .ticks = ticks_of(20'000)},
}};

constexpr const BonusRules& rules_of(Bonus bonus) {
    return bonus_rules[static_cast<int>(bonus)];
}

inline constexpr int flash_ticks = ticks_of(400);
inline constexpr int fade_ticks = ticks_of(1000);
inline constexpr int debris_ticks = ticks_of(2000);

/// A bite or a gun. It keeps the part of a tick that is left over, so that any period comes out right on average.
struct Weapon {
    int damage = 0;
    int period_milliseconds = 0;
    /// In thousandths of a tick.
    int wait = 0;

    void cool() { wait -= wait > 0 ? 1000 : 0; }
    bool ready() const { return damage > 0 && wait <= 0; }
    void use() { wait += period_milliseconds * ticks_per_second; }
};

struct Thing {
    ThingKind kind = ThingKind::none;
    Point place{};
    /// Half a square's side.
    int radius = 0;
    /// Of bullets and debris.
    Point velocity{};
    /// Until it is gone, or 0 for what stays.
    int ticks_left = 0;
    int health = 0;
    int full_health = 0;
    int flash = 0;
    /// What a bonus is, a crate holds, or a bullet came from.
    Bonus bonus = Bonus::nothing;
    /// Who fired a bullet, and what it does.
    int owner = -1;
    int damage = 0;

    // Of creatures.
    ThingKind was = kind;
    int size = 0;
    int speed = 0;
    int heading = 0;
    /// Where it means to go when the player is not near, and for how much longer.
    int whim = 0;
    int whim_ticks = 0;
    /// Which way it steps round obstacles: -1 or 1.
    int side = 1;
    Weapon bite{};
    Weapon gun{};
    int bullet_speed = 0;
    int bullet_ticks = 0;

    const KindRules& rules() const { return kind_rules[static_cast<int>(kind)]; }
    bool is_enemy() const { return kind == ThingKind::land_enemy || kind == ThingKind::water_enemy; }
};

constexpr int radius_of(int creature_size) {
    return creature_size * 2 / 5;
}

inline constexpr int smallest_enemy = tiles(25);
inline constexpr int largest_enemy = tiles(100);
inline constexpr int player_size = tiles(75);
inline constexpr int crate_radius = tiles(40);
inline constexpr int bullet_radius = tiles(8);
/// Nothing reaches farther from its place.
inline constexpr int largest_radius = tiles(40);

inline Thing make_crate(Point place, Bonus inside) {
    return {.kind = ThingKind::crate,
            .place = place,
            .radius = crate_radius,
            .health = 10 * point,
            .full_health = 10 * point,
            .bonus = inside};
}

}  // namespace gk::arena
