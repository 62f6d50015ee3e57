#include "base/losses.hpp"

#include "base/text.hpp"

namespace gk {

void Losses::add(std::string_view what) {
    constexpr size_t most_named = 32;
    if (std::ranges::find(items_, what) != items_.end()) return;
    if (items_.size() < most_named)
        items_.emplace_back(what);
    else
        has_more_ = true;
}

void Losses::add(const Losses& more) {
    for (const std::string& what : more.items_) add(what);
    has_more_ = has_more_ || more.has_more_;
}

void Losses::warn(Host& host, const Location& where, std::string_view reason) const {
    if (!empty())
        host.warn(where, fmt::format("{}; left out: {}{}", reason, join(items_), has_more_ ? " and more" : ""));
}

}  // namespace gk
