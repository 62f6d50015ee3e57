#pragma once

#include <set>

#include "render/sprite_renderer.hpp"
#include "scenes/scene.hpp"

namespace gk {

/// What the viewer shows: maps or a world of them, a page at a time, or else a sprite file.
struct Document {
    std::string name;
    /// The name of each; there is at least one.
    std::vector<std::string> pages{""};
    /// `page` counts from 0.
    std::function<std::vector<Map>(int page)> maps{};
    std::optional<Sprites> sprites{};
};

class ViewScene : public Scene {
public:
    ViewScene(Document document, int page, Size window);

    /// Shows a newer copy of the file with the same camera, page and layers. If that fails, nothing changes.
    void reload(Document document);

    Status status() const override;
    std::vector<Entry> help() const override;
    Point aim_of(std::optional<Point> pointer) const override;

private:
    Sounds step(const Controls& controls) override;
    int paint(const Hud& hud, const WindowState& window_state) override;
    void show(const Document& document, int page, Size window);
    void fit_window() override;
    std::optional<Point> pointer_of(const Controls& controls, std::optional<Point> pointer) const override;
    int pages() const { return static_cast<int>(document_.pages.size()); }
    void pan(const Controls& controls);
    void toggle_layer(size_t index);

    Document document_;
    int page_ = 0;
    std::optional<SpriteRenderer> sprites_;
    std::set<size_t> toggled_;
    bool grid_ = false;
    Controls before_;
    int resting_ticks_ = 0;
};

}  // namespace gk
