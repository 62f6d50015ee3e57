#pragma once

// A scene joins one mode's rules to its picture. It knows no window, clock or file.

#include "scenes/setting.hpp"

namespace gk {

/// The bundled art is drawn for cells this tall.
inline constexpr int art_cell = 32;

struct HeroArt {
    Sprites sprites;
    /// How tall a cell is in its pixels.
    int cell = art_cell;
};

struct Status {
    int64_t score = 0;
    /// For the headless report and the debug overlay.
    std::vector<std::pair<std::string, int64_t>> counts{};
};

/// What the window knows that the rules don't.
struct WindowState {
    std::optional<Point> pointer{};
    bool debug = false;
    int frames_per_second = 0;
};

class Scene {
public:
    virtual ~Scene() = default;

    /// Returns what was heard.
    Sounds tick(const Controls& controls, std::optional<Point> pointer = std::nullopt);
    void draw(const Hud& hud, const WindowState& window_state);
    int ticks() const { return ticks_; }
    void resize(Size window);

    virtual Outcome outcome() const { return Outcome::playing; }
    virtual Status status() const = 0;
    /// Its own keys. One whose mark depends on the layout is given as its button, such as `{dig-left}`.
    virtual std::vector<Entry> help() const = 0;
    /// What the pointer means to the rules, which is mostly nothing.
    virtual Point aim_of(std::optional<Point> /*pointer*/) const { return {}; }

protected:
    explicit Scene(std::unique_ptr<Setting> setting = nullptr) : setting_(std::move(setting)) {}

    virtual Sounds step(const Controls& controls) = 0;
    /// Returns how many objects it drew.
    virtual int paint(const Hud& hud, const WindowState& window_state) = 0;
    /// Called when the window's size changes, until the player has chosen a zoom.
    virtual void fit_window() {}
    /// Where the wheel zooms about, given where the pointer now is.
    virtual std::optional<Point> pointer_of(const Controls& /*controls*/, std::optional<Point> pointer) const {
        return pointer;
    }

    std::unique_ptr<Setting> setting_;

private:
    int ticks_ = 0;
    bool zoomed_ = false;
};

}  // namespace gk
