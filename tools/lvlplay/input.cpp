#include "lvlplay/input.hpp"

namespace gk {

void InputQueue::press(const SDL_KeyboardEvent& event, std::vector<Order>& orders) {
    const KeyAction action = keyboard_.action_of(event.keysym);
    if (const auto* const zoom = std::get_if<Zoom>(&action)) wheel_ += static_cast<int>(*zoom);
    if (event.repeat != 0) return;
    if (const auto* const order = std::get_if<Order>(&action)) orders.push_back(*order);
    if (const auto* const button = std::get_if<Button>(&action)) {
        pressed_[event.keysym.scancode] = *button;
        changes_.push_back({event.keysym.scancode, *button, true});
    }
}

std::vector<Order> InputQueue::poll(const Window& window) {
    std::vector<Order> orders;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) orders.push_back(Order::quit);
        if (event.type == SDL_MOUSEMOTION) pointer_ = window.pixel_at({event.motion.x, event.motion.y});
        if (event.type == SDL_MOUSEBUTTONDOWN) pointer_ = window.pixel_at({event.button.x, event.button.y});
        if (event.type == SDL_MOUSEWHEEL) wheel_ += event.wheel.y;
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) pointer_.reset();
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
            changes_.push_back({-event.button.button,
                                event.button.button == SDL_BUTTON_RIGHT ? Button::force : Button::fire,
                                event.type == SDL_MOUSEBUTTONDOWN});
        if (event.type == SDL_KEYMAPCHANGED) keyboard_ = Keyboard();
        if (event.type == SDL_KEYDOWN) press(event.key, orders);
        if (event.type != SDL_KEYUP) continue;
        if (const auto released = pressed_.extract(event.key.keysym.scancode))
            changes_.push_back({released.key(), released.mapped(), false});
    }
    return orders;
}

Controls InputQueue::next_tick() {
    Controls changed;
    bool pressed = false;
    for (; !changes_.empty(); changes_.pop_front()) {
        const Change change = changes_.front();
        if (changed.has(change.button) || (pressed && change.down)) break;
        changed = changed.with(change.button);
        pressed = pressed || change.down;
        if (change.down)
            held_.emplace(change.source, change.button);
        else
            held_.erase({change.source, change.button});
    }
    Controls controls{.wheel = std::clamp(std::exchange(wheel_, 0), -100, 100)};
    for (const auto& [source, button] : held_) controls = controls.with(button);
    return controls;
}

}  // namespace gk
