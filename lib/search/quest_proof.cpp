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

/// False if the budget ran out.
bool search(const Course& course, int64_t budget, Proof& proof) try {
    Budget left(budget);
    (course.is_platformer() ? prove_platformer : prove_topdown)(course, left, proof);
    return true;
} catch (const Budget::Spent&) {
    return false;
}

/// A search with fewer jumps in the air is far smaller, and what wins with those wins with more.
std::optional<std::vector<Hold>> route_with_fewer_jumps(Course course, int64_t budget) {
    Proof proof{.reach = Grid(course.size())};
    const int tries = std::min(2, course.movement.air_jumps);
    for (int jumps = 0; jumps < tries && !proof.route; ++jumps) {
        course.physics.value().air_jumps = jumps;
        search(course, budget / tries, proof);
    }
    return proof.route;
}

}  // namespace

Proof prove(const Course& course, int64_t budget) {
    Proof proof{.reach = Grid(course.size())};
    if (!search(course, budget, proof)) {
        if (!proof.route) proof.route = route_with_fewer_jumps(course, budget);
        if (proof.route && proof.problems.empty())
            proof.problems.push_back(
                {{}, "the search for a trap ran out of states; pass a larger --budget, or split the level"});
    }
    if (!proof.route) return proof;
    proof.route = winning_part(course, *proof.route);
    if (!proof.route) proof.problems.clear();
    return proof;
}

}  // namespace gk::quest
