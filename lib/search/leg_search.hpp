#pragma once

// A leg takes an attempt to a nearer stage, which is mostly to the next gold.
//
// The search is best-first over the real rules, in whole cells and short waits. Beside the guide's estimate it goes by
// novelty: a state comes early if some guard is where he has seldom been with the hero in this place. That is all it
// knows of trapping and luring a guard.

#include "search/guide.hpp"
#include "search/tally.hpp"

namespace gk::runner {

/// What the search minds, each in ticks of the guide's estimate.
struct Manner {
    /// Each time that a state's most novel guard has been seen so.
    int sameness;
    /// A second of play.
    int second;
    /// At most, for each gold.
    int whim;
    /// Whether a leg may also end at the same stage, with a guard newly buried. He comes back at the top.
    bool buries = false;
};

struct Checkpoint {
    Attempt attempt;
    Outlook outlook;
};

struct Leg {
    Steps steps;
    Checkpoint end;
};

/// One object serves all the legs of a level, and seldom ends two alike.
class LegSearch {
public:
    LegSearch(Guide& guide, Seed seed) : guide_(guide), random_(seed) {}

    /// Gives up once it has tried the moves of `most_states`.
    std::optional<Leg> search(const Checkpoint& start, const Manner& manner, int most_states);
    /// Whether the last search, having failed, left nothing to try.
    bool is_exhausted() const { return open_.empty() && !passed_over_; }
    /// The work done since this was last asked, in the unit of `Board::looks`.
    int64_t take_looks() { return std::exchange(looks_, 0) + guide_.take_looks(); }

private:
    /// How a state was reached. Its attempt is not kept until its turn comes, when it is played again.
    struct Arrival {
        int parent = 0;
        Step step;
        Outlook outlook;
    };

    void play_from(int parent, Step& step, Attempt& into);
    std::optional<Leg> expand(int state, const Manner& manner, Attempt& next);
    int sameness_of(const Attempt& attempt, int place);
    bool is_fresh_end(const Attempt& attempt);
    Steps steps_to(const Arrival& last) const;

    Guide& guide_;
    Random random_;
    /// The states whose moves have been tried, each with the index of its arrival. Attempts stay for the next search.
    std::vector<Attempt> attempts_;
    std::vector<int> expanded_;
    std::vector<Arrival> arrivals_;
    /// A heap of priorities, each with the index of an arrival, so that no two are equal.
    std::vector<std::pair<int, int>> open_;
    Tally seen_{1};
    Tally ends_{1 << 16};
    bool passed_over_ = false;
    int64_t looks_ = 0;
};

}  // namespace gk::runner
