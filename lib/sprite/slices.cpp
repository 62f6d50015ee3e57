#include "sprite/slices.hpp"

#include <cmath>

#include "base/spot.hpp"

namespace gk {

Point pivot_at(const Location& where, double x, double y) {
    if (std::max(std::abs(x), std::abs(y)) > INT16_MAX)
        fail(where, "the pivot is past the limit of {} pixels from the frame's corner", INT16_MAX);
    return nearest(Spot{x, y});
}

Losses take_pivots(std::span<const Slice> slices, std::multimap<int, Cut*> frames, const Location& where) {
    std::erase_if(frames, [](const auto& frame) { return frame.second->pivot.has_value(); });
    Losses losses;
    for (const Slice& slice : slices) {
        std::map<int, std::optional<Point>> pivots;
        for (const SliceKey& key : slice.keys) {
            losses.add_if(key.center.has_value(), "9-slice borders");
            const Point pivot = key.bounds.origin() + key.pivot.value_or(Point{});
            pivots[key.frame] = key.pivot ? std::optional(pivot_at(where, pivot.x, pivot.y)) : std::nullopt;
        }
        const size_t lacking = frames.size();
        for (auto key = pivots.begin(); key != pivots.end(); ++key) {
            if (!key->second) continue;
            const auto first = frames.lower_bound(key->first);
            const auto end = std::next(key) == pivots.end() ? frames.end() : frames.lower_bound(std::next(key)->first);
            std::for_each(first, end, [&](const auto& frame) { frame.second->pivot = key->second; });
            frames.erase(first, end);
        }
        if (frames.size() == lacking)
            losses.add(slice.name.empty() ? "slices" : fmt::format("the slice '{:.40}'", slice.name));
    }
    return losses;
}

void warn_of_unused_data(const Losses& losses, ArtUse use, const Location& where, Host& host) {
    losses.warn(host, where,
                use == ArtUse::atlas ? "an atlas holds frames, pivots, slices and animations"
                                     : "a sprite file holds frames, pivots and animations");
}

}  // namespace gk
