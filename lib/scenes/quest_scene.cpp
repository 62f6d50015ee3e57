#include "scenes/quest_scene.hpp"

#include "autotile/game_tiler.hpp"
#include "base/text.hpp"
#include "render/shapes.hpp"

namespace gk {

QuestScene::QuestScene(std::vector<quest::Course> courses, std::vector<Map> maps, int first_number, HeroArt hero,
                       Size window)
    : campaign_(std::move(courses)), maps_(std::move(maps)), first_number_(first_number), hero_(std::move(hero)) {
    set_level(window);
}

void QuestScene::set_level(Size window) {
    const quest::Course& course = *campaign_.attempt.course;
    Map map = std::move(maps_[campaign_.level]);
    show_named_objects(map, *course.legend);
    setting_ = std::make_unique<Setting>(std::move(map), window);
    setting_->has_parallax = true;
    setting_->camera.is_side_on = course.is_platformer();
    finder_.emplace(setting_->map, *course.legend);
    for (const Kind& kind : course.legend->kinds)
        if (kind.role == Role::start) hide(&kind, rect_at(course.start, {1, 1}));
    QuestScene::fit_window();
    setting_->camera.look_at(campaign_.attempt.feet());
}

void QuestScene::fit_window() {
    setting_->show_rows(std::clamp(setting_->map.size.height, 12, 17));
}

void QuestScene::hide(const Kind* kind, Rect cells) {
    Map& map = setting_->map;
    const KindFinder& finder = finder_.value();
    for (Layer& layer : map.layers) {
        const Spot offset = map.look_of(layer).offset;
        for (MapObject& object : layer.objects)
            if (object.visible && !intersect(cells_of_object(map, object, offset, kind->role), cells).empty() &&
                finder.of_object(layer, object) == kind)
                object.visible = false;
        const Point shift = cell_shift(map, layer);
        for_each_point(intersect(cells.moved(Point{} - shift), layer.tiles.area()), [&](Point p) {
            Gid& tile = layer.tiles.edit()[p - layer.tiles.area().origin()];
            if (finder.of_cell(layer, tile) == kind) tile = 0;
        });
    }
    for (MapRenderer::Shown& shown : setting_->renderer.maps()[0].layers()) shown.overview = {};
}

Status QuestScene::status() const {
    const quest::Attempt& attempt = campaign_.attempt;
    const Point cell = cell_of(attempt.middle());
    return {coins_taken_,
            {{"level", number()}, {"left_to_collect", attempt.coins_left()}, {"x", cell.x}, {"y", cell.y}}};
}

std::vector<Entry> QuestScene::help() const {
    const quest::Course& course = *campaign_.attempt.course;
    const char* const with_coins = course.has_goal ? "collect everything, then reach the goal" : "collect everything";
    std::vector<Entry> keys{{"Goal", course.coins.empty() ? "reach the goal" : with_coins},
                            {"Arrows", course.is_platformer() ? "run, climb" : "walk"}};
    if (course.is_platformer()) keys.emplace_back("Space", "jump");
    return keys;
}

Sounds QuestScene::sounds_of(Outcome before) const {
    const quest::Attempt& attempt = campaign_.attempt;
    if (attempt.outcome != before && attempt.outcome != Outcome::playing)
        return {attempt.outcome == Outcome::won ? Sound::win : Sound::lose};
    Sounds sounds;
    for (const int thing : attempt.gained) {
        const Role role = attempt.course->things[thing].role();
        const Sound other = role == Role::key ? Sound::bonus : Sound::stairs;
        sounds.push_back(role == Role::collect ? Sound::gold : other);
    }
    return sounds;
}

Sounds QuestScene::step(const Controls& controls) {
    const int level = campaign_.level;
    const quest::Attempt& attempt = campaign_.attempt;
    const Outcome before = attempt.outcome;
    // The space bar is the arena's teleport too.
    campaign_.step(controls.has(Button::teleport) ? controls.with(Button::jump) : controls);
    if (campaign_.level != level) set_level(setting_->camera.window());
    for (const int index : attempt.gained) {
        const quest::Thing& thing = attempt.course->things[index];
        hide(thing.kind, thing.cells);
        coins_taken_ += thing.role() == Role::collect ? 1 : 0;
    }
    // A quarter of the usual lag, since this hero is fast.
    setting_->camera.ease_toward(attempt.feet(), ticks_per_second / 4);
    return sounds_of(before);
}

Pose QuestScene::pose() const {
    const quest::Attempt& attempt = campaign_.attempt;
    const quest::Course& course = *attempt.course;
    const bool is_over = attempt.outcome != Outcome::playing;
    const bool is_aloft = course.is_platformer() && !attempt.motion.rests() && ticks() > 0;
    const bool is_on_ladder = course.is_platformer() && attempt.motion.rests() &&
                              course.at(cell_of(attempt.middle())).ground == Role::ladder &&
                              attempt.motion.feet % cell_unit != 0;
    const auto wished = [&]() -> std::vector<std::string_view> {
        if (attempt.outcome == Outcome::won) return {"win", "shout"};
        if (attempt.outcome == Outcome::lost) return {"die"};
        if (is_on_ladder) return {"climb"};
        if (is_aloft) return {"jump", "fall", "run"};
        if (attempt.is_moving) return {"run", "walk"};
        return {"stand", "idle"};
    };
    int time = is_on_ladder && !attempt.is_moving ? 0 : ticks();
    if (is_over) time = campaign_.ticks_after;
    return hero_.pose_of_any(wished(), attempt.facing, milliseconds_of(time), attempt.outcome != Outcome::lost);
}

void QuestScene::draw_texts(const Hud& hud) const {
    const quest::Attempt& attempt = campaign_.attempt;
    const quest::Course& course = *attempt.course;
    std::vector<Entry> entries{{"Level", printable(course.name)}};
    if (!course.coins.empty()) entries.emplace_back("Left to collect", std::to_string(attempt.coins_left()));
    std::set<int> locks;
    for (const int index : attempt.held) {
        const quest::Thing& thing = course.things[index];
        if (thing.role() != Role::key || !locks.insert(thing.lock).second) continue;
        const quest::KeyRing ring = course.ring(thing.lock, attempt.held);
        if (ring.opens_all || ring.unspent > 0)
            entries.emplace_back(printable(thing.kind->name), ring.opens_all ? "held" : std::to_string(ring.unspent));
    }
    hud.status_bar(entries);
    if (outcome() == Outcome::won)
        hud.banner("You win!", "R plays again.", palette::gold);
    else if (outcome() == Outcome::lost)
        hud.banner("You lose", "R tries this level again.", palette::red);
    else if (attempt.outcome == Outcome::won)
        hud.banner("Level clear", "On to the next", palette::green);
}

int QuestScene::paint(const Hud& hud, const WindowState& window_state) {
    const quest::Attempt& attempt = campaign_.attempt;
    const quest::Course& course = *attempt.course;
    setting_->draw(hud.canvas, ticks());
    const Point lift{0, course.is_platformer() ? 0 : cell_unit / 10};
    hero_.draw(hud.canvas, *setting_, pose(), setting_->to_screen(attempt.feet() - lift));
    if (window_state.debug) {
        for_each_point(setting_->cells_in_view(), [&](Point p) {
            if (course.blocks(p, attempt.held))
                fill_rect(hud.canvas, setting_->cell_on_screen(p).grown(-1), palette::red.with_alpha(70));
        });
        const Rect body = course.physics ? quest::body_at(course, attempt.left, attempt.motion.feet)
                                         : rect_at(attempt.cell * cell_unit, {cell_unit, cell_unit});
        outline_rect(hud.canvas, setting_->box_on_screen(body), palette::green);
    }
    draw_texts(hud);
    return 1;
}

}  // namespace gk
