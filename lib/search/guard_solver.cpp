#include "search/guard_solver.hpp"

#include <bit>
#include <deque>
#include <map>

#include "search/attempt_moves.hpp"
#include "search/leg_search.hpp"

namespace gk::runner {
namespace {

constexpr int least_leg_states = 200;
/// For the attempts of one leg, and again for the checkpoints.
constexpr int64_t most_attempt_bytes = 24 << 20;
/// What a stage is taken to have had before its first leg, and what starting a leg costs.
constexpr int64_t first_looks = 1000 * looks_per_state;
constexpr int64_t leg_looks = 20 * looks_per_state;
/// Alike states count as one, so a search that has run out of them may do better in another order.
constexpr int most_restarts = 8;

/// Haste finds wins that are quick to play. Stranded gold may be fetched by a guard who has come back at the top.
Manner manner_for(const Stage& stage, int failures) {
    if (failures == 0) return {.sameness = 32, .second = 30, .whim = 0};
    return {.sameness = 128, .second = 4, .whim = 1000, .buries = stage.stranded > 0 && failures % 2 == 1};
}

/// 1, 1, 2, 1, 1, 2, 4, 1 and so on, from `index` 1.
int64_t luby(uint64_t index) {
    while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
    return static_cast<int64_t>((index + 1) / 2);
}

class StagedSearch {
public:
    StagedSearch(Guide& guide, const Attempt& landed, Seed seed)
        : legs_(guide, seed), most_attempts_(most_attempt_bytes / bytes_of(landed)) {
        keep(0, {.steps = {{Move::wait, landed.tick}}, .end = {landed, guide.outlook(landed).value()}});
    }

    /// Spends from `looks`.
    std::optional<Steps> run(int64_t& looks) {
        for (Pool* pool = neediest(); pool != nullptr && looks > 0;) {
            const int trail = pool->kept.front().trail;
            const Stage stage = pool->kept.front().checkpoint.outlook.stage;
            std::optional<Leg> leg = search_from(*pool, looks);
            if (looks < 0) break;
            if (leg && leg->end.attempt.outcome == Outcome::won) return steps_of({trail, std::move(leg->steps)});
            const bool is_nearer = leg && leg->end.outlook.stage < stage;
            Pool* const reached = leg ? keep(trail, std::move(*leg)) : nullptr;
            if (!is_nearer) ++pool->failures;
            pool = is_nearer ? reached : neediest();
        }
        return std::nullopt;
    }

private:
    /// The steps of a leg, and the index of the trail before it. The first is its own.
    struct Trail {
        int before = 0;
        Steps steps;
    };
    struct Kept {
        Checkpoint checkpoint;
        int trail = 0;
    };
    /// All that is known of one stage.
    struct Pool {
        /// The next to try is first.
        std::deque<Kept> kept;
        /// The legs from it that came no nearer.
        int failures = 0;
        int64_t looks = first_looks;
    };

    /// From the first checkpoint, which then goes last, or is dropped if nothing more can come of it.
    std::optional<Leg> search_from(Pool& pool, int64_t& looks) {
        const Checkpoint& start = pool.kept.front().checkpoint;
        const int64_t states = std::min(most_attempts_, least_leg_states * luby(pool.failures + 1));
        std::optional<Leg> leg =
            legs_.search(start, manner_for(start.outlook.stage, pool.failures), static_cast<int>(states));
        const int64_t work = legs_.take_looks() + leg_looks + std::ssize(pools_);
        looks -= work;
        pool.looks += work;
        if (leg || !legs_.is_exhausted()) pool.kept.push_back(std::move(pool.kept.front()));
        pool.kept.pop_front();
        return leg;
    }

    Pool* keep(int before, Leg leg) {
        make_room();
        Pool& pool = pools_[leg.end.outlook.stage];
        pool.kept.push_front({std::move(leg.end), static_cast<int>(trails_.size())});
        trails_.push_back({before, std::move(leg.steps)});
        return &pool;
    }

    /// At the cost of the fullest stage, or of the farthest of those.
    void make_room() {
        int64_t count = 0;
        Pool* fullest = nullptr;
        for (auto& [stage, pool] : pools_) {
            count += std::ssize(pool.kept);
            if (fullest == nullptr || pool.kept.size() >= fullest->kept.size()) fullest = &pool;
        }
        if (fullest != nullptr && count >= most_attempts_) fullest->kept.pop_back();
    }

    /// The nearest stage is due twice the work of the second, three times that of the third, and so on.
    Pool* neediest() {
        Pool* found = nullptr;
        int64_t least = INT64_MAX;
        int rank = 0;
        for (auto& [stage, pool] : pools_) {
            if (pool.kept.empty()) continue;
            const int64_t had = pool.looks * ++rank;
            if (had < least) found = &pool;
            least = std::min(least, had);
        }
        return found;
    }

    Steps steps_of(const Trail& last) const {
        Steps steps;
        for (const Trail* trail = &last;; trail = &trails_[trail->before]) {
            steps.insert(steps.end(), trail->steps.rbegin(), trail->steps.rend());
            if (trail == trails_.data()) break;
        }
        std::ranges::reverse(steps);
        return steps;
    }

    LegSearch legs_;
    int64_t most_attempts_;
    std::map<Stage, Pool> pools_;
    std::vector<Trail> trails_;
};

std::optional<Steps> find_route_past_guards(const Grid& level, const Steps& lead, int64_t budget) {
    const Attempt landed = after_landing(level);
    if (landed.outcome == Outcome::won) return Steps{{Move::wait, landed.tick}};
    if (landed.outcome == Outcome::lost) return std::nullopt;
    int64_t looks = budget * looks_per_state;
    Guide guide(level, lead, looks);
    looks -= guide.take_looks();
    std::optional<Steps> route;
    for (int restart = 0; restart < most_restarts && looks > 0 && !route; ++restart)
        route = StagedSearch(guide, landed, Seed{}.derive(restart)).run(looks);
    return route;
}

}  // namespace

std::optional<std::vector<Hold>> solve_with_guards(const Grid& level, const std::optional<Steps>& route,
                                                   int64_t budget) {
    if (std::ranges::count(level.values(), guard) == 0) return winning_input(level, true, route);
    if (level.size().area() > most_guarded_cells) return std::nullopt;
    return winning_input(level, true, find_route_past_guards(level, route.value_or(Steps{}), budget));
}

}  // namespace gk::runner
