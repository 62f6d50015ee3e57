#pragma once

#include <functional>

#include "base/io.hpp"

namespace gk {

/// Runs `work` on every item in parallel, with progress. An item's own host has one thread and shows no progress.
void for_each_item(Host& host, int items, const std::function<void(int item, Host& item_host)>& work);

}  // namespace gk
