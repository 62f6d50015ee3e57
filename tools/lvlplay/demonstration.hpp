#pragma once

#include <future>

#include "scenes/runner_scene.hpp"
#include "search/runner_check.hpp"

namespace gk {

/// Shows a solution to the runner level in play, in a scene of its own, so that the game can go on afterward.
class Demonstration {
public:
    /// Starts the search, on a thread that nothing waits for.
    explicit Demonstration(const RunnerScene& game);

    bool is_of(const RunnerScene& game) const;
    /// Plays the solution from its start, as soon as there is one.
    void begin(const RunnerScene& game);
    void end() { scene_.reset(); }
    bool is_showing() const { return scene_ != nullptr; }

    Sounds tick();
    void draw(const Hud& hud, const WindowState& window_state);

private:
    bool is_searching() const;

    Grid level_;
    std::shared_future<runner::Examination> found_;
    std::unique_ptr<RunnerScene> scene_;
    std::optional<ReplayCursor> input_;
};

}  // namespace gk
