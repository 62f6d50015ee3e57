#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "base/io.hpp"
#include "base/plane.hpp"

namespace gk {

/// One code a cell.
using Grid = Plane<uint8_t>;

/// Values on an area of a map, and 0 outside it. They are held, or else made or read on demand, so that a world may be
/// larger than memory. Copies share them.
template <class T>
class Cells {
public:
    Cells() = default;
    Cells(Plane<T> plane, Point origin = {})
        : area_(rect_at(origin, plane.size())), held_(std::make_shared<Plane<T>>(std::move(plane))) {}
    /// `make` is called from several threads, for any part of `area`.
    Cells(Rect area, std::function<Plane<T>(Rect)> make) : area_(area), make_(std::move(make)) {}

    Rect area() const { return area_; }
    bool empty() const { return area_.empty(); }

    Plane<T> in(Rect part) const {
        if (held_) return held_->crop(rect_at(part.origin() - area_.origin(), part.size()));
        const Rect known = intersect(part, area_);
        if (known.empty()) return Plane<T>(part.size());
        return known == part ? make_(part) : make_(known).crop(rect_at(part.origin() - known.origin(), part.size()));
    }

    /// Calls `visit(Point first, std::span<const T> row)` for what lies within `part`, top to bottom.
    template <class Visit>
    void for_each_row(Rect part, Visit visit) const {
        constexpr int strip_rows = 64;
        part = intersect(part, area_);
        for (int top = part.y; top < part.bottom() && part.width > 0; top += strip_rows) {
            const Plane<T> strip = in(intersect(part, {part.x, top, part.width, strip_rows}));
            for (int y = 0; y < strip.height(); ++y) visit(Point{part.x, top + y}, strip.row(y));
        }
    }

    bool is_held() const { return held_ != nullptr; }
    /// All of `area`, of cells that are held.
    const Plane<T>& held() const { return *held_; }
    /// Holds them, apart from any copy.
    Plane<T>& edit() {
        if (held_.use_count() != 1) held_ = std::make_shared<Plane<T>>(in(area_));
        return *held_;
    }
    /// Of cells that are held.
    void move(Point by) { area_ = area_.moved(by); }

private:
    Rect area_;
    std::shared_ptr<Plane<T>> held_;
    std::function<Plane<T>(Rect)> make_;
};

/// `area` and one more cell all round. A neighbor that `codes` don't reach is a copy of the nearest cell.
Grid with_border(const Cells<uint8_t>& codes, Rect area);

/// Encodes an area's rows in parallel, a strip at a time, and hands the bytes to `write` in order.
void stream_cells(Rect area, const std::function<void(Rect strip, Bytes& encoded)>& encode,
                  const std::function<void(ByteView)>& write, Host& host, int strip_cells = 1 << 19);

}  // namespace gk
