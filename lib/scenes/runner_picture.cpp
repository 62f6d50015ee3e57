#include "scenes/runner_picture.hpp"

#include "autotile/icons.hpp"
#include "games/runner/runner.hpp"
#include "render/shapes.hpp"
#include "render/view.hpp"
#include "scenes/hud.hpp"
#include "scenes/level_picture.hpp"

namespace gk {
namespace {

/// The role whose icon stands for each code.
constexpr std::array<Role, runner::exit_ladder + 1> icon_roles{Role::none,   Role::solid, Role::solid,   Role::solid,
                                                               Role::ladder, Role::none,  Role::collect, Role::none,
                                                               Role::start,  Role::ladder};

Image runner_icon(Kind kind, int side) {
    kind.role = icon_roles[kind.code];
    const bool is_bare = kind.code == runner::empty || kind.code == runner::rope;
    Image icon = is_bare ? Image({side, side}) : icon_of(kind, false, {side, side});
    const int thin = std::max(1, side / 16);
    // Twisted, so that it is not taken for the route.
    for (int x = 0; kind.code == runner::rope && x < side; x += 2 * thin)
        icon.fill({x, thin + x / (2 * thin) % 2 * thin, 2 * thin, 2 * thin},
                  rgb(x / (2 * thin) % 2 == 0 ? 0xb08a52 : 0x7c5c38));
    if (kind.code == runner::brick || kind.code == runner::false_brick) {
        const Color mortar = kind.code == runner::brick ? mix(kind.color, palette::night, 75) : palette::night;
        icon.fill({0, side / 2 - thin, side, thin}, mortar);
        icon.fill({side / 2 - thin, side / 2, thin, side / 2}, mortar);
    }
    return icon;
}

Color color_at(int tick, int ticks) {
    constexpr Color pink = rgb(0xff5ad2);
    const int share = scale(tick, 2 * 255, ticks);
    return share <= 255 ? mix(palette::cyan, palette::text, share) : mix(palette::text, pink, share - 255);
}

void draw_run(Canvas canvas, const Grid& level, const Replay& replay, int side) {
    runner::Attempt attempt(level, replay.setup.guards);
    const int ticks = replay.ticks();
    // The line drifts across the cells as time goes by, so that two passes lie side by side.
    const auto middle = [&] {
        const int inset = side / 4 + scale(attempt.tick, side / 2, ticks);
        const Point pixel = attempt.body.pixel;
        return Point{scale(pixel.x, side, runner::cell_pixels) + inset,
                     scale(pixel.y, side, runner::cell_pixels) + inset};
    };
    for (ReplayCursor cursor(replay.input); !cursor.ended();) {
        const Point from = middle();
        attempt.step(cursor.next());
        const Color color = color_at(attempt.tick, ticks);
        draw_route_line(canvas, from, middle(), side, color);
        if (!attempt.digging || attempt.dug_ticks != 1) continue;
        const Rect box = pixels_of(*attempt.digging, {side, side});
        const Rect cross = box.grown(-side / 4);
        fill_rect(canvas, box.grown(-side / 16), palette::night.with_alpha(130));
        draw_route_line(canvas, cross.origin(), {cross.right(), cross.bottom()}, side, color);
        draw_route_line(canvas, {cross.right(), cross.y}, {cross.x, cross.bottom()}, side, color);
    }
}

}  // namespace

Image runner_picture(const Grid& level, const std::optional<Replay>& replay, std::span<const Problem> problems) {
    const int side = cell_side_for(level.size());
    const Legend legend = builtin_legend("runner").value();
    Icons icons;
    for (const Kind& kind : legend.kinds) icons[kind.code] = runner_icon(kind, side);
    Image picture({level.width() * side, level.height() * side}, palette::night);
    draw_icons(picture, level, icons, side);
    if (replay) draw_run(picture, level, *replay, side);
    ring_problems(picture, problems, side);
    return picture;
}

}  // namespace gk
