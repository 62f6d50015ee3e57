#include "search/solver.hpp"

#include <queue>
#include <tuple>

#include "games/runner/runner.hpp"
#include "search/macro_moves.hpp"
#include "search/relaxation.hpp"
#include "search/safe_states.hpp"

namespace gk::runner {
namespace {

/// Cheapest first. Those in rows find deep pits, and the others find ways that are dug before they are needed.
constexpr std::array<Effort, 8> efforts{{
    {.beside = 1, .above = 0, .below = 1, .spread = Effort::in_rows, .leash = 2, .most_states = 64},
    {.beside = 2, .above = 0, .below = 1, .spread = Effort::in_rows, .leash = 4, .most_states = 400},
    {.beside = 8, .above = 0, .below = 1, .spread = Effort::in_rows, .leash = 8, .most_states = 3'000},
    {.beside = 2, .above = 1, .below = 1, .spread = 2, .leash = 12, .most_states = 4'000},
    {.beside = 12, .above = 0, .below = 1, .spread = Effort::in_rows, .leash = 16, .most_states = 30'000},
    {.beside = 2, .above = 2, .below = 2, .spread = 8, .leash = 30, .most_states = 16'000},
    {.beside = 8, .above = 1, .below = 2, .spread = 2, .leash = 12, .most_states = 64'000},
    {.beside = 4, .above = 4, .below = 4, .spread = 30, .leash = 30, .most_states = 256'000},
}};

/// The search stops rather than keep more than this.
constexpr size_t most_bytes = size_t{64} << 20;

/// Stage 0 walks, and each later one digs with the next effort.
struct Task {
    int gold_left;
    int stage;
    int state;

    /// The least goes first. Walking and the lightest digging share a round.
    auto rank() const { return std::tuple(std::max(stage, 1), gold_left, stage, state); }
    bool operator>(const Task& other) const { return rank() > other.rank(); }
};

class Search {
public:
    explicit Search(const Grid& level) : board_(level), safe_states_(level), relaxation_(level.size()) {
        // Even a level that is won from the start takes a tick.
        if (const auto start = board_.landed(safe_states_.position(0)))
            arrive(0, *start, [&] { return Steps{{Move::wait, std::max(start->tick, 1)}}; });
    }

    std::optional<Steps> run(int64_t budget) {
        while (!won_ && !tasks_.empty() && states() < budget && has_room()) {
            const Task task = tasks_.top();
            tasks_.pop();
            if (!safe_states_.is_dropped(task.state) && work_on(task) && task.stage < std::ssize(efforts))
                tasks_.push({task.gold_left, task.stage + 1, task.state});
        }
        return won_;
    }

private:
    int64_t states() const { return states_ + (board_.looks() + safe_states_.looks()) / looks_per_state; }
    bool has_room() const { return safe_states_.bytes() < most_bytes; }

    /// False if more effort on this state would be wasted.
    bool work_on(const Task& task) {
        const Position start = safe_states_.set_up(task.state, board_);
        // Asking costs a flood fill, so it waits for a choice of gold or for the first costly stage.
        if (task.stage == 2 || (task.stage == 0 && safe_states_.took_gold(task.state))) {
            const bool feasible = relaxation_.reaches_gold(board_.cells(), start.cell, start.gold_left);
            states_ += std::ssize(relaxation_.reached()) / 8;
            if (!feasible) return false;
        }
        if (task.stage == 0) {
            for (const Move move : {Move::left, Move::right, Move::up, Move::down})
                if (const auto next = board_.after(start, move))
                    arrive(task.state, *next, [&] { return Steps{{move, next->tick}}; });
            return true;
        }
        const int found = macro_search_.search(board_, start, efforts[task.stage - 1], [&](const Position& at) {
            arrive(task.state, at, [&] { return macro_search_.steps(); });
            return !won_ && has_room();
        });
        states_ += found;
        return found > 0;
    }

    void arrive(int parent, const Position& at, const std::function<Steps()>& get_steps) {
        if (won_) return;
        if (board_.is_won(at)) {
            Steps route = safe_states_.route_to(parent);
            std::ranges::copy(get_steps(), std::back_inserter(route));
            won_ = std::move(route);
        } else if (const auto state = safe_states_.add(parent, board_, at, get_steps)) {
            tasks_.push({.gold_left = at.gold_left, .stage = 0, .state = *state});
            ++states_;
        }
    }

    Board board_;
    SafeStates safe_states_;
    Relaxation relaxation_;
    MacroSearch macro_search_;
    std::priority_queue<Task, std::vector<Task>, std::greater<>> tasks_;
    int64_t states_ = 0;
    std::optional<Steps> won_;
};

}  // namespace

std::optional<Steps> find_route(const Grid& level, int64_t budget) {
    return Search(level).run(budget);
}

std::optional<std::vector<Hold>> winning_input(const Grid& level, bool with_guards, const std::optional<Steps>& route) {
    if (!route) return std::nullopt;
    Replay replay;
    int64_t ticks = 0;
    for (const Step& step : *route) {
        ticks += step.ticks;
        if (ticks > max_ticks) return std::nullopt;
        replay.add(controls_of(step.move), step.ticks);
    }
    return wins(level, with_guards, replay.input) ? std::optional(std::move(replay.input)) : std::nullopt;
}

}  // namespace gk::runner
