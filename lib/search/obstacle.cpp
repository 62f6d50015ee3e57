#include "search/obstacle.hpp"

#include <queue>

#include "games/quest/motion.hpp"

namespace gk::quest {
namespace {

/// The way that the designer is likeliest to have meant: the cheapest, where a shut door costs a little, and a hazard
/// or a wall a great deal.
class LikelyWay {
public:
    LikelyWay(const Course& course, const Grid& reach, const Grid& stood, const std::vector<Point>& targets)
        : course_(course), reach_(reach), costs_(course.size(), INT_MAX), onward_(course.size()) {
        for (const Point target : targets) offer(target, cost_of(target), 0);
        while (!open_.empty() && stood[open_.top().cell] == 0) {
            const Entry from = open_.top();
            open_.pop();
            if (from.cost > costs_[from.cell]) continue;
            for (uint8_t way = 0; way < 4; ++way)
                if (const Point to = from.cell - neighbors4[way]; costs_.contains(to))
                    offer(to, from.cost + cost_of(to), way + 1);
        }
        cells = {open_.empty() ? course.start : open_.top().cell};
        while (onward_[cells.back()] != 0) cells.push_back(cells.back() + neighbors4[onward_[cells.back()] - 1]);
    }

    /// From a cell that the hero can stand in to a target.
    std::vector<Point> cells;

private:
    struct Entry {
        int cost;
        Point cell;

        bool operator<(const Entry& other) const {
            return std::tie(cost, cell.y, cell.x) > std::tie(other.cost, other.cell.y, other.cell.x);
        }
    };

    int cost_of(Point p) const {
        const Role role = course_.role_at(p);
        if (role == Role::solid) return 1000;
        if (role == Role::hazard) return 100;
        return role == Role::door && reach_[p] == 0 ? 20 : 1;
    }

    void offer(Point cell, int cost, int onward) {
        if (cost >= costs_[cell]) return;
        costs_[cell] = cost;
        onward_[cell] = static_cast<uint8_t>(onward);
        open_.push({cost, cell});
    }

    const Course& course_;
    const Grid& reach_;
    Plane<int> costs_;
    /// One more than the index of the neighbor that is next on the way.
    Grid onward_;
    std::priority_queue<Entry> open_;
};

struct Diagnosis {
    const Course& course;
    const Grid& reach;
    const Grid& stood;
    /// The doors whose keys are being looked for.
    std::vector<const Thing*> doors{};

    bool is_standing_place(Point p) const {
        const Role role = course.role_at(p);
        return role != Role::solid && role != Role::hazard &&
               (role == Role::ladder || course.is_floor(p + Point{0, 1}));
    }

    /// The place to stand that is under a cell, if there is any.
    std::optional<Point> landing_under(Point p) const {
        for (; p.y < course.size().height && course.role_at(p) != Role::hazard; ++p.y)
            if (is_standing_place(p)) return p;
        return std::nullopt;
    }

    Problem at_door(const Thing& door) {
        const std::string name = fmt::format("the {} at {}", door.kind->name, door.cell());
        std::vector<Point> keys;
        int keys_reached = 0;
        for (const Thing& thing : course.things) {
            if (thing.role() != Role::key || thing.lock != door.lock) continue;
            if (reach[thing.cell()] == 0) keys.push_back(thing.cell());
            keys_reached += reach[thing.cell()];
        }
        if (keys.empty() && keys_reached == 0) return {door.cell(), name + " has no key in this level; add one"};
        if (keys.empty() || (keys_reached > 0 && !doors.empty()))
            return {door.cell(), fmt::format("no key is left for {}, or none can be brought to it; add one", name)};
        doors.push_back(&door);
        return before(keys);
    }

    Problem at_jump(Point from, Point to) const {
        const Physics& physics = *course.physics;
        const int rise = from.y - to.y;
        const int gap = std::abs(to.x - from.x) - 1;
        if (rise > physics.highest_wall()) {
            const bool is_wall = course.role_at({to.x, from.y}) == Role::solid;
            const Point place = is_wall ? Point{to.x, from.y} : to + Point{0, is_standing_place(to) ? 1 : 0};
            return {place, fmt::format("the {} at {} is {} cells high, and the jump clears {}",
                                       is_wall ? "wall" : "ledge", place, rise, physics.highest_wall())};
        }
        if (!fit(course, to))
            return {to, fmt::format("the opening at {} is too small for a body of {} by {} cells", to,
                                    course.movement.body.x, course.movement.body.y)};
        if (gap <= physics.widest_gap(rise))
            return {to, fmt::format("no jump leads from {} to {}; a ceiling or a hazard is in its way, or the way is "
                                    "too narrow for the body",
                                    from, to)};
        const Point beside = from + Point{to.x > from.x ? 1 : -1, 0};
        if (course.role_at(beside) == Role::hazard)
            return {beside, fmt::format("the hazard at {} is {} cells wide, and the jump clears less than {}", beside,
                                        gap, physics.widest_gap(rise) + 1)};
        const Point place = beside + Point{0, 1};
        return {place, fmt::format("the gap at {} is {} cells wide{}, and the jump clears {}", place, gap,
                                   rise > 0 ? fmt::format(" with a rise of {}", rise) : "", physics.widest_gap(rise))};
    }

