#include "world/runner_floors.hpp"

#include "games/runner/field.hpp"

namespace gk::runner {
namespace {

constexpr int shortest_platform = 4;

/// The cells of a ladder from `top` down to the next floor, if it would stand clear of other ladders.
std::optional<Rect> ladder_from(const Grid& level, Point top) {
    Rect rungs = rect_at(top, {1, 1});
    while (!can_stand_on(cell_at(level, {top.x, rungs.bottom()}))) ++rungs.height;
    const Grid around = level.crop({top.x - 2, top.y, 5, rungs.height});
    return std::ranges::count(around.values(), ladder) == 0 ? std::optional(rungs) : std::nullopt;
}

/// At an end for choice, which leaves the middle free for a set piece.
void add_ladder(Grid& level, Rect platform, Random& random) {
    std::optional<Rect> best;
    for (int tries = 0; tries < 3; ++tries) {
        const int end = random.percent(50) ? platform.x : platform.right() - 1;
        const auto rungs = ladder_from(level, random.percent(65) ? Point{end, platform.y} : random.point_in(platform));
        if (rungs && (!best || rungs->height < best->height)) best = rungs;
    }
    if (best) level.fill(*best, ladder);
}

/// A platform may lie up to `sag` rows lower, so that the rope to it leads one way only.
void add_tier(Grid& level, int y, int sag, Random& random) {
    std::optional<Rect> last;
    for (int x = random.percent(55) ? 0 : random.between(2, 5); x + shortest_platform <= level.width();) {
        Rect platform{x, y + (random.percent(25) ? sag : 0), random.between(7, 15), 1};
        if (platform.right() + 2 >= level.width()) platform.width = level.width() - x;
        level.fill(platform, brick);
        if (last && random.percent(80))
            level.fill({last->right(), std::min(last->y, platform.y) - 1, x - last->right(), 1}, rope);
        for (int ladders = platform.width > 12 ? 2 : 1; ladders > 0; --ladders) add_ladder(level, platform, random);
        last = platform;
        x = platform.right() + random.between(3, 7);
    }
    if (last && random.percent(60)) level.fill({last->right(), last->y - 1, level.width(), 1}, rope);
}

}  // namespace

Grid make_floors(Size size, Random& random) {
    constexpr std::array<std::array<int, 4>, 4> storeys{{{4, 4, 5, 5}, {4, 5, 5, 4}, {3, 4, 5, 6}, {3, 5, 5, 5}}};
    Grid level(size);
    int y = size.height - 1;
    level.fill({0, y, size.width, 1}, random.percent(50) ? solid : brick);
    auto heights = random.pick(storeys);
    random.shuffle(heights);
    for (const int height : heights) {
        y -= height;
        add_tier(level, y, height > 4 ? 1 : 0, random);
    }
    return level;
}

}  // namespace gk::runner
