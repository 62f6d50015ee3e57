#include "games/quest/course.hpp"

#include "base/binary.hpp"
#include "base/limits.hpp"
#include "games/quest/motion.hpp"

namespace gk::quest {
namespace {

std::optional<Point> leftmost_standing_place(const Course& course) {
    for (int x = 0; x < course.size().width; ++x)
        for (int y = course.size().height - 2; y >= 0; --y)
            if (course.is_floor({x, y + 1}) && course.role_at({x, y}) != Role::hazard && fit(course, {x, y}))
                return Point{x, y};
    return std::nullopt;
}

}  // namespace

Things operator|(const Things& a, const Things& b) {
    Things both;
    std::ranges::set_union(a, b, std::back_inserter(both));
    return both;
}

Things operator-(const Things& a, const Things& b) {
    Things rest;
    std::ranges::set_difference(a, b, std::back_inserter(rest));
    return rest;
}

Course::Course(const Level& level, std::shared_ptr<const Legend> rules, int margin)
    : name(level.name),
      where(level.where),
      legend(std::move(rules)),
      movement(legend->movement.value().lowered(margin)),
      has_goal(movement.ends_right),
      cells_(limit::course.check(where, level.grid.size())) {
    if (is_platformer()) physics.emplace(movement);
    const Kind unknown;
    std::array<const Kind*, max_kinds> kinds{};
    kinds.fill(&unknown);
    for (const Kind& kind : legend->kinds) kinds[kind.code] = &kind;

    std::vector<Point> starts;
    for_each_point(cells_.bounds(), [&](Point p) {
        const Kind& kind = *kinds[level.grid[p]];
        const Role under = level.beneath.contains(p) ? kinds[level.beneath[p]]->role : Role::none;
        const Role ground = is_thing(kind.role) ? under : kind.role;
        // A door that is drawn over a wall is a way through it.
        if (!is_thing(ground) && kind.role != Role::door) cells_[p].ground = ground;
        has_ladders |= ground == Role::ladder;
        if (kind.role == Role::start)
            starts.push_back(p);
        else if (is_thing(kind.role))
            add_thing(kind, p);
    });
    settle_start(starts);
    if (!has_goal && coins.empty())
        faults.push_back({{}, "nothing wins this level; put a goal in it, or something to collect"});
}

void Course::add_thing(const Kind& kind, Point p) {
    const int above = at(p - Point{0, 1}).thing;
    if (kind.role == Role::door && is_platformer() && above != no_thing && things[above].kind == &kind) {
        cells_[p].thing = above;
        ++things[above].cells.height;
        return;
    }
    cells_[p].thing = static_cast<int>(things.size());
    const auto lock = std::ranges::find(legend->kinds, kind.lock, &Kind::lock) - legend->kinds.begin();
    things.push_back({&kind, rect_at(p, {1, 1}), static_cast<int>(lock)});
    if (kind.role == Role::collect) coins.push_back(cells_[p].thing);
    has_goal |= kind.role == Role::goal;
}

void Course::settle_start(const std::vector<Point>& marked) {
    if (marked.size() > 1)
        faults.push_back(
            {marked[1], fmt::format("this is a second start, after that at cell {}; keep one", marked[0])});
    const bool goes_left = marked.empty() && movement.starts_left;
    const auto found = goes_left ? leftmost_standing_place(*this) : std::nullopt;
    if (marked.empty() && !found) {
        const Kind* const kind = legend->find(Role::start);
        if (goes_left)
            faults.push_back({{}, "there is no start, since no column has a place to stand"});
        else if (kind != nullptr)
            faults.push_back({{}, fmt::format("there is no start; put one {} in it", kind->name)});
        else
            faults.push_back({{}, R"(there is no start; give a kind in the legend "role": "start")"});
        return;
    }
    start = found ? *found : marked[0];
    if (at(start).ground == Role::solid || at(start).ground == Role::hazard)
        faults.push_back({start, fmt::format("the start lies in a {} cell; move it", name_of(at(start).ground))});
    else if (is_platformer() && !fit(*this, start))
        faults.push_back({start, fmt::format("a body of {} by {} cells doesn't fit at the start; make room for it",
                                             movement.body.x, movement.body.y)});
}

Role Course::role_at(Point p) const {
    const Cell cell = at(p);
    const bool is_hidden = cell.ground == Role::solid || cell.ground == Role::hazard;
    return cell.thing == no_thing || is_hidden ? cell.ground : things[cell.thing].role();
}

KeyRing Course::ring(int lock, const Things& held) const {
    KeyRing ring;
    for (const int index : held) {
        const Thing& thing = things[index];
        if (thing.lock != lock) continue;
        if (thing.role() == Role::door) --ring.unspent;
        if (thing.role() == Role::key) ++ring.unspent;
        ring.opens_all |= thing.role() == Role::key && !thing.kind->spent;
    }
    return ring;
}

bool Course::blocks(Point p, const Things& held) const {
    const Cell cell = at(p);
    if (cell.thing == no_thing || things[cell.thing].role() != Role::door) return cell.ground == Role::solid;
    return !contains(held, cell.thing) && !ring(things[cell.thing].lock, held).opens_all;
}

bool Course::is_floor(Point p) const {
    const Role ground = at(p).ground;
    return ground == Role::solid || ground == Role::platform ||
           (ground == Role::ladder && at(p - Point{0, 1}).ground != Role::ladder);
}

uint32_t Course::checksum(uint32_t before) const {
    FieldWriter fields;
    for (const int number : {size().width, size().height, start.x, start.y}) fields.number(number, 4);
    for_each_point(cells_.bounds(), [&](Point p) {
        fields.number(static_cast<int>(cells_[p].ground) * 16 + static_cast<int>(role_at(p)), 1);
    });
    return crc32(fields.bytes(), before);
}

}  // namespace gk::quest
