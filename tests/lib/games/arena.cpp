#include "games/arena/arena.hpp"

#include <set>

#include "level/flood.hpp"
#include "support/arena_bot.hpp"
#include "support/catch.hpp"
#include "support/host.hpp"
#include "world/coast.hpp"

namespace gk::arena {
namespace {

constexpr int second = 60;
constexpr int tile = cell_unit;
constexpr Point east{tile, 0};

/// 200x60 cells, with water from row 40 down, and the player at 20,20.
Arena meadow() {
    Grid land({200, 60}, 1);
    land.fill({0, 40, 200, 20}, 0);
    return {land, {20, 20}, {}};
}

Grid island_of(uint64_t seed, Size size = {160, 120}, WorldShape shape = WorldShape::island) {
    TestHost host;
    return where_cells(coast_world({size, {seed}, shape}, host).cells(whole(size)),
                       [](uint8_t code) { return code != 0; });
}

void play(Arena& arena, int ticks, Controls controls = {}) {
    for (int tick = 0; tick < ticks; ++tick) arena.step(controls);
}

Controls aiming(Button button, Point aim) {
    return Controls{.aim = aim}.with(button);
}

std::vector<Thing> all_of(const Arena& arena, ThingKind kind) {
    std::vector<Thing> found;
    std::ranges::copy_if(arena.space.things(), std::back_inserter(found),
                         [&](const Thing& thing) { return thing.kind == kind; });
    return found;
}

/// An enemy that stands still and unarmed, facing west, `offset` from the player.
int add_dummy(Arena& arena, Point offset, ThingKind kind = ThingKind::land_enemy, int strength = fixed_one) {
    Thing dummy = make_enemy(kind, arena.player().place + offset, strength, arena.random);
    dummy.speed = 0;
    dummy.heading = full_turn / 2;
    dummy.gun = dummy.bite = {};
    return arena.space.add(dummy);
}

int add_shooter(Arena& arena, Point offset) {
    const int id = add_dummy(arena, offset);
    arena.space[id].gun = {3 * point, 1000};
    arena.space[id].bullet_speed = speed_of(300);
    arena.space[id].bullet_ticks = 4 * second;
    return id;
}

int tiles_run_in(Arena& arena, int seconds) {
    const int from = arena.player().place.x;
    play(arena, seconds * second, pressing(Button::right));
    return (arena.player().place.x - from + tile / 100) / tile;
}

int shots_in_a_second(Arena arena) {
    play(arena, second, aiming(Button::fire, east));
    return static_cast<int>(all_of(arena, ThingKind::bullet).size());
}

TEST_CASE("permanent bonuses run from their value with none to their value with all ten") {
    struct Expected {
        int held, damage_tenths, bullet_speed, bullet_seconds, shots, health, speed;
    };
    for (const Expected expected : {Expected{0, 25, 1, 2, 3, 300, 2}, Expected{10, 125, 4, 5, 20, 800, 4}}) {
        Arena arena = meadow();
        for (int kind = 0; kind < permanent_bonuses - 1; ++kind)
            for (int i = 0; i < expected.held; ++i) arena.grant(static_cast<Bonus>(kind));
        CHECK(arena.player().health == expected.health * point);
        CHECK(shots_in_a_second(arena) == expected.shots);
        arena.step(aiming(Button::fire, east));
        const Thing bullet = all_of(arena, ThingKind::bullet).at(0);
        CHECK(bullet.damage == expected.damage_tenths);
        CHECK(std::abs(bullet.velocity.x * second - (expected.speed + expected.bullet_speed) * tile) <= second);
        play(arena, expected.bullet_seconds * second - 1);
        CHECK(all_of(arena, ThingKind::bullet).size() == 1);
        play(arena, 1);
        CHECK(all_of(arena, ThingKind::bullet).empty());
        CHECK(tiles_run_in(arena, 3) == 3 * expected.speed);
    }
}

TEST_CASE("the tenth energy source wins, and more health heals fully") {
    Arena arena = meadow();
    arena.space[player_id].health = point;
    arena.grant(Bonus::max_health);
    CHECK(arena.player().health == 350 * point);
    for (int i = 0; i < 9; ++i) arena.grant(Bonus::energy);
    CHECK(arena.outcome == Outcome::playing);
    arena.grant(Bonus::energy);
    CHECK(arena.outcome == Outcome::won);
}

TEST_CASE("a crate takes four plain bullets, bursts into 16 pieces for 2 s, and its healing waits until it is needed") {
    Arena arena = meadow();
    arena.space.add(make_crate(arena.player().place + east, Bonus::heal));
    play(arena, 3 * 27, aiming(Button::fire, east));
    CHECK(all_of(arena, ThingKind::crate).at(0).health == 25);
    while (!all_of(arena, ThingKind::crate).empty()) arena.step(aiming(Button::fire, east));
    play(arena, 2 * second - 1);
    CHECK(all_of(arena, ThingKind::debris).size() == 16);
    play(arena, 1);
    CHECK(all_of(arena, ThingKind::debris).empty());
    play(arena, second / 2, pressing(Button::right));
    CHECK(all_of(arena, ThingKind::bonus).size() == 1);
    arena.space[player_id].health = 100 * point;
    play(arena, 1);
    CHECK(all_of(arena, ThingKind::bonus).empty());
    CHECK(arena.player().health == 145 * point);
}

TEST_CASE("firepower is 25 damage every 40 ms for 10 s, and enemies flee from it") {
    Arena arena = meadow();
    const int enemy = add_shooter(arena, {0, 3 * tile});
    arena.space[enemy].speed = speed_of(50);
    arena.grant(Bonus::firepower);
    CHECK(shots_in_a_second(arena) == 25);
    play(arena, 10 * second - 1);
    CHECK(!within(arena.space[enemy].place - arena.player().place, 7 * tile));
    CHECK(arena.player().health == 300 * point);
    arena.step(aiming(Button::fire, east));
    CHECK(all_of(arena, ThingKind::bullet).at(0).damage == 25 * point);
    play(arena, 1);
    CHECK(arena.player().gun.damage == 25);
}

TEST_CASE("a bomb is three rings of 35-damage bullets") {
    Arena arena = meadow();
    arena.grant(Bonus::bomb);
    arena.step({});
    std::map<std::array<int, 3>, int> rings;
    for (const Thing& bullet : all_of(arena, ThingKind::bullet))
        ++rings[{round_div(ihypot(bullet.velocity.x, bullet.velocity.y) * second, tile),
                 bullet.ticks_left * 1000 / second, bullet.damage / point}];
    CHECK(rings == decltype(rings){{{2, 2400, 35}, 36}, {{3, 1600, 35}, 18}, {{4, 800, 35}, 12}});
}

TEST_CASE("haste is speed 6 for 15 s, and a shield stops all damage for 20 s") {
    Arena arena = meadow();
    arena.grant(Bonus::haste);
    CHECK(tiles_run_in(arena, 15) == 90);
    CHECK(tiles_run_in(arena, 1) == 2);
    arena.space[add_dummy(arena, {tile * 3 / 4, 0})].bite = {4 * point, 200};
    arena.grant(Bonus::shield);
    play(arena, 20 * second - 1);
    CHECK(arena.player().health == 300 * point);
    play(arena, second);
    CHECK(arena.player().health == 280 * point);
}

TEST_CASE("Force pushes everything within 5 for 1 s, hardest near the player, and is ready again after 7 s") {
    Arena arena = meadow();
    const Point place = arena.player().place;
    const int near = add_dummy(arena, east);
    const int middling = arena.space.add(make_crate(place + Point{0, 4 * tile}, Bonus::nothing));
    const int far = add_dummy(arena, east * -5);
    arena.step(pressing(Button::force));
    CHECK(arena.space[near].place.x - place.x - tile > 3 * (arena.space[middling].place.y - place.y - 4 * tile));
    CHECK(arena.space[middling].place.y > place.y + 4 * tile);
    play(arena, second - 1, pressing(Button::force));
    const Point rested = arena.space[near].place;
    play(arena, 6 * second, pressing(Button::force));
    CHECK(arena.space[near].place == rested);
    arena.step(pressing(Button::force));
    CHECK(arena.space[near].place != rested);
    CHECK(arena.space[far].place == place - east * 5);
}

TEST_CASE("a teleport winds up for 5 s, shrinks and grows for 1 s each, and goes up to 50, to a free spot only") {
    Arena arena = meadow();
    const Point from = arena.player().place;
    arena.space.add(make_crate(from + east * 3, Bonus::nothing));
    for (const Point blocked : {east * 3, Point{0, 25 * tile}, east * -30}) {
        arena.step(aiming(Button::teleport, blocked));
        arena.step({});
        CHECK(!arena.powers.teleport_target);
    }
    play(arena, 5 * second, aiming(Button::teleport, east * 90));
    CHECK(!arena.powers.vanishing());
    play(arena, second - 1, pressing(Button::down));
    CHECK(arena.player().place == from);
    Arena thwarted = arena;
    add_dummy(thwarted, east * 50);
    thwarted.step({});
    CHECK(thwarted.player().place == from);
    play(arena, second, pressing(Button::down));
    CHECK(std::abs(arena.player().place.x - from.x - 50 * tile) <= 1);
    CHECK(arena.player().place.y == from.y);
    CHECK(tiles_run_in(arena, 1) == 2);
}

TEST_CASE("an enemy turns 90 degrees a second, and steps round a crate") {
    Arena arena = meadow();
    const int id = add_dummy(arena, east * 4);
    arena.space[id].heading = 0;
    play(arena, second);
    CHECK(std::abs(std::abs(arena.space[id].heading - full_turn / 2) - full_turn / 4) < full_turn / 360);
    arena.space.add(make_crate(arena.player().place + east * 2, Bonus::nothing));
    arena.space[id].speed = speed_of(100);
    play(arena, 12 * second);
    CHECK(within(arena.space[id].place - arena.player().place, tile));
}

TEST_CASE("an enemy shoots within 7 unless a friend is in the line") {
    const auto shoots = [](int hundredths, std::optional<Point> friend_at) {
        Arena arena = meadow();
        add_shooter(arena, {tiles(hundredths), 0});
        if (friend_at) add_dummy(arena, *friend_at);
        arena.step({});
        return !all_of(arena, ThingKind::bullet).empty();
    };
    CHECK(shoots(699, {}));
    CHECK(!shoots(701, {}));
    CHECK(!shoots(500, east * 2));
    CHECK(shoots(500, Point{2 * tile, tile}));
    CHECK(shoots(500, east * -2));
}

TEST_CASE("bullets fly over the shore; a hit flashes for 400 ms and a death fades for 1 s") {
    Arena arena = meadow();
    arena.space.put(player_id, center_of({20, 39}));
    const int fish = add_dummy(arena, {0, 2 * tile}, ThingKind::water_enemy);
    arena.space[fish].health = 5 * point;
    const auto hit = [&] {
        arena.step(aiming(Button::fire, {0, tile}));
        for (int tick = 0; tick < second && !all_of(arena, ThingKind::bullet).empty(); ++tick) arena.step({});
    };
    hit();
    CHECK(arena.space[fish].flash == 24);
    play(arena, 24);
    CHECK(arena.space[fish].flash == 0);
    hit();
    play(arena, second - 1);
    CHECK(arena.space[fish].kind == ThingKind::corpse);
    play(arena, 1);
    CHECK(arena.space[fish].kind == ThingKind::none);
}

TEST_CASE("the fastest bullet never passes through the smallest enemy") {
    Random random({3});
    Arena fastest = meadow();
    for (int i = 0; i < 10; ++i) fastest.grant(Bonus::bullet_speed);
    fastest.grant(Bonus::haste);
    for (int shot = 0; shot < 300; ++shot) {
        Arena arena = fastest;
        const int angle = random.below(full_turn);
        const Point aim = polar(angle, random.between(tile, 3 * tile));
        const int target = add_dummy(arena, aim + polar(angle + full_turn / 4, random.between(-tile / 10, tile / 10)),
                                     ThingKind::land_enemy, 0);
        arena.step(aiming(Button::fire, aim));
        play(arena, 30);
        REQUIRE(arena.space[target].health == 50 * point - 25);
    }
}

TEST_CASE("an island starts with 500 enemies at least 20 away, 70 crates of permanent bonuses and 100 others") {
    const Arena arena = populate(island_of(1), {}, {}, "island");
    std::map<Bonus, int> crates;
    for (const Thing& crate : all_of(arena, ThingKind::crate)) ++crates[crate.bonus];
    for (int kind = 0; kind < 12; ++kind) CHECK(crates[static_cast<Bonus>(kind)] == (kind < 7 ? 10 : 14));
    CHECK(crates[Bonus::nothing] == 30);
    CHECK(std::ranges::count_if(arena.space.things(), &Thing::is_enemy) == 500);
    const auto between = [](int value, int least, int most) { return value >= least && value <= most; };
    for (const Thing& enemy : arena.space.things()) {
        if (!enemy.is_enemy()) continue;
        REQUIRE(!within(enemy.place - arena.player().place, 20 * tile));
        REQUIRE((between(enemy.health, 500, 2000) && between(enemy.bite.damage, 40, 120) &&
                 between(enemy.bite.period_milliseconds, 200, 500) && between(enemy.size, tile / 4, tile)));
        REQUIRE(std::abs(enemy.speed * second - 2 * (tile * 5 / 4 - enemy.size)) < second);
        REQUIRE(enemy.radius == enemy.size * 4 / 10);
        if (enemy.kind == ThingKind::land_enemy && enemy.gun.damage == 0) continue;
        REQUIRE((between(enemy.gun.damage, 10, 50) && between(enemy.gun.period_milliseconds, 300, 1000) &&
                 between(enemy.bullet_ticks, second, 4 * second) &&
                 between(enemy.bullet_speed * second, tile / 2, tile * 3 / 2)));
    }
    const std::vector<Thing> walkers = all_of(arena, ThingKind::land_enemy);
    const auto armed = std::ranges::count_if(walkers, [](const Thing& enemy) { return enemy.gun.damage > 0; });
    CHECK(std::abs(armed * 100 / std::ssize(walkers) - 25) < 9);
}

TEST_CASE("counts shrink on a small island, and one with no room is refused") {
    Arena small = populate(island_of(1, {60, 50}), {}, {}, "small");
    small.grant(Bonus::damage);
    small.grant(Bonus::damage);
    CHECK(small.player().gun.damage == 125);
    CHECK(small.powers.of_each == 2);
    CHECK(std::ranges::count(small.space.things(), Bonus::energy, &Thing::bonus) == 2);
    CHECK(std::abs(std::ranges::count_if(small.space.things(), &Thing::is_enemy) - 500 * 1350 / 6000) < 5);
    CHECK_THAT(error_of([] { populate(Grid({4, 4}, 1), {}, {}, "tiny"); }), has("tiny: the island has room for"));
    CHECK_THAT(error_of([] { populate(Grid({40, 40}), {}, {}, "sea"); }), has("sea: there is no land"));
}

TEST_CASE("every energy source is on the player's land or a teleport from it") {
    // Three islands in a row: the second is 10 cells from the first, and the third 60 from the second.
    Grid land({230, 60});
    for (const Rect island : {Rect{0, 0, 70, 60}, Rect{80, 0, 40, 60}, Rect{180, 0, 50, 60}}) land.fill(island, 1);
    std::set<bool> on_first;
    for (uint64_t seed = 1; seed <= 10; ++seed) {
        for (const Thing& crate : all_of(populate(land, {seed}, {}, "row"), ThingKind::crate)) {
            REQUIRE(cell_of(crate.place).x < 120);
            on_first.insert(cell_of(crate.place).x < 70);
        }
        Arena arena = populate(island_of(seed), {seed}, 0, "island");
        Grid free = arena.space.land();
        for (const Thing& crate : all_of(arena, ThingKind::crate)) free[cell_of(crate.place)] = 0;
        const Plane<int> steps = walking_distances(free, {cell_of(arena.player().place)});
        for (const Thing& crate : all_of(arena, ThingKind::crate))
            REQUIRE(steps[cell_of(crate.place) + Point{1, 0}] != unreached);
    }
    CHECK(on_first.size() == 2);
}

/// In floating point and by cases, unlike the rules.
bool plainly_overlap(const Thing& a, const Thing& b) {
    const double across = std::abs(a.place.x - b.place.x);
    const double down = std::abs(a.place.y - b.place.y);
    if (a.kind == ThingKind::crate && b.kind == ThingKind::crate) return std::max(across, down) < a.radius + b.radius;
    if (b.kind == ThingKind::crate) return plainly_overlap(b, a);
    if (a.kind == ThingKind::crate)
        return std::hypot(std::max(0.0, across - a.radius), std::max(0.0, down - a.radius)) < b.radius;
    return std::hypot(across, down) < a.radius + b.radius;
}

void check_against_every_pair(Arena& arena) {
    const auto things = arena.space.things();
    const auto is_solid = [](int /*id*/, const Thing& thing) { return thing.rules().solid; };
    for (int id = 0; id < std::ssize(things); ++id) {
        const Thing& thing = things[id];
        if (thing.rules().shape == Shape::immaterial) continue;
        Thing probe = thing;
        probe.place = probe.place + polar(id * 999, tile / 2);
        std::optional<int> met;
        bool inside_another = false;
        for (int other = static_cast<int>(things.size()) - 1; other >= 0; --other) {
            if (other == id || !things[other].rules().solid) continue;
            if (plainly_overlap(probe, things[other])) met = other;
            inside_another = inside_another || (thing.rules().solid && plainly_overlap(thing, things[other]));
        }
        const bool grounded =
            thing.kind == ThingKind::bullet || std::ranges::all_of(neighbors4, [&](Point step) {
                return arena.space.land().value_or(cell_of(thing.place + step * (thing.radius - 1)), 2) ==
                       (thing.kind == ThingKind::water_enemy ? 0 : 1);
            });
        REQUIRE((grounded && !inside_another && arena.space.find_overlap(id, probe.place, is_solid) == met));
    }
}

TEST_CASE("in a crowd nothing ends up on the wrong ground or inside another, and the cell lists miss no collision") {
    for (uint64_t seed = 1; seed <= 4; ++seed) {
        Arena arena = populate(island_of(seed, {64, 48}, seed % 2 == 0 ? WorldShape::island : WorldShape::wrap), {seed},
                               300, "crowd");
        Random random({seed});
        for (int round = 0; round < 12; ++round) {
            arena.grant(round % 3 == 0 ? Bonus::haste : Bonus::shield);
            const Controls controls{static_cast<uint32_t>(random.below(1 << 13)),
                                    polar(random.below(full_turn), 15 * tile)};
            play(arena, 150, controls);
            check_against_every_pair(arena);
        }
    }
}

// Whole games take minutes under the sanitizers, where the stored replay stands in for them.
#ifdef NDEBUG
Arena played_by_bot(Arena arena) {
    for (Bot bot; arena.outcome == Outcome::playing && arena.tick < 30 * 60 * second;) arena.step(bot.decide(arena));
    return arena;
}

TEST_CASE("a simple bot wins on several seeds, where a player who stands still loses") {
    for (const uint64_t seed : {1, 2, 3}) {
        Arena arena = populate(island_of(seed), {seed}, {}, "island");
        CHECK(played_by_bot(arena).outcome == Outcome::won);
        while (arena.outcome == Outcome::playing && arena.tick < 10 * 60 * second) arena.step({});
        CHECK(arena.outcome == Outcome::lost);
    }
}
#endif

}  // namespace
}  // namespace gk::arena
