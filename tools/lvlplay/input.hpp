#pragma once

#include <deque>
#include <optional>
#include <set>

#include "rules/game.hpp"

namespace gk {

/// What the keys do in every mode, outside the rules.
enum class Order { quit, back, pause, restart, help, debug, fullscreen };

/// Turns window events into one `Controls` a tick. Every press and release gets a tick, however quick it was.
class InputQueue {
public:
    std::vector<Order> poll();
    Controls next_tick();
    /// Whatever is held counts no more until it is pressed again.
    void release_all() { held_.clear(); }
    bool has_more() const { return !changes_.empty(); }
    /// While it is over the window.
    std::optional<Point> pointer() const { return pointer_; }

private:
    struct Change {
        /// A key's scancode, or a mouse button's number negated.
        int source;
        Button button;
        bool down;
    };

    std::deque<Change> changes_;
    std::set<std::pair<int, Button>> held_;
    std::optional<Point> pointer_;
    int wheel_ = 0;
};

}  // namespace gk
