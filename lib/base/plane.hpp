#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace gk {

/// A rectangle of values, row by row: cells, pixels, heights or tile ids.
template <class T>
class Plane {
public:
    Plane() = default;
    explicit Plane(Size size, T fill = {}) : size_(size), values_(size.area(), fill) {}
    Plane(Size size, std::vector<T> values) : size_(size), values_(std::move(values)) {}
    bool operator==(const Plane&) const = default;

    Size size() const { return size_; }
    int width() const { return size_.width; }
    int height() const { return size_.height; }
    Rect bounds() const { return whole(size_); }
    bool contains(Point p) const { return size_.contains(p); }

    T& operator[](Point p) { return values_[offset(p)]; }
    const T& operator[](Point p) const { return values_[offset(p)]; }
    T value_or(Point p, T outside) const { return contains(p) ? (*this)[p] : outside; }

    std::span<T> row(int y) { return {values_.data() + offset({0, y}), static_cast<size_t>(width())}; }
    std::span<const T> row(int y) const { return {values_.data() + offset({0, y}), static_cast<size_t>(width())}; }
    std::span<T> values() { return values_; }
    std::span<const T> values() const { return values_; }

    /// Copies the part of `source` that lands inside this plane when its corner is put `at`.
    void paste(const Plane& source, Point at) {
        const Rect area = intersect(bounds(), rect_at(at, source.size()));
        if (area.empty()) return;
        for (int y = area.y; y < area.bottom(); ++y)
            std::copy_n(&source[Point{area.x, y} - at], area.width, &(*this)[{area.x, y}]);
    }

    /// What lies outside this plane comes out as the default value.
    Plane crop(Rect area) const {
        Plane part(area.size());
        part.paste(*this, Point{} - area.origin());
        return part;
    }

    void fill(Rect area, T value) {
        area = intersect(area, bounds());
        if (area.empty()) return;
        for (int y = area.y; y < area.bottom(); ++y) std::fill_n(&(*this)[{area.x, y}], area.width, value);
    }

private:
    size_t offset(Point p) const { return static_cast<size_t>(p.y) * size_.width + p.x; }

    Size size_;
    std::vector<T> values_;
};

/// The plane of `value(Point)`, computed row by row.
template <class Value>
auto make_plane(Size size, Value&& value) {
    Plane<decltype(value(Point{}))> plane(size);
    for_each_point(plane.bounds(), [&](Point p) { plane[p] = value(p); });
    return plane;
}

}  // namespace gk
