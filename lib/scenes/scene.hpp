#pragma once

// A scene joins one mode's rules to its picture. It knows no window, clock or file.

#include "games/game.hpp"
#include "render/camera.hpp"
#include "render/map_renderer.hpp"
#include "scenes/hud.hpp"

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

/// A map, and the camera on it.
struct Setting {
    Setting(Map shown, Size window);
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;

    /// Keeps the world clear of the status bar.
    void set_window(Size window) { camera.set_window(window, status_bar_dots * hud_scale(window)); }
    Point to_screen(Point place) const { return camera.view().place_to_screen(place, cell_unit, map.tile_size); }
    Rect cell_on_screen(Point cell) const { return camera.view().to_screen(pixels_of(cell, map.tile_size)); }
    Rect cells_in_view() const {
        return intersect(whole(map.size), camera.view().cells_in(whole(camera.window()), map.tile_size));
    }
    /// The zoom at which `art` pixels are as tall as a cell.
    int zoom_for(int art) const { return scale(camera.zoom(), map.tile_size.height, art); }
    /// The whole-number zoom at which about `rows` rows fill the window.
    void show_rows(int rows);
    void draw(Canvas canvas, int64_t ticks, std::vector<Figure>* figures = nullptr);
    /// Shades the cells in view that are 0 in `open`.
    void mark_closed(Canvas canvas, const Grid& open) const;

    Map map;
    MapRenderer renderer{map};
    Camera camera{map.size, map.tile_size, cell_unit};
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
