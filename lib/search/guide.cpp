#include "search/guide.hpp"

#include "base/io.hpp"

namespace gk::runner {
namespace {

/// About what it takes to trap a guard and fetch what he drops.
constexpr int robbing_ticks = 120;
/// Each cell that a guard carries gold to needs its ways worked out, so in a larger level his gold is left to the last.
constexpr int64_t most_cells_to_follow_guards = 2048;
constexpr int64_t looks_per_target = 8;

}  // namespace

Guide::Guide(const Grid& level, const Steps& route, int64_t most_looks) : to_gold_(level, route, most_looks) {
    if (const Grid shown = with_exits_shown(level); shown != level) to_exit_.emplace(shown, route, most_looks);
}

void Guide::change_mind(Seed whim, int most_ticks) {
    whim_ = whim;
    most_whim_ = most_ticks;
}

int64_t Guide::take_looks() {
    return std::exchange(looks_, 0) + to_gold_.take_looks() + (to_exit_ ? to_exit_->take_looks() : 0);
}

void Guide::aim_at_gold(const Attempt& attempt) {
    const std::string_view cells = text_of(attempt.cells.values());
    const int width = attempt.cells.width();
    for (size_t at = cells.find(gold); at != std::string_view::npos; at = cells.find(gold, at + 1)) {
        const int index = static_cast<int>(at);
        targets_.push_back({{index % width, index / width}, Random({whim_.value + at}).below(most_whim_)});
    }
    if (!targets_.empty() && attempt.cells.size().area() > most_cells_to_follow_guards) return;
    for (const Guard& one : attempt.guards.all())
        if (one.gold) targets_.push_back({one.body.cell(), robbing_ticks + most_whim_ / 2});
}

void Guide::find_ways(Ways& ways, Point hero_cell) {
    looks_ += std::ssize(targets_) * looks_per_target;
    // In a large level only the nearest count, and so few that their approaches are kept for long.
    if (const size_t room = ways.make_room() / 4 + 1; targets_.size() > room) {
        std::ranges::partial_sort(
            targets_, targets_.begin() + static_cast<ptrdiff_t>(room), {}, [&](const Target& one) {
                return std::tuple(length_squared(one.cell - hero_cell), one.cell.y, one.cell.x, one.ticks);
            });
        targets_.resize(room);
    }
    found_.clear();
    for (const Target& target : targets_) {
        const Ways::Approach& approach = ways.approach(target.cell);
        const int place = std::ranges::min(places_, std::less<>(), [&](int one) { return approach.costs[one]; });
        const Ways::Cost cost = approach.costs[place];
        if (!cost.is_possible()) continue;
        const bool can_wait = approach.costs[approach.end].is_possible();
        found_.push_back({.approach = &approach,
                          .turn = 2 * cost.places_given_up + (can_wait ? 1 : 0),
                          .ticks = cost.ticks + target.ticks,
                          .place = place});
    }
}

int Guide::count_stranded() const {
    const auto out_of_reach = static_cast<int>(targets_.size() - found_.size());
    if (found_.empty()) return out_of_reach;
    const Ways::Approach* const last = std::ranges::max(found_, {}, &Way::turn).approach;
    const auto is_dead_end = [&](const Way& way) {
        return way.approach->end != last->end && !last->costs[way.approach->end].is_possible();
    };
    return out_of_reach + static_cast<int>(std::ranges::count_if(found_, is_dead_end));
}

std::optional<Outlook> Guide::outlook(const Attempt& attempt) {
    const bool is_leaving = attempt.gold_left == 0;
    Ways& ways = is_leaving ? to_exit_.value() : to_gold_;
    ways.find_places(attempt, places_);
    if (places_.empty()) return std::nullopt;
    targets_.clear();
    for (int x = 0; is_leaving && x < attempt.cells.width(); ++x)
        if (can_enter(attempt.cells[{x, 0}]) && is_held({{x * cell_pixels, 0}}, attempt.cells))
            targets_.push_back({{x, 0}});
    if (!is_leaving) aim_at_gold(attempt);
    find_ways(ways, attempt.body.cell());

    Outlook outlook{{.stranded = found_.empty() ? 1 : 0, .gold_left = attempt.gold_left}};
    if (!is_leaving) outlook.stage.stranded = count_stranded();
    if (found_.empty()) return outlook;
    const Way next = std::ranges::min(found_, {}, [](const Way& way) { return std::pair(way.turn, way.ticks); });
    outlook.ticks = next.ticks;
    outlook.place = ways.is_among_holes(next.place) ? next.place : 0;
    return outlook;
}

}  // namespace gk::runner
