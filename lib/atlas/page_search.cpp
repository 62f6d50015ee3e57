#include "atlas/page_search.hpp"

#include <bit>
#include <numeric>
#include <tuple>

#include "base/noise.hpp"

namespace gk {
namespace {

using PoseOrder = std::vector<ItemPose>;

int floor_to_power(int64_t length) {
    return static_cast<int>(std::bit_floor(static_cast<uint64_t>(length)));
}

int ceil_to_power(int length) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(length)));
}

/// Padding is added to each item and to the bin, so that what is left of it lies only between items.
class PageSearch {
public:
    PageSearch(std::span<const Size> items, const PageRules& rules)
        : rules_(rules), bin_(padded(rules.bounds())), skyline_(measure(items)) {
        const auto ordered_by = [&](auto key) {
            PoseOrder order = poses_;
            std::ranges::stable_sort(order, std::greater(), [&](const ItemPose& pose) { return key(pose.size); });
            return order;
        };
        orders_ = {ordered_by([&](Size s) {
                       return rules.rotate
                                  ? std::tuple(std::max(s.width, s.height), std::min(s.width, s.height), s.width)
                                  : std::tuple(s.height, s.width, 0);
                   }),
                   ordered_by([](Size s) { return std::pair(s.width + s.height, s.height); })};
    }

    std::optional<PageLayout> fit(int64_t effort) {
        for (const PoseOrder& order : orders_)
            if (!best_) attempt(bin_, order);
        if (!best_ && area_ <= bin_.area()) climb(bin_, orders_[1], effort);
        return best_;
    }

    PageLayout shrink(PageLayout start, int64_t effort) {
        best_ = std::move(start);
        effort = std::max(effort, least_tries * std::ssize(skyline_.places()));
        std::vector<std::pair<int64_t, int>> promise;
        for (const int width : widths()) {
            if (skyline_.work() > effort / 2) break;
            int64_t placed = 0;
            for (const PoseOrder& order : orders_)
                if (const auto bin = smaller_bin(width)) placed = std::max(placed, attempt(*bin, order));
            if (placed > 0) promise.emplace_back(placed, width);
        }
        // Each bin was a little smaller than the best then known, so the later of two that were filled is the better.
        std::ranges::reverse(promise);
        std::ranges::stable_sort(promise, std::greater(), &std::pair<int64_t, int>::first);
        for (size_t i = 0; i < promise.size() && skyline_.work() < effort; ++i) {
            const int64_t until = std::min(effort, skyline_.work() + effort / climbs);
            PoseOrder order = orders_[1];
            for (auto bin = smaller_bin(promise[i].second); bin && skyline_.work() < until;
                 bin = smaller_bin(promise[i].second))
                climb(*bin, order, until);
        }
        return *best_;
    }

private:
    static constexpr int64_t least_tries = 12;
    static constexpr int climbs = 6;

    Size padded(Size size) const { return {size.width + rules_.padding, size.height + rules_.padding}; }

    Skyline measure(std::span<const Size> items) {
        for (int item = 0; item < std::ssize(items); ++item) {
            const Size size = padded(items[item]);
            const size_t first = poses_.size();
            const auto offer = [&](Size lying, bool rotated) {
                if (lying.width <= bin_.width && lying.height <= bin_.height) poses_.push_back({item, lying, rotated});
            };
            offer(size, false);
            if (rules_.rotate && size.width != size.height) offer({size.height, size.width}, true);
            const Size one = poses_[first].size;
            const Size other = poses_.back().size;
            least_ = {std::max(least_.width, std::min(one.width, other.width)),
                      std::max(least_.height, std::min(one.height, other.height))};
            width_step_ = std::gcd(width_step_, std::gcd(one.width, other.width));
            area_ += size.area();
            row_width_ += std::max(one.width, other.width);
            longest_ = std::max({longest_, size.width, size.height});
        }
        return {items.size(), area_, longest_};
    }

