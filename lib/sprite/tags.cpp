#include "sprite/tags.hpp"

namespace gk {

Animation TagPlayer::play(std::string name, std::vector<Step> steps, Playback how, const Location& where) {
    constexpr size_t most_repeated_steps = size_t{16} * max_steps;
    const size_t pass = steps.size();
    if (how.reverse) std::ranges::reverse(steps);
    const bool turns = how.pingpong && pass > 1;
    for (size_t i = pass - 2; turns && i > 0; --i) steps.push_back(steps[i]);
    steps_ += steps.size();
    if (steps_ > max_steps) fail(where, "the tags are past the limit of {} steps in all", max_steps);

    // The frame at a turn is shown once for both passes.
    const size_t length = turns ? how.repeat * (pass - 1) + 1 : how.repeat * pass;
    const bool fits = length <= max_steps && repeated_steps_ + length <= most_repeated_steps;
    unplayed_.add_if(how.repeat > 0 && !fits, fmt::format("the repeat count of '{:.40}'", name));
    if (how.repeat == 0 || !fits) return {std::move(name), std::move(steps)};
    repeated_steps_ += length;
    std::vector<Step> played(length);
    for (size_t i = 0; i < length; ++i) played[i] = steps[i % steps.size()];
    return {std::move(name), std::move(played), /*loops=*/false};
}

}  // namespace gk
