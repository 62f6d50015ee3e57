#include "scenes/view_scene.hpp"

#include "base/text.hpp"
#include "scenes/map_marks.hpp"
#include "scenes/sprite_board.hpp"

namespace gk {

ViewScene::ViewScene(Document document, int page, Size window) : document_(std::move(document)) {
    show(document_, page, window);
    ViewScene::fit_window();
}

void ViewScene::show(const Document& document, int page, Size window) {
    setting_ = document.sprites ? board_for(*document.sprites, window)
                                : std::make_unique<Setting>(document.maps(page), window);
    setting_->has_parallax = true;
    page_ = page;
    if (document.sprites)
        sprites_.emplace(*document.sprites);
    else
        sprites_.reset();
    for (const size_t index : std::exchange(toggled_, {})) toggle_layer(index);
}

void ViewScene::fit_window() {
    const int zoom = setting_->camera.fitting_zoom();
    if (sprites_)
        setting_ = board_for(sprites_->sprites(), setting_->camera.window());
    else
        setting_->camera.set_zoom(zoom < full_size ? zoom : zoom / full_size * full_size);
}

void ViewScene::reload(Document document) {
    // An infinite map is moved when it grows to the left or up.
    const auto origin = [&] {
        const Map& map = setting_->map;
        const Point zero = (map.place ? Point{} : map.projection().zero()) - setting_->bounds.origin();
        return Point{scale(zero.x, cell_unit, map.tile_size.width), scale(zero.y, cell_unit, map.tile_size.height)};
    };
    const Camera before = setting_->camera;
    const Point center = before.center() - origin();
    show(document, std::min(page_, static_cast<int>(document.pages.size()) - 1), before.window());
    document_ = std::move(document);
    setting_->camera.set_zoom(before.zoom());
    setting_->camera.look_at(center + origin());
}

Status ViewScene::status() const {
    int64_t objects = 0;
    for (const Map& map : setting_->maps) objects += map.object_count();
    const Point cell = setting_->cell_under(setting_->camera.center());
    return {0, {{"x", cell.x}, {"y", cell.y}, {"level", page_ + 1}, {"objects", objects}}};
}

std::vector<Entry> ViewScene::help() const {
    std::vector<Entry> keys{{"Arrows, drag, edge", "pan"}, {"G", "grid"}};
    if (pages() > 1) keys.emplace_back("Page Up, Page Down", "previous and next level");
    const auto layers = setting_->renderer.first().layers();
    for (size_t i = 0; i < std::min<size_t>(layers.size(), layer_buttons); ++i)
        keys.emplace_back(std::to_string(i + 1),
                          fmt::format("{} {:.30}", layers[i].look.visible ? "hide" : "show", layers[i].layer.name));
    return keys;
}

std::optional<Point> ViewScene::pointer_of(const Controls& controls, std::optional<Point> /*pointer*/) const {
    return controls.aim == Point{} ? std::nullopt : std::optional(controls.aim - Point{1, 1});
}

Point ViewScene::aim_of(std::optional<Point> pointer) const {
    // Counted from 1, so that 0,0 can mean that the pointer is elsewhere.
    return pointer ? *pointer + Point{1, 1} : Point{};
}

void ViewScene::toggle_layer(size_t index) {
    for (MapRenderer& map : setting_->renderer.maps())
        if (index < map.layers().size()) map.layers()[index].look.visible = !map.layers()[index].look.visible;
    if (!toggled_.insert(index).second) toggled_.erase(index);
}

void ViewScene::pan(const Controls& controls) {
    constexpr int edge = 12;
    Camera& camera = setting_->camera;
    const bool pointing = controls.aim != Point{} && before_.aim != Point{};
    if (pointing && controls.has(Button::fire) && before_.has(Button::fire)) camera.pan(before_.aim - controls.aim);
    const auto outward = [](int at, int length) { return at <= edge ? -1 : int{at > length - edge}; };
    const Point push{outward(controls.aim.x, camera.window().width), outward(controls.aim.y, camera.window().height)};
    resting_ticks_ = pointing && !controls.has(Button::fire) && push != Point{} ? resting_ticks_ + 1 : 0;
    const Point direction = controls.direction() + (resting_ticks_ > ticks_of(250) ? push : Point{});
    camera.pan(direction * (camera.window().height / ticks_per_second + 1) * (controls.has(Button::run) ? 3 : 1));
}

Sounds ViewScene::step(const Controls& controls) {
    pan(controls);
    const Controls pressed = controls.since(before_);
    before_ = controls;
    if (pressed.has(Button::grid)) grid_ = !grid_;
    for (int i = 0; i < layer_buttons; ++i)
        if (pressed.has(static_cast<Button>(static_cast<int>(Button::layer1) + i))) toggle_layer(i);
    const int turn = (pressed.has(Button::next) ? 1 : 0) - (pressed.has(Button::previous) ? 1 : 0);
    if (const int page = wrap(page_ + turn, pages()); page != page_) {
        show(document_, page, setting_->camera.window());
        fit_window();
    }
    return {};
}

int ViewScene::paint(const Hud& hud, const WindowState& /*window_state*/) {
    setting_->draw(hud.canvas, ticks());
    int drawn = 0;
    setting_->renderer.for_each_seen(
        hud.canvas.bounds(), setting_->pass(ticks()), [&](const MapRenderer& renderer, const MapRenderer::Pass& pass) {
            if (grid_) draw_grid(hud.canvas, renderer.map(), pass.view);
            drawn += sprites_ ? draw_board(hud, *setting_, *sprites_, milliseconds_of(ticks()))
                              : draw_outlines(hud, renderer, pass);
        });
    std::vector<Entry> facts{{"", document_.name}};
    if (pages() > 1)
        facts.emplace_back("Level", fmt::format("{}/{} {:.24}", page_ + 1, pages(), document_.pages[page_]));
    if (setting_->maps.size() > 1) facts.emplace_back("Maps", std::to_string(setting_->maps.size()));
    if (!sprites_ && setting_->maps.size() == 1) facts.emplace_back("Size", fmt::format("{}", setting_->map.size));
    facts.emplace_back("Zoom", fmt::format("{}%", round_div(setting_->camera.zoom(), full_size / 100)));
    std::vector<std::string> hidden;
    for (const MapRenderer::Shown& shown : setting_->renderer.first().layers())
        if (!shown.look.visible) hidden.push_back(shown.layer.name);
    if (!hidden.empty()) facts.emplace_back("Hidden", join(hidden));
    hud.status_bar(facts);
    return drawn;
}

}  // namespace gk
