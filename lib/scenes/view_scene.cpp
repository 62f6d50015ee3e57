#include "scenes/view_scene.hpp"

#include "base/noise.hpp"
#include "base/text.hpp"
#include "render/shapes.hpp"
#include "scenes/sprite_board.hpp"

namespace gk {
namespace {

void draw_outline(Canvas canvas, const View& view, const Map& map, const MapObject& object, Color color) {
    const Point at{static_cast<int>(object.x), static_cast<int>(object.y)};
    const auto angle = static_cast<int>(static_cast<int64_t>(object.degrees * full_turn / 360) % full_turn);
    const auto turned = [&](Point p) {
        return view.to_screen(at + Point{fixed_mul(p.x, icos(angle)) - fixed_mul(p.y, isin(angle)),
                                         fixed_mul(p.x, isin(angle)) + fixed_mul(p.y, icos(angle))});
    };
    const Size size = map.bounds_of(object).size();
    std::vector<Point> points = object.points;
    if (object.outline == Outline::rectangle)
        points = {{0, 0}, {size.width, 0}, {size.width, size.height}, {0, size.height}};
    for (int i = 0; object.outline == Outline::ellipse && i < full_turn; i += full_turn / 32)
        points.push_back(
            {fixed_mul(size.width, fixed_one + icos(i)) / 2, fixed_mul(size.height, fixed_one + isin(i)) / 2});
    if (size.area() == 0) return outline_ellipse(canvas, rect_at(turned({}), {}).grown(4), color);
    for (size_t i = object.outline == Outline::polyline ? 1 : 0; i < points.size(); ++i)
        draw_line(canvas, turned(points[(i + points.size() - 1) % points.size()]), turned(points[i]), color);
}

}  // namespace

ViewScene::ViewScene(Document document, int page, Size window) : document_(std::move(document)) {
    show(document_, page, window);
    ViewScene::fit_window();
}

void ViewScene::show(const Document& document, int page, Size window) {
    setting_ =
        document.sprites ? board_for(*document.sprites, window) : std::make_unique<Setting>(document.map(page), window);
    page_ = page;
    sprites_.reset();
    if (document.sprites) sprites_.emplace(*document.sprites);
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
        return Point{map.image_shift.x / map.tile_size.width, map.image_shift.y / map.tile_size.height} * cell_unit;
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
    for (const Layer& layer : setting_->map.layers) objects += std::ssize(layer.objects);
    const Point cell = cell_of(setting_->camera.center());
    return {0, {{"x", cell.x}, {"y", cell.y}, {"level", page_ + 1}, {"objects", objects}}};
}

std::vector<Entry> ViewScene::help() const {
    std::vector<Entry> keys{{"Arrows, drag, edge", "pan"}, {"G", "grid"}};
    if (pages() > 1) keys.emplace_back("Page Up, Page Down", "previous and next level");
    const std::vector<Layer>& layers = setting_->map.layers;
    for (size_t i = 0; i < std::min<size_t>(layers.size(), layer_buttons); ++i)
        keys.emplace_back(std::to_string(i + 1),
                          fmt::format("{} {:.30}", layers[i].visible ? "hide" : "show", layers[i].name));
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
    if (index >= setting_->map.layers.size()) return;
    setting_->map.layers[index].visible = !setting_->map.layers[index].visible;
    if (!toggled_.insert(index).second) toggled_.erase(index);
}

void ViewScene::pan(const Controls& controls) {
    constexpr int edge = 12;
    Camera& camera = setting_->camera;
    const bool pointing = controls.aim != Point{} && before_.aim != Point{};
    if (pointing && controls.has(Button::fire) && before_.has(Button::fire)) camera.pan(before_.aim - controls.aim);
    const auto outward = [](int at, int length) { return at <= edge ? -1 : at > length - edge ? 1 : 0; };
    const Point push{outward(controls.aim.x, camera.window().width), outward(controls.aim.y, camera.window().height)};
    resting_ticks_ = pointing && !controls.has(Button::fire) && push != Point{} ? resting_ticks_ + 1 : 0;
    const Point direction = controls.direction() + (resting_ticks_ > ticks_of(250) ? push : Point{});
    camera.pan(direction * (camera.window().height / ticks_per_second + 1) * (controls.has(Button::run) ? 3 : 1));
}

Sounds ViewScene::step(const Controls& controls) {
    pan(controls);
    const Controls pressed = controls.since(std::exchange(before_, controls));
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

void ViewScene::draw_grid(Canvas canvas) const {
    const Rect cells = setting_->cells_in_view();
    const Rect first = setting_->cell_on_screen(cells.origin());
    const Rect all = unite(first, setting_->cell_on_screen({cells.right() - 1, cells.bottom() - 1}));
    if (first.width < 4) return;
    const Color color = palette::dim.with_alpha(130);
    for (int x = cells.x; x < cells.right(); ++x)
        fill_rect(canvas, {setting_->cell_on_screen({x, 0}).x, all.y, 1, all.height}, color);
    for (int y = cells.y; y < cells.bottom(); ++y)
        fill_rect(canvas, {all.x, setting_->cell_on_screen({0, y}).y, all.width, 1}, color);
}

int ViewScene::draw_outlines(const Hud& hud) const {
    constexpr std::array colors{palette::cyan, palette::gold, palette::text, palette::red};
    const Map& map = setting_->map;
    constexpr size_t most_labels = 100;
    outline_rect(hud.canvas, setting_->camera.view().to_screen(whole(map.pixel_size())).grown(1), palette::rim);
    int drawn = 0;
    for (size_t index = 0; index < map.layers.size(); ++index) {
        const Layer& layer = map.layers[index];
        if (!layer.visible) continue;
        const View view = setting_->camera.view().shifted(layer.offset);
        const std::vector<int> seen =
            setting_->renderer.objects_near(index, setting_->camera.view(), hud.canvas.bounds());
        for (const int near : seen) {
            const MapObject& object = layer.objects[near];
            drawn += object.visible ? 1 : 0;
            if (object.tile != 0 || !object.visible) continue;
            const Color color = colors[seed_from_text(object.kind).value % colors.size()];
            draw_outline(hud.canvas, view, map, object, color);
            const Rect box = view.to_screen(map.bounds_of(object));
            if (seen.size() <= most_labels)
                hud.text(object.name.empty() ? object.kind : object.name,
                         {box.x + box.width / 2, box.y - hud.line_height() - 2}, color, Align::center);
        }
    }
    return drawn;
}

int ViewScene::paint(const Hud& hud, const WindowState& /*window_state*/) {
    setting_->draw(hud.canvas, ticks());
    if (grid_) draw_grid(hud.canvas);
    const int drawn = sprites_ ? draw_board(hud, *setting_, *sprites_, milliseconds_of(ticks())) : draw_outlines(hud);
    std::vector<Entry> facts{{"", document_.name}};
    if (pages() > 1)
        facts.emplace_back("Level", fmt::format("{}/{} {:.24}", page_ + 1, pages(), document_.pages[page_]));
    if (!sprites_) facts.emplace_back("Size", fmt::format("{}", setting_->map.size));
    facts.emplace_back("Zoom", fmt::format("{}%", round_div(setting_->camera.zoom(), full_size / 100)));
    std::vector<std::string> hidden;
    for (const Layer& layer : setting_->map.layers)
        if (!layer.visible) hidden.push_back(layer.name);
    if (!hidden.empty()) facts.emplace_back("Hidden", join(hidden));
    hud.status_bar(facts);
    return drawn;
}

}  // namespace gk
