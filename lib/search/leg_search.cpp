#include "search/leg_search.hpp"

#include "level/flood.hpp"
#include "search/attempt_moves.hpp"

namespace gk::runner {
namespace {

constexpr std::array<Step, 8> tried_steps{{{Move::left},
                                           {Move::right},
                                           {Move::up},
                                           {Move::down},
                                           {Move::dig_left},
                                           {Move::dig_right},
                                           {Move::wait, run_ticks},
                                           {Move::wait, 2 * ticks_per_second}}};

/// In ticks of the guide's estimate: each gold that is stranded, and each move in a hole off the known ways.
constexpr int stranding_ticks = 1000;
constexpr int straying_ticks = 16;
/// Breaks ties another way in each search.
constexpr int jitter_ticks = 16;

constexpr size_t slots_per_state = 32;
/// A tick of one body takes about as long as this many of a board's looks, and so does copying this many bytes.
constexpr int64_t looks_per_body_tick = 3;
constexpr int64_t bytes_per_look = 16;

ptrdiff_t count_dead(const Attempt& attempt) {
    return std::ranges::count(attempt.guards.all(), Gait::die, [](const Guard& one) { return one.body.gait; });
}

}  // namespace

void LegSearch::play_from(int parent, Step& step, Attempt& into) {
    into = attempts_[parent];
    play(into, step);
    step.ticks = into.tick - attempts_[parent].tick;
    looks_ += step.ticks * (1 + std::ssize(into.guards.all())) * looks_per_body_tick + bytes_of(into) / bytes_per_look;
}

int LegSearch::sameness_of(const Attempt& attempt, int place) {
    const uint64_t hero_hash = hashed(1, attempt.body.cell(), place);
    int least = INT32_MAX;
    for (const Guard& one : attempt.guards.all()) {
        const int doing = (one.wait > 0 ? 2 : 0) + (one.gold ? 1 : 0);
        least = std::min(least, seen_[hashed(hero_hash, one.body.cell(), doing)]++);
    }
    return least;
}

/// No end is taken twice. One with the hero and the gold where they were at others is taken the more seldom the more
/// of those there were, or a stage would fill with one doomed way.
bool LegSearch::is_fresh_end(const Attempt& attempt) {
    if (ends_[fingerprint(attempt)] > 0) return false;
    uint64_t kind = hashed(2, attempt.body.cell(), 0);
    for (const Point cell : find_cells(attempt.cells, gold)) kind = hashed(kind, cell, 0);
    looks_ += attempt.cells.size().area() / 4;
    if (random_.below(ends_[kind] + 1) != 0) {
        passed_over_ = true;
        return false;
    }
    ++ends_[kind];
    ++ends_[fingerprint(attempt)];
    return true;
}

Steps LegSearch::steps_to(const Arrival& last) const {
    Steps steps{last.step};
    for (int state = last.parent; state != 0; state = arrivals_[expanded_[state]].parent)
        steps.push_back(arrivals_[expanded_[state]].step);
    std::ranges::reverse(steps);
    return steps;
}

std::optional<Leg> LegSearch::expand(int state, const Manner& manner, Attempt& next) {
    const Stage start = arrivals_[0].outlook.stage;
    Outlook astray = arrivals_[expanded_[state]].outlook;
    astray.ticks += straying_ticks;
    for (Step step : tried_steps) {
        if (!can_try(attempts_[state], step.move)) continue;
        play_from(state, step, next);
        if (next.outcome == Outcome::won) return Leg{steps_to({state, step, {}}), {next, {}}};
        if (next.outcome == Outcome::lost || seen_[fingerprint(next)]++ > 0) continue;
        const Arrival arrival{state, step, guide_.outlook(next).value_or(astray)};
        const Outlook& outlook = arrival.outlook;
        if (outlook.stage < start) {
            if (is_fresh_end(next)) return Leg{steps_to(arrival), {next, outlook}};
            continue;
        }
        if (manner.buries && !(start < outlook.stage) && count_dead(next) > count_dead(attempts_[state]) &&
            ends_[fingerprint(next)]++ == 0)
            return Leg{steps_to(arrival), {next, outlook}};
        const int priority = outlook.ticks + (outlook.stage.stranded - start.stranded) * stranding_ticks +
                             (next.tick - attempts_[0].tick) * manner.second / ticks_per_second +
                             sameness_of(next, outlook.place) * manner.sameness + random_.below(jitter_ticks);
        open_.emplace_back(priority, static_cast<int>(arrivals_.size()));
        std::ranges::push_heap(open_, std::greater<>());
        arrivals_.push_back(arrival);
    }
    return std::nullopt;
}

std::optional<Leg> LegSearch::search(const Checkpoint& start, const Manner& manner, int most_states) {
    guide_.change_mind(Seed{}.derive(random_.below(INT32_MAX)), manner.whim);
    seen_.start_over(most_states * slots_per_state);
    ++seen_[fingerprint(start.attempt)];
    arrivals_.assign(1, {.step = {}, .outlook = guide_.outlook(start.attempt).value_or(start.outlook)});
    open_.assign(1, {});
    expanded_.clear();
    passed_over_ = false;
    Attempt next = start.attempt;
    for (int state = 0; state < most_states && !open_.empty(); ++state) {
        std::ranges::pop_heap(open_, std::greater<>());
        expanded_.push_back(open_.back().second);
        open_.pop_back();
        Arrival& arrival = arrivals_[expanded_.back()];
        if (state == std::ssize(attempts_)) attempts_.push_back(next);
        if (state == 0)
            attempts_[0] = start.attempt;
        else
            play_from(arrival.parent, arrival.step, attempts_[state]);
        if (std::optional<Leg> leg = expand(state, manner, next)) return leg;
    }
    return std::nullopt;
}

}  // namespace gk::runner
