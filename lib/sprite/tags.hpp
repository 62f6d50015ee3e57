#pragma once

// Aseprite's tags as plain lists of steps.

#include "base/losses.hpp"
#include "sprite/sprites.hpp"

namespace gk {

struct Playback {
    bool reverse = false;
    bool pingpong = false;
    /// Passes before it stops, or 0 for a loop. Each way of a ping-pong is a pass.
    int repeat = 0;
};

/// Plays the tags of one file, and bounds the steps that they make.
class TagPlayer {
public:
    /// `steps` are the tag's frames in the timeline's order, and at least one.
    Animation play(std::string name, std::vector<Step> steps, Playback how, const Location& where);
    /// The repeat counts that were too high to be played out. Those tags loop.
    const Losses& unplayed() const { return unplayed_; }

private:
    size_t steps_ = 0;
    size_t repeated_steps_ = 0;
    Losses unplayed_;
};

}  // namespace gk
