#include "world/locked_floor.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

/// With the wall on its right and below.
constexpr int smallest_plot = 4;
constexpr int largest_plot = 11;
constexpr int plots_for_a_zone = 5;

/// Where each of `count` plots starts along a side, and where one more would.
std::vector<int> plot_edges(int length, int count, Random& random) {
    const int play = std::max(0, (length + 1) / count - smallest_plot - 1) / 3;
    std::vector<int> edges{0};
    for (int i = 1; i < count; ++i) edges.push_back(scale(length + 1, i, count) + random.between(-play, play));
    edges.push_back(length + 1);
    return edges;
}

/// Through every point once. It starts as a snake, and its ends turn back on it until it is tangled.
std::vector<Point> winding_path(Size size, Random& random) {
    std::vector<Point> path;
    for_each_point(whole(size), [&](Point p) { path.push_back({p.y % 2 == 0 ? p.x : size.width - 1 - p.x, p.y}); });
    for (int64_t turns = std::min(8 * size.area(), 4'000'000 / size.area()); turns > 0; --turns) {
        if (random.percent(10)) std::ranges::reverse(path);
        const auto bitten = std::ranges::find(path, path.back() + random.pick(neighbors4));
        if (bitten != path.end()) std::reverse(bitten + 1, path.end());
    }
    return path;
}

class FloorPlanner {
public:
    FloorPlanner(Size size, DungeonStyle style, const Legend& legend, int locks, Seed seed)
        : style_(style), legend_(legend), locks_(locks), random_(seed), floor_(size, legend.code_for(Role::solid)) {}

    Grid run() {
        const Point first = cut_plots();
        Point entry = first;
        for (int zone = 0; zone <= locks_; ++zone) entry = plan_zone(zone, entry);
        for_each_point(plots_.bounds(), [&](Point p) { dig_room(plots_[p], p == first); });
        std::vector<const Kind*> doors;
        for (const Kind& kind : legend_.kinds)
            if (kind.role == Role::door) doors.push_back(&kind);

        for (const Passage& passage : passages_) {
            const Point gate = dig_passage(passage);
            const int zone = plots_[passage.from].zone;
            if (zone != plots_[passage.to].zone) floor_[gate] = doors[zone % doors.size()]->code;
        }
        if (style_ == DungeonStyle::caves) erode();
        floor_[middle_of(plots_[first].room)] = legend_.code_for(Role::start);
        for (int zone = 0; zone <= locks_; ++zone) {
            const Point place = middle_of(plots_[prizes_[zone]].room) - Point{prizes_[zone] == first ? 1 : 0, 0};
            floor_[place] = zone == locks_ ? legend_.code_for(Role::goal) : key_for(*doors[zone % doors.size()]);
        }
        for (const Plot& plot : plots_.values()) raise_pillars(plot.room);
        return std::move(floor_);
    }

private:
    struct Plot {
        Rect inside;
        Rect room{};
        int zone = 0;
        /// In rooms from its zone's entrance, or -1 until it is joined.
        int depth = -1;
        int ways = 0;
        bool has_prize = false;
    };

    struct Passage {
        Point from;
        Point to;
    };

    static Point middle_of(Rect room) { return {room.x + room.width / 2, room.y + room.height / 2}; }

    uint8_t key_for(const Kind& door) const {
        const auto opens = [&](const Kind& key) { return key.role == Role::key && key.lock == door.lock; };
        return std::ranges::find_if(legend_.kinds, opens)->code;
    }

