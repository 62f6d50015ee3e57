#include "lvlplay/player.hpp"

namespace gk {

Played play_headless(const PlayOptions& options, Host& host) {
    const auto [scene, setup] = start(options.launch, options.window, host);
    Played played{{setup}};
    Replay given;
    if (options.input) given.input = *options.input;
    ReplayCursor input(given.input);
    const int ticks = options.ticks.value_or(given.ticks());
    for (; played.ticks < ticks && scene->outcome() == Outcome::playing; ++played.ticks) {
        const Controls controls = input.next();
        played.recording.add(controls);
        scene->tick(controls);
        host.progress(played.ticks, ticks);
    }
    played.outcome = scene->outcome();
    played.status = scene->status();
    if (options.screenshot) {
        // Ticks past the end of a game play out its ending.
        for (int tick = played.ticks; tick < std::min(ticks, played.ticks + 10 * ticks_per_second); ++tick)
            scene->tick({});
        played.screenshot = Image(options.window);
        scene->draw({played.screenshot, bundled_font()}, {});
    }
    return played;
}

}  // namespace gk
