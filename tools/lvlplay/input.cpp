#include "lvlplay/input.hpp"

#include <SDL.h>

namespace gk {
namespace {

/// Keys that are chosen for where they are, whatever the keyboard's layout.
constexpr std::array<std::pair<SDL_Scancode, Button>, 20> placed_keys{{
    {SDL_SCANCODE_BACKSPACE, Button::give_up},
    {SDL_SCANCODE_LEFT, Button::left},
    {SDL_SCANCODE_A, Button::left},
    {SDL_SCANCODE_RIGHT, Button::right},
    {SDL_SCANCODE_D, Button::right},
    {SDL_SCANCODE_UP, Button::up},
    {SDL_SCANCODE_W, Button::up},
    {SDL_SCANCODE_DOWN, Button::down},
    {SDL_SCANCODE_S, Button::down},
    {SDL_SCANCODE_Z, Button::dig_left},
    {SDL_SCANCODE_X, Button::dig_right},
    {SDL_SCANCODE_LSHIFT, Button::run},
    {SDL_SCANCODE_RSHIFT, Button::run},
    {SDL_SCANCODE_SPACE, Button::teleport},
    {SDL_SCANCODE_RETURN, Button::next},
    {SDL_SCANCODE_KP_ENTER, Button::next},
    {SDL_SCANCODE_PAGEDOWN, Button::next},
    {SDL_SCANCODE_RIGHTBRACKET, Button::next},
    {SDL_SCANCODE_PAGEUP, Button::previous},
    {SDL_SCANCODE_LEFTBRACKET, Button::previous},
}};
constexpr std::array<std::pair<SDL_Keycode, Button>, 3> lettered_keys{
    {{SDLK_m, Button::talk}, {SDLK_o, Button::shout}, {SDLK_g, Button::grid}}};
constexpr std::array<std::pair<SDL_Keycode, Order>, 8> order_keys{{
    {SDLK_q, Order::quit},
    {SDLK_ESCAPE, Order::back},
    {SDLK_p, Order::pause},
    {SDLK_r, Order::restart},
    {SDLK_h, Order::help},
    {SDLK_F1, Order::help},
    {SDLK_F3, Order::debug},
    {SDLK_F11, Order::fullscreen},
}};

template <class Key, class Value, size_t Count>
std::optional<Value> look_up(const std::array<std::pair<Key, Value>, Count>& table, Key key) {
    const auto found = std::ranges::find(table, key, &std::pair<Key, Value>::first);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Button> button_of(const SDL_Keysym& key) {
    const int digit = key.scancode - SDL_SCANCODE_1;
    if (digit >= 0 && digit < layer_buttons) return static_cast<Button>(static_cast<int>(Button::layer1) + digit);
    const auto placed = look_up(placed_keys, key.scancode);
    return placed ? placed : look_up(lettered_keys, key.sym);
}

}  // namespace

std::vector<Order> InputQueue::poll() {
    std::vector<Order> orders;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) orders.push_back(Order::quit);
        if (event.type == SDL_MOUSEMOTION) pointer_ = {event.motion.x, event.motion.y};
        if (event.type == SDL_MOUSEBUTTONDOWN) pointer_ = {event.button.x, event.button.y};
        if (event.type == SDL_MOUSEWHEEL) wheel_ += event.wheel.y;
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) pointer_.reset();
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
            changes_.push_back({-event.button.button,
                                event.button.button == SDL_BUTTON_RIGHT ? Button::force : Button::fire,
                                event.type == SDL_MOUSEBUTTONDOWN});
        if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) continue;
        const SDL_Keysym key = event.key.keysym;
        const bool down = event.type == SDL_KEYDOWN;
        if (down && (key.sym == SDLK_EQUALS || key.sym == SDLK_PLUS || key.sym == SDLK_KP_PLUS)) ++wheel_;
        if (down && (key.sym == SDLK_MINUS || key.sym == SDLK_KP_MINUS)) --wheel_;
        if (event.key.repeat != 0) continue;
        if (const auto button = button_of(key))
            changes_.push_back({key.scancode, *button, down});
        else if (const auto order = look_up(order_keys, key.sym); order && down)
            orders.push_back(*order);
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
