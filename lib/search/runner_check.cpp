#include "search/runner_check.hpp"

#include "search/guard_solver.hpp"
#include "search/idling.hpp"
#include "search/runner_proof.hpp"
#include "search/solver.hpp"

namespace gk::runner {

Examination examine(const Grid& level, const ExamOptions& options) {
    const bool guards = options.with_guards;
    if (auto problems = (guards ? problems_with_guards : proven_problems)(level); !problems.empty())
        return {.problems = std::move(problems)};
    const std::optional<Steps> route = find_route(level, options.budget);
    auto win = guards ? solve_with_guards(level, route, options.budget) : winning_input(level, false, route);
    if (win) win = without_idling(level, guards, std::move(*win));
    return {.win = std::move(win), .has_guard_free_route = route.has_value()};
}

}  // namespace gk::runner
