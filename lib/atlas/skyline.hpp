#pragma once

// One try at putting rectangles in a bin: the lowest gap of the skyline takes the rectangle that suits it best.

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace gk {

/// One way that an item may lie.
struct ItemPose {
    int item = 0;
    Size size;
    bool rotated = false;
};

struct ItemPlace {
    Point corner;
    bool rotated = false;
};

class Skyline {
public:
    /// `area` is that of all the items, and no side is longer than `longest`.
    Skyline(size_t items, int64_t area, int longest);

    /// Earlier `poses` are preferred. Returns the area placed, which is less than all if it gave up.
    int64_t fill(Size bin, std::span<const ItemPose> poses);

    /// Of the last fill.
    const std::vector<ItemPlace>& places() const { return places_; }
    Size used() const { return used_; }
    /// A measure of the time that all the fills took.
    int64_t work() const { return work_; }

private:
    static constexpr int none = -1;

    struct Ledge {
        int x;
        int width;
        int y;
    };

    /// The lowest ledge, and how high the walls beside it and the bin above it reach.
    struct Gap {
        int width;
        int left;
        int right;
        int room;
    };

    /// The poses that share each length of one side, as lists in order of preference.
    struct Chains {
        std::vector<int> first;
        std::vector<int> next{};
    };

    /// No later gap is lower, so what is too tall now stays so.
    bool is_spent(const ItemPose& pose, int room) const {
        return is_placed_[pose.item] != 0 || pose.size.height > room;
    }

    void start(Size bin);
    int choose(Gap gap);
    template <class Wanted>
    int search(Chains& chains, int length, int room, Wanted wanted);
    int first_no_wider(int width) const;
    void retire(int pose);
    void raise(size_t ledge, int width, int by, bool on_left);

    int64_t area_;
    std::span<const ItemPose> poses_;
    std::vector<Ledge> ledges_;
    Chains by_width_;
    Chains by_height_;
    /// A tree over the poses, of the least width beneath each node.
    std::vector<int> narrowest_;
    std::vector<char> is_placed_;
    std::vector<ItemPlace> places_;
    Size used_;
    int64_t work_ = 0;
};

}  // namespace gk
