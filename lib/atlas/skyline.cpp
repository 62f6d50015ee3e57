#include "atlas/skyline.hpp"

#include <bit>
#include <utility>

namespace gk {

Skyline::Skyline(size_t items, int64_t area, int longest)
    : area_(area),
      by_width_{std::vector<int>(longest + 1, none)},
      by_height_{by_width_},
      is_placed_(items),
      places_(items) {}

void Skyline::start(Size bin) {
    ledges_ = {{0, bin.width, 0}};
    used_ = {};
    std::ranges::fill(is_placed_, 0);
    const size_t leaves = std::bit_ceil(poses_.size());
    narrowest_.assign(2 * leaves, INT32_MAX);
    by_width_.next.resize(poses_.size());
    by_height_.next.resize(poses_.size());
    for (const ItemPose& pose : poses_) by_width_.first[pose.size.width] = by_height_.first[pose.size.height] = none;
    for (int pose = static_cast<int>(poses_.size()) - 1; pose >= 0; --pose) {
        const Size size = poses_[pose].size;
        by_width_.next[pose] = std::exchange(by_width_.first[size.width], pose);
        by_height_.next[pose] = std::exchange(by_height_.first[size.height], pose);
        narrowest_[leaves + pose] = size.width;
    }
    for (size_t node = leaves - 1; node > 0; --node)
        narrowest_[node] = std::min(narrowest_[2 * node], narrowest_[2 * node + 1]);
    work_ += std::ssize(poses_) / 8 + 1;
}

/// Looks at only the first few, and unlinks those that can't be used again.
template <class Wanted>
int Skyline::search(Chains& chains, int length, int room, Wanted wanted) {
    if (length >= std::ssize(chains.first)) return none;
    int* link = &chains.first[length];
    for (int looks = 16; looks > 0 && *link != none;) {
        const ItemPose& pose = poses_[*link];
        if (is_spent(pose, room)) {
            *link = chains.next[*link];
        } else if (wanted(pose.size)) {
            return *link;
        } else {
            link = &chains.next[*link];
            --looks;
        }
    }
    return none;
}

int Skyline::first_no_wider(int width) const {
    if (narrowest_[1] > width) return none;
    const size_t leaves = narrowest_.size() / 2;
    size_t node = 1;
    while (node < leaves) node = 2 * node + (narrowest_[2 * node] <= width ? 0 : 1);
    return static_cast<int>(node - leaves);
}

void Skyline::retire(int pose) {
    size_t node = narrowest_.size() / 2 + pose;
    narrowest_[node] = INT32_MAX;
    for (node /= 2; node > 0; node /= 2) narrowest_[node] = std::min(narrowest_[2 * node], narrowest_[2 * node + 1]);
}

/// The fewer steps that a pose leaves in the skyline, the better it suits.
int Skyline::choose(Gap gap) {
    int first = first_no_wider(gap.width);
    for (; first != none && is_spent(poses_[first], gap.room); first = first_no_wider(gap.width)) retire(first);
    if (first == none) return none;
    const auto any = [](Size /*size*/) { return true; };
    const auto is_level = [&](Size size) { return size.height == gap.left || size.height == gap.right; };
    int chosen = search(by_width_, gap.width, gap.room, is_level);
    if (chosen == none) chosen = search(by_width_, gap.width, gap.room, any);
    if (chosen == none)
        chosen = search(by_height_, std::max(gap.left, gap.right), gap.room,
                        [&](Size size) { return size.width <= gap.width; });
    if (chosen == none) chosen = first;
    // If nothing will fit beside it, the widest wastes least.
    const int width = poses_[chosen].size.width;
    if (gap.width - width >= narrowest_[1]) return chosen;
    for (int wider = gap.width - 1; wider > width; --wider)
        if (const int better = search(by_width_, wider, gap.room, any); better != none) return better;
    return chosen;
}

void Skyline::raise(size_t ledge, int width, int by, bool on_left) {
    const Ledge old = ledges_[ledge];
    if (width < old.width) {
        const int cut = on_left ? width : old.width - width;
        ledges_[ledge].width = cut;
        ledges_.insert(ledges_.begin() + ledge + 1, {old.x + cut, old.width - cut, old.y});
        if (!on_left) ++ledge;
    }
    ledges_[ledge].y += by;
    for (const size_t right : {ledge + 1, ledge}) {
        if (right == 0 || right == ledges_.size() || ledges_[right - 1].y != ledges_[right].y) continue;
        ledges_[right - 1].width += ledges_[right].width;
        ledges_.erase(ledges_.begin() + right);
    }
}

int64_t Skyline::fill(Size bin, std::span<const ItemPose> poses) {
    poses_ = poses;
    start(bin);
    int64_t placed = 0;
    for (int64_t spare = bin.area() - area_; spare >= 0 && placed < area_; ++work_) {
        const size_t lowest = std::ranges::min_element(ledges_, {}, &Ledge::y) - ledges_.begin();
        const Ledge ledge = ledges_[lowest];
        const int room = bin.height - ledge.y;
        const Gap gap{.width = ledge.width,
                      .left = lowest == 0 ? room : ledges_[lowest - 1].y - ledge.y,
                      .right = lowest + 1 == ledges_.size() ? room : ledges_[lowest + 1].y - ledge.y,
                      .room = room};
        const int chosen = choose(gap);
        if (chosen == none) {
            const int depth = std::min(gap.left, gap.right);
            spare -= int64_t{depth} * gap.width;
            raise(lowest, gap.width, depth, true);
            continue;
        }
        const auto [item, size, rotated] = poses_[chosen];
        const bool on_left = size.height == gap.left || (size.height != gap.right && gap.left >= gap.right);
        const Point corner{on_left ? ledge.x : ledge.x + ledge.width - size.width, ledge.y};
        places_[item] = {corner, rotated};
        is_placed_[item] = 1;
        retire(chosen);
        placed += size.area();
        used_ = {std::max(used_.width, corner.x + size.width), std::max(used_.height, corner.y + size.height)};
        raise(lowest, size.width, size.height, on_left);
    }
    return placed;
}

}  // namespace gk
