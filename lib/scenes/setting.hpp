#pragma once

#include "games/game.hpp"
#include "render/camera.hpp"
#include "render/world_renderer.hpp"
#include "scenes/hud.hpp"

namespace gk {

/// A map or a world of maps, and the camera on it. Cells are those of the first map.
struct Setting {
    /// Their tiles must be held.
    Setting(std::vector<Map> shown, Size window);
    Setting(Map shown, Size window);
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;

    /// Keeps the world clear of the status bar.
    void set_window(Size window) { camera.set_window(window, status_bar_dots * hud_scale(window)); }

    /// A place counts `cell_unit` to the sides of a cell's box.
    Point to_screen(Point place) const { return camera.view().place_to_screen(place, cell_unit, map.tile_size); }
    Rect box_on_screen(Rect places) const;
    Point cell_under(Point place) const;
    Point cell_at(Point screen) const;
    Rect cell_on_screen(Point cell) const { return first_view().to_screen(projection.box_of(cell)); }
    /// Of an orthogonal map.
    Rect cells_in_view() const {
        return intersect(whole(map.size), first_view().cells_in(whole(camera.window()), map.tile_size));
    }

    /// The zoom at which `art` pixels are as tall as a cell.
    int zoom_for(int art) const { return scale(camera.zoom(), map.tile_size.height, art); }
    /// The whole-number zoom at which about `rows` rows fill the window.
    void show_rows(int rows);

    MapRenderer::Pass pass(int64_t ticks, std::vector<Figure>* figures = nullptr) const;
    void draw(Canvas canvas, int64_t ticks, std::vector<Figure>* figures = nullptr) {
        renderer.draw(canvas, pass(ticks, figures));
    }
    /// Shades the cells in view that are 0 in `open`.
    void mark_closed(Canvas canvas, const Grid& open) const;

    std::vector<Map> maps;
    Map& map = maps.at(0);
    const Projection projection = map.projection();
    /// Round all the maps' cells, in the world's pixels. The camera counts from its corner.
    const Rect bounds;
    WorldRenderer renderer{maps, bounds.origin()};
    Camera camera{bounds.size(), map.tile_size, cell_unit};
    bool has_parallax = false;

private:
    View first_view() const { return camera.view().shifted(corner_in_world(map) - bounds.origin()); }
};

}  // namespace gk
