#pragma once

// What each key does on the keyboard's present layout. No key does two things: one that the manual names by its
// letter or sign does that, and a control that is chosen for its place moves aside.

#include <SDL.h>

#include <map>
#include <string>
#include <variant>

#include "games/game.hpp"

namespace gk {

/// What the keys do in every mode, outside the rules.
enum class Order { quit, back, pause, restart, help, solution, debug, fullscreen };

enum class Zoom { out = -1, in = 1 };

using KeyAction = std::variant<std::monostate, Button, Order, Zoom>;

class Keyboard {
public:
    Keyboard();

    KeyAction action_of(const SDL_Keysym& key) const;
    /// `text` with each button's name in braces, such as `{dig-left}`, changed to what its key is marked with.
    std::string with_key_names(std::string text) const;

private:
    std::map<SDL_Scancode, KeyAction> actions_;
    std::map<Button, SDL_Scancode> places_;
    /// SDL reports a French keyboard's top row as the digits that it has with Shift, which hides the minus on its 6.
    bool minus_is_on_6_ = SDL_GetScancodeFromKey(SDLK_MINUS) == SDL_SCANCODE_UNKNOWN;
};

}  // namespace gk
