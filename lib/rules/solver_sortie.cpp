#include "rules/solver_sortie.hpp"

#include <bit>
#include <queue>

#include "base/noise.hpp"

namespace gk::runner {
namespace {

constexpr std::array all_moves{Move::dig_left, Move::dig_right, Move::left, Move::right,
                               Move::up,       Move::down,      Move::wait};

constexpr uint64_t bits_of(Point p) {
    return uint64_t{static_cast<uint32_t>(p.x)} << 32 | static_cast<uint32_t>(p.y);
}

/// What the effort lets the search tell of a position.
uint64_t key_of(const Board& board, const Position& at, const Effort& effort) {
    const Rect near{at.cell.x - effort.beside, at.cell.y - effort.above, 2 * effort.beside + 1,
                    effort.above + effort.below + 1};
    uint64_t key = mix64(~bits_of(at.cell));
    board.for_each_change(at, [&](const Change& change) {
        if (!change.is_hole() || near.contains(change.cell)) key += mix64(bits_of(change.cell) + 1);
    });
    return key;
}

int distance_to_hole(const Board& board, const Position& at) {
    int least = INT32_MAX;
    board.for_each_change(at, [&](const Change& change) {
        const Point way = change.cell - at.cell;
        if (change.is_hole()) least = std::min(least, std::max(std::abs(way.x), std::abs(way.y)));
    });
    return least;
}

}  // namespace

int Sortie::search(Board& board, const Position& start, const Effort& effort,
                   const std::function<bool(const Position&)>& arrive) {
    const size_t slots = std::bit_ceil(static_cast<size_t>(effort.most_states) * 2);
    if (visits_.size() < slots) visits_.resize(slots);
    const uint64_t salt = mix64(++searches_);
    std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> open;
    const auto try_move = [&](Move move) {
        const std::optional<Position> next = board.after(states_[current_].at, move);
        if (!next) return;
        const uint64_t key = key_of(board, *next, effort);
        Visit& visit = visits_[key & (slots - 1)];
        if (visit.key == key + salt && visit.tick <= next->tick) return;
        visit = {key + salt, next->tick};
        open.push(static_cast<uint64_t>(next->tick) << 32 | states_.size());
        states_.push_back({*next, current_, move});
    };
    states_.assign(1, {start});
    current_ = 0;
    try_move(Move::dig_left);
    try_move(Move::dig_right);
    while (!open.empty()) {
        current_ = static_cast<int>(open.top() & UINT32_MAX);
        open.pop();
        const Position at = states_[current_].at;
        if ((board.can_rest(at) || board.is_won(at)) && !arrive(at)) break;
        const int distance = distance_to_hole(board, at);
        if (distance > effort.leash || std::ssize(states_) >= effort.most_states) continue;
        for (const Move move : std::span(all_moves).subspan(distance > effort.spread ? 2 : 0)) try_move(move);
    }
    return static_cast<int>(states_.size());
}

void Sortie::add_steps(std::vector<Step>& steps) const {
    const auto first = std::ssize(steps);
    for (int i = current_; i != 0; i = states_[i].parent)
        steps.push_back({states_[i].move, states_[i].at.tick - states_[states_[i].parent].at.tick});
    std::reverse(steps.begin() + first, steps.end());
}

}  // namespace gk::runner