    /// From the squarest outward. Those of one row and of one column come early, since they suit items of one size.
    std::vector<int> widths() const {
        std::vector<int> found;
        const auto widest = static_cast<int>(std::min<int64_t>(bin_.width, row_width_));
        if (rules_.power_of_two)
            for (int width = 1; width <= rules_.bounds().width; width *= 2) found.push_back(width + rules_.padding);
        else
            for (int width = least_.width; width <= widest; width += width_step_) found.push_back(width);
        const int side = isqrt(area_);
        std::ranges::stable_sort(found, {}, [&](int64_t width) { return width > side ? width : area_ / width; });
        if (rules_.power_of_two) return found;
        const auto full_row = static_cast<int>(std::min<int64_t>(widest, area_ / least_.height));
        found.insert(found.begin() + std::min<ptrdiff_t>(std::ssize(found), 4), {full_row, widest, least_.width});
        return found;
    }

    /// Area, in hundredths. A long page must save 3% to be worth its shape, unless it is a plain row.
    int64_t weight_of(Size bin) const {
        const bool is_long = std::max(bin.width, bin.height) > 2 * std::min(bin.width, bin.height);
        return is_long && bin.height > least_.height ? 103 : 100;
    }

    /// Of two pages that cost the same, the squarer is better.
    bool beats_best(Size bin) const {
        const auto cost = [&](Size size) { return std::pair(size.area() * weight_of(size), size.width + size.height); };
        return !best_ || cost(bin) < cost(padded(best_->size));
    }

    /// The tallest of that width that would beat the best page, if it has room at all.
    std::optional<Size> smaller_bin(int width) const {
        const Size best = padded(best_->size);  // NOLINT(bugprone-unchecked-optional-access)
        Size bin{width, static_cast<int>(std::min<int64_t>(best.area() * weight_of(best) / 100 / width, bin_.height))};
        while (bin.height >= least_.height && !beats_best(bin)) --bin.height;
        if (bin.width < least_.width || bin.height < least_.height) return std::nullopt;
        if (rules_.power_of_two) bin.height = floor_to_power(bin.height - rules_.padding) + rules_.padding;
        const bool has_room =
            bin.area() >= area_ && bin.height >= least_.height && std::max(width, bin.height) >= longest_;
        return has_room ? std::optional(bin) : std::nullopt;
    }

    /// Keeps the layout if it is the best yet, and returns the area of the items that fit.
    int64_t attempt(Size bin, const PoseOrder& order) {
        const int64_t placed = skyline_.fill(bin, order);
        if (placed < area_) return placed;
        Size size{skyline_.used().width - rules_.padding, skyline_.used().height - rules_.padding};
        if (rules_.power_of_two) size = {ceil_to_power(size.width), ceil_to_power(size.height)};
        if (beats_best(padded(size))) best_ = {size, skyline_.places()};
        return placed;
    }

    /// Swaps poses in `order` for as long as no less is placed, until all is or the work reaches `until`.
    void climb(Size bin, PoseOrder& order, int64_t until) {
        for (int64_t most = 0; most < area_ && skyline_.work() < until;) {
            ItemPose& one = order[random_.below(std::ssize(order))];
            ItemPose& other = order[random_.below(std::ssize(order))];
            std::swap(one, other);
            const int64_t placed = attempt(bin, order);
            if (placed < most) std::swap(one, other);
            most = std::max(most, placed);
        }
    }

    const PageRules& rules_;
    Size bin_;
    PoseOrder poses_;
    int64_t area_ = 0;
    /// No bin is narrower or lower.
    Size least_;
    int longest_ = 0;
    int64_t row_width_ = 0;
    int width_step_ = 0;
    /// Made by `measure`, which fills in the members above, so it must follow them.
    Skyline skyline_;
    std::array<PoseOrder, 2> orders_;
    std::optional<PageLayout> best_;
    Random random_{Seed{}};
};

}  // namespace

Size PageRules::bounds() const {
    return power_of_two ? Size{floor_to_power(largest.width), floor_to_power(largest.height)} : largest;
}

bool PageRules::holds(Size item) const {
    const Size page = bounds();
    return (item.width <= page.width && item.height <= page.height) ||
           (rotate && item.height <= page.width && item.width <= page.height);
}

std::optional<PageLayout> fit_largest_page(std::span<const Size> items, const PageRules& rules, int64_t effort) {
    return PageSearch(items, rules).fit(effort);
}

PageLayout shrink_page(std::span<const Size> items, const PageRules& rules, PageLayout start, int64_t effort) {
    return PageSearch(items, rules).shrink(std::move(start), effort);
}

}  // namespace gk
