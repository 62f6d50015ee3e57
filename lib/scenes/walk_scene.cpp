#include "scenes/walk_scene.hpp"

#include "base/noise.hpp"
#include "level/flood.hpp"
#include "map/footprint.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

Point find_start(const Map& map, const Grid& open) {
    Point wanted{map.size.width / 2, map.size.height / 2};
    for (const Layer& layer : map.layers)
        for (const MapObject* const object : layer.objects_as_drawn()) {
            if (kind_of(map, *object) != start_kind) continue;
            if (const Rect cells = cells_under(map, *object, map.look_of(layer).offset); !cells.empty())
                wanted = cells.origin();
        }
    const auto start = nearest_open(open, wanted);
    if (!start) fail(map.where, "there is no cell that the hero can stand on; view it with --mode view");
    return *start;
}

/// Where cells are not squares, the hero walks over the picture, with feet small enough for a diamond.
Walk walk_on(const Setting& setting, const Grid& open) {
    const Point start = find_start(setting.map, open);
    if (setting.projection.is_orthogonal()) return {open, start};
    const Rect box = setting.projection.box_of(start);
    const Size tile = setting.map.tile_size;
    return {
        open,
        {[&setting](Point place) { return setting.cell_under(place); }, cell_unit / 8},
        {scale(box.x + box.width / 2, cell_unit, tile.width), scale(box.y + box.height / 2, cell_unit, tile.height)}};
}

}  // namespace

WalkScene::WalkScene(Map map, const Grid& open, HeroArt hero, Sprites props, Size window)
    : Scene(std::make_unique<Setting>(std::move(map), window)),
      walk_(walk_on(*setting_, open)),
      hero_(std::move(hero)),
      props_(std::move(props)) {
    WalkScene::fit_window();
    setting_->camera.look_at(walk_.place);
}

Status WalkScene::status() const {
    int64_t objects = 1;
    for (const Layer& layer : setting_->map.layers) objects += std::ssize(layer.objects);
    const Point cell = setting_->cell_under(walk_.place);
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
    for (const MapRenderer::Shown& shown : setting_->renderer.first().layers()) {
        if (!shown.look.visible) continue;
        for (const MapObject* const object :
             MapRenderer::objects_near(shown, setting_->camera.view().shifted(nearest(shown.look.offset)), screen)) {
            const auto look =
                std::ranges::find(looks, object->kind.empty() ? object->name : object->kind, &Animation::name);
            const Rect cells = cells_under(map, *object, shown.look.offset);
            if (look == looks.end() || object->tile != 0 || !object->visible || cells.empty()) continue;
            const Pose pose{look->steps[white_noise({}, cells.origin()) % look->steps.size()].frame, false};
            const Rect ground = setting_->camera.view().to_screen(setting_->projection.bounds_of(cells));
            const Point feet{ground.x + ground.width / 2,
                             ground.bottom() - (setting_->projection.is_orthogonal() ? 0 : ground.height / 3)};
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
    const Point feet = setting_->to_screen(walk_.place + Point{0, walk_.footing.reach});
    figures.push_back({feet.y, [&](Canvas canvas) { hero_.draw(canvas, *setting_, pose, feet); }});
    std::ranges::stable_sort(figures, {}, &Figure::feet);
    for (const Figure& figure : figures) figure.draw(hud.canvas);
    if (window_state.debug) {
        setting_->mark_closed(hud.canvas, walk_.open);
        const Point corner = setting_->to_screen(walk_.place - Point{walk_.footing.reach, walk_.footing.reach});
        outline_rect(hud.canvas, rect_at(corner, {2 * (feet.x - corner.x), feet.y - corner.y}), palette::cyan);
    }
    hud.status_bar({{"Cell", fmt::format("{}", setting_->cell_under(walk_.place))},
                    {"Walked", std::to_string(walk_.walked / cell_unit)}});
    return static_cast<int>(figures.size());
}

}  // namespace gk
