#pragma once

// Which rectangles go on which page.

#include "atlas/page_search.hpp"

namespace gk {

struct FilledPage {
    /// In the order of the layout's places.
    std::vector<int> items;
    PageLayout layout;
};

/// Each item is in one of the `bundles`, and a bundle stays on one page if a page can hold it.
std::vector<FilledPage> fill_pages(std::span<const Size> items, std::vector<std::vector<int>> bundles,
                                   const PageRules& rules, int threads);

}  // namespace gk
