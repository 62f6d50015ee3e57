#pragma once

// A top-down shooter on an island. Its parts are in the files named arena_*.

#include "base/noise.hpp"
#include "games/arena/space.hpp"

namespace gk::arena {

inline constexpr int usual_enemies = 500;
/// The player is the first thing.
inline constexpr int player_id = 0;

inline constexpr int force_reach = tiles(500);
inline constexpr int force_ticks = ticks_of(1000);
inline constexpr int force_period = ticks_of(7000);
inline constexpr int teleport_reach = tiles(5000);
inline constexpr int windup_ticks = ticks_of(5000);
/// To shrink, and again to grow.
inline constexpr int shrink_ticks = ticks_of(1000);

/// What only the player has.
struct Powers {
    /// How many of each permanent bonus, and the ticks left of each passing one.
    std::array<int, bonus_rules.size()> held{};
    /// How many of each permanent bonus the island has. All of them give its full value, and win the game.
    int of_each = crates_of_each;
    /// Until Force is ready again.
    int force_wait = 0;
    std::optional<Point> teleport_target{};
    int teleport_ticks = 0;
    Bonus last_bonus = Bonus::nothing;
    int last_bonus_tick = 0;

    int& operator[](Bonus bonus) { return held[static_cast<int>(bonus)]; }
    int operator[](Bonus bonus) const { return held[static_cast<int>(bonus)]; }
    int value(Bonus permanent) const {
        const BonusRules& rules = rules_of(permanent);
        return rules.least + (rules.most - rules.least) * (*this)[permanent] / of_each;
    }
    bool forcing() const { return force_wait > force_period - force_ticks; }
    bool vanishing() const { return teleport_target && teleport_ticks > windup_ticks; }
};

class Arena {
public:
    /// The player alone. `land` is 1 for land and 0 for water.
    Arena(Grid land, Point start, Seed seed);
    void step(const Controls& controls);

    const Thing& player() const { return space[player_id]; }
    /// Where a teleport toward `aim` would end.
    Point teleport_spot(Point aim) const;
    void grant(Bonus bonus);

    Space space;
    Powers powers;
    Random random;

    int kills = 0;
    int score = 0;
    int tick = 0;
    Outcome outcome = Outcome::playing;
    Sounds sounds;

private:
    // arena_player.cpp
    void step_player(const Controls& controls);
    void step_teleport(const Controls& controls);
    void pick_up_bonuses();
    void apply_powers();
    void apply_force();

    // arena_enemies.cpp
    void step_enemy(int id);
    void attack(int id, Point to_player);
    bool friend_in_line(int id, Point line);

    // arena.cpp
    void shoot(int id, int angle);
    void step_bullet(int id);
    void hurt(int id, int damage, bool by_player);
    void burst(int crate);
    void hear(Sound sound, Point place);

    /// Added when the tick ends.
    std::vector<Thing> born_;
    Controls before_;
};

/// `strength` runs from 0 to `fixed_one`.
Thing make_enemy(ThingKind kind, Point place, int strength, Random& random);

/// The player, crates and enemies on an island. Counts shrink to fit a small one, and one with no room is refused.
Arena populate(const Grid& land, Seed seed, std::optional<int> enemies, const Location& where);

}  // namespace gk::arena
