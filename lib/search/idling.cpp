#include "search/idling.hpp"

#include "search/attempt_moves.hpp"

namespace gk::runner {
namespace {

/// In ticks of one body, each of which is as much work as copying `bytes_per_tick`.
constexpr int64_t most_trimming_ticks = 200'000'000;
constexpr int64_t bytes_per_tick = 128;
/// A hero who is off his path for longer is taken to be lost.
constexpr int most_straying_ticks = 30 * ticks_per_second;

void hold_keys(Attempt& attempt, const Hold& hold) {
    for (int tick = 0; tick < hold.ticks; ++tick) attempt.step(hold.controls);
}

class Trimmer {
public:
    bool has_work() const { return work_ < most_trimming_ticks; }

    /// Plays the wait that `rest` follows, for as few of its ticks as will do.
    void wait(Attempt& attempt, int ticks, std::span<const Hold> rest) {
        Attempt patient = attempt;
        hold_keys(patient, {{}, ticks});
        for (int tick = 0; tick < ticks && !(has_work() && wins_too(attempt, patient, rest)); ++tick) attempt.step({});
    }

private:
    /// Whether `hasty` wins by `rest`, as `patient` does.
    bool wins_too(Attempt hasty, Attempt patient, std::span<const Hold> rest) {
        const auto closes_alike = [&](const Hole& a, const Hole& b) {
            return a.cell == b.cell && a.closes - hasty.tick == b.closes - patient.tick;
        };
        const int64_t guards = std::ssize(hasty.guards.all());
        work_ += 2 * bytes_of(hasty) / bytes_per_tick;
        int strayed = 0;
        for (const Hold& hold : rest) {
            if (hasty.outcome != Outcome::playing || strayed > most_straying_ticks) break;
            const bool is_in_step = hasty.body.pixel == patient.body.pixel && !hasty.digging && !patient.digging;
            // With no guards, only the holes know the time.
            if (is_in_step && guards == 0 && hasty.gold_left == patient.gold_left &&
                std::ranges::equal(hasty.holes, patient.holes, closes_alike) && hasty.cells == patient.cells)
                return true;
            strayed += is_in_step ? 0 : hold.ticks;
            hold_keys(hasty, hold);
            hold_keys(patient, hold);
            work_ += 2 * (1 + guards) * hold.ticks;
        }
        return hasty.outcome == Outcome::won;
    }

    int64_t work_ = 0;
};

}  // namespace

std::vector<Hold> without_idling(const Grid& level, bool with_guards, std::vector<Hold> input) {
    Trimmer trimmer;
    // A later wait that was cut may let an earlier one be.
    while (trimmer.has_work()) {
        Attempt attempt(level, with_guards);
        Replay trimmed;
        for (size_t index = 0; index < input.size() && attempt.outcome == Outcome::playing; ++index) {
            const Hold& hold = input[index];
            const int start = attempt.tick;
            if (hold.controls == Controls{} && trimmer.has_work())
                trimmer.wait(attempt, hold.ticks, std::span(input).subspan(index + 1));
            else
                hold_keys(attempt, hold);
            trimmed.add(hold.controls, attempt.tick - start);
        }
        if (trimmed.input == input) break;
        input = std::move(trimmed.input);
    }
    return input;
}

}  // namespace gk::runner
