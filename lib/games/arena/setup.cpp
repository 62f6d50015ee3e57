#include "games/arena/arena.hpp"
#include "level/flood.hpp"

namespace gk::arena {
namespace {

/// An island with this many cells of land gets the full counts.
constexpr int roomy_land = 6000;
constexpr int passing_crates = 100;
constexpr int percent_empty = 30;
constexpr int peace_cells = 20;
constexpr int most_percent_in_water = 50;

/// The land that the player can get to: the start's, and what lies up to a few teleports from it.
Grid reachable_land(const Areas& areas, Point start) {
    constexpr int most_hops = 3;
    // Counted along rows and columns, which is never shorter than the straight line.
    constexpr int hop_cells = teleport_reach / cell_unit * 4 / 5;
    Bytes reached(areas.sizes.size());
    reached[areas.index[start]] = 1;
    const auto cells = [&] {
        return make_plane(areas.index.size(), [&](Point p) -> uint8_t {
            return areas.index[p] == unreached ? 0 : reached[areas.index[p]];
        });
    };
    for (int hop = 0; hop < most_hops && std::ranges::count(reached, 0) > 0; ++hop) {
        const Plane<int> distances = walking_distances(Grid(areas.index.size(), 1), find_cells(cells(), 1));
        for_each_point(distances.bounds(), [&](Point p) {
            if (areas.index[p] != unreached && distances[p] <= hop_cells) reached[areas.index[p]] = 1;
        });
    }
    return cells();
}

/// Cells with free land all round, so that crates never close a way. Each one is taken out of `free`.
std::vector<Point> take_crate_cells(Grid& free, size_t count, Random& random) {
    std::vector<Point> candidates = find_cells(free, 1);
    random.shuffle(candidates);
    std::vector<Point> cells;
    for (const Point cell : candidates) {
        const auto is_free = [&](Point step) { return free.value_or(cell + step, 0) != 0; };
        if (cells.size() == count) break;
        if (!std::ranges::all_of(neighbors8, is_free)) continue;
        cells.push_back(cell);
        free[cell] = 0;
    }
    return cells;
}

void add_crates(Arena& arena, Grid& free, int thousandths, const Location& where) {
    const int each = std::max(1, crates_of_each * thousandths / 1000);
    const int permanent = each * permanent_bonuses;
    const std::vector<Point> cells =
        take_crate_cells(free, permanent + passing_crates * thousandths / 1000, arena.random);
    const auto count = static_cast<int>(cells.size());
    if (count < permanent_bonuses)
        fail(where,
             "the island has room for {} of the {} crates that the arena needs at least, each with land all round; use "
             "a larger one",
             count, permanent_bonuses);
    arena.powers.of_each = std::min(each, count / permanent_bonuses);
    const int passing = count - arena.powers.of_each * permanent_bonuses;
    for (int i = 0; i < count; ++i) {
        const int kind = i >= passing ? (i - passing) % permanent_bonuses : permanent_bonuses + i % passing_bonuses;
        const bool empty = i < passing * percent_empty / 100;
        arena.space.add(make_crate(center_of(cells[i]), empty ? Bonus::nothing : static_cast<Bonus>(kind)));
    }
}

void add_enemies(Arena& arena, const Grid& free_land, int count) {
    const Point start = cell_of(arena.player().place);
    std::vector<Point> land;
    std::vector<Point> water;
    for_each_point(free_land.bounds(), [&](Point p) {
        if (within(p - start, peace_cells)) return;
        if (free_land[p] != 0) land.push_back(p);
        if (arena.space.land()[p] == 0) water.push_back(p);
    });
    const int64_t room = std::ssize(land) + std::ssize(water);
    count = static_cast<int>(std::min<int64_t>(count, room));
    const int swimmers =
        std::min(scale(count, std::ssize(water), std::max<int64_t>(room, 1)), count * most_percent_in_water / 100);
    const int walkers = static_cast<int>(std::min<int64_t>(count - swimmers, std::ssize(land)));
    arena.random.shuffle(land);
    arena.random.shuffle(water);
    for (int i = 0; i < count; ++i) {
        const int strength = arena.random.between(0, fixed_one);
        const bool walks = i < walkers;
        arena.space.add(make_enemy(walks ? ThingKind::land_enemy : ThingKind::water_enemy,
                                   center_of(walks ? land[i] : water[i - walkers]), strength, arena.random));
    }
}

}  // namespace

Arena populate(const Grid& land, Seed seed, std::optional<int> enemies, const Location& where) {
    const Areas areas = find_areas(land);
    if (areas.sizes.empty()) fail(where, "there is no land for the arena; use an island");
    const int largest = areas.largest();
    const Point start =
        nearest_open(make_plane(land.size(), [&](Point p) -> uint8_t { return areas.index[p] == largest ? 1 : 0; }),
                     {land.width() / 2, land.height() / 2})
            .value();
    Arena arena(land, start, seed);
    Grid free = reachable_land(areas, start);
    const int thousandths =
        scale(std::min<int64_t>(std::ranges::count(free.values(), 1), roomy_land), 1000, roomy_land);
    free[start] = 0;
    add_crates(arena, free, thousandths, where);
    add_enemies(arena, free, enemies.value_or(usual_enemies * thousandths / 1000));
    return arena;
}

}  // namespace gk::arena
