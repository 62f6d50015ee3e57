#include "level/box_index.hpp"

#include "base/math.hpp"

namespace gk {

BoxIndex::BoxIndex(std::vector<Rect> boxes, int usual) : boxes_(std::move(boxes)) {
    Rect corners;
    for (const Rect box : boxes_) {
        bounds_ = unite(bounds_, box);
        if (std::max(box.width, box.height) < 1 << 28) corners = unite(corners, rect_at(box.origin(), {1, 1}));
    }
    origin_ = corners.origin();
    // No more buckets than a few for each box.
    const int64_t most = 4 * std::ssize(boxes_) + 1;
    bucket_side_ = std::max({4 * usual, isqrt(corners.size().area() / most),
                             static_cast<int>(std::max(corners.width, corners.height) / most)});
    small_ = CellLists({corners.width / bucket_side_ + 1, corners.height / bucket_side_ + 1});
    for (int i = 0; i < std::ssize(boxes_); ++i) {
        if (std::max(boxes_[i].width, boxes_[i].height) > bucket_side_)
            large_.push_back(i);
        else
            small_.insert(i, bucket_of(boxes_[i].origin()));
    }
}

Point BoxIndex::bucket_of(Point pixel) const {
    return {floor_div(pixel.x - origin_.x, bucket_side_), floor_div(pixel.y - origin_.y, bucket_side_)};
}

std::vector<int> BoxIndex::touching(Rect area) const {
    std::vector<int> found;
    if (boxes_.empty()) return found;
    const auto consider = [&](int i) {
        if (!intersect(boxes_[i], area).empty()) found.push_back(i);
    };
    const Point first = bucket_of(area.origin()) - Point{1, 1};
    const Point last = bucket_of({area.right(), area.bottom()});
    small_.for_each({first.x, first.y, last.x - first.x + 1, last.y - first.y + 1}, consider);
    std::ranges::for_each(large_, consider);
    std::ranges::sort(found);
    return found;
}

}  // namespace gk
