#include "scenes/dungeon_scene.hpp"

#include "autotile/tiler.hpp"
#include "level/flood.hpp"
#include "render/shapes.hpp"

namespace gk {
namespace {

Map map_in_tiles(const Level& floor, const Tiler& tiles) {
    Map map = tiles.dress(map_of(floor));
    map.layers[0].tiles.edit();
    return map;
}

}  // namespace

DungeonScene::DungeonScene(dungeon::Descent descent, int first_number, Tileset tiles, HeroArt hero, Size window)
    : descent_(std::move(descent)), tiles_(std::move(tiles)), hero_(std::move(hero)), first_number_(first_number) {
    // A missing tile is refused now, and not on arrival at its floor.
    for (const Level& floor : descent_.floors) map_in_tiles(floor, tiles_);
    set_floor(window);
}

void DungeonScene::set_floor(Size window) {
    Map map = map_in_tiles(descent_.floors[descent_.floor], tiles_);
    const int zoom = setting_ ? setting_->camera.zoom() : 0;
    setting_ = std::make_unique<Setting>(std::move(map), window);
    DungeonScene::fit_window();
    if (zoom != 0) setting_->camera.set_zoom(zoom);
    place_ = center_of(descent_.hero);
    setting_->camera.look_at(place_);
}

Status DungeonScene::status() const {
    return {
        descent_.steps,
        {{"floor", first_number_ + descent_.floor}, {"x", descent_.hero.x}, {"y", descent_.hero.y}, {"objects", 1}}};
}

std::vector<Entry> DungeonScene::help() const {
    return {{"Goal", "find the stairs down to the last floor"}, {"Arrows", "take a step"}};
}

Sounds DungeonScene::step(const Controls& controls) {
    const int floor = descent_.floor;
    descent_.step(controls);
    if (descent_.floor != floor) set_floor(setting_->camera.window());
    const auto catch_up = [](int gap) {
        const int speed = std::max(cell_unit / dungeon::Descent::ticks_between_repeats + 1, std::abs(gap) / 5);
        return std::clamp(gap, -speed, speed);
    };
    const Point gap = center_of(descent_.hero) - place_;
    place_ = place_ + Point{catch_up(gap.x), catch_up(gap.y)};
    setting_->camera.ease_toward(place_, ticks_per_second);
    return descent_.sounds;
}

void DungeonScene::draw_fog(Canvas canvas) const {
    constexpr int remembered = 165;
    constexpr int64_t sight = int64_t{dungeon::Descent::sight} * cell_unit;
    for_each_point(setting_->cells_in_view(), [&](Point cell) {
        int darkness = descent_.seen[descent_.floor][cell] != 0 ? remembered : 255;
        if (descent_.can_see(cell))
            darkness = std::min(remembered, scale(length_squared(center_of(cell) - place_), 110, sight * sight));
        fill_rect(canvas, setting_->cell_on_screen(cell), palette::night.with_alpha(darkness));
    });
}

int DungeonScene::paint(const Hud& hud, const WindowState& window_state) {
    setting_->draw(hud.canvas, ticks());
    draw_fog(hud.canvas);
    if (window_state.debug) setting_->mark_closed(hud.canvas, where_cells(descent_.cells(), dungeon::is_open));
    const int facing = facing_toward(descent_.facing);
    std::string_view action = place_ == center_of(descent_.hero) ? "stand" : "run";
    if (outcome() == Outcome::won) action = "shout";
    hero_.draw(hud.canvas, *setting_, hero_.pose(action, facing, milliseconds_of(ticks())),
               setting_->to_screen(place_ + Point{0, cell_unit * 2 / 5}));
    hud.status_bar(
        {{"Floor", fmt::format("{}/{}", first_number_ + descent_.floor, first_number_ - 1 + descent_.floors.size())},
         {"Steps", std::to_string(descent_.steps)}});
    if (outcome() == Outcome::won)
        hud.banner("You win!", fmt::format("{} steps. R plays again.", descent_.steps), palette::gold);
    return 1;
}

}  // namespace gk
