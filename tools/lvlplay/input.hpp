#pragma once

#include <deque>
#include <optional>
#include <set>

#include "lvlplay/keyboard.hpp"
#include "lvlplay/window.hpp"

namespace gk {

/// Turns window events into one `Controls` a tick. Every press and release gets a tick, however quick it was.
class InputQueue {
public:
    std::vector<Order> poll(const Window& window);
    Controls next_tick();
    /// Whatever is held counts no more until it is pressed again.
    void release_all() { held_.clear(); }
    bool has_more() const { return !changes_.empty(); }
    /// While it is over the window.
    std::optional<Point> pointer() const { return pointer_; }
    const Keyboard& keyboard() const { return keyboard_; }

private:
    struct Change {
        /// A key's scancode, or a mouse button's number negated.
        int source;
        Button button;
        bool down;
    };

    void press(const SDL_KeyboardEvent& event, std::vector<Order>& orders);

    Keyboard keyboard_;
    /// What each key that is down did, since the layout may change before it comes up.
    std::map<SDL_Scancode, Button> pressed_;
    std::deque<Change> changes_;
    std::set<std::pair<int, Button>> held_;
    std::optional<Point> pointer_;
    int wheel_ = 0;
};

}  // namespace gk
