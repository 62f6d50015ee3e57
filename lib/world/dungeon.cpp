#include "world/dungeon.hpp"

#include "base/limits.hpp"
#include "level/flood.hpp"
#include "world/join_areas.hpp"
#include "world/locked_floor.hpp"

namespace gk {
namespace {

using namespace dungeon;

constexpr SizeLimit floor_limit{4096, 1 << 24, "cells", "a dungeon floor"};

Grid scatter_floor(Size size, Point /*entry*/, Random& random) {
    Grid floor = make_plane(size, [&](Point p) -> uint8_t { return (p.x + p.y) % 2 == 0 ? grass : ground; });
    auto cells = floor.values();
    std::fill_n(cells.begin(), size.area() * 35 / 100, tree);
    random.shuffle(cells);
    return floor;
}

/// Grass grows in patches.
void add_grass(Grid& floor, Random& random) {
    const Seed seed{static_cast<uint64_t>(random.below(1 << 30))};
    for_each_point(floor.bounds(), [&](Point p) {
        const int lushness = smooth_noise(seed, p.x * (fixed_one / 5), p.y * (fixed_one / 5), floor.size());
        if (floor[p] == ground && lushness > fixed_one / 6) floor[p] = grass;
    });
}

Grid cave_floor(Size size, Point entry, Random& random) {
    Grid floor = make_plane(size, [&](Point /*p*/) -> uint8_t { return random.percent(44) ? stone : ground; });
    for (int round = 0; round < 4; ++round) {
        floor.fill(rect_at(entry, {1, 1}).grown(1), ground);
        floor = make_plane(size, [&](Point p) -> uint8_t {
            int walls = floor[p] == stone ? 1 : 0;
            for (const Point step : neighbors8) walls += floor.value_or(p + step, stone) == stone ? 1 : 0;
            // Early on, open plains sprout pillars, which grow into the walls between chambers.
            return walls >= 5 || (round < 2 && walls == 0) ? stone : ground;
        });
    }
    add_grass(floor, random);
    return floor;
}

void dig_corridor(Grid& floor, Point from, Point to, Random& random) {
    const Point bend = random.percent(50) ? Point{from.x, to.y} : Point{to.x, from.y};
    for (const Point end : {from, to}) floor.fill(unite(rect_at(end, {1, 1}), rect_at(bend, {1, 1})), ground);
}

/// Halves `plot` until it holds one room, joins the halves, and returns the middle of each room.
std::vector<Point> dig_rooms(Grid& floor, Rect plot, Point entry, Random& random) {
    constexpr int least_plot = 7;
    const bool across = plot.width > plot.height;
    const int length = across ? plot.width : plot.height;
    if (length < 2 * least_plot) {
        const auto side = [&](int most) { return random.between(std::max(3, most / 2), std::max(3, most - 2)); };
        const Size size{side(plot.width), side(plot.height)};
        Rect room =
            rect_at(random.point_in({plot.x, plot.y, plot.width - size.width, plot.height - size.height}), size);
        if (plot.contains(entry)) {
            room.x = std::clamp(room.x, entry.x - room.width + 1, entry.x);
            room.y = std::clamp(room.y, entry.y - room.height + 1, entry.y);
        }
        floor.fill(room, ground);
        return {{room.x + room.width / 2, room.y + room.height / 2}};
    }
    const int cut = random.between(std::max(least_plot, length / 3), length - std::max(least_plot, length / 3));
    const Rect first = across ? Rect{plot.x, plot.y, cut, plot.height} : Rect{plot.x, plot.y, plot.width, cut};
    const Rect second = intersect(plot, rect_at(plot.origin() + (across ? Point{cut, 0} : Point{0, cut}), plot.size()));
    std::vector<Point> rooms = dig_rooms(floor, first, entry, random);
    const std::vector<Point> others = dig_rooms(floor, second, entry, random);
    const auto nearest = [](const std::vector<Point>& among, Point to) {
        return std::ranges::min(among, {}, [&](Point p) { return length_squared(p - to); });
    };
    // A second corridor between large halves makes a loop.
    for (int corridors = others.size() > 2 ? 2 : 1; corridors > 0; --corridors) {
        const Point from = nearest(rooms, random.pick(others));
        dig_corridor(floor, from, nearest(others, from), random);
    }
    rooms.insert(rooms.end(), others.begin(), others.end());
    return rooms;
}

Grid room_floor(Size size, Point entry, Random& random) {
    Grid floor(size, stone);
    dig_rooms(floor, whole(size), entry, random);
    add_grass(floor, random);
    return floor;
}

/// One of the cells in the last tenth of the longest walk from `entry`.
Point far_cell(const Grid& floor, Point entry, Random& random) {
    const Plane<int> steps = walking_distances(where_cells(floor, is_open), {entry});
    const int farthest = std::ranges::max(steps.values());
    return random.pick(find_cells(
        make_plane(floor.size(), [&](Point p) -> uint8_t { return steps[p] * 10 >= farthest * 9 ? 1 : 0; }), 1));
}

/// Numbers the floors that `dig(int number)` gives, and walls them in.
template <class Dig>
std::vector<Level> walled_floors(const DungeonOptions& options, uint8_t wall, Dig dig, Host& host) {
    const Size size = floor_limit.check("--size", options.size);
    const Size bordered = whole(size).grown(options.border).size();
    if (std::min(size.width, size.height) < min_dungeon_side)
        fail("--size", "{} is too small for a dungeon; the smallest is {}x{}", size, min_dungeon_side,
             min_dungeon_side);
    if (bordered.area() * options.floors > limit::whole_map.area)
        fail("--floors", "{} floors of {} are past the limit of {} cells in all", options.floors, bordered,
             limit::whole_map.area);
    std::vector<Level> levels;
    for (int number = 1; number <= options.floors; ++number) {
        Grid walled(bordered, wall);
        walled.paste(dig(number), {options.border, options.border});
        levels.push_back(Level{fmt::format("floor{}", number), std::move(walled)});
        host.progress(number, options.floors);
    }
    return levels;
}

/// Digs each floor in turn, with its stairs up where the one before has its stairs down.
class Digger {
public:
    explicit Digger(const DungeonOptions& options)
        : options_(options), random_(options.seed), entry_(random_.point_in(whole(options.size))) {}

