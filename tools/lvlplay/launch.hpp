#pragma once

#include "games/replay.hpp"
#include "lvlplay/content.hpp"

namespace gk {

/// Whether a legend's roles describe the mode's game.
constexpr bool is_quest(Mode mode) {
    return mode == Mode::topdown || mode == Mode::platformer;
}

/// What to show or play, as the command line and a replay give it.
struct Launch {
    std::optional<std::string> file{};
    std::optional<Mode> mode{};
    /// Counts from 0.
    std::optional<int> level{};
    std::optional<std::string> tileset{};
    std::optional<std::string> sprites{};
    std::optional<std::string> legend{};
    Setup setup{};
    /// The replay that `setup` is from, which the levels must then match.
    std::optional<Location> replay{};

    bool is_menu() const { return !file && !mode; }
};

struct Started {
    std::unique_ptr<Scene> scene;
    /// What a recording of it begins with.
    Setup setup;
};

/// The file, or else the bundled or freshly generated levels of the mode.
Content open_content(const Launch& launch, Host& host);

/// `host` must outlive the scene.
Started start(const Launch& launch, Size window, Host& host);

Font bundled_font();

}  // namespace gk
