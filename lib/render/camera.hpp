#pragma once

#include "render/view.hpp"

namespace gk {

/// Looks at a world through a window. It never shows past an edge, except that a world smaller than the window is
/// centered.
class Camera {
public:
    /// Targets count `cell_unit` to a tile. Zoom runs from the whole world up to 256 pixels a tile.
    Camera(Size pixels, Size tile, int cell_unit) : pixels_(pixels), tile_(tile), unit_(cell_unit) {}

    /// Something hides the window's top `covered` rows, so the world's edge may come down to below them.
    void set_window(Size window, int covered = 0);
    Size window() const { return window_; }
    View view() const;

    int zoom() const { return zoom_; }
    int fitting_zoom() const;
    void set_zoom(int zoom);
    /// By 1.1 a notch, keeping what is under `pointer` in place.
    void zoom_about(Point pointer, int notches);

    Point center() const { return center_; }
    void look_at(Point target);
    /// One tick's move, at twice the distance a second.
    void ease_toward(Point target, int ticks_per_second);
    void pan(Point screen_pixels) { look_at(center_ + to_units(screen_pixels)); }
    /// A distance on the screen, in the world's units.
    Point to_units(Point screen_pixels) const;

    /// A world that is seen from the side, and is lower than the window, rests on the window's bottom.
    bool is_side_on = false;

private:
    int closest_zoom() const { return 256 * full_size / std::max(tile_.width, tile_.height); }

    Size pixels_;
    Size tile_;
    int unit_;
    Size window_{1, 1};
    int covered_ = 0;
    int zoom_ = full_size;
    Point center_;
};

}  // namespace gk