    /// Returns the first.
    Point cut_plots() {
        const Size size = floor_.size();
        const auto count_at = [&](int side) {
            return Size{std::max(1, (size.width + 1) / side), std::max(1, (size.height + 1) / side)};
        };
        int side = largest_plot;
        while (side > smallest_plot && count_at(side).area() < int64_t{plots_for_a_zone} * (locks_ + 1)) --side;
        const Size count = count_at(side);
        if (count.area() <= locks_)
            fail("--locks", "a floor of {} has room for {}; ask for fewer, or raise --size", size,
                 count_of(count.area() - 1, "lock"));
        const std::vector<int> xs = plot_edges(size.width, count.width, random_);
        const std::vector<int> ys = plot_edges(size.height, count.height, random_);
        plots_ = make_plane(count, [&](Point p) {
            return Plot{{xs[p.x], ys[p.y], xs[p.x + 1] - xs[p.x] - 1, ys[p.y + 1] - ys[p.y] - 1}};
        });
        const std::vector<Point> path = winding_path(count, random_);
        for (int i = 0; i < std::ssize(path); ++i) plots_[path[i]].zone = scale(i, locks_ + 1, std::ssize(path));
        return path[0];
    }

    void join(Passage passage) {
        passages_.push_back(passage);
        ++plots_[passage.from].ways;
        ++plots_[passage.to].ways;
    }

    /// Joins its rooms, and chooses its door and the room of its key or goal. Returns the next zone's entrance.
    Point plan_zone(int zone, Point entry) {
        std::vector<Point> rooms;
        std::vector<Passage> frontier;
        std::vector<Passage> doorways;
        const auto enter = [&](Point p, int depth) {
            rooms.push_back(p);
            plots_[p].depth = depth;
            for (const Point step : neighbors4) {
                if (!plots_.contains(p + step) || plots_[p + step].depth >= 0) continue;
                if (plots_[p + step].zone == zone) frontier.push_back({p, p + step});
                if (plots_[p + step].zone == zone + 1) doorways.push_back({p, p + step});
            }
        };
        enter(entry, 0);
        for (bool has_loop = false; !frontier.empty();) {
            std::swap(frontier[random_.below(std::ssize(frontier))], frontier.back());
            const Passage passage = frontier.back();
            frontier.pop_back();
            const bool is_loop = plots_[passage.to].depth >= 0;
            if (is_loop && has_loop && !random_.percent(20)) continue;
            has_loop |= is_loop;
            join(passage);
            if (!is_loop) enter(passage.to, plots_[passage.from].depth + 1);
        }
        const auto depth_of = [&](const Passage& one) { return plots_[one.from].depth; };
        const Passage door = doorways.empty() ? Passage{entry, entry} : std::ranges::max(doorways, {}, depth_of);
        if (!doorways.empty()) join(door);
        // A dead end is best, and one far from the door.
        prizes_.push_back(std::ranges::max(rooms, {}, [&](Point p) {
            return std::tuple(p != entry, plots_[p].ways == 1,
                              plots_[p].depth + std::abs(p.x - door.from.x) + std::abs(p.y - door.from.y));
        }));
        plots_[prizes_.back()].has_prize = true;
        return door.to;
    }

    void dig(Rect cells) { floor_.fill(cells, legend_.code_for(Role::none)); }

    Rect room_in(Rect inside, int least_percent, int most_percent) {
        const auto side = [&](int whole) {
            return random_.between(std::max(3, whole * least_percent / 100), std::max(3, whole * most_percent / 100));
        };
        const int width = side(inside.width);
        const Size size{width, side(inside.height)};
        return rect_at(
            random_.point_in({inside.x, inside.y, inside.width - size.width + 1, inside.height - size.height + 1}),
            size);
    }

    void dig_room(Plot& plot, bool is_first) {
        switch (style_) {
        case DungeonStyle::scatter: plot.room = room_in(plot.inside, 90, 100); break;
        case DungeonStyle::caves: plot.room = room_in(plot.inside, 30, 60); break;
        case DungeonStyle::rooms: plot.room = room_in(plot.inside, 65, 100); break;
        }
        const Point middle = middle_of(plot.room);
        if (plot.ways > 1 && !plot.has_prize && !is_first && random_.percent(14)) plot.room = rect_at(middle, {1, 1});
        dig(plot.room);
    }