    Grid next(bool leads_down) {
        constexpr std::array styles{scatter_floor, cave_floor, room_floor};
        Grid floor = styles[static_cast<int>(options_.style)](options_.size, entry_, random_);
        floor[entry_] = stairs_up;
        // There is always a second open cell, for the stairs down.
        if (uint8_t& beside = floor[{entry_.x == 0 ? 1 : entry_.x - 1, entry_.y}]; !is_open(beside)) beside = ground;
        for (const Point p : cells_to_join(where_cells(floor, is_open))) floor[p] = ground;
        entry_ = far_cell(floor, entry_, random_);
        if (leads_down) floor[entry_] = stairs_down;
        return floor;
    }

private:
    const DungeonOptions& options_;
    Random random_;
    Point entry_;
};

}  // namespace

std::vector<Level> make_dungeon(const DungeonOptions& options, Host& host) {
    Digger digger(options);
    return walled_floors(
        options, stone, [&](int number) { return digger.next(number < options.floors); }, host);
}

std::vector<Level> make_dungeon(const DungeonOptions& options, const Legend& legend, int locks, Host& host) {
    const uint8_t wall = legend.code_for(Role::solid);
    Digger digger(options);
    const auto dig = [&](int number) {
        if (locks > 0) return locked_floor(options.size, options.style, legend, locks, options.seed.derive(number));
        Grid floor = digger.next(true);
        for (uint8_t& cell : floor.values()) cell = legend.code_for(role_of(cell));
        return floor;
    };
    return walled_floors(options, wall, dig, host);
}

Legend crawler_legend() {
    Legend legend{.movement = Movement{}};
    const auto add = [&](const char* symbol, const std::string& name, Role role, const std::string& lock = "") {
        const auto code = static_cast<uint8_t>(legend.kinds.size());
        Kind& kind = legend.kinds.emplace_back(
            Kind{.code = code, .symbol = symbol, .name = name, .role = role, .lock = lock, .spent = role == Role::key});
        kind.color = usual_color(legend, kind);
    };
    add(".", "floor", Role::none);
    add("#", "wall", Role::solid);
    add("@", "player", Role::start);
    add(">", "exit", Role::goal);
    add("$", "treasure", Role::collect);
    for (const auto& [key, door, lock] : {std::array{"r", "R", "red"}, {"b", "B", "blue"}, {"g", "G", "green"}}) {
        add(key, fmt::format("{} key", lock), Role::key, lock);
        add(door, fmt::format("{} door", lock), Role::door, lock);
    }
    return legend;
}

}  // namespace gk
