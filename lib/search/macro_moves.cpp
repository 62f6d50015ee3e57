#include "search/macro_moves.hpp"

#include <queue>

#include "base/noise.hpp"

namespace gk::runner {
namespace {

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

bool has_hole_within(const Board& board, const Position& at, Point cell, int distance) {
    const Rect near = rect_at(cell, {1, 1}).grown(distance);
    bool found = false;
    board.for_each_change(at, [&](const Change& c) { found = found || (c.is_hole() && near.contains(c.cell)); });
    return found;
}

bool is_worth_digging(const Board& board, const Position& at, Point cell, const Effort& effort) {
    if (cell_at(board.cells(), cell) != brick) return false;
    if (effort.spread != Effort::in_rows) return has_hole_within(board, at, cell, effort.spread);
    std::optional<Point> way;
    board.for_each_change(at, [&](const Change& change) {
        if (!way && change.is_hole()) way = cell - change.cell;
    });
    return way && (way->y > 0 || (way->y == 0 && std::abs(way->x) == 1));
}

}  // namespace

int MacroSearch::search(Board& board, const Position& start, const Effort& effort,
                        const std::function<bool(const Position&)>& arrive) {
    visits_.start_over(static_cast<size_t>(effort.most_states) * 2);
    // A tick in the high half and a state in the low, so that no two are equal and any heap gives the same order.
    std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> open;
    const auto try_move = [&](Move move) {
        const std::optional<Position> next = board.after(states_[current_].at, move);
        if (!next) return;
        int& earliest = visits_[key_of(board, *next, effort)];
        if (earliest != 0 && earliest <= next->tick) return;
        earliest = next->tick;
        open.push(static_cast<uint64_t>(next->tick) << 32 | states_.size());
        states_.push_back({*next, current_, move});
    };
    const int64_t most_looks = board.looks() + effort.most_states * looks_per_state;
    states_.assign(1, {start});
    current_ = 0;
    try_move(Move::dig_left);
    try_move(Move::dig_right);
    while (!open.empty() && board.looks() < most_looks) {
        current_ = static_cast<int>(open.top() & UINT32_MAX);
        open.pop();
        const Position at = states_[current_].at;
        if ((board.can_rest(at) || board.is_won(at)) && !arrive(at)) break;
        if (std::ssize(states_) >= effort.most_states || !has_hole_within(board, at, at.cell, effort.leash)) continue;
        if (is_worth_digging(board, at, at.cell + Point{-1, 1}, effort)) try_move(Move::dig_left);
        if (is_worth_digging(board, at, at.cell + Point{1, 1}, effort)) try_move(Move::dig_right);
        for (const Move move : {Move::left, Move::right, Move::up, Move::down, Move::wait}) try_move(move);
    }
    return static_cast<int>(states_.size()) - 1;
}

Steps MacroSearch::steps() const {
    Steps steps;
    for (int i = current_; i != 0; i = states_[i].parent)
        steps.push_back({states_[i].move, states_[i].at.tick - states_[states_[i].parent].at.tick});
    std::ranges::reverse(steps);
    return steps;
}

}  // namespace gk::runner
