// A quest is a user's own game, as a legend's roles and movement describe it. A course is one level of it.
#pragma once

#include "games/quest/physics.hpp"
#include "level/level.hpp"

namespace gk::quest {

/// A goal, a key, a door or something to collect, which is called a coin.
struct Thing {
    const Kind* kind;
    /// One cell, but a platformer's door is a whole column of its kind.
    Rect cells;
    /// Of a key or a door: a number for its lock.
    int lock = 0;

    Role role() const { return kind->role; }
    Point cell() const { return cells.origin(); }
};

/// Indices of things, in order: what has been taken, and the doors that have been opened.
using Things = std::vector<int>;

inline bool contains(const Things& things, int thing) {
    return std::ranges::binary_search(things, thing);
}
Things operator|(const Things& a, const Things& b);
Things operator-(const Things& a, const Things& b);

/// What the keys that are held can do to the doors of one lock.
struct KeyRing {
    /// One of them is never spent.
    bool opens_all = false;
    int unspent = 0;
};

class Course {
public:
    static constexpr int no_thing = -1;

    struct Cell {
        Role ground = Role::none;
        int thing = no_thing;

        bool operator==(const Cell&) const = default;
    };

    /// The legend has a movement, which `margin` lowers.
    Course(const Level& level, std::shared_ptr<const Legend> rules, int margin);

    bool is_platformer() const { return movement.type == Movement::platformer; }
    Size size() const { return cells_.size(); }
    /// Off the map is solid, but above and below a platformer's.
    Cell at(Point p) const {
        if (cells_.contains(p)) return cells_[p];
        return {is_platformer() && p.x >= 0 && p.x < size().width ? Role::none : Role::solid};
    }
    /// That of its thing, or else of its ground.
    Role role_at(Point p) const;
    KeyRing ring(int lock, const Things& held) const;
    /// Whether a cell is solid or a shut door.
    bool blocks(Point p, const Things& held) const;
    /// Whether a platformer's cell can be stood on.
    bool is_floor(Point p) const;
    /// Of the roles of its cells, continued from `before`.
    uint32_t checksum(uint32_t before) const;

    std::string name;
    Location where;
    std::shared_ptr<const Legend> legend;
    Movement movement;
    /// Of a platformer.
    std::optional<Physics> physics;
    /// In reading order.
    std::vector<Thing> things;
    Things coins;
    /// Without one, the last coin wins.
    bool has_goal = false;
    bool has_ladders = false;
    Point start;
    /// What keeps it from being played at all.
    std::vector<Problem> faults;

private:
    void add_thing(const Kind& kind, Point p);
    void settle_start(const std::vector<Point>& marked);

    Plane<Cell> cells_;
};

}  // namespace gk::quest
