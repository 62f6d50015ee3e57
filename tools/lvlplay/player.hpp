#pragma once

// The two ways to run a scene: in a window, or as fast as it goes with none.

#include "lvlplay/launch.hpp"

namespace gk {

struct PlayOptions {
    Launch launch;
    Size window;
    bool fullscreen = false;
    bool muted = false;
    /// A replay's input, which takes the place of the player's.
    std::optional<std::vector<Hold>> input{};
    std::optional<int> ticks{};
    bool screenshot = false;
};

struct Played {
    Replay recording;
    Outcome outcome = Outcome::playing;
    Status status{};
    int ticks = 0;
    /// The last frame, if it was asked for.
    Image screenshot{};
};

Played play_headless(const PlayOptions& options, Host& host);
Played play_in_window(const PlayOptions& options, Host& host);

}  // namespace gk
