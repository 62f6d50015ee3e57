#include "search/runner_proof.hpp"

#include "games/runner/guards.hpp"
#include "level/flood.hpp"
#include "search/attempt_moves.hpp"
#include "search/components.hpp"
#include "search/relaxation.hpp"

namespace gk::runner {
namespace {

/// The steps that could ever be taken.
struct RelaxedMoves {
    const Grid& level;
    /// 1 where a guard could be.
    Grid heads{};
    bool exits_shown = false;
    bool climbs_out_of_holes = false;

    bool is_ladder(Point p) const {
        return cell_at(level, p) == ladder || (exits_shown && cell_at(level, p) == exit_ladder);
    }

    bool operator()(Point from, Point step) const {
        const uint8_t own = cell_at(level, from);
        const uint8_t next = cell_at(level, from + step);
        if (own == solid || next == solid) return false;
        if (step == below) return true;
        if (next == false_brick) return false;
        if (step == above) return is_ladder(from) || (climbs_out_of_holes && own == brick);
        return own == rope || is_ladder(from) || is_ladder(from + below) ||
               can_stand_on(cell_at(level, from + below)) || heads.value_or(from + below, 0) != 0;
    }
};

/// Visits what `can_step(from, step)` leads to. `claim(cell)` says whether the cell is new.
template <class CanStep, class Claim>
void spread(std::vector<Point> open, const CanStep& can_step, const Claim& claim) {
    for (const Point start : open) claim(start);
    while (!open.empty()) {
        const Point from = open.back();
        open.pop_back();
        for (const Point step : neighbors4)
            if (can_step(from, step) && claim(from + step)) open.push_back(from + step);
    }
}

template <class CanStep>
Grid reach(Size size, const std::vector<Point>& starts, const CanStep& can_step) {
    Grid seen(size);
    spread(starts, can_step, [&](Point p) { return std::exchange(seen[p], uint8_t{1}) == 0; });
    return seen;
}

auto backward(const RelaxedMoves& moves) {
    return [&moves](Point to, Point step) { return moves(to + step, Point{} - step); };
}

/// The strongly connected component of each cell.
Plane<int> groups_from(Point start, const RelaxedMoves& moves) {
    const Size size = moves.level.size();
    const auto node_of = [&](Point p) { return p.y * size.width + p.x; };
    const auto neighbors_by = [&](auto can_step) {
        return [=](int node, std::vector<int>& into) {
            const Point from{node % size.width, node / size.width};
            for (const Point step : neighbors4)
                if (can_step(from, step)) into.push_back(node_of(from + step));
        };
    };
    return {size, strongly_connected_components(static_cast<int>(size.area()), node_of(start),
                                                neighbors_by(std::cref(moves)), neighbors_by(backward(moves)))};
}

/// One route can take gold only in the order of its groups, so each must lead to the next.
void check_order(const std::vector<Point>& golds, const Plane<int>& groups, const RelaxedMoves& moves,
                 std::vector<Problem>& problems) {
    Plane<int> seen_from(groups.size());
    for (size_t i = 1; i < golds.size(); ++i) {
        const int from = groups[golds[i - 1]];
        const int to = groups[golds[i]];
        if (from == to) continue;
        spread({golds[i - 1]}, moves,
               [&](Point p) { return groups[p] <= to && std::exchange(seen_from[p], from) != from; });
        if (seen_from[golds[i]] != from)
            problems.push_back(
                {golds[i - 1],
                 fmt::format("there is no way from this gold to the gold at cell {}, nor back; add a ladder",
                             golds[i])});
    }
}

/// Where a guard could be.
Grid guard_reach(const Grid& level, bool exits_shown) {
    std::vector<Point> starts = find_cells(level, guard);
    if (!starts.empty() && std::ranges::count(level.values(), brick) > 0)
        std::ranges::copy(respawn_cells(level), std::back_inserter(starts));
    return reach(level.size(), starts,
                 RelaxedMoves{.level = level, .exits_shown = exits_shown, .climbs_out_of_holes = true});
}

/// Close scrutiny is of a `hardened` level, and lets no one stand on a guard that is not in a hole.
enum class Scrutiny { lenient, close };

/// Returns the gold that must come last of those that no guard can fetch, if there is any.
std::optional<Point> check_gold(const Grid& level, Scrutiny scrutiny, std::vector<Problem>& problems) {
    const Point start = find_cells(level, hero)[0];
    const Grid guarded = guard_reach(level, false);
    const RelaxedMoves guard_moves{.level = level, .climbs_out_of_holes = true};
    const RelaxedMoves moves{level, scrutiny == Scrutiny::lenient ? guarded : Grid()};
    const Plane<int> groups = groups_from(start, moves);
    const std::vector<Point> hero_cells = find_cells(reach(level.size(), {start}, moves), 1);
    const Grid deliverable = reach(level.size(), hero_cells, backward(guard_moves));

    std::vector<Point> golds;
    int sealed = 0;
    for (const Point cell : find_cells(level, gold)) {
        if (guarded[cell] != 0 && deliverable[cell] != 0) continue;
        const auto is_wall = [&](Point step) { return cell_at(level, cell + step) == solid; };
        // Its walls may be what cuts off other gold, so it is named first.
        if (scrutiny == Scrutiny::lenient && std::ranges::all_of(neighbors4, is_wall))
            problems.insert(problems.begin() + sealed++,
                            {cell, "this gold can't be reached; it is sealed in solid blocks"});
        else if (groups[cell] == 0)
            problems.push_back({cell, "this gold can't be reached; open a way to it"});
        else
            golds.push_back(cell);
    }
    std::ranges::stable_sort(golds, {}, [&](Point cell) { return groups[cell]; });
    check_order(golds, groups, moves, problems);
    return golds.empty() ? std::nullopt : std::optional(golds.back());
}

/// With solid blocks for the bricks that can't be dug while any gold is left.
Grid hardened(const Grid& level) {
    Grid hard = level;
    std::ranges::replace(hard.values(), uint8_t{brick}, uint8_t{solid});
    Relaxation relaxation(level.size());
    relaxation.reaches_gold(Board(level).cells(), find_cells(level, hero)[0], INT32_MAX);
    for (const Point cell : relaxation.reached()) hard[cell] = level[cell];
    return hard;
}

}  // namespace

std::vector<Problem> proven_problems(const Grid& level) {
    std::vector<Problem> problems = cast_problems(level);
    if (!problems.empty()) return problems;
    const std::optional<Point> last_gold = check_gold(level, Scrutiny::lenient, problems);
    const std::vector<Point> exits = find_cells(level, exit_ladder);
    const Point last = last_gold.value_or(find_cells(level, hero)[0]);
    const RelaxedMoves moves{.level = level, .heads = guard_reach(level, true), .exits_shown = true};
    if (!exits.empty() && std::ranges::count(reach(level.size(), {last}, moves).row(0), 1) == 0)
        problems.push_back(
            {last, fmt::format("from this {} the top row can't be reached, even by the exit ladder at cell {}",
                               last_gold ? "gold" : "start", exits[0])});
    return problems;
}

std::vector<Problem> problems_with_guards(const Grid& level) {
    std::vector<Problem> problems = proven_problems(level);
    if (!problems.empty()) return problems;
    if (after_landing(level).outcome == Outcome::lost)
        return {{find_cells(level, hero)[0], "the hero falls into a guard before he can move; move one of them"}};
    check_gold(hardened(level), Scrutiny::close, problems);
    return problems;
}

}  // namespace gk::runner