    /// By how many cells a jump falls short. It is the most there is where something else stops the jump.
    int shortfall(Point from, Point to) const {
        for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x)
            if (course.role_at({x, std::min(from.y, to.y)}) == Role::solid) return INT_MAX;
        const int too_high = std::max(0, from.y - to.y - course.physics->highest_wall());
        const int too_far = std::abs(to.x - from.x) - 1 - course.physics->widest_gap(from.y - to.y - too_high);
        return too_high > 0 || too_far > 0 ? too_high + std::max(0, too_far) : INT_MAX;
    }

    /// Of the jumps near this one and in its direction, the one that comes closest. The way runs through the air, and
    /// may pass under the platform that was meant.
    Problem at_closest_jump(Point from, Point to) const {
        constexpr int near = 8;
        const Rect around = intersect(stood.bounds(), rect_at(from, {1, 1}).grown(near));
        const int direction = to.x - from.x;
        if (shortfall(from, to) == INT_MAX) return at_jump(from, to);
        for_each_point(intersect(stood.bounds(), around.grown(near)), [&](Point p) {
            const bool is_new = stood[p] == 0 && course.role_at(p) != Role::door && is_standing_place(p);
            if (is_new && (p.x - from.x) * direction > 0 && shortfall(from, p) < shortfall(from, to)) to = p;
        });
        for_each_point(around, [&](Point p) {
            if (stood[p] != 0 && shortfall(p, to) < shortfall(from, to)) from = p;
        });
        return at_jump(from, to);
    }

    Problem before(const std::vector<Point>& targets) {
        const std::vector<Point> way = LikelyWay(course, reach, stood, targets).cells;
        const int target = course.at(way.back()).thing;
        const std::string name = target == Course::no_thing
                                     ? "the right side"
                                     : fmt::format("the {} at {}", course.things[target].kind->name, way.back());
        const auto concluded = [&](Problem problem) {
            problem.text += fmt::format(", so {} can't be reached", name);
            return problem;
        };
        if (const Role under = course.role_at(way.back());
            target != Course::no_thing && (under == Role::solid || under == Role::hazard))
            return {way.back(), fmt::format("{} lies in a {} cell; move it", name, name_of(under))};
        for (const Point p : way) {
            const Role role = course.role_at(p);
            if (role == Role::platform && course.is_platformer() && reach[p] == 0 && p.y > way[0].y &&
                stood.value_or(p - Point{0, 1}, 0) != 0)
                return concluded({p, fmt::format("the platform at {} can't be dropped through", p)});
            if (role == Role::door && reach[p] == 0) {
                const Thing& door = course.things[course.at(p).thing];
                if (std::ranges::count(doors, door.lock, &Thing::lock) == 0) return at_door(door);
                if (doors.back()->lock != door.lock)
                    return {way.back(), fmt::format("{} is behind the {} at {}, whose key is behind a door that it "
                                                    "opens; move one of them",
                                                    name, door.kind->name, door.cell())};
                return {way.back(), fmt::format("{} is behind its own door, at {}; move it", name, door.cell())};
            }
            if (role == Role::solid) return concluded({p, fmt::format("the wall at {} has no opening", p)});
            if (role == Role::hazard) return concluded({p, fmt::format("there is no way past the hazard at {}", p)});
            const auto landing = course.is_platformer() ? landing_under(p) : std::nullopt;
            if (landing && stood[*landing] == 0 && course.role_at(*landing) != Role::door)
                return concluded(at_closest_jump(way[0], *landing));
        }
        if (!course.is_platformer()) return {way.back(), name + " can't be reached"};
        return {way.back(), fmt::format("{} is out of reach of a jump from {}, the nearest place to stand; bring it "
                                        "nearer, or add a platform",
                                        name, way[0])};
    }
};

}  // namespace

Problem obstacle_before(const Course& course, const Grid& reach, const Grid& stood, const std::vector<Point>& targets) {
    if (std::ranges::count(stood.values(), 1) == 0)
        return {course.start, "the hero can't get from the start to any place to stand; put a floor under it"};
    return Diagnosis{course, reach, stood}.before(targets);
}

std::vector<Point> goal_cells(const Course& course) {
    std::vector<Point> cells;
    for (const Thing& thing : course.things)
        if (thing.role() == Role::goal) cells.push_back(thing.cell());
    for (int y = 0; y < course.size().height && course.movement.ends_right; ++y)
        cells.push_back({course.size().width - 1, y});
    return cells;
}

}  // namespace gk::quest
