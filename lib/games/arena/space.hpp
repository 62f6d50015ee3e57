#pragma once

#include "games/arena/things.hpp"
#include "level/cell_lists.hpp"
#include "level/level.hpp"

namespace gk::arena {

/// Whether two shapes share any area.
bool overlap(Shape shape, Point place, int radius, const Thing& other);

/// The island and the things on it, filed by cell. A thing keeps its number for life.
class Space {
public:
    /// `land` is 1 for land and 0 for water.
    explicit Space(Grid land) : land_(std::move(land)), lists_(land_.size()) {}

    const Grid& land() const { return land_; }
    /// Unused numbers hold `ThingKind::none`.
    std::span<const Thing> things() const { return things_; }
    int alive() const { return static_cast<int>(things_.size() - free_.size()); }
    /// Its place may change only through `put`.
    Thing& operator[](int id) { return things_[id]; }
    const Thing& operator[](int id) const { return things_[id]; }

    /// References to other things don't survive it.
    int add(const Thing& thing);
    void remove(int id);
    void put(int id, Point place);

    /// Whether a thing would be wholly on its ground at `place`, and if it is solid, in no other.
    bool fits(int id, Point place);
    /// Moves it if it fits there.
    bool try_move(int id, Point step);
    /// The same, or else along one axis.
    bool slide(int id, Point step);

    /// Calls `visit(int id)` for everything that may come within `reach` of `place`.
    template <class Visit>
    void for_each_near(Point place, int reach, Visit&& visit) const {
        lists_.for_each(cells_round(place, reach + largest_radius), visit);
    }
    template <class Visit>
    void for_each_in(Rect cells, Visit&& visit) const {
        lists_.for_each(cells, visit);
    }

    /// The lowest number among the things that overlap the thing `id`, were it at `place`, and that `counts` accepts.
    template <class Counts>
    std::optional<int> find_overlap(int id, Point place, Counts&& counts) {
        const Thing& thing = things_[id];
        std::optional<int> found;
        for_each_near(place, thing.radius, [&](int other) {
            if (other == id || !counts(other, things_[other])) return;
            ++collision_checks;
            if (overlap(thing.rules().shape, place, thing.radius, things_[other]))
                found = std::min(other, found.value_or(other));
        });
        return found;
    }

    int64_t collision_checks = 0;

private:
    static Rect cells_round(Point place, int reach) { return cells_of(rect_at(place, {1, 1}).grown(reach)); }

    Grid land_;
    CellLists lists_;
    std::vector<Thing> things_;
    std::vector<int> free_;
};

}  // namespace gk::arena
