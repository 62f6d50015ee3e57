#include "scenes/arena_scene.hpp"

#include "render/shapes.hpp"

namespace gk {
namespace {

using namespace arena;

constexpr int strength_looks = 4;
constexpr int whiteout_ticks = ticks_of(2000);
/// Aim is kept this coarse, so that a hand at rest leaves a short replay.
constexpr int aim_grain = tiles(100) / 16;

std::string look_of(const Thing& creature) {
    const int strength = (creature.size - smallest_enemy) * strength_looks / (largest_enemy - smallest_enemy + 1);
    return fmt::format("{}{}", creature.was == ThingKind::land_enemy ? "land" : "water", strength);
}

int drawing_depth(const Thing& thing) {
    return kind_rules[static_cast<int>(thing.was)].depth;
}

}  // namespace

ArenaScene::ArenaScene(Arena arena, Map island, Sprites art, Size window)
    : arena_(std::move(arena)), art_(std::move(art)) {
    setting_ = std::make_unique<Setting>(std::move(island), window);
    ArenaScene::fit_window();
    setting_->camera.look_at(arena_.player().place);
}

Status ArenaScene::status() const {
    const Thing& player = arena_.player();
    return {arena_.score,
            {{"objects", arena_.space.alive()},
             {"collision_checks", arena_.space.collision_checks},
             {"enemies", std::ranges::count_if(arena_.space.things(), &Thing::is_enemy)},
             {"health", ceil_div(player.health, point)},
             {"energy", arena_.powers[Bonus::energy]},
             {"x", cell_of(player.place).x},
             {"y", cell_of(player.place).y}}};
}

std::vector<Entry> ArenaScene::help() const {
    return {{"Goal", "shoot crates, take every energy source"},
            {"{up} {left} {down} {right}, arrows", "move"},
            {"Left button", "fire"},
            {"Right button", "Force: push everything away"},
            {"Space", "teleport to the crosshair, if on free land"}};
}

Point ArenaScene::aim_of(std::optional<Point> pointer) const {
    if (!pointer) return controls_.aim;
    const Point gap = setting_->camera.to_units(*pointer - setting_->to_screen(arena_.player().place));
    const auto coarse = [](int length) {
        return std::clamp(length, -2 * teleport_reach, 2 * teleport_reach) / aim_grain * aim_grain;
    };
    return {coarse(gap.x), coarse(gap.y)};
}

Sounds ArenaScene::step(const Controls& controls) {
    if (outcome() != Outcome::playing) ++ticks_after_;
    const bool asked = controls.since(controls_).has(Button::teleport) && !arena_.powers.teleport_target;
    arena_.step(controls);
    refusal_ticks_ = std::max(0, refusal_ticks_ - 1);
    if (asked && !arena_.powers.teleport_target) {
        refused_spot_ = arena_.teleport_spot(controls.aim);
        refusal_ticks_ = flash_ticks;
    }
    controls_ = controls;
    // A little short of the window's edge, so that the player is never out of sight.
    const Point most =
        setting_->camera.to_units({setting_->camera.window().width * 2 / 5, setting_->camera.window().height * 2 / 5});
    const Point lead{std::clamp(controls_.aim.x / 2, -most.x, most.x),
                     std::clamp(controls_.aim.y / 2, -most.y, most.y)};
    setting_->camera.ease_toward(arena_.player().place + lead, ticks_per_second);
    return arena_.sounds;
}

void ArenaScene::draw_sprite(Canvas canvas, Pose pose, Point place, int size, SpriteStyle style) {
    style.zoom = scale(setting_->zoom_for(art_.sprites().frames[pose.frame].size.height), size, cell_unit);
    art_.draw(canvas, pose, setting_->to_screen(place), style);
}

void ArenaScene::draw_named(Canvas canvas, std::string_view name, Point place, int size, int opacity) {
    draw_sprite(canvas, find_pose(art_.sprites(), name, -1, 0), place, size, {.opacity = opacity});
}

void ArenaScene::draw_creature(Canvas canvas, int id) {
    const Thing& thing = arena_.space[id];
    const Powers& powers = arena_.powers;
    const bool dead = thing.kind == ThingKind::corpse;
    const bool frightened = dead || powers[Bonus::firepower] > 0;
    std::string name = thing.flash > 0 || dead ? "player_hurt" : "player";
    if (id != player_id) name = look_of(thing) + (frightened ? "_flee" : "");
    Pose pose = find_pose(art_.sprites(), name, -1, milliseconds_of(ticks() + id * 11));
    pose.mirrored = icos(thing.heading) < 0;
    // The pictures have a margin round the body, and the smallest creatures need some help to be seen.
    int size = thing.size + tiles(15);
    if (id == player_id && powers.vanishing())
        size = size * std::abs(powers.teleport_ticks - windup_ticks - shrink_ticks) / shrink_ticks;
    draw_sprite(
        canvas, pose, thing.place, size,
        {.opacity = dead ? 255 * thing.ticks_left / fade_ticks : 255, .flash = 200 * thing.flash / flash_ticks});
}

void ArenaScene::draw_thing(Canvas canvas, int id) {
    const Thing& thing = arena_.space[id];
    const Sprites& sprites = art_.sprites();
    if (thing.kind == ThingKind::crate) {
        if (thing.bonus == Bonus::energy) draw_named(canvas, "bullet_bomb", thing.place, tiles(220), 130);
        draw_sprite(canvas, find_pose(sprites, "crate", -1, 0), thing.place, 2 * thing.radius + tiles(6),
                    {.flash = 200 * thing.flash / flash_ticks});
    } else if (thing.kind == ThingKind::bonus) {
        const Point bob{0, fixed_mul(isin(ticks() % 90 * full_turn / 90), tiles(5))};
        draw_named(canvas, fmt::format("bonus_{}", rules_of(thing.bonus).name), thing.place + bob,
                   2 * thing.radius + tiles(10));
    } else if (thing.kind == ThingKind::bullet) {
        const bool strong = thing.bonus != Bonus::nothing;
        const char* const plain = thing.owner == player_id ? "bullet_player" : "bullet_enemy";
        draw_named(canvas, strong ? "bullet_bomb" : plain, thing.place, tiles(strong ? 50 : 36),
                   std::min(255, thing.ticks_left * 32));
    } else if (thing.kind == ThingKind::debris) {
        draw_sprite(
            canvas,
            find_pose(sprites, "debris", -1, milliseconds_of(id * 7 + std::max(thing.ticks_left, debris_ticks / 2))),
            thing.place, tiles(36), {.opacity = std::min(255, 512 * thing.ticks_left / debris_ticks)});
    } else {
        draw_creature(canvas, id);
    }
}

void ArenaScene::draw_effects(Canvas canvas) {
    const Powers& powers = arena_.powers;
    const Point place = arena_.player().place;
    const int shield = powers[Bonus::shield];
    if (shield > ticks_of(3000) || shield / 8 % 2 == 1) draw_named(canvas, "shield", place, tiles(130));
    const auto ring = [&](Point center, int radius, Color color) {
        const Point middle = setting_->to_screen(center);
        const int pixels = setting_->to_screen(center + Point{radius, 0}).x - middle.x;
        fill_ring(canvas, middle, pixels, std::max(2, setting_->cell_on_screen({}).width / 10), color);
    };
    for (int wave = 0; wave < 3 && powers.forcing(); ++wave) {
        constexpr int wave_ticks = force_ticks / 2;
        const int age = force_period - powers.force_wait - wave * wave_ticks / 2;
        if (age > 0 && age < wave_ticks)
            ring(place, force_reach * age / wave_ticks, palette::text.with_alpha(255 - 220 * age / wave_ticks));
    }
    if (refusal_ticks_ > 0) ring(refused_spot_, tiles(55), palette::red.with_alpha(255 * refusal_ticks_ / flash_ticks));
    if (powers.teleport_target) {
        constexpr Color violet = rgb(0xc9a0ff);
        const int left = std::max(0, windup_ticks - powers.teleport_ticks);
        if (powers.teleport_ticks < windup_ticks + shrink_ticks)
            draw_named(canvas, "icon_teleport", *powers.teleport_target, tiles(70), 200);
        for (const Point end : {place, *powers.teleport_target})
            ring(end, tiles(55) + tiles(150) * left / windup_ticks, violet.with_alpha(200));
    }
}

void ArenaScene::draw_marks(const Hud& hud, const Thing& thing, bool debug) const {
    const Rect box = setting_->box_on_screen(rect_at(thing.place, {}).grown(thing.radius));
    if (debug && thing.rules().shape == arena::Shape::circle) outline_ellipse(hud.canvas, box, palette::cyan);
    if (debug && thing.rules().shape == arena::Shape::square) outline_rect(hud.canvas, box, palette::cyan);
    const int cell = setting_->cell_on_screen({}).width;
    if (thing.health == 0 || thing.health == thing.full_health || cell < 16) return;
    const Size bar{cell * 2 / 3, 4 * hud.scale};
    hud.meter(rect_at({box.x + (box.width - bar.width) / 2, box.y - cell / 5 - bar.height}, bar), thing.health,
              thing.full_health, health_color(thing));
}

void ArenaScene::draw_ending(const Hud& hud) const {
    const bool won = outcome() == Outcome::won;
    const int fade = std::min(ticks_after_, whiteout_ticks) * (won ? 255 : 150) / whiteout_ticks;
    fill_rect(hud.canvas, hud.canvas.bounds(), (won ? rgb(0xffffff) : palette::night).with_alpha(fade));
    hud.banner(won ? "You win!" : "Game over", fmt::format("Score {}. R plays again.", arena_.score),
               won ? palette::gold : palette::red);
}

int ArenaScene::paint(const Hud& hud, const WindowState& window_state) {
    setting_->draw(hud.canvas, ticks());
    if (window_state.debug) setting_->mark_closed(hud.canvas, arena_.space.land());
    std::vector<int> shown;
    arena_.space.for_each_in(setting_->cells_in_view().grown(1), [&](int id) { shown.push_back(id); });
    std::ranges::sort(
        shown, {}, [&](int id) { return std::tuple(drawing_depth(arena_.space[id]), arena_.space[id].place.y, id); });
    for (const int id : shown) draw_thing(hud.canvas, id);
    for (const int id : shown) draw_marks(hud, arena_.space[id], window_state.debug);
    if (outcome() == Outcome::playing) draw_effects(hud.canvas);
    status_.draw(hud, arena_, art_, setting_->cells_in_view());
    if (outcome() != Outcome::playing) draw_ending(hud);
    if (window_state.pointer || controls_.aim != Point{})
        draw_icon(hud, art_, "crosshair",
                  window_state.pointer.value_or(setting_->to_screen(arena_.player().place + controls_.aim)), 20);
    return static_cast<int>(shown.size());
}

}  // namespace gk
