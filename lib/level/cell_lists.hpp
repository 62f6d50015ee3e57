#pragma once

#include <utility>

#include "base/plane.hpp"

namespace gk {

/// Numbered objects filed by cell, so that finding those in an area costs what is there and not what exists.
/// An object off the grid is filed at the nearest cell.
class CellLists {
public:
    CellLists() = default;
    explicit CellLists(Size size) : first_(size, none) {}

    void insert(int object, Point cell) {
        if (object >= std::ssize(next_)) next_.resize(object + 1);
        next_[object] = std::exchange(head(cell), object);
    }
    void remove(int object, Point cell) {
        int* link = &head(cell);
        while (*link != object) link = &next_[*link];
        *link = next_[object];
    }
    void move(int object, Point from, Point to) {
        if (from == to) return;
        remove(object, from);
        insert(object, to);
    }

    /// `visit(int object)` must not change the lists.
    template <class Visit>
    void for_each(Rect cells, Visit&& visit) const {
        const Point from = first_.size().nearest(cells.origin());
        const Point to = first_.size().nearest({cells.right() - 1, cells.bottom() - 1});
        for_each_point({from.x, from.y, to.x - from.x + 1, to.y - from.y + 1}, [&](Point cell) {
            for (int object = first_[cell]; object != none; object = next_[object]) visit(object);
        });
    }

private:
    static constexpr int none = -1;
    int& head(Point cell) { return first_[first_.size().nearest(cell)]; }

    Plane<int> first_;
    std::vector<int> next_;
};

}  // namespace gk