    /// Wears the walls away at random and then smooths them, but for those between zones.
    void erode() {
        constexpr int unclaimed = -1;
        constexpr int between = -2;
        Plane<int> zones(floor_.size(), unclaimed);
        for (const Plot& plot : plots_.values())
            for_each_point(intersect(plot.inside.grown(1), zones.bounds()), [&](Point p) {
                zones[p] = zones[p] == unclaimed || zones[p] == plot.zone ? plot.zone : between;
            });
        const uint8_t open = legend_.code_for(Role::none);
        const uint8_t wall = legend_.code_for(Role::solid);
        for (const int percent : {30, 25, 15, 0}) {
            const Grid before = floor_;
            for_each_point(floor_.bounds(), [&](Point p) {
                const auto is_open = [&](Point step) { return before.value_or(p + step, wall) == open; };
                if (zones[p] == between || before[p] != wall || std::ranges::none_of(neighbors4, is_open)) return;
                if (percent > 0 ? random_.percent(percent) : std::ranges::count_if(neighbors8, is_open) >= 5)
                    floor_[p] = open;
            });
        }
    }

    /// Returns the cell where it goes through the wall between the plots.
    Point dig_passage(Passage passage) {
        const bool is_level = passage.from.y == passage.to.y;
        const Plot& first = plots_[{std::min(passage.from.x, passage.to.x), std::min(passage.from.y, passage.to.y)}];
        const Plot& second = plots_[{std::max(passage.from.x, passage.to.x), std::max(passage.from.y, passage.to.y)}];
        const auto span_of = [&](Rect room) {
            return is_level ? std::pair(room.y, room.bottom() - 1) : std::pair(room.x, room.right() - 1);
        };
        // Where the rooms face each other it runs straight, and keeps out of their corners if it can.
        const int one = std::max(span_of(first.room).first, span_of(second.room).first);
        const int other = std::min(span_of(first.room).second, span_of(second.room).second);
        const int inset = other - one >= 2 ? 1 : 0;
        const int along = random_.between(std::min(one, other) + inset, std::max(one, other) - inset);
        const Point gate = is_level ? Point{first.inside.right(), along} : Point{along, first.inside.bottom()};
        for (const Plot* const plot : {&first, &second}) {
            const Point middle = middle_of(plot->room);
            const Rect bend = rect_at(is_level ? Point{middle.x, along} : Point{along, middle.y}, {1, 1});
            for (const Point end : {gate, middle}) dig(unite(bend, rect_at(end, {1, 1})));
        }
        return gate;
    }

    /// Each has floor all round it, so none is in the way.
    void raise_pillars(Rect room) {
        const auto raise = [&](Point p) {
            const auto is_floor = [&](Point step) { return floor_[p + step] == legend_.code_for(Role::none); };
            if (room.grown(-1).contains(p) && is_floor({}) && std::ranges::all_of(neighbors8, is_floor))
                floor_[p] = legend_.code_for(Role::solid);
        };
        for (int64_t left = style_ == DungeonStyle::scatter ? room.size().area() / 4 : 0; left > 0; --left)
            raise(random_.point_in(room));
        if (std::min(room.width, room.height) < 7 || style_ != DungeonStyle::rooms || !random_.percent(50)) return;
        for (const int y : {room.y + 1, room.bottom() - 2})
            for (const int x : {room.x + 1, room.right() - 2}) raise({x, y});
    }

    DungeonStyle style_;
    const Legend& legend_;
    int locks_;
    Random random_;
    Grid floor_;
    Plane<Plot> plots_;
    std::vector<Passage> passages_;
    /// For each zone, the plot with its key, or with the goal.
    std::vector<Point> prizes_;
};

}  // namespace

Grid locked_floor(Size size, DungeonStyle style, const Legend& legend, int locks, Seed seed) {
    return FloorPlanner(size, style, legend, locks, seed).run();
}

}  // namespace gk
