#pragma once

#include "search/ways.hpp"

namespace gk::runner {

/// How near an attempt is to a win, in the large. Less is nearer.
struct Stage {
    /// Gold that no known way takes, or not along with the rest. Once all is taken, 1 if the exit is out of reach.
    int stranded = 0;
    int gold_left = 0;

    bool operator<(const Stage& other) const {
        return std::pair(stranded, gold_left) < std::pair(other.stranded, other.gold_left);
    }
};

struct Outlook {
    Stage stage;
    /// To the gold that should come next, or to the exit.
    int ticks = 0;
    /// The place among holes from which that way starts, or 0 if it needs no hole.
    int place = 0;
};

/// Judges attempts by the guard-free ways. The gold that should come next is the nearest of those that give up least of
/// the level.
class Guide {
public:
    /// As `Ways` takes them.
    Guide(const Grid& level, const Steps& route, int64_t most_looks);

    /// Of an attempt that is still in play. Nothing if the hero is in a hole that no known way goes through.
    std::optional<Outlook> outlook(const Attempt& attempt);
    /// From now on each gold seems farther off by a whim of up to `most_ticks`, so that another may come next.
    void change_mind(Seed whim, int most_ticks);
    /// The work done since this was last asked, in the unit of `Board::looks`.
    int64_t take_looks();

private:
    struct Target {
        Point cell;
        /// What is added to the way there.
        int ticks = 0;
    };
    /// The best way to a target from where the hero is.
    struct Way {
        const Ways::Approach* approach = nullptr;
        /// Less comes sooner. Of two that give up as much, one that lies on the way in can't wait for the other.
        int turn = 0;
        int ticks = 0;
        int place = 0;
    };

    void aim_at_gold(const Attempt& attempt);
    void find_ways(Ways& ways, Point hero_cell);
    int count_stranded() const;

    Ways to_gold_;
    std::optional<Ways> to_exit_;
    Seed whim_;
    int most_whim_ = 0;
    int64_t looks_ = 0;
    /// Of the attempt in hand.
    std::vector<int> places_;
    std::vector<Target> targets_;
    std::vector<Way> found_;
};

}  // namespace gk::runner
