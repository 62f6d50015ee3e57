#include "scenes/walk_scene.hpp"

#include "base/noise.hpp"
#include "level/flood.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

Point find_start(const Map& map, const Grid& open) {
    Point wanted{map.size.width / 2, map.size.height / 2};
    for (const Layer& layer : map.layers)
        for (const MapObject& object : layer.objects)
            if (object.kind == start_kind && !map.cells_of(object, layer).empty())
                wanted = map.cells_of(object, layer).origin();
    const auto start = nearest_open(open, wanted);
    if (!start) fail(map.where, "there is no cell that the hero can stand on; view it with --mode view");
    return *start;
}

}  // namespace

WalkScene::WalkScene(Map map, const Grid& open, HeroArt hero, Sprites props, Size window)
    : walk_(open, find_start(map, open)), hero_(std::move(hero)), props_(std::move(props)) {
    setting_ = std::make_unique<Setting>(std::move(map), window);
    WalkScene::fit_window();
    setting_->camera.look_at(walk_.place);
}

Status WalkScene::status() const {
    int64_t objects = 1;
    for (const Layer& layer : setting_->map.layers) objects += std::ssize(layer.objects);
    const Point cell = cell_of(walk_.place);
    return {walk_.walked / cell_unit,
            {{"x", cell.x}, {"y", cell.y}, {"objects", objects}, {"collision_checks", walk_.collision_checks}}};
}

std::vector<Entry> WalkScene::help() const {
    return {{"Left, Right", "turn"}, {"Up, Down", "walk, back away"}, {"Shift", "run"}, {"M", "talk"}, {"O", "shout"}};
}

Sounds WalkScene::step(const Controls& controls) {
    walk_.step(controls);
    backing_ = controls.direction().y > 0;
    setting_->camera.ease_toward(walk_.place, ticks_per_second);
    return walk_.sounds;
}

void WalkScene::add_props(std::vector<Figure>& figures) {
    const Map& map = setting_->map;
    const SpriteStyle style{setting_->zoom_for(art_cell)};
    const auto& looks = props_.sprites().animations;
    const Rect screen = whole(setting_->camera.window()).grown(3 * setting_->cell_on_screen({}).height);
    for (size_t index = 0; index < map.layers.size(); ++index) {
        const Layer& layer = map.layers[index];
        for (const int near : setting_->renderer.objects_near(index, setting_->camera.view(), screen)) {
            const MapObject& object = layer.objects[near];
            const auto look = std::ranges::find_if(looks, [&](const auto& one) { return one.name == object.kind; });
            const Rect cells = map.cells_of(object, layer);
            if (look == looks.end() || object.tile != 0 || !layer.visible || !object.visible || cells.empty()) continue;
            const Pose pose{look->steps[white_noise({}, cells.origin()) % look->steps.size()].frame, false};
            const Point feet =
                setting_->to_screen({cells.x * cell_unit + cells.width * cell_unit / 2, cells.bottom() * cell_unit});
            figures.push_back({feet.y, [=, this](Canvas canvas) { props_.draw(canvas, pose, feet, style); }});
        }
    }
}

int WalkScene::paint(const Hud& hud, const WindowState& window_state) {
    std::vector<Figure> figures;
    setting_->draw(hud.canvas, ticks(), &figures);
    add_props(figures);
    const bool loops = walk_.action != Walk::Action::pause && walk_.action != Walk::Action::shout;
    const Pose pose = hero_.pose(Walk::action_names[static_cast<int>(walk_.action)], walk_.facing,
                                 milliseconds_of(backing_ ? -walk_.action_ticks : walk_.action_ticks), loops);
    const Point feet = setting_->to_screen(walk_.place + Point{0, Walk::reach});
    figures.push_back({feet.y, [&](Canvas canvas) { hero_.draw(canvas, *setting_, pose, feet); }});
    std::ranges::stable_sort(figures, {}, &Figure::feet);
    for (const Figure& figure : figures) figure.draw(hud.canvas);
    if (window_state.debug) {
        setting_->mark_closed(hud.canvas, walk_.open);
        const Point corner = setting_->to_screen(walk_.place - Point{Walk::reach, Walk::reach});
        outline_rect(hud.canvas, rect_at(corner, {2 * (feet.x - corner.x), feet.y - corner.y}), palette::cyan);
    }
    hud.status_bar(
        {{"Cell", fmt::format("{}", cell_of(walk_.place))}, {"Walked", std::to_string(walk_.walked / cell_unit)}});
    return static_cast<int>(figures.size());
}

}  // namespace gk
