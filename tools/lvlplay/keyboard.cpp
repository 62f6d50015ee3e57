#include "lvlplay/keyboard.hpp"

namespace gk {
namespace {

struct MarkedKey {
    SDL_Keycode mark;
    KeyAction action;
};

constexpr std::array<MarkedKey, 12> marked_keys{{
    {SDLK_q, Order::quit},
    {SDLK_p, Order::pause},
    {SDLK_r, Order::restart},
    {SDLK_h, Order::help},
    {SDLK_m, Button::talk},
    {SDLK_o, Button::shout},
    {SDLK_g, Button::grid},
    {SDLK_PLUS, Zoom::in},
    {SDLK_EQUALS, Zoom::in},
    {SDLK_MINUS, Zoom::out},
    {SDLK_LEFTBRACKET, Button::previous},
    {SDLK_RIGHTBRACKET, Button::next},
}};

/// Places are named for what a US keyboard has there.
struct PlacedKey {
    Button button;
    /// It takes the first that is free.
    std::array<SDL_Scancode, 3> places;
};

constexpr std::array<PlacedKey, 8> placed_keys{{
    {Button::up, {SDL_SCANCODE_W, SDL_SCANCODE_E}},
    {Button::left, {SDL_SCANCODE_A, SDL_SCANCODE_Q}},
    {Button::down, {SDL_SCANCODE_S, SDL_SCANCODE_C, SDL_SCANCODE_E}},
    {Button::right, {SDL_SCANCODE_D, SDL_SCANCODE_F}},
    {Button::dig_left, {SDL_SCANCODE_Z, SDL_SCANCODE_C, SDL_SCANCODE_V}},
    {Button::dig_right, {SDL_SCANCODE_X, SDL_SCANCODE_V, SDL_SCANCODE_B}},
    {Button::previous, {SDL_SCANCODE_LEFTBRACKET}},
    {Button::next, {SDL_SCANCODE_RIGHTBRACKET}},
}};

/// Those that are the same on every layout.
constexpr std::array<std::pair<SDL_Scancode, KeyAction>, 20> fixed_keys{{
    {SDL_SCANCODE_LEFT, Button::left},
    {SDL_SCANCODE_RIGHT, Button::right},
    {SDL_SCANCODE_UP, Button::up},
    {SDL_SCANCODE_DOWN, Button::down},
    {SDL_SCANCODE_BACKSPACE, Button::give_up},
    {SDL_SCANCODE_LSHIFT, Button::run},
    {SDL_SCANCODE_RSHIFT, Button::run},
    {SDL_SCANCODE_TAB, Button::steer},
    {SDL_SCANCODE_SPACE, Button::teleport},
    {SDL_SCANCODE_RETURN, Button::next},
    {SDL_SCANCODE_KP_ENTER, Button::next},
    {SDL_SCANCODE_PAGEDOWN, Button::next},
    {SDL_SCANCODE_PAGEUP, Button::previous},
    {SDL_SCANCODE_KP_PLUS, Zoom::in},
    {SDL_SCANCODE_KP_MINUS, Zoom::out},
    {SDL_SCANCODE_ESCAPE, Order::back},
    {SDL_SCANCODE_F1, Order::help},
    {SDL_SCANCODE_F2, Order::solution},
    {SDL_SCANCODE_F3, Order::debug},
    {SDL_SCANCODE_F11, Order::fullscreen},
}};

bool is_ascii_mark(SDL_Keycode mark) {
    return mark > ' ' && mark <= '~';
}

/// A keyboard with no Latin layout, such as a Russian one, has the US letters printed on it too.
SDL_Keycode mark_of(SDL_Scancode key) {
    const SDL_Keycode mark = SDL_GetKeyFromScancode(key);
    const bool is_letter_key = key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z;
    const bool is_latin = SDL_GetScancodeFromKey(SDLK_e) != SDL_SCANCODE_UNKNOWN;
    return is_letter_key && !is_latin ? 'a' + (key - SDL_SCANCODE_A) : mark;
}

bool is_digit_key(SDL_Scancode key) {
    return key >= SDL_SCANCODE_1 && key < SDL_SCANCODE_1 + layer_buttons;
}

}  // namespace

Keyboard::Keyboard() : actions_(fixed_keys.begin(), fixed_keys.end()) {
    for (int code = SDL_SCANCODE_A; code < SDL_NUM_SCANCODES; ++code) {
        const auto key = static_cast<SDL_Scancode>(code);
        const auto* const marked = std::ranges::find(marked_keys, mark_of(key), &MarkedKey::mark);
        if (is_digit_key(key))
            actions_[key] = static_cast<Button>(static_cast<int>(Button::layer1) + key - SDL_SCANCODE_1);
        else if (marked != marked_keys.end())
            actions_[key] = marked->action;
        else if (mark_of(key) == SDLK_ESCAPE)
            actions_[key] = Order::back;
    }
    for (const PlacedKey& placed : placed_keys) {
        for (const SDL_Scancode key : placed.places) {
            if (key == SDL_SCANCODE_UNKNOWN || !actions_.emplace(key, placed.button).second) continue;
            places_[placed.button] = key;
            break;
        }
    }
}

KeyAction Keyboard::action_of(const SDL_Keysym& key) const {
    if (minus_is_on_6_ && key.scancode == SDL_SCANCODE_6 && (key.mod & KMOD_SHIFT) == 0) return Zoom::out;
    const auto found = actions_.find(key.scancode);
    return found == actions_.end() ? KeyAction() : found->second;
}

std::string Keyboard::with_key_names(std::string text) const {
    for (const auto& [button, key] : places_) {
        const std::string placeholder = fmt::format("{{{}}}", button_names[static_cast<int>(button)]);
        const size_t at = text.find(placeholder);
        if (at == std::string::npos) continue;
        // The font has only ASCII.
        const SDL_Keycode mark = mark_of(key);
        text.replace(at, placeholder.size(),
                     is_ascii_mark(mark) ? SDL_GetKeyName(mark) : fmt::format("US {}", SDL_GetScancodeName(key)));
    }
    return text;
}

}  // namespace gk
