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
    {1, 0, 1, Effort::in_rows, 2, 64},
    {2, 0, 1, Effort::in_rows, 4, 400},
    {8, 0, 1, Effort::in_rows, 8, 3'000},
    {2, 1, 1, 2, 12, 4'000},
    {12, 0, 1, Effort::in_rows, 16, 30'000},
    {2, 2, 2, 8, 30, 16'000},
    {8, 1, 2, 2, 12, 64'000},
    {4, 4, 4, 30, 30, 256'000},
}};

/// The search stops rather than keep more than this.
constexpr size_t most_bytes = size_t{64} << 20;

/// Stage 0 walks, and each later one digs with the next effort.
struct Task {
    int gold_left;
    int stage;
    int camp;

    /// The least goes first. Walking and the lightest digging share a round.
    auto rank() const { return std::tuple(std::max(stage, 1), gold_left, stage, camp); }
    bool operator>(const Task& other) const { return rank() > other.rank(); }
};

class Search {
public:
    explicit Search(const Grid& level) : board_(level), camps_(level), hope_(level.size()) {
        // Even a level that is won from the start takes a tick.
        if (const auto start = board_.landed(camps_.position(0)))
            arrive(0, *start, [&] { return Steps{{Move::wait, std::max(start->tick, 1)}}; });
    }

    std::optional<Steps> run(int64_t budget) {
        while (!won_ && !tasks_.empty() && states() < budget && has_room()) {
            const Task task = tasks_.top();
            tasks_.pop();
            if (!camps_.is_dropped(task.camp) && work_on(task) && task.stage < std::ssize(efforts))
                tasks_.push({task.gold_left, task.stage + 1, task.camp});
        }
        return won_;
    }

private:
    int64_t states() const { return states_ + (board_.looks() + camps_.looks()) / looks_per_state; }
    bool has_room() const { return camps_.bytes() < most_bytes; }

    /// False if more effort on this camp would be wasted.
    bool work_on(const Task& task) {
        const Position start = camps_.set_up(task.camp, board_);
        // Asking costs a flood fill, so it waits for a choice of gold or for the first costly stage.
        if (task.stage == 2 || (task.stage == 0 && camps_.took_gold(task.camp))) {
            const bool hopeful = hope_.reaches_gold(board_.cells(), start.cell, start.gold_left);
            states_ += hope_.cost() / 8;
            if (!hopeful) return false;
        }
        if (task.stage == 0) {
            for (const Move move : {Move::left, Move::right, Move::up, Move::down})
                if (const auto next = board_.after(start, move))
                    arrive(task.camp, *next, [&] { return Steps{{move, next->tick}}; });
            return true;
        }
        const int found = sortie_.search(board_, start, efforts[task.stage - 1], [&](const Position& at) {
            arrive(task.camp, at, [&] { return sortie_.steps(); });
            return !won_ && has_room();
        });
        states_ += found;
        return found > 0;
    }

    void arrive(int parent, const Position& at, const std::function<Steps()>& get_steps) {
        if (won_) return;
        if (board_.is_won(at)) {
            Steps route = camps_.route_to(parent);
            std::ranges::copy(get_steps(), std::back_inserter(route));
            won_ = std::move(route);
        } else if (const auto camp = camps_.add(parent, board_, at, get_steps)) {
            tasks_.push({at.gold_left, 0, *camp});
            ++states_;
        }
    }

    Board board_;
    Camps camps_;
    Hope hope_;
    Sortie sortie_;
    std::priority_queue<Task, std::vector<Task>, std::greater<>> tasks_;
    int64_t states_ = 0;
    std::optional<Steps> won_;
};

Controls controls_of(Move move) {
    constexpr std::array buttons{Button::left, Button::right,    Button::up,
                                 Button::down, Button::dig_left, Button::dig_right};
    return move == Move::wait ? Controls{} : pressing(buttons[static_cast<int>(move)]);
}

}  // namespace

std::optional<std::vector<Hold>> solve(const Grid& level, int64_t budget) {
    const std::optional<Steps> route = Search(level).run(budget);
    if (!route) return std::nullopt;
    Replay replay;
    int64_t ticks = 0;
    for (const Step& step : *route) {
        ticks += step.ticks;
        if (ticks > max_ticks) return std::nullopt;
        replay.add(controls_of(step.move), step.ticks);
    }
    return wins(level, replay.input) ? std::optional(std::move(replay.input)) : std::nullopt;
}

}  // namespace gk::runner
