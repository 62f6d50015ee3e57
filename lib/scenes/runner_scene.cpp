#include "scenes/runner_scene.hpp"

#include "render/shapes.hpp"

namespace gk {
namespace {

using namespace runner;

constexpr int regrowing_ticks = 40;
constexpr int farthest_zoomed_rows = 36;

/// The tile that shows a cell in play. Gold is a sprite, and a false brick must not give itself away.
Gid tile_of(uint8_t cell, uint8_t original) {
    if (cell == ladder) return original + 1;
    if (cell == false_brick) return brick + 1;
    return cell == brick || cell == solid || cell == rope ? cell + 1 : 0;
}

Point place_of(Point pixel) {
    return pixel * (cell_unit / cell_pixels);
}

Point feet_of(Point pixel) {
    return place_of(pixel + Point{cell_pixels / 2, cell_pixels});
}

}  // namespace

RunnerScene::RunnerScene(Campaign campaign, int first_number, Tileset tiles, Sprites figures,
                         std::optional<HeroArt> hero, Size window)
    : campaign_(std::move(campaign)),
      first_number_(first_number),
      tiles_(std::move(tiles)),
      figures_(std::move(figures)),
      hero_(std::move(hero)) {
    for (const Level& level : campaign_.levels)
        for (const uint8_t cell : level.grid.values())
            if (const int tile = static_cast<int>(tile_of(cell == exit_ladder ? uint8_t{ladder} : cell, cell)) - 1;
                tile >= 0 && !tiles_.has_tile(tile))
                fail(tiles_.where, "the runner needs tile {} for code {}, and the tileset has no such tile", tile,
                     cell);
    set_level(window);
}

std::unique_ptr<RunnerScene> RunnerScene::level_alone() const {
    auto alone = std::make_unique<RunnerScene>(
        Campaign({level()}, campaign_.guards), first_number_ + campaign_.level, tiles_, figures_.sprites(),
        hero_ ? std::optional(hero_->art()) : std::nullopt, setting_->camera.window());
    alone->is_watched_ = true;
    return alone;
}

void RunnerScene::set_level(Size window) {
    const Size size = campaign_.attempt.cells.size();
    setting_ = std::make_unique<Setting>(map_of(Plane<Gid>(size), std::make_shared<const Tileset>(tiles_)), window);
    RunnerScene::fit_window();
    setting_->camera.look_at(place_of(campaign_.attempt.body.pixel));
}

void RunnerScene::fit_window() {
    Camera& camera = setting_->camera;
    const int zoom = camera.fitting_zoom();
    // Even pixels are worth a somewhat smaller level, but not a much smaller one.
    const int even = zoom / full_size * full_size;
    camera.set_zoom(even < zoom / 5 * 4 ? zoom : even);
    if (setting_->cell_on_screen({}).height * farthest_zoomed_rows < camera.window().height) setting_->show_rows(24);
}

Status RunnerScene::status() const {
    const Attempt& attempt = campaign_.attempt;
    return {campaign_.score(),
            {{"level", first_number_ + campaign_.level},
             {"lives", campaign_.lives},
             {"gold_left", attempt.gold_left},
             {"x", attempt.body.cell().x},
             {"y", attempt.body.cell().y},
             {"objects", std::ssize(attempt.guards.all()) + 1},
             {"collision_checks", attempt.guards.collision_checks}}};
}

std::vector<Entry> RunnerScene::help() const {
    return {{"Goal", "take all the gold, then climb out"},
            {"Arrows", "run, climb, let go"},
            {"{dig-left}  {dig-right}", "dig left, dig right"},
            {"Backspace", "give up a life and try again"},
            {"F2", "show a solution"}};
}

Sounds RunnerScene::step(const Controls& controls) {
    const int level = campaign_.level;
    campaign_.step(controls);
    if (campaign_.level != level) set_level(setting_->camera.window());
    setting_->camera.ease_toward(place_of(campaign_.attempt.body.pixel), ticks_per_second);
    return campaign_.attempt.sounds;
}

void RunnerScene::draw_figure(Canvas canvas, Pose pose, Point pixel, int zoom) {
    figures_.draw(canvas, pose, setting_->to_screen(feet_of(pixel)), {zoom});
}

void RunnerScene::draw_body(Canvas canvas, std::string_view who, const Body& body) {
    const bool ended = body.gait == Gait::die || body.gait == Gait::win;
    const bool idle = body.gait == Gait::stand || body.gait == Gait::trapped;
    int time = idle ? ticks() : body.strides;
    if (ended) time = campaign_.ticks_after;
    Pose pose = find_pose(figures_.sprites(), fmt::format("{}_{}", who, gait_names[static_cast<int>(body.gait)]), -1,
                          milliseconds_of(time), body.gait != Gait::die);
    pose.mirrored = body.facing < 0;
    draw_figure(canvas, pose, body.pixel, setting_->zoom_for(cell_pixels));
}

void RunnerScene::draw_hero(Canvas canvas) {
    constexpr int north = 0;
    constexpr int east = 2;
    const Body& body = campaign_.attempt.body;
    if (!hero_) return draw_body(canvas, "hero", body);
    const bool moves = body.gait == Gait::run || body.gait == Gait::climb || body.gait == Gait::hang;
    Pose pose = hero_->pose(moves ? "run" : "stand", body.gait == Gait::climb ? north : east,
                            milliseconds_of(moves ? body.strides : ticks()));
    pose.mirrored = pose.mirrored != (body.facing < 0);
    hero_->draw(canvas, *setting_, pose, setting_->to_screen(feet_of(body.pixel)));
}

int RunnerScene::draw_cells(Canvas canvas) {
    const Attempt& attempt = campaign_.attempt;
    const Grid& original = level().grid;
    const Rect cells = setting_->cells_in_view();
    Plane<Gid>& tiles = setting_->map.layers[0].tiles.edit();
    for_each_point(cells,
                   [&](Point p) { tiles[p] = p == attempt.digging ? 0 : tile_of(attempt.cells[p], original[p]); });
    setting_->renderer.maps()[0].layers()[0].overview = {};
    setting_->draw(canvas, ticks());
    const Rect field = setting_->camera.view().to_screen(setting_->bounds);
    outline_rect(canvas, field.grown(std::max(canvas.size().width, canvas.size().height)), rgb(0x0b0d16),
                 std::max(canvas.size().width, canvas.size().height));

    const int zoom = setting_->zoom_for(cell_pixels);
    const Sprites& sprites = figures_.sprites();
    const auto crumble = [&](Point cell, int part, int whole) {
        draw_figure(canvas,
                    find_pose(sprites, "crumble", -1, duration_of(sprites, "crumble", -1) * part / whole, false),
                    cell * cell_pixels, zoom);
    };
    if (attempt.digging) crumble(*attempt.digging, attempt.dug_ticks, dig_ticks);
    for (const Hole& one : attempt.holes)
        if (one.closes - attempt.tick < regrowing_ticks) crumble(one.cell, one.closes - attempt.tick, regrowing_ticks);
    int golds = 0;
    for_each_point(cells, [&](Point p) {
        if (attempt.cells[p] != gold) return;
        draw_figure(canvas, find_pose(sprites, "gold", -1, milliseconds_of(ticks() + p.x * 7 + p.y * 13)),
                    p * cell_pixels, zoom);
        ++golds;
    });
    return golds;
}

void RunnerScene::draw_debug(const Hud& hud) const {
    constexpr std::array<std::string_view, 12> names{"empty", "brick", "solid", "false", "ladder", "rope",
                                                     "gold",  "",      "",      "exit",  "hole",   "guard"};
    const Attempt& attempt = campaign_.attempt;
    const Body& body = attempt.body;
    std::vector<Entry> rows{{"state", std::string(gait_names[static_cast<int>(body.gait)])},
                            {"offset", fmt::format("{}", body.offset())}};
    for_each_point(rect_at(body.cell(), {1, 1}).grown(1), [&](Point p) {
        outline_rect(hud.canvas, setting_->cell_on_screen(p), palette::cyan.with_alpha(140));
        if (p.x < body.cell().x) rows.emplace_back(fmt::format("row {}", p.y), "");
        rows.back().second += fmt::format("{} ", names[cell_at(attempt.cells, p)]);
    });
    const auto outline = [&](const Body& one, Color color) {
        outline_rect(hud.canvas, rect_at(setting_->to_screen(place_of(one.pixel)), setting_->cell_on_screen({}).size()),
                     color);
    };
    outline(body, palette::green);
    for (const Guard& one : attempt.guards.all()) outline(one.body, palette::red);
    hud.table("", rows, {hud.canvas.size().width - 4 * hud.scale, (status_bar_dots + 4) * hud.scale}, {2, 0});
}

void RunnerScene::draw_texts(const Hud& hud) const {
    const Attempt& attempt = campaign_.attempt;
    const std::string score = std::to_string(campaign_.score());
    hud.status_bar(
        {{"Level", std::to_string(first_number_ + campaign_.level)},
         {"Score", score},
         {"Gold left",
          attempt.gold_left > 0 || attempt.exits.empty() ? std::to_string(attempt.gold_left) : "none, climb out!"},
         is_watched_ ? Entry{"Solution", "F2 goes back"} : Entry{"Lives", fmt::format("\x7f {}", campaign_.lives)}});
    if (is_watched_) return;
    if (outcome() == Outcome::won)
        hud.banner("You win!", fmt::format("Score {}. R plays again.", score), palette::gold);
    else if (outcome() == Outcome::lost)
        hud.banner("Game over", fmt::format("Score {}. R plays again.", score), palette::red);
    else if (attempt.outcome == Outcome::won)
        hud.banner("Level clear", "One more life", palette::green);
}

int RunnerScene::paint(const Hud& hud, const WindowState& window_state) {
    int drawn = draw_cells(hud.canvas) + 1;
    for (const Guard& one : campaign_.attempt.guards.all()) {
        if (one.body.gait == Gait::die) continue;
        draw_body(hud.canvas, "guard", one.body);
        if (one.gold)
            draw_figure(hud.canvas, find_pose(figures_.sprites(), "gold", -1, 0),
                        one.body.pixel - Point{0, cell_pixels - 2}, setting_->zoom_for(2 * cell_pixels));
        ++drawn;
    }
    draw_hero(hud.canvas);
    if (window_state.debug) draw_debug(hud);
    draw_texts(hud);
    return drawn;
}

}  // namespace gk
