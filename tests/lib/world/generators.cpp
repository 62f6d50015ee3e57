#include "map/mask.hpp"
#include "support/catch.hpp"
#include "support/host.hpp"
#include "support/simd.hpp"
#include "world/classic.hpp"
#include "world/coast.hpp"
#include "world/dungeon.hpp"
#include "world/join_areas.hpp"
#include "world/scatter.hpp"

namespace gk {
namespace {

#ifdef NDEBUG
constexpr int effort = 10;
#else
/// The sanitizer build runs a tenth of the trials.
constexpr int effort = 1;
#endif

constexpr int percent = all_land / 100;

Point wrapped(Point p, Size size) {
    return {(p.x + size.width) % size.width, (p.y + size.height) % size.height};
}

/// Steps from `start` over cells that are not 0, or -1.
Plane<int> walk_from(const Grid& open, Point start) {
    Plane<int> steps(open.size(), -1);
    steps[start] = 0;
    std::vector<Point> queue{start};
    for (size_t next = 0; next < queue.size(); ++next)
        for (const Point step : neighbors4)
            if (const Point p = queue[next] + step; open.value_or(p, 0) != 0 && steps[p] < 0) {
                steps[p] = steps[queue[next]] + 1;
                queue.push_back(p);
            }
    return steps;
}

template <class Test>
int64_t count_points(Rect area, Test test) {
    int64_t count = 0;
    for_each_point(area, [&](Point p) { count += test(p) ? 1 : 0; });
    return count;
}

int64_t count_code(const Grid& grid, int code) {
    return std::ranges::count(grid.values(), code);
}

Point first_cell(const Grid& grid, int code) {
    const auto at = static_cast<int>(std::ranges::find(grid.values(), code) - grid.values().begin());
    REQUIRE(at < grid.size().area());
    return {at % grid.width(), at / grid.width()};
}

int64_t count_unreached(const Grid& open, Point start) {
    const Plane<int> steps = walk_from(open, start);
    return count_points(open.bounds(), [&](Point p) { return open[p] != 0 && steps[p] < 0; });
}

Size random_size(Random& random, int least, int most) {
    return {random.between(least, most), random.between(least, most)};
}

Rect random_region(Random& random, Size size) {
    return unite(rect_at(random.point_in(whole(size)), {1, 1}), rect_at(random.point_in(whole(size)), {1, 1}));
}

Landscape coast(const CoastOptions& options) {
    TestHost host;
    return coast_world(options, host);
}

/// The smallest sizes, then everyday, skinny and, now and then, enlarged ones.
CoastOptions coast_trial(int trial) {
    Random random(Seed{static_cast<uint64_t>(trial)});
    Size size = random_size(random, 8, trial % 3 == 0 ? 12 : 130);
    if (trial % 11 == 1) size = {random.between(300, 1500), random.between(8, 20)};
    if (trial % 13 == 2) size = random_size(random, 363, 520);
    if (trial % 53 == 4) size = {random.between(2100, 5000), random.between(64, 140)};
    if (trial % 59 == 5) size = random_size(random, 730, 900);
    if (random.percent(50)) std::swap(size.width, size.height);
    const auto room = static_cast<int>(whole(size).grown(-1).size().area() * 100 / size.area());
    const int land = random.between(1, size.area() > 1 << 17 ? 88 : room);
    return {size,
            {static_cast<uint64_t>(trial)},
            static_cast<WorldShape>(trial % 4),
            land * percent,
            trial % 5 == 0 ? random.between(2, 16) : 3};
}

std::string describe(const CoastOptions& options) {
    return fmt::format("--seed {} --size {} --shape {} --land {}, {} terrains", options.seed.value, options.size,
                       world_shape_names[static_cast<int>(options.shape)], options.land / percent, options.terrains);
}

void check_regions(const Landscape& world, const Grid& cells, const Heights& heights, Seed seed) {
    Random random(seed);
    for (const Rect region : {random_region(random, world.size), rect_at(random.point_in(cells.bounds()), {1, 1}),
                              Rect{world.size.width - 1, 0, 1, world.size.height}}) {
        CAPTURE(region);
        CHECK((world.cells(region) == cells.crop(region)));
        CHECK((world.heights(region) == heights.crop(region)));
    }
}

void check_coast(const CoastOptions& options) {
    INFO(describe(options));
    TestHost host;
    const Landscape world = coast_world(options, host);
    const Size size = options.size;
    const Rect all = whole(size);
    const Grid cells = world.cells(all);
    const Heights heights = world.heights(all);

    const int64_t land = size.area() - count_code(cells, 0);
    CHECK(std::abs(land * 100 - size.area() * (options.land / percent)) <= size.area());
    if (is_one_landmass(options.shape)) CHECK(count_unreached(cells, first_cell(cells, 1)) == 0);

    // Off the map is water, or the other side.
    const Grid round = make_plane(all.grown(1).size(), [&](Point p) { return cells[wrapped(p - Point{1, 1}, size)]; });
    if (options.shape == WorldShape::wrap)
        CHECK((world.cells(all.grown(1)) == round));
    else
        CHECK(count_points(all.grown(-1), [&](Point p) { return cells[p] != 0; }) == land);
    for (const Point step : {Point{2, 1}, Point{2, 2}, Point{1, 2}, Point{0, 2}})
        CHECK(count_points(all, [&](Point p) { return std::abs(cells[p] - round[p + step]) > 1; }) == 0);

    const int highest = std::ranges::max(cells.values());
    CHECK(highest < options.terrains);
    CHECK(host.warnings.size() == (highest + 1 < options.terrains ? 1 : 0));
    std::vector<int> floors(max_terrains + 1, 65536);
    for_each_point(all, [&](Point p) { floors[cells[p]] = std::min<int>(floors[cells[p]], heights[p]); });
    CHECK(count_points(all, [&](Point p) { return heights[p] >= floors[cells[p] + 1]; }) == 0);
    check_regions(world, cells, heights, options.seed);
}

/// The classic recipe, one step at a time, in 64 bits.
std::pair<Grid, Heights> plain_classic(Size size, Seed seed) {
    auto heights = make_plane(size, [&](Point p) -> int64_t { return white_noise(seed, p) >> 20; });
    for (int blur = 0; blur < 5; ++blur)
        heights = make_plane(size, [&](Point p) {
            int64_t sum = 8 * heights[p];
            for (const Point step : neighbors8) sum += heights[wrapped(p + step, size)];
            return sum;
        });
    const int64_t low = std::ranges::min(heights.values());
    const int64_t span = std::max<int64_t>(1, std::ranges::max(heights.values()) - low);
    const Grid cut = make_plane(size, [&](Point p) -> uint8_t {
        if (!whole(size).grown(-1).contains(p) || (heights[p] - low) * 10 < span * 4) return 0;
        return (heights[p] - low) * 10 < span * 5 ? 1 : 2;
    });
    const auto beached = [&](Point p) -> uint8_t {
        const auto is_water = [&](Point step) { return cut[p + step] == 0; };
        return cut[p] == 2 && std::ranges::any_of(neighbors8, is_water) ? 1 : cut[p];
    };
    const auto stretched = [&](Point p) {
        return static_cast<uint16_t>(((heights[p] - low) * 65535 + span / 2) / span);
    };
    return {make_plane(size, beached), make_plane(size, stretched)};
}

/// FNV-1a, a value at a time.
template <class T>
uint32_t hash_of(const Plane<T>& plane, uint32_t hash = 2166136261) {
    for (const T value : plane.values()) hash = (hash ^ value) * 16777619;
    return hash;
}

std::string fingerprint(const Landscape& world, Rect area) {
    return fmt::format("{:08x} {:08x}", hash_of(world.cells(area)), hash_of(world.heights(area)));
}

Grid open_cells(const Grid& floor) {
    return make_plane(floor.size(), [&](Point p) -> uint8_t { return floor[p] >= 1 && floor[p] <= 4 ? 1 : 0; });
}

}  // namespace

TEST_CASE("classic is the plain recipe on every SIMD target, whole and in regions") {
    for (int trial = 0; trial < 20 * effort; ++trial) {
        const Seed seed{static_cast<uint64_t>(trial)};
        Random random(seed);
        Size size = random_size(random, 1, trial % 3 == 0 ? 6 : 60);
        // Past the sizes of the blocks and strips that the work is cut into.
        if (trial % 10 == 1) size = {random.between(490, 1100), random.between(1, 12)};
        if (trial % 10 == 2) size = {random.between(1, 20), random.between(120, 600)};
        CAPTURE(trial, size);
        const std::pair<Grid, Heights> plain = plain_classic(size, seed);
        for_each_simd_target([&] {
            TestHost host(1 + trial % 4);
            const Landscape world = classic_world(size, seed, 3, host);
            CHECK((world.cells(whole(size)) == plain.first));
            CHECK((world.heights(whole(size)) == plain.second));
            check_regions(world, plain.first, plain.second, seed);
        });
    }
}

TEST_CASE("a world's masks are those worked out one neighbor at a time") {
    for (int trial = 0; trial < 12 * effort; ++trial) {
        const CoastOptions options = coast_trial(trial * 3);
        if (options.size.area() > 1 << 15) continue;
        INFO(describe(options));
        const Landscape world = coast(options);
        const Grid cells = world.cells(whole(world.size));
        Random random(options.seed);
        const Rect region = trial % 3 == 0 ? cells.bounds() : random_region(random, world.size);
        const auto plain = [&](Point p) {
            p = p + region.origin();
            const auto high = [&](int d) {
                const Point q = p + neighbors8[d % 8];
                return cells[world.wraps ? wrapped(q, world.size) : world.size.nearest(q)] >= cells[p];
            };
            int bits = 0;
            for (int d = 0; d < 8; ++d) bits |= high(d) && (d % 2 == 0 || (high(d - 1) && high(d + 1))) ? 1 << d : 0;
            return mask_of(bits);
        };
        CHECK((neighbor_masks(with_border(map_of(world, region).codes(), whole(region.size()))) ==
               make_plane(region.size(), plain)));
    }
}

TEST_CASE("a coast has the land asked for, one landmass, single steps, heights to match, and exact regions") {
    for (int trial = 0; trial < 32 * effort; ++trial) check_coast(coast_trial(trial));
}

TEST_CASE("a coast keeps its promises through three doublings of odd sizes") {
    check_coast({{1537, 1409}, {5}, WorldShape::continent, 60 * percent, 7});
    if (effort > 1) check_coast({{1409, 1537}, {6}, WorldShape::wrap, 45 * percent, 16});
}

TEST_CASE("a long world that is nearly all land still has the land asked for") {
    check_coast({{4100, 69}, {1}, WorldShape::island, 93 * percent});
    check_coast({{4100, 69}, {2}, WorldShape::archipelago, 93 * percent});
}

TEST_CASE("at the default size every shape has all of seven terrains, and an archipelago has many islands") {
    for (uint64_t seed = 0; seed < 4 * effort; ++seed) {
        const CoastOptions options{.seed = {seed}, .shape = static_cast<WorldShape>(seed % 4), .terrains = 7};
        INFO(describe(options));
        Grid cells = coast(options).cells(whole(options.size));
        for (int code = 0; code < 7; ++code) CHECK(count_code(cells, code) > 0);
        for (int islands = 0; options.shape == WorldShape::archipelago && islands < 8; ++islands) {
            const Plane<int> steps = walk_from(cells, first_cell(cells, 1));
            cells = make_plane(cells.size(), [&](Point p) -> uint8_t { return steps[p] < 0 ? cells[p] : 0; });
        }
    }
}

TEST_CASE("the same seed at twice the size is the same world") {
    for (int trial = 0; trial < 10 * effort; ++trial) {
        Random random(Seed{static_cast<uint64_t>(trial)});
        CoastOptions options{random_size(random, 64, trial % 5 == 0 ? 420 : 160),
                             {static_cast<uint64_t>(trial)},
                             static_cast<WorldShape>(trial % 4)};
        INFO(describe(options));
        const Grid small = coast(options).cells(whole(options.size));
        options.size = {2 * small.width(), 2 * small.height()};
        const Grid large = coast(options).cells(whole(options.size));
        const int64_t changed = count_points(large.bounds(), [&](Point p) {
            return (large[p] == 0) != (small[{p.x / 2, p.y / 2}] == 0);
        });
        // Two seeds differ in a fifth to a half of their cells.
        CHECK(changed * 100 < large.size().area() * (options.shape == WorldShape::archipelago ? 10 : 6));
    }
}

#ifdef NDEBUG
TEST_CASE("the edges of a wrapping world are no rougher and no smoother than its inside") {
    const Size size{1024, 1024};
    int64_t seam = 0;
    int64_t inside = 0;
    for (uint64_t seed = 0; seed < 40; ++seed) {
        const Landscape world = coast({size, {seed}, WorldShape::wrap, 45 * percent, 7});
        const auto changes = [&](int x) {
            const Grid pair = world.cells({x - 1, 0, 2, size.height});
            return count_points({0, 0, 1, size.height}, [&](Point p) { return pair[p] != pair[{1, p.y}]; });
        };
        seam += changes(0) + changes(1);
        inside += changes(512) + changes(513);
    }
    CHECK(seam * 10 < inside * 13);
    CHECK(inside * 10 < seam * 13);
}
#endif

TEST_CASE("overlapping regions of the largest world agree") {
    for (const WorldShape shape :
         {WorldShape::island, WorldShape::archipelago, WorldShape::continent, WorldShape::wrap}) {
        const Landscape world = coast({{65536, 65535}, {3}, shape});
        // Halving the stretch between land and water ends on a coast.
        Point wet{0, 32768};
        Point dry = wet;
        const auto is_wet = [&](Point p) { return world.cells(rect_at(p, {1, 1}))[{}] == 0; };
        while (!is_wet(wet)) wet.x += 500;
        while (is_wet(dry)) dry.x += 500;
        while (std::abs(wet.x - dry.x) > 1) {
            const Point middle{(wet.x + dry.x) / 2, wet.y};
            (is_wet(middle) ? wet : dry) = middle;
        }
        const Grid large = world.cells(rect_at(wet, {1, 1}).grown(300));
        const Grid small = world.cells(rect_at(wet, {1, 1}).grown(41));
        CHECK((small == large.crop(Rect{300, 300, 1, 1}.grown(41))));
        CHECK(count_code(small, 1) > 0);
    }
}

TEST_CASE("scattered objects stand apart on land, and leave all of the start's landmass reachable") {
    for (int trial = 0; trial < 12 * effort; ++trial) {
        const Seed seed{static_cast<uint64_t>(trial)};
        Random random(seed);
        const Size size = trial % 11 == 0 ? random_size(random, 363, 800) : random_size(random, 60, 140);
        const auto shape = static_cast<WorldShape>(trial % 5);
        CAPTURE(trial, size);
        TestHost host;
        const Landscape world = trial % 5 == 4 ? classic_world(size, seed, 3, host) : coast({size, seed, shape});
        const auto trees = static_cast<int>(size.area() / (shape == WorldShape::island ? 25 : 600));
        const std::vector<Footprint> objects = scatter_objects(world, {{"tree", trees}, {"house", 2}}, seed);
        CHECK(std::ranges::count(objects, "tree", &Footprint::kind) == trees);
        CHECK(std::ranges::count(objects, "house", &Footprint::kind) == 2);
        REQUIRE(objects[0].kind == "start");

        Grid open = world.cells(whole(size));
        const Point start = objects[0].cells.origin();
        REQUIRE(open[start] != 0);
        const Plane<int> before = walk_from(open, start);
        int64_t crowded = 0;
        for (const Footprint& object : std::span(objects).subspan(1)) {
            crowded += count_points(object.cells.grown(1),
                                    [&](Point p) { return before.value_or(p, -1) <= 0 || open[p] == 0; });
            open.fill(object.cells, 0);
        }
        CHECK(crowded == 0);
        const Plane<int> after = walk_from(open, start);
        CHECK(count_points(whole(size), [&](Point p) { return open[p] != 0 && before[p] >= 0 && after[p] < 0; }) == 0);
    }
}

TEST_CASE("every open cell of a dungeon is reachable, and its stairs line up a long walk apart") {
    for (int trial = 0; trial < 45 * effort; ++trial) {
        Random random(Seed{static_cast<uint64_t>(trial)});
        Size size = random_size(random, 4, trial % 4 == 0 ? 7 : 48);
        if (trial % 7 == 0) size = {4, 150};
        const DungeonOptions options{size, {static_cast<uint64_t>(trial)}, static_cast<DungeonStyle>(trial % 3), 3};
        CAPTURE(trial, size);
        TestHost host;
        const std::vector<Level> floors = make_dungeon(options, host);
        REQUIRE(floors.size() == 3);
        for (int i = 0; i < 3; ++i) {
            const Grid& floor = floors[i].grid;
            REQUIRE(floor.size() == Size{size.width + 16, size.height + 16});
            const Rect inside = floor.bounds().grown(-8);
            CHECK(count_points(floor.bounds(), [&](Point p) { return !inside.contains(p) && floor[p] != 6; }) == 0);
            CHECK(count_code(floor, 3) == 1);
            CHECK(count_code(floor, 4) == (i < 2 ? 1 : 0));
            CHECK(count_unreached(open_cells(floor), first_cell(floor, 3)) == 0);
            if (i == 2) continue;
            CHECK(first_cell(floor, 4) == first_cell(floors[i + 1].grid, 3));
            const Plane<int> steps = walk_from(open_cells(floor), first_cell(floor, 3));
            CHECK(steps[first_cell(floor, 4)] * 10 >= std::ranges::max(steps.values()) * 9);
        }
    }
}

TEST_CASE("a scatter floor is 35 percent trees, less the few that were opened") {
    TestHost host;
    for (const Level& floor : make_dungeon({.floors = 100}, host)) {
        constexpr int planted = 32 * 32 * 35 / 100;
        CHECK(count_code(floor.grid, dungeon::tree) <= planted);
        CHECK(count_code(floor.grid, dungeon::tree) > planted - 45);
        CHECK(std::abs(count_code(floor.grid, dungeon::grass) - (32 * 32 - planted) / 2) <= 3);
    }
}

TEST_CASE("joining areas opens a crossing rather than three cells, and the shortest tunnel") {
    CHECK(cells_to_join({{3, 3}, {0, 1, 0, 1, 0, 1, 0, 1, 0}}) == std::vector<Point>{{1, 1}});
    CHECK(cells_to_join({{5, 2}, {1, 0, 0, 0, 1, 1, 1, 0, 0, 1}}).size() == 2);
    CHECK(cells_to_join({{2, 2}, {1, 1, 0, 1}}).empty());
}

// A change to any of these changes what users' seeds mean.
TEST_CASE("a seed gives the frozen cells, heights and objects on every SIMD target and thread count") {
    int threads = 0;
    for_each_simd_target([&] {
        TestHost host(++threads);
        CHECK(fingerprint(classic_world({160, 120}, {1}, 3, host), {0, 0, 160, 120}) == "4a5ecd93 8650a648");
        CHECK(fingerprint(classic_world({1031, 777}, {2}, 3, host), {400, 500, 631, 277}) == "d2331661 b3e64ad8");
        CHECK(fingerprint(coast_world({}, host), {0, 0, 160, 120}) == "8b2e9729 8b76d3e2");
    });
    CHECK(fingerprint(coast({{160, 120}, {2}, WorldShape::archipelago}), {0, 0, 160, 120}) == "eff5cd6c 1b6410db");
    CHECK(fingerprint(coast({{999, 31}, {3}, WorldShape::continent, 60 * percent}), {0, 0, 999, 31}) ==
          "91d97f06 e351cd39");
    CHECK(fingerprint(coast({{801, 703}, {4}, WorldShape::wrap, 30 * percent, 7}), {0, 0, 801, 703}) ==
          "f7e74745 f1081ed5");
    CHECK(fingerprint(coast({{65536, 65536}, {5}}), {0, 30000, 65536, 3}) == "d232f01b 24d8f605");

    std::string objects;
    for (const Footprint& object : scatter_objects(coast({{512, 384}}), {{"tree", 2}, {"house", 1}}, {1}))
        objects += fmt::format("{} {};", object.kind, object.cells.origin());
    CHECK(objects == "start 256,192;house 350,232;tree 140,123;tree 89,174;");

    const auto floors = [](DungeonStyle style) {
        TestHost host;
        uint32_t hash = 0;
        for (const Level& floor : make_dungeon({.style = style}, host)) hash = hash_of(floor.grid, hash);
        return fmt::format("{:08x}", hash);
    };
    CHECK(floors(DungeonStyle::scatter) == "5c19af60");
    CHECK(floors(DungeonStyle::caves) == "9b49593a");
    CHECK(floors(DungeonStyle::rooms) == "9badeaba");
}

}  // namespace gk
