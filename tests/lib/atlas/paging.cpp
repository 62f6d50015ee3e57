#include "atlas/paging.hpp"

#include "base/noise.hpp"
#include "base/plane.hpp"
#include "support/catch.hpp"

namespace gk {
namespace {

std::vector<std::vector<int>> bundles_of_size(size_t items, int each) {
    std::vector<std::vector<int>> bundles;
    for (int item = 0; item < static_cast<int>(items); ++item) {
        if (item % each == 0) bundles.emplace_back();
        bundles.back().push_back(item);
    }
    return bundles;
}

/// Whether each item lies once on a page within the rules, with its padding to itself.
bool is_sound(std::span<const FilledPage> pages, std::span<const Size> items, const PageRules& rules) {
    std::vector<int> uses(items.size());
    bool sound = true;
    for (const FilledPage& page : pages) {
        const Size size = page.layout.size;
        sound = sound && size.width <= rules.largest.width && size.height <= rules.largest.height;
        sound = sound && (!rules.power_of_two || (size.area() & (size.area() - 1)) == 0);
        Plane<uint8_t> taken({size.width + rules.padding, size.height + rules.padding});
        for (size_t i = 0; i < page.items.size(); ++i) {
            const ItemPlace place = page.layout.places[i];
            Size item = items[page.items[i]];
            if (place.rotated) std::swap(item.width, item.height);
            ++uses[page.items[i]];
            sound = sound && (rules.rotate || !place.rotated);
            for_each_point(rect_at(place.corner, {item.width + rules.padding, item.height + rules.padding}),
                           [&](Point p) { sound = sound && taken.contains(p) && taken[p]++ == 0; });
        }
    }
    return sound && std::ranges::count(uses, 1) == std::ssize(items);
}

TEST_CASE("any rectangles under any rules are each placed once, apart and within their page") {
    for (uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(Seed{seed});
        const PageRules rules{
            {random.between(1, 90), random.between(1, 90)}, random.below(4), random.percent(50), random.percent(25)};
        const int longest = random.between(1, 40);
        std::vector<Size> items(random.between(1, 40));
        for (Size& item : items) {
            do item = {random.between(1, longest), random.between(1, longest)};
            while (!rules.holds(item));
        }
        CHECK(is_sound(fill_pages(items, bundles_of_size(items.size(), random.between(1, 6)), rules, 2), items, rules));
    }
}

TEST_CASE("like frames leave no room unused, in the squarest page that does so") {
    const auto page_for = [](size_t count, Size item, PageRules rules) {
        return fill_pages(std::vector(count, item), bundles_of_size(count, 1), rules, 1).at(0).layout.size;
    };
    CHECK(page_for(36, {16, 16}, {}) == Size{106, 106});
    CHECK(page_for(13, {16, 9}, {.padding = 0}).area() == 13 * 16 * 9);
    CHECK(page_for(16, {16, 16}, {.padding = 0, .power_of_two = true}) == Size{64, 64});
    CHECK(page_for(16, {15, 15}, {.largest = {66, 66}}) == Size{66, 66});
}

TEST_CASE("many frames fill over 90% of each page but the last") {
    Random random(Seed{});
    std::vector<Size> items(3000);
    for (Size& item : items) item = {random.between(4, 24), random.between(4, 24)};
    const PageRules rules{.largest = {512, 512}, .padding = 0};
    const std::vector<FilledPage> pages = fill_pages(items, bundles_of_size(items.size(), 4), rules, 2);
    REQUIRE(pages.size() == 3);
    CHECK(is_sound(pages, items, rules));
    for (const FilledPage& page : std::span(pages).first(2)) {
        int64_t area = 0;
        for (const int item : page.items) area += items[item].area();
        CHECK(10 * area > 9 * rules.largest.area());
    }
}

}  // namespace
}  // namespace gk
