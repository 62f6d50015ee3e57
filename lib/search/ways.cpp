#include "search/ways.hpp"

#include <queue>

#include "level/flood.hpp"

namespace gk::runner {
namespace {

constexpr Effort light_effort{
    .beside = 2, .above = 0, .below = 1, .spread = Effort::in_rows, .leash = 2, .most_states = 150};
constexpr size_t most_kept_costs = 4 << 20;
/// Visiting a place takes about as long as this many of a board's looks.
constexpr int64_t looks_per_place = 16;

/// Whether every hole is of use, and the last stride leaves one behind. The rest are these and a walk.
bool is_bare_macro_move(const std::vector<Stride>& strides) {
    const auto is_idle = [](const Stride& one) {
        return one.step.move == Move::wait || (one.dug() && one.needed_until == 0);
    };
    const auto is_needed_last = [&](const Stride& one) { return one.needed_until + 1 == std::ssize(strides); };
    return std::ranges::none_of(strides, is_idle) && std::ranges::any_of(strides, is_needed_last);
}

}  // namespace

Ways::Ways(const Grid& level, const Steps& route, int64_t most_looks)
    : places_(level.size().area()), among_holes_(level.size()), approaches_(level.size()) {
    Board board(level);
    for (const Point cell : find_cells(level, gold)) board.set_gold(cell, false);
    MacroSearch search;
    for_each_point(level.bounds(), [&](Point cell) {
        if (board.looks() <= most_looks) add_moves_from(cell, board, search);
    });
    looks_ += board.looks();
    if (route.empty()) return;
    // A route begins with the wait for the hero to land.
    const Point landing = find_cells(level, hero).at(0) + below * (route[0].ticks / climb_ticks);
    add_digging(strides_of(landing, std::span(route).subspan(1)));
}

void Ways::add_edge(int from, int to, const Stride& stride) {
    places_[from].onward.push_back(to);
    places_[to].arrivals.push_back({from, to, stride.step.ticks, stride.entered().y});
}

void Ways::add_digging(const std::vector<Stride>& strides) {
    std::vector<const Stride*> digs;
    std::optional<int> among_holes;
    for (int index = 0; index < std::ssize(strides); ++index) {
        const Stride& stride = strides[index];
        if (stride.step.move == Move::wait) continue;
        digs.push_back(&stride);
        std::erase_if(digs, [&](const Stride* dig) { return dig->needed_until <= index; });
        const std::optional<int> from = std::exchange(among_holes, std::nullopt);
        if (!digs.empty()) {
            among_holes = static_cast<int>(places_.size());
            among_holes_[stride.to].push_back(*among_holes);
            places_.emplace_back();
        }
        for (const Stride* dig : digs) {
            const Point cell = dig->dug().value();
            const Stride& last = strides[dig->needed_until];
            const int fall_beyond = std::max(0, last.to.y - cell.y) * climb_ticks;
            places_.back().holes.push_back({cell, last.tick - fall_beyond - stride.tick});
        }
        if (from || among_holes)
            add_edge(from.value_or(plain_place(stride.from)), among_holes.value_or(plain_place(stride.to)), stride);
    }
}

void Ways::add_moves_from(Point cell, Board& board, MacroSearch& search) {
    if (!can_fall_into(board.cells()[cell]) || !is_held({cell * cell_pixels}, board.cells())) return;
    const Position start{.cell = cell, .gold_left = 1};
    board.forget_changes();
    for (const Move move : {Move::left, Move::right, Move::up, Move::down})
        if (const auto next = board.after(start, move))
            add_edge(plain_place(cell), plain_place(next->cell), {cell, next->cell, {move, next->tick}});
    std::vector<Point> ends;
    search.search(board, start, light_effort, [&](const Position& at) {
        if (at.cell.y <= cell.y || std::ranges::count(ends, at.cell) > 0) return true;
        if (const std::vector<Stride> strides = strides_of(cell, search.steps()); is_bare_macro_move(strides)) {
            ends.push_back(at.cell);
            add_digging(strides);
        }
        return true;
    });
}

void Ways::find_places(const Attempt& attempt, std::vector<int>& found) const {
    const Point cell = attempt.body.cell();
    const auto stays_open = [&](const NeededHole& needed) {
        return attempt.cells[needed.cell] == hole && std::ranges::any_of(attempt.holes, [&](const Hole& one) {
                   return one.cell == needed.cell && one.closes - attempt.tick >= needed.ticks;
               });
    };
    found.clear();
    if (attempt.cells[cell] != hole) found.push_back(plain_place(cell));
    for (const int place : among_holes_[cell])
        if (std::ranges::all_of(places_[place].holes, stays_open)) found.push_back(place);
}

std::vector<Ways::Edge> Ways::edges_through(Point cell) const {
    std::vector<Edge> found;
    const auto add_arrivals = [&](int place) {
        std::ranges::copy_if(places_[place].arrivals, std::back_inserter(found),
                             [&](const Edge& edge) { return edge.top <= cell.y; });
    };
    for (Point end = cell; among_holes_.contains(end); ++end.y) {
        add_arrivals(plain_place(end));
        std::ranges::for_each(among_holes_[end], add_arrivals);
    }
    return found;
}

int Ways::given_up_at(int place) {
    if (const auto known = places_[place].given_up) return *known;
    std::vector<bool> seen(places_.size());
    std::vector<int> reached{place};
    seen[place] = true;
    for (size_t next = 0; next < reached.size(); ++next)
        for (const int to : places_[reached[next]].onward) {
            if (!seen[to]) reached.push_back(to);
            seen[to] = true;
        }
    looks_ += std::ssize(reached) * looks_per_place / 4;
    return places_[place].given_up.emplace(static_cast<int>(places_.size() - reached.size()));
}

size_t Ways::make_room() {
    const size_t half = std::max<size_t>(1, most_kept_costs / 2 / places_.size());
    if (kept_approaches_ > half) {
        approaches_ = Plane<Approach>(approaches_.size());
        kept_approaches_ = 0;
    }
    return half;
}

const Ways::Approach& Ways::approach(Point cell) {
    Approach& found = approaches_[cell];
    if (!found.costs.empty()) return found;
    found.costs.resize(places_.size());
    ++kept_approaches_;
    looks_ += std::ssize(places_);
    const std::vector<Edge> passing = edges_through(cell);
    if (passing.empty()) return found;
    found.end = std::ranges::min(passing, {}, [&](const Edge& edge) { return given_up_at(edge.to); }).to;
    // Dijkstra's algorithm, backward.
    using Reached = std::pair<Cost, int>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
    for (const Edge& edge : passing) open.push({{given_up_at(edge.to), edge.ticks}, edge.from});
    for (; !open.empty(); looks_ += looks_per_place) {
        const auto [cost, place] = open.top();
        open.pop();
        if (found.costs[place].is_possible()) continue;
        found.costs[place] = cost;
        for (const Edge& edge : places_[place].arrivals)
            if (!found.costs[edge.from].is_possible())
                open.push({{cost.places_given_up, cost.ticks + edge.ticks}, edge.from});
    }
    return found;
}

}  // namespace gk::runner
