#include "scenes/proof_picture.hpp"

#include "autotile/icons.hpp"
#include "render/view.hpp"
#include "scenes/hud.hpp"
#include "scenes/level_picture.hpp"

namespace gk {
namespace {

void draw_route(Canvas canvas, const quest::Course& course, const std::vector<Hold>& route, int side) {
    quest::Attempt attempt(course);
    const auto middle = [&] {
        return Point{scale(attempt.middle().x, side, cell_unit), scale(attempt.middle().y, side, cell_unit)};
    };
    for (ReplayCursor cursor(route); !cursor.ended();) {
        const Point from = middle();
        attempt.step(cursor.next());
        draw_route_line(canvas, from, middle(), side, palette::text);
    }
}

}  // namespace

Image proof_picture(const Level& level, const quest::Course& course, const Finding& finding) {
    constexpr Color lit = rgb(0x24506b);
    const int side = cell_side_for(level.grid.size());
    Image picture({level.grid.width() * side, level.grid.height() * side}, palette::night);
    for_each_point(finding.reach.bounds(), [&](Point p) {
        if (finding.reach[p] != 0) picture.fill(pixels_of(p, {side, side}), lit);
    });
    Icons icons;
    for (const Kind& kind : course.legend->kinds)
        if (kind.role != Role::none) icons[kind.code] = icon_of(kind, false, {side, side});
    draw_icons(picture, level.beneath, icons, side);
    draw_icons(picture, level.grid, icons, side);
    if (finding.replay) draw_route(picture, course, finding.replay->input, side);
    ring_problems(picture, finding.problems, side);
    return picture;
}

}  // namespace gk
