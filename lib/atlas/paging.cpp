#include "atlas/paging.hpp"

#include <deque>

#include "base/parallel.hpp"

namespace gk {
namespace {

/// For a whole atlas. It takes some milliseconds, and more gains little.
constexpr int64_t search_effort = 40'000;

struct Bundle {
    std::vector<int> items;
    int64_t area = 0;
};

class Pager {
public:
    Pager(std::span<const Size> items, const PageRules& rules) : items_(items), rules_(rules) {}

    std::vector<Size> sizes_of(std::span<const int> items) const {
        std::vector<Size> sizes(items.size());
        std::ranges::transform(items, sizes.begin(), [&](int item) { return items_[item]; });
        return sizes;
    }

    std::optional<FilledPage> fit(std::vector<int> items, int64_t effort = 0) const {
        std::optional<PageLayout> layout = fit_largest_page(sizes_of(items), rules_, effort);
        return layout ? std::optional(FilledPage{std::move(items), std::move(*layout)}) : std::nullopt;
    }

    /// Each page takes the largest bundles that are left, and then the smallest for its gaps.
    std::vector<FilledPage> spread(std::vector<std::vector<int>> bundles) const {
        std::deque<Bundle> left;
        for (std::vector<int>& bundle : bundles) {
            if (bundle.size() == 1 || fit(bundle))
                left.push_back(measured(std::move(bundle)));
            else
                for (const int item : bundle) left.push_back(measured({item}));
        }
        std::ranges::stable_sort(left, std::greater(), &Bundle::area);
        std::vector<FilledPage> pages;
        while (!left.empty()) {
            FilledPage& page = pages.emplace_back();
            left.erase(left.begin(), add_to(page, left.begin(), left.end()));
            left.erase(add_to(page, left.rbegin(), left.rend()).base(), left.end());
        }
        return pages;
    }

private:
    Bundle measured(std::vector<int> items) const {
        int64_t area = 0;
        for (const Size size : sizes_of(items)) area += padded_area(size);
        return {std::move(items), area};
    }

    int64_t padded_area(Size size) const {
        return Size{size.width + rules_.padding, size.height + rules_.padding}.area();
    }

    /// Adds as many bundles from `first` on as a binary search finds room for, and returns the next.
    template <class Iterator>
    Iterator add_to(FilledPage& page, Iterator first, Iterator last) const {
        const std::vector<int> before = page.items;
        int64_t room = padded_area(rules_.bounds()) - measured(before).area;
        ptrdiff_t most = 0;
        for (; first + most != last && first[most].area <= room; ++most) room -= first[most].area;
        ptrdiff_t taken = 0;
        while (taken < most) {
            const ptrdiff_t count = (taken + most + 1) / 2;
            std::vector<int> items = before;
            for (ptrdiff_t i = 0; i < count; ++i) std::ranges::copy(first[i].items, std::back_inserter(items));
            if (auto fuller = fit(std::move(items))) {
                page = std::move(*fuller);
                taken = count;
            } else {
                most = count - 1;
            }
        }
        return first + taken;
    }

    std::span<const Size> items_;
    const PageRules& rules_;
};

}  // namespace

std::vector<FilledPage> fill_pages(std::span<const Size> items, std::vector<std::vector<int>> bundles,
                                   const PageRules& rules, int threads) {
    const Pager pager(items, rules);
    std::vector<int> all;
    for (const std::vector<int>& bundle : bundles) all.insert(all.end(), bundle.begin(), bundle.end());
    const std::optional<FilledPage> only = pager.fit(all, search_effort);
    std::vector<FilledPage> pages = only ? std::vector{*only} : pager.spread(std::move(bundles));
    parallel_for(threads, static_cast<int>(pages.size()), [&](int index) {
        FilledPage& page = pages[index];
        page.layout = shrink_page(pager.sizes_of(page.items), rules, std::move(page.layout),
                                  search_effort * std::ssize(page.items) / std::ssize(items));
    });
    return pages;
}

}  // namespace gk
