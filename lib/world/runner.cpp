#include "world/runner.hpp"

#include "base/item_host.hpp"
#include "games/runner/field.hpp"
#include "level/flood.hpp"
#include "search/guard_solver.hpp"
#include "search/solver.hpp"
#include "world/runner_floors.hpp"
#include "world/runner_pieces.hpp"

namespace gk {
namespace {

using namespace runner;

constexpr Size level_size{32, 22};

/// A draft that takes longer is thrown away. Any larger budget finds the same win.
constexpr int draft_budget = 100'000;
constexpr int guarded_draft_budget = 200'000;
static_assert(draft_budget <= usual_budget && guarded_draft_budget <= usual_budget);

struct LevelRecipe {
    /// The grades of its set pieces. The first three must fit; a mirrored level has the first two, twice.
    std::array<int, 4> pieces;
    int loose_gold;
    int guards;
    int solid_stretches;
};

constexpr std::array<LevelRecipe, max_difficulty> level_recipes{{
    {.pieces = {1, 0, 0, 0}, .loose_gold = 4, .guards = 1, .solid_stretches = 0},
    {.pieces = {2, 1, 1, 0}, .loose_gold = 5, .guards = 2, .solid_stretches = 1},
    {.pieces = {3, 2, 2, 1}, .loose_gold = 6, .guards = 3, .solid_stretches = 2},
    {.pieces = {4, 3, 3, 2}, .loose_gold = 7, .guards = 4, .solid_stretches = 3},
    {.pieces = {5, 4, 4, 3}, .loose_gold = 9, .guards = 5, .solid_stretches = 4},
}};

Grid with_mirror_image(const Grid& half) {
    const int width = 2 * half.width();
    return make_plane({width, half.height()}, [&](Point p) { return half[{std::min(p.x, width - 1 - p.x), p.y}]; });
}

/// A level in the making.
struct Sketch {
    Grid level;
    /// The cells of its set pieces.
    Grid claimed;

    /// Empty cells on a floor, outside the set pieces, in any order.
    std::vector<Point> free_spots(Random& random) const {
        std::vector<Point> spots = find_cells(level, empty);
        std::erase_if(spots, [&](Point p) {
            const uint8_t under = level.value_or(p + below, empty);
            return claimed[p] != 0 || (under != brick && under != solid);
        });
        random.shuffle(spots);
        return spots;
    }

    /// Puts up to `count` of `code` on those `spots` that are at least `apart` from all others and from the hero.
    void spread(uint8_t code, int count, const std::vector<Point>& spots, int apart) {
        std::vector<Point> others = find_cells(level, code);
        std::ranges::copy(find_cells(level, hero), std::back_inserter(others));
        for (const Point spot : spots) {
            const auto is_near = [&](Point other) { return length_squared(other - spot) < apart * apart; };
            if (count == 0 || std::ranges::any_of(others, is_near)) continue;
            level[spot] = code;
            others.push_back(spot);
            --count;
        }
    }

    /// Makes a stretch of floor one that can't be dug.
    void harden(Random& random) {
        Point p = random.pick(free_spots(random)) + below;
        if (p.y + 1 == level.height()) return;
        for (int length = random.between(3, 6); length > 0 && cell_at(level, p) == brick && claimed[p] == 0; --length) {
            level[p] = solid;
            ++p.x;
        }
    }

    /// From the highest floor that has a clear way up.
    bool add_exit(Random& random) {
        std::vector<Point> spots = free_spots(random);
        std::ranges::stable_sort(spots, {}, &Point::y);
        for (const Point spot : spots) {
            const Rect rungs{spot.x, 0, 1, spot.y + 1};
            if (std::ranges::count(level.crop(rungs).values(), empty) < rungs.height) continue;
            level.fill(rungs, exit_ladder);
            return true;
        }
        return false;
    }
};

std::optional<Sketch> build(const LevelRecipe& recipe, bool mirrored, Random& random) {
    const Size size{level_size.width / (mirrored ? 2 : 1), level_size.height};
    Sketch sketch{make_floors(size, random), Grid(size)};
    for (int i = 0; i < (mirrored ? 2 : 4); ++i)
        if (!add_piece(sketch.level, sketch.claimed, recipe.pieces[i], random) && i < 3) return std::nullopt;
    for (int i = 0; i < recipe.solid_stretches; i += mirrored ? 2 : 1) sketch.harden(random);
    sketch.spread(gold, recipe.loose_gold / (mirrored ? 2 : 1), sketch.free_spots(random), 5);
    return mirrored ? Sketch{with_mirror_image(sketch.level), with_mirror_image(sketch.claimed)} : sketch;
}

/// The hero starts on the ground, and no guard starts there.
bool add_cast(Sketch& sketch, const LevelRecipe& recipe, Random& random) {
    std::vector<Point> spots = sketch.free_spots(random);
    const auto on_ground = [](Point p) { return p.y == level_size.height - 2; };
    const auto start = std::ranges::find_if(spots, on_ground);
    if (start == spots.end()) return false;
    sketch.level[*start] = hero;
    std::erase_if(spots, on_ground);
    sketch.spread(guard, recipe.guards, spots, 8);
    return std::ranges::count(sketch.level.values(), guard) == recipe.guards;
}

bool is_proved(const Grid& draft, bool guards) {
    const std::optional<Steps> route = find_route(draft, draft_budget);
    return winning_input(draft, false, route) && (!guards || solve_with_guards(draft, route, guarded_draft_budget));
}

Grid make_runner_level(const LevelRecipe& recipe, Seed seed, bool guards) {
    Random random(seed);
    const bool mirrored = random.percent(30);
    while (true) {
        std::optional<Sketch> sketch = build(recipe, mirrored, random);
        if (sketch && sketch->add_exit(random) && add_cast(*sketch, recipe, random) && is_proved(sketch->level, guards))
            return sketch->level;
    }
}

}  // namespace

std::vector<Level> make_runner_levels(const RunnerOptions& options, Host& host) {
    const LevelRecipe& recipe = level_recipes.at(options.difficulty - 1);
    std::vector<Level> levels(options.count);
    for_each_item(host, options.count, [&](int item, Host& /*item_host*/) {
        const Seed seed = options.seed.derive(options.difficulty).derive(item);
        levels[item] = Level{fmt::format("level{}", item + 1), make_runner_level(recipe, seed, options.guards)};
    });
    return levels;
}

}  // namespace gk
