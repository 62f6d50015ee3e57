#include "search/quest_proof.hpp"

namespace gk::quest {
namespace {

/// As much of the input as wins, if it does.
std::optional<std::vector<Hold>> winning_part(const Course& course, std::vector<Hold> input) {
    Attempt attempt(course);
    Replay played;
    for (ReplayCursor cursor(std::move(input)); !cursor.ended() && attempt.outcome == Outcome::playing;) {
        const Controls controls = cursor.next();
        attempt.step(controls);
        played.add(controls);
    }
    return attempt.outcome == Outcome::won ? std::optional(played.input) : std::nullopt;
}

}  // namespace

Proof prove(const Course& course, int64_t budget) {
    Proof proof{.reach = Grid(course.size())};
    try {
        Budget left(budget);
        (course.is_platformer() ? prove_platformer : prove_topdown)(course, left, proof);
    } catch (const Budget::Spent&) {
        if (proof.route && proof.problems.empty())
            proof.problems.push_back({{}, "the search for a trap ran out of states; pass a larger --budget"});
    }
    if (!proof.route) return proof;
    proof.route = winning_part(course, *proof.route);
    if (!proof.route) proof.problems.clear();
    return proof;
}

}  // namespace gk::quest
