#include "rules/solver.hpp"

#include <bit>
#include <queue>

#include "level/flood.hpp"
#include "rules/runner.hpp"
#include "rules/solver_hope.hpp"
#include "rules/solver_sortie.hpp"

namespace gk::runner {
namespace {

constexpr std::array<Effort, 6> efforts{{
    {1, 0, 1, 0, 2, 64},
    {2, 0, 1, 1, 3, 500},
    {4, 0, 1, 2, 8, 4'000},
    {2, 2, 2, 8, 30, 16'000},
    {8, 1, 2, 2, 12, 64'000},
    {4, 4, 4, 30, 30, 256'000},
}};

/// The search stops rather than keep more than this.
constexpr size_t most_bytes = size_t{64} << 20;

/// A bit for each gold of the level, set while it is still there.
using GoldSet = std::vector<uint64_t>;

bool is_within(const GoldSet& part, const GoldSet& all) {
    return std::ranges::equal(part, all, [](uint64_t a, uint64_t b) { return (a & ~b) == 0; });
}

struct Camp {
    Point cell;
    int gold_set = 0;
    int gold_left = 0;
    int parent = 0;
    /// Its steps from the parent end here, and begin where those of the camp before it end.
    int steps_end = 0;
    /// The next camp on the same cell that is still worth a search, or 0.
    int rival = 0;
    bool dropped = false;
};

/// Stage 0 walks, and each later one digs with the next effort.
struct Task {
    int round;
    int gold_left;
    int stage;
    int camp;
    auto operator<=>(const Task&) const = default;
};

class Search {
public:
    explicit Search(const Grid& level)
        : board_(level), hope_(level.size()), golds_(find_cells(level, gold)), first_camps_(level.size()) {
        GoldSet& all = gold_sets_.emplace_back(ceil_div<size_t>(golds_.size(), 64));
        for (size_t i = 0; i < golds_.size(); ++i) all[i / 64] |= uint64_t{1} << i % 64;
        camps_.push_back({find_cells(level, hero).at(0), 0, static_cast<int>(golds_.size())});
        if (const auto start = board_.landed(position_of(camps_[0])))
            arrive(0, *start, [&] { steps_.push_back({Move::wait, std::max(start->tick, 1)}); });
    }

    std::optional<std::vector<Step>> run(int64_t budget) {
        while (!won_ && !tasks_.empty() && states_ < budget && has_room()) {
            const Task task = tasks_.top();
            tasks_.pop();
            if (!camps_[task.camp].dropped) work_on(task);
        }
        if (!won_) return std::nullopt;
        std::vector<Step> route;
        for (int i = static_cast<int>(camps_.size()) - 1; i != 0; i = camps_[i].parent)
            for (int step = camps_[i].steps_end; step > camps_[i - 1].steps_end;) route.push_back(steps_[--step]);
        std::ranges::reverse(route);
        return route;
    }

    int64_t states() const { return states_; }

private:
    static Position position_of(const Camp& camp) { return {camp.cell, camp.gold_left}; }

    bool has_room() const {
        return camps_.size() * (sizeof(Camp) + sizeof(Task)) + steps_.size() * 8 +
                   gold_sets_.size() * (golds_.size() / 8 + 64) <
               most_bytes;
    }

    void show_gold(int set) {
        for (size_t word = 0; set != shown_ && word < gold_sets_[set].size(); ++word) {
            const uint64_t present = gold_sets_[set][word];
            for (uint64_t differ = present ^ gold_sets_[shown_][word]; differ != 0; differ &= differ - 1) {
                const int bit = std::countr_zero(differ);
                board_.set_gold(golds_[word * 64 + bit], (present >> bit & 1) != 0);
            }
        }
        shown_ = set;
    }

    void work_on(const Task& task) {
        const Camp camp = camps_[task.camp];
        const Position start = position_of(camp);
        show_gold(camp.gold_set);
        board_.forget_changes();
        if (task.stage == 2 || (task.stage == 0 && camp.gold_set != camps_[camp.parent].gold_set)) {
            const bool hopeful = hope_.reaches_gold(board_.cells(), camp.cell, camp.gold_left);
            states_ += hope_.cost() / 8;
            if (!hopeful) return;
        }
        if (task.stage == 0) {
            for (const Move move : {Move::left, Move::right, Move::up, Move::down})
                if (const auto next = won_ ? std::nullopt : board_.after(start, move))
                    arrive(task.camp, *next, [&] { steps_.push_back({move, next->tick}); });
        } else {
            const int looked_at = sortie_.search(board_, start, efforts[task.stage - 1], [&](const Position& at) {
                arrive(task.camp, at, [&] { sortie_.add_steps(steps_); });
                return !won_ && has_room();
            });
            states_ += looked_at;
            if (looked_at == 1) return;
        }
        if (task.stage < std::ssize(efforts)) tasks_.push({task.stage, task.gold_left, task.stage + 1, task.camp});
    }

    /// Makes a camp at `at`, unless one as good is there.
    template <class AddSteps>
    void arrive(int parent, const Position& at, const AddSteps& add_steps) {
        left_ = gold_sets_[camps_[parent].gold_set];
        int closes = at.tick;
        board_.for_each_change(at, [&](const Change& change) {
            if (change.is_hole()) return void(closes = std::max(closes, change.until));
            const size_t index = std::ranges::lower_bound(golds_, std::pair(change.cell.y, change.cell.x), {},
                                                          [](Point p) { return std::pair(p.y, p.x); }) -
                                 golds_.begin();
            left_[index / 64] &= ~(uint64_t{1} << index % 64);
        });
        won_ = board_.is_won(at);
        for (int* link = &first_camps_[at.cell]; *link != 0 && !won_;) {
            Camp& rival = camps_[*link];
            // The last gold brings the exit ladder, which may be in the way.
            const bool comparable = (rival.gold_left == 0) == (at.gold_left == 0);
            if (comparable && is_within(gold_sets_[rival.gold_set], left_)) return;
            rival.dropped = comparable && is_within(left_, gold_sets_[rival.gold_set]);
            if (rival.dropped)
                *link = rival.rival;
            else
                link = &rival.rival;
        }
        ++states_;
        add_steps();
        if (closes > at.tick && !won_) steps_.push_back({Move::wait, closes - at.tick});
        int set = camps_[parent].gold_set;
        if (at.gold_left != camps_[parent].gold_left) {
            set = static_cast<int>(gold_sets_.size());
            gold_sets_.push_back(left_);
        }
        const int index = static_cast<int>(camps_.size());
        camps_.push_back({at.cell, set, at.gold_left, parent, static_cast<int>(steps_.size()),
                          std::exchange(first_camps_[at.cell], index)});
        tasks_.push({0, at.gold_left, 0, index});
    }

    Board board_;
    Hope hope_;
    Sortie sortie_;
    std::vector<Point> golds_;
    std::vector<GoldSet> gold_sets_;
    int shown_ = 0;
    GoldSet left_;
    std::vector<Camp> camps_;
    Plane<int> first_camps_;
    std::vector<Step> steps_;
    std::priority_queue<Task, std::vector<Task>, std::greater<>> tasks_;
    int64_t states_ = 0;
    bool won_ = false;
};

Controls controls_of(Move move) {
    constexpr std::array buttons{Button::left, Button::right,    Button::up,
                                 Button::down, Button::dig_left, Button::dig_right};
    return move == Move::wait ? Controls{} : pressing(buttons[static_cast<int>(move)]);
}

}  // namespace

Solution solve(const Grid& level, int64_t budget) {
    Search search(level);
    const auto route = search.run(budget);
    Solution solution{std::nullopt, search.states()};
    if (!route) return solution;
    Replay replay;
    int64_t ticks = 0;
    for (const Step& step : *route) {
        if ((ticks += step.ticks) > max_ticks) return solution;
        replay.add(controls_of(step.move), step.ticks);
        if (step.move == Move::dig_left || step.move == Move::dig_right) ++solution.digs;
    }
    if (wins(level, replay.input)) solution.input = std::move(replay.input);
    return solution;
}

}  // namespace gk::runner
