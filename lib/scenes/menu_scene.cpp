#include "scenes/menu_scene.hpp"

#include "render/shapes.hpp"

namespace gk {
namespace {

struct Choice {
    Mode mode;
    std::string_view title;
    std::string_view line;
};

constexpr std::array<Choice, 6> choices{{
    {Mode::runner, "Runner", "Dig, climb and take all the gold"},
    {Mode::arena, "Arena", "Find ten energy sources, and survive"},
    {Mode::topdown, "Dungeon", "Five floors of keys, doors and treasure"},
    {Mode::walk, "Walk", "Follow the roads from door to door"},
    {Mode::view, "Viewer", "Look over a generated world"},
    {Mode::platformer, "Jumper", "Leap the gaps and gather every coin"},
}};
constexpr int rows = choices.size();

}  // namespace

MenuScene::MenuScene(Map island, Sprites logo, Size window) : logo_(std::move(logo)) {
    setting_ = std::make_unique<Setting>(std::move(island), window);
    MenuScene::fit_window();
    MenuScene::step({});
}

Rect MenuScene::row_on_screen(int row) const {
    const Size window = setting_->camera.window();
    const int dot = hud_scale(window);
    return {window.width / 2 - 145 * dot, window.height / 2 + (row * 25 - 30) * dot, 290 * dot, 22 * dot};
}

Sounds MenuScene::step(const Controls& controls) {
    const Size cells = setting_->map.size;
    const int angle = full_turn / 4 + ticks() % (full_turn / 4) * 4;
    setting_->camera.look_at({scale(cells.width * cell_unit, 3 * fixed_one + icos(angle) * 2, 6 * fixed_one),
                              scale(cells.height * cell_unit, 3 * fixed_one + isin(angle) * 2, 6 * fixed_one)});
    const Controls pressed = controls.since(before_);
    const int was = row_;
    row_ = wrap(row_ + pressed.direction().y, rows);
    // A pointer that merely lies where the window opened chooses nothing.
    const bool pointing = (controls.aim != before_.aim && before_.aim != Point{}) || pressed.has(Button::fire);
    for (int row = 0; row < rows; ++row)
        if (pointing && row_on_screen(row).contains(controls.aim)) row_ = row;
    const bool clicked = pressed.has(Button::fire) && row_on_screen(row_).contains(controls.aim);
    if (clicked || pressed.has(Button::next) || pressed.has(Button::teleport)) chosen_ = choices[row_].mode;
    before_ = controls;
    return row_ != was ? Sounds{Sound::select} : Sounds{};
}

int MenuScene::paint(const Hud& hud, const WindowState& /*window_state*/) {
    setting_->draw(hud.canvas, ticks());
    fill_rect(hud.canvas, hud.canvas.bounds(), palette::night.with_alpha(70));
    logo_.draw(hud.canvas, {}, hud.middle() - Point{0, 52 * hud.scale}, {hud.scale * full_size});
    for (int row = 0; row < rows; ++row) {
        const Rect area = row_on_screen(row);
        hud.panel(area);
        if (row == row_) outline_rect(hud.canvas, area, palette::gold, hud.scale);
        hud.text(choices[row].title, area.origin() + Point{10, 5} * hud.scale,
                 row == row_ ? palette::gold : palette::text);
        hud.text(choices[row].line, area.origin() + Point{70, 5} * hud.scale,
                 row == row_ ? palette::text : palette::dim);
    }
    hud.text("Up and Down choose, Enter plays, Esc quits", {hud.middle().x, row_on_screen(rows).y + 8 * hud.scale},
             palette::text, Align::center);
    return 0;
}

}  // namespace gk
