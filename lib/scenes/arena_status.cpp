#include "scenes/arena_status.hpp"

#include "render/shapes.hpp"

namespace gk {
namespace {

using namespace arena;

constexpr int margin_dots = 4;
constexpr int slot_dots = 22;

/// Icons in a row along the bottom, each over a meter.
class Slots {
public:
    Slots(const Hud& hud, SpriteRenderer& art)
        : hud_(hud),
          art_(art),
          pen_{margin_dots * hud.scale, hud.canvas.size().height - (margin_dots + slot_dots + 5) * hud.scale} {}

    void add(std::string_view icon, int part, int whole, Color color, bool lit) {
        const int dot = hud_.scale;
        hud_.panel(rect_at(pen_, {slot_dots * dot, (slot_dots + 5) * dot}));
        draw_icon(hud_, art_, icon, pen_ + Point{slot_dots / 2, slot_dots / 2} * dot, 18, lit ? 255 : 100);
        hud_.meter(rect_at(pen_ + Point{1, slot_dots - 1} * dot, {(slot_dots - 2) * dot, 5 * dot}), part, whole, color);
        pen_.x += (slot_dots - 1) * dot;
    }
    void gap() { pen_.x += 6 * hud_.scale; }

private:
    const Hud& hud_;
    SpriteRenderer& art_;
    Point pen_;
};

void draw_slots(const Hud& hud, const Powers& powers, SpriteRenderer& art) {
    Slots slots(hud, art);
    slots.add("icon_force", force_period - powers.force_wait, force_period, palette::cyan, powers.force_wait == 0);
    const int whole_teleport = windup_ticks + 2 * shrink_ticks;
    slots.add("icon_teleport", powers.teleport_target ? powers.teleport_ticks : whole_teleport, whole_teleport,
              palette::cyan, !powers.teleport_target);
    slots.gap();
    for (size_t i = 0; i < bonus_rules.size(); ++i) {
        const BonusRules& rules = bonus_rules[i];
        const int held = powers.held[i];
        if (static_cast<Bonus>(i) == Bonus::energy)
            slots.gap();
        else if (i < permanent_bonuses || held > 0)
            slots.add(fmt::format("bonus_{}", rules.name), held, rules.ticks > 0 ? rules.ticks : powers.of_each,
                      rules.ticks > 0 ? palette::green : palette::gold, held > 0);
    }
}

}  // namespace

Color health_color(const Thing& thing) {
    const int level = 510 * thing.health / thing.full_health;
    return level > 255 ? mix(palette::gold, palette::green, level - 255) : mix(palette::red, palette::gold, level);
}

void draw_icon(const Hud& hud, SpriteRenderer& art, std::string_view name, Point at, int dots, int opacity) {
    const Pose pose = find_pose(art.sprites(), name, -1, 0);
    art.draw(hud.canvas, pose, at,
             {dots * hud.scale * full_size / art.sprites().frames[pose.frame].size.height, opacity});
}

void ArenaStatus::draw_minimap(const Hud& hud, const Arena& arena, Rect seen) {
    const Grid& land = arena.space.land();
    const int side = std::max(land.width(), land.height());
    const int pixels = 100 * hud.scale;
    const Size size{std::max(1, land.width() * pixels / side), std::max(1, land.height() * pixels / side)};
    if (island_.size() != size)
        island_ = Stamp(make_plane(size, [&](Point p) {
            return land[{p.x * side / pixels, p.y * side / pixels}] != 0 ? rgb(0x4a8a45) : rgb(0x244a7d);
        }));
    const Point corner = Point{hud.canvas.size().width - size.width, hud.canvas.size().height - size.height} -
                         Point{margin_dots + 1, margin_dots + 1} * hud.scale;
    hud.panel(rect_at(corner, size).grown(hud.scale));
    island_.draw(hud.canvas, corner);
    const auto spot = [&](Point cell) { return corner + Point{cell.x * pixels / side, cell.y * pixels / side}; };
    const auto mark = [&](const Thing& thing, Color color, bool large) {
        const Rect dot = rect_at(spot(cell_of(thing.place)), {hud.scale, hud.scale});
        if (large) fill_rect(hud.canvas, dot.grown(hud.scale + 1), palette::night);
        fill_rect(hud.canvas, dot.grown(large ? hud.scale : 0), color);
    };
    for (const Thing& thing : arena.space.things()) {
        if (thing.kind == ThingKind::crate || thing.kind == ThingKind::bonus)
            mark(thing, thing.bonus == Bonus::energy ? palette::gold : rgb(0xd9b98a), thing.bonus == Bonus::energy);
    }
    const Point end = spot({seen.right(), seen.bottom()}) - spot(seen.origin());
    outline_rect(hud.canvas, rect_at(spot(seen.origin()), {end.x, end.y}), palette::text.with_alpha(150));
    mark(arena.player(), palette::text, true);
}

void ArenaStatus::draw(const Hud& hud, const Arena& arena, SpriteRenderer& art, Rect seen) {
    const Thing& player = arena.player();
    const Powers& powers = arena.powers;
    hud.status_bar({{"Health", fmt::format("{}/{}", ceil_div(player.health, point), player.full_health / point)},
                    {"Energy", fmt::format("{}/{}", powers[Bonus::energy], arena.powers.of_each)},
                    {"Score", std::to_string(arena.score)}});
    const Point corner = Point{margin_dots, status_bar_dots + margin_dots} * hud.scale;
    hud.meter(rect_at(corner, {player.full_health / point / 3 * hud.scale, 8 * hud.scale}), player.health,
              player.full_health, health_color(player));
    const Size rack{(arena.powers.of_each * 15 + 4) * hud.scale, 19 * hud.scale};
    const Point rack_corner{hud.canvas.size().width - corner.x - rack.width, corner.y};
    hud.panel(rect_at(rack_corner, rack));
    for (int i = 0; i < arena.powers.of_each; ++i)
        draw_icon(hud, art, "bonus_energy", rack_corner + Point{i * 15 + 9, 9} * hud.scale, 15,
                  i < powers[Bonus::energy] ? 255 : 70);
    draw_slots(hud, powers, art);
    draw_minimap(hud, arena, seen);
    if (powers.last_bonus != Bonus::nothing && arena.tick - powers.last_bonus_tick < ticks_of(2000))
        hud.text(rules_of(powers.last_bonus).title, {hud.middle().x, corner.y + 16 * hud.scale}, palette::gold,
                 Align::center);
}

}  // namespace gk
