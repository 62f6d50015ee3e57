#include "search/runner_proof.hpp"

#include "games/runner/guards.hpp"
#include "level/flood.hpp"
#include "search/components.hpp"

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
                 std::vector<std::string>& problems) {
    Plane<int> seen_from(groups.size());
    for (size_t i = 1; i < golds.size(); ++i) {
        const int from = groups[golds[i - 1]];
        const int to = groups[golds[i]];
        if (from == to) continue;
        spread({golds[i - 1]}, moves,
               [&](Point p) { return groups[p] <= to && std::exchange(seen_from[p], from) != from; });
        if (seen_from[golds[i]] != from)
            problems.push_back(
                fmt::format("cell {}: there is no way from this gold to the gold at cell {}, nor back; add a ladder",
                            golds[i - 1], golds[i]));
    }
}

}  // namespace

std::vector<std::string> proven_problems(const Grid& level) {
    std::vector<std::string> problems = cast_problems(level);
    if (!problems.empty()) return problems;
    const Point start = find_cells(level, hero)[0];
    std::vector<Point> guards = find_cells(level, guard);
    if (!guards.empty() && std::ranges::count(level.values(), brick) > 0)
        std::ranges::copy(respawn_cells(level), std::back_inserter(guards));
    const RelaxedMoves guard_moves{.level = level, .climbs_out_of_holes = true};
    RelaxedMoves moves{level, reach(level.size(), guards, guard_moves)};
    const Plane<int> groups = groups_from(start, moves);
    const std::vector<Point> hero_cells = find_cells(reach(level.size(), {start}, moves), 1);
    const Grid deliverable = reach(level.size(), hero_cells, backward(guard_moves));

    std::vector<Point> golds;
    int sealed = 0;
    for (const Point cell : find_cells(level, gold)) {
        if (moves.heads[cell] != 0 && deliverable[cell] != 0) continue;
        const auto is_wall = [&](Point step) { return cell_at(level, cell + step) == solid; };
        // Its walls may be what cuts off other gold, so it is named first.
        if (std::ranges::all_of(neighbors4, is_wall))
            problems.insert(problems.begin() + sealed++,
                            fmt::format("cell {}: this gold can't be reached; it is sealed in solid blocks", cell));
        else if (groups[cell] == 0)
            problems.push_back(fmt::format("cell {}: this gold can't be reached; open a way to it", cell));
        else
            golds.push_back(cell);
    }
    std::ranges::stable_sort(golds, {}, [&](Point cell) { return groups[cell]; });
    check_order(golds, groups, moves, problems);

    const std::vector<Point> exits = find_cells(level, exit_ladder);
    const Point last = golds.empty() ? start : golds.back();
    moves.exits_shown = true;
    moves.heads =
        reach(level.size(), guards, RelaxedMoves{.level = level, .exits_shown = true, .climbs_out_of_holes = true});
    if (!exits.empty() && std::ranges::count(reach(level.size(), {last}, moves).row(0), 1) == 0)
        problems.push_back(
            fmt::format("cell {}: from this {} the top row can't be reached, even by the exit ladder at cell {}", last,
                        golds.empty() ? "start" : "gold", exits[0]));
    return problems;
}

}  // namespace gk::runner
