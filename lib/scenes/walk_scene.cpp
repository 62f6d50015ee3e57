#include "scenes/walk_scene.hpp"

#include "autotile/tile_solids.hpp"
#include "base/noise.hpp"
#include "games/replay.hpp"
#include "level/flood.hpp"
#include "map/footprint.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

Point wanted_start(const Map& map, bool by_name_too) {
    Point wanted{map.size.width / 2, map.size.height / 2};
    for (const Layer& layer : map.layers)
        for (const MapObject* const object : layer.objects_as_drawn()) {
            if ((by_name_too ? kind_or_name : kind_of)(map, *object) != start_kind) continue;
            if (const Rect cells = cells_under(map, *object, map.look_of(layer).offset); !cells.empty())
                wanted = cells.origin();
        }
    return wanted;
}

Point middle_of(const Setting& setting, Point cell) {
    if (setting.projection.is_orthogonal()) return center_of(cell);
    const Rect box = setting.projection.box_of(cell);
    const Size tile = setting.map.tile_size;
    return {scale(box.x + box.width / 2, cell_unit, tile.width), scale(box.y + box.height / 2, cell_unit, tile.height)};
}

/// The part of the feet that shapes stop, which is narrow enough for a strip of land one cell wide.
Rect soles_at(Point place, Size tile) {
    const auto pixel = [&](int by) {
        return Point{scale(place.x + by, tile.width, cell_unit), scale(place.y + by, tile.height, cell_unit)};
    };
    return unite(rect_at(pixel(-cell_unit / 8), {1, 1}), rect_at(pixel(cell_unit / 8), {1, 1}));
}

/// Where cells are not squares, the hero walks over the picture, with feet small enough for a diamond.
Walk walk_on(const Setting& setting, const Grid& open, int rules) {
    Walk::Footing footing;
    if (!setting.projection.is_orthogonal())
        footing = {[&setting](Point place) { return setting.cell_under(place); }, cell_unit / 8};
    std::optional<Point> start = nearest_open(open, wanted_start(setting.map, rules >= first_tile_shape_rules));
    const auto solids = rules >= first_tile_shape_rules ? std::make_shared<const TileSolids>(setting.map) : nullptr;
    if (start && solids && !solids->empty()) {
        footing.is_blocked = [solids, tile = setting.map.tile_size](Point place) {
            return solids->blocks(soles_at(place, tile));
        };
        Grid clear = solids->clear_cells(open);
        constexpr int most_tries = 256;
        for (int tries = 0; start && tries < most_tries && footing.is_blocked(middle_of(setting, *start)); ++tries) {
            clear[*start] = 0;
            start = nearest_open(clear, *start);
        }
    }
    if (!start) fail(setting.map.where, "there is no cell that the hero can stand on; view it with --mode view");
    const auto steering = rules > last_turning_rules ? Walk::Steering::direct : Walk::Steering::turning;
    return {open, footing, middle_of(setting, *start), steering};
}

}  // namespace

WalkScene::WalkScene(Map map, const Grid& open, int rules, HeroArt hero, Sprites props, Size window)
    : Scene(std::make_unique<Setting>(std::move(map), window)),
      walk_(walk_on(*setting_, open, rules)),
      hero_(std::move(hero)),
      props_(std::move(props)) {
    WalkScene::fit_window();
    setting_->camera.look_at(walk_.place);
}

Status WalkScene::status() const {
    const int64_t objects = 1 + setting_->map.object_count();
    const Point cell = setting_->cell_under(walk_.place);
    return {walk_.walked / cell_unit,
            {{"x", cell.x}, {"y", cell.y}, {"objects", objects}, {"collision_checks", walk_.collision_checks}}};
}

std::vector<Entry> WalkScene::help() const {
    std::vector<Entry> keys{{"Arrows", "walk"}, {"Tab", "steer by turning"}};
    if (walk_.steering == Walk::Steering::turning)
        keys = {{"Left, Right", "turn"}, {"Up, Down", "walk, back away"}, {"Tab", "steer directly"}};
    keys.insert(keys.end(), {{"Shift", "run"}, {"M", "talk"}, {"O", "shout"}});
    return keys;
}

Sounds WalkScene::step(const Controls& controls) {
    walk_.step(controls);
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
            const auto look = std::ranges::find(looks, kind_or_name(map, *object), &Animation::name);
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
                                 milliseconds_of(walk_.pace < 0 ? -walk_.action_ticks : walk_.action_ticks), loops);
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
