#include "search/safe_states.hpp"

#include <bit>

#include "level/flood.hpp"

namespace gk::runner {
namespace {

constexpr size_t word_bits = 64;

constexpr uint64_t bit_of(size_t index) {
    return uint64_t{1} << index % word_bits;
}

bool is_within(std::span<const uint64_t> part, std::span<const uint64_t> all) {
    return std::ranges::equal(part, all, [](uint64_t a, uint64_t b) { return (a & ~b) == 0; });
}

bool reads_before(Point a, Point b) {
    return std::pair(a.y, a.x) < std::pair(b.y, b.x);
}

}  // namespace

SafeStates::SafeStates(const Grid& level)
    : golds_(find_cells(level, gold)),
      left_(golds_.size() / word_bits + 1),
      states_{{find_cells(level, hero).at(0), static_cast<int>(golds_.size())}},
      first_rivals_(level.size()) {
    for (size_t i = 0; i < golds_.size(); ++i) left_[i / word_bits] |= bit_of(i);
    gold_sets_ = left_;
}

bool SafeStates::dominates_rivals(const Position& at) {
    for (int* link = &first_rivals_[at.cell]; *link != 0;) {
        State& rival = states_[*link];
        looks_ += 2 * std::ssize(left_);
        // The last gold brings the exit ladder, which may be in the way.
        const bool comparable = (rival.gold_left == 0) == (at.gold_left == 0);
        if (comparable && is_within(gold_set(rival.gold_set), left_)) return false;
        rival.dropped = comparable && is_within(left_, gold_set(rival.gold_set));
        if (rival.dropped)
            *link = rival.rival;
        else
            link = &rival.rival;
    }
    return true;
}

std::optional<int> SafeStates::add(int parent, const Board& board, const Position& at,
                                   const std::function<Steps()>& get_steps) {
    int set = states_[parent].gold_set;
    std::ranges::copy(gold_set(set), left_.begin());
    int all_closed = at.tick;
    board.for_each_change(at, [&](const Change& change) {
        if (change.is_hole()) {
            all_closed = std::max(all_closed, change.until);
        } else {
            const size_t index = std::ranges::lower_bound(golds_, change.cell, reads_before) - golds_.begin();
            left_[index / word_bits] &= ~bit_of(index);
        }
    });
    if (!dominates_rivals(at)) return std::nullopt;
    std::ranges::copy(get_steps(), std::back_inserter(steps_));
    if (all_closed > at.tick) steps_.push_back({Move::wait, all_closed - at.tick});
    if (at.gold_left != states_[parent].gold_left) {
        set = static_cast<int>(gold_sets_.size());
        gold_sets_.insert(gold_sets_.end(), left_.begin(), left_.end());
    }
    const int state = static_cast<int>(states_.size());
    const int rival = std::exchange(first_rivals_[at.cell], state);
    states_.push_back({.cell = at.cell,
                       .gold_left = at.gold_left,
                       .gold_set = set,
                       .parent = parent,
                       .steps_end = static_cast<int>(steps_.size()),
                       .rival = rival});
    return state;
}

Position SafeStates::set_up(int state, Board& board) {
    const GoldSet wanted = gold_set(states_[state].gold_set);
    const GoldSet shown = gold_set(std::exchange(set_on_board_, states_[state].gold_set));
    for (size_t word = 0; word < wanted.size(); ++word, ++looks_)
        for (uint64_t differ = wanted[word] ^ shown[word]; differ != 0; differ &= differ - 1, ++looks_) {
            const size_t index = word * word_bits + std::countr_zero(differ);
            board.set_gold(golds_[index], (wanted[word] & bit_of(index)) != 0);
        }
    board.forget_changes();
    return position(state);
}

Steps SafeStates::route_to(int state) const {
    Steps route;
    for (; state != 0; state = states_[state].parent)
        std::reverse_copy(steps_.begin() + states_[state - 1].steps_end, steps_.begin() + states_[state].steps_end,
                          std::back_inserter(route));
    std::ranges::reverse(route);
    return route;
}

size_t SafeStates::bytes() const {
    return std::span(states_).size_bytes() + std::span(steps_).size_bytes() + std::span(gold_sets_).size_bytes();
}

}  // namespace gk::runner
