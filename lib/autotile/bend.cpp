#include "autotile/bend.hpp"

#include <deque>

#include "image/resample.hpp"
#include "level/flood.hpp"

namespace gk {
namespace {

/// Filling a gap parts no land, so it comes first. A cell that still has no tile is then worn down.
constexpr int filling_rounds = 3;
constexpr int all_rounds = 8;
/// How far a change can spread.
constexpr int bend_margin = 2 * all_rounds + 1;

/// A cell of `upper` amid eight of that and the terrain below.
Grid neighborhood(int upper, Mask mask) {
    Grid cells({3, 3}, static_cast<uint8_t>(upper));
    for (int d = 0; d < 8; ++d)
        if (!has(mask, d)) --cells[Point{1, 1} + neighbors8[d]];
    return cells;
}

/// How many of the 256 neighborhoods of a terrain on the one below have a tile: of all, or of those that show both.
int count_drawn(const Tiler& tiler, int upper, bool only_mixed) {
    int count = 0;
    for (int bits = 0; bits < 256; ++bits) {
        const Mask mask = mask_of(bits);
        const bool is_mixed = (canonical(mask) & Mask::corners) != Mask::none && (mask & Mask::sides) != Mask::sides;
        if ((is_mixed || !only_mixed) && tiler.find(neighborhood(upper, mask), {1, 1}) != nullptr) ++count;
    }
    return count;
}

/// The first neighbor that is lowest, with one at a corner before one at a side.
Point lowest_neighbor(const Grid& cells, Point p) {
    constexpr std::array order{1, 3, 5, 7, 0, 2, 4, 6};
    return p + neighbors8[std::ranges::min(order, {}, [&](int d) { return cells[p + neighbors8[d]]; })];
}

/// The outermost cells are only looked at.
void mend(Grid& cells, const Tiler& tiler) {
    const Rect inside = cells.bounds().grown(-1);
    const Plane<Mask> masks = neighbor_masks(cells);
    std::vector<Point> suspects;
    for_each_point(inside, [&](Point p) {
        if (masks[p - Point{1, 1}] != Mask::all) suspects.push_back(p);
    });
    for (int round = 0; round < all_rounds; ++round) {
        // All are judged before any is changed, so that the order, and so the part that is asked for, doesn't matter.
        std::erase_if(suspects,
                      [&](Point p) { return !inside.contains(p) || cells[p] == 0 || tiler.find(cells, p) != nullptr; });
        std::map<std::pair<int, int>, uint8_t> changes;
        for (const Point p : suspects) {
            if (round >= filling_rounds)
                changes[{p.x, p.y}] = static_cast<uint8_t>(cells[p] - 1);
            else if (const Point gap = lowest_neighbor(cells, p); cells[gap] < cells[p])
                changes[{gap.x, gap.y}] = static_cast<uint8_t>(cells[gap] + 1);
        }
        for (const auto& [place, code] : changes) {
            const Point p{place.first, place.second};
            cells[p] = code;
            for_each_point(rect_at(p, {1, 1}).grown(1), [&](Point near) { suspects.push_back(near); });
        }
    }
}

/// Whether the tile with land at two opposite corners shows land between them.
bool joins_diagonally(const Tiler& tiler) {
    const Tileset& tileset = tiler.tileset();
    const auto middle_of = [&](Mask mask) -> std::optional<Color> {
        const Choices* const choices = tiler.find(neighborhood(1, mask), {1, 1});
        if (choices == nullptr) return std::nullopt;
        const int id = static_cast<int>(choices->front().tile & gid::number) - 1;
        if (id < 0) return Color{};
        const Rect area = tileset.area_of(id);
        return average_color(tileset.pixels_of(id), area.grown(-std::min(area.width, area.height) * 3 / 8));
    };
    const std::optional<Color> land = middle_of(Mask::all);
    const std::optional<Color> water = middle_of(Mask::n | Mask::s);
    return std::ranges::all_of(std::array{Mask::ne | Mask::sw, Mask::nw | Mask::se}, [&](Mask corners) {
        const std::optional<Color> middle = middle_of(Mask::sides | corners);
        return middle && land && water && middle->a > 128 &&
               4 * distance_squared(*middle, *land) < distance_squared(*middle, *water);
    });
}

/// How many of the four cells right of and below `p` are land. The picture shows land between them if all are.
int land_round(const Grid& cells, Point p) {
    int count = 0;
    for_each_point(rect_at(p, {2, 2}), [&](Point cell) { count += cells[cell] > 0 ? 1 : 0; });
    return count;
}

}  // namespace

int joined_terrains(const Tiler& tiler) {
    int count = 1;
    while (count < std::ssize(tiler.terrains()->kinds) && count_drawn(tiler, count, true) > 0) ++count;
    return count;
}

std::function<Grid(Rect)> bend_to_tiles(std::function<Grid(Rect)> make, Rect known, const Tiler& tiler) {
    const int terrains = joined_terrains(tiler);
    bool is_complete = true;
    for (int upper = 1; upper < terrains; ++upper) is_complete = is_complete && count_drawn(tiler, upper, false) == 256;
    if (is_complete) return make;
    return [cells = Cells<uint8_t>(known, std::move(make)), tiler](Rect area) {
        const Rect near = intersect(area.grown(bend_margin), cells.area());
        Grid bordered = with_border(cells, near);
        mend(bordered, tiler);
        return bordered.crop(rect_at(area.origin() - near.origin() + Point{1, 1}, area.size()));
    };
}

void widen_necks(Grid& cells, const Tiler& tiler) {
    if (cells.width() < 2 || cells.height() < 2) return;
    const Grid land = make_plane({cells.width() - 1, cells.height() - 1},
                                 [&](Point p) { return static_cast<uint8_t>(land_round(cells, p)); });
    const Areas pieces = find_areas(where_cells(land, [](uint8_t count) { return count == 4; }));
    if (pieces.sizes.size() < 2) return;
    // The cheapest way from the largest piece to every corner that touches land. Shown land costs nothing.
    const bool diagonals = joins_diagonally(tiler);
    Plane<int> costs(land.size(), INT32_MAX);
    Grid steps_back(land.size());
    const Point start = pieces.firsts[pieces.largest()];
    costs[start] = 0;
    for (std::deque<Point> queue{start}; !queue.empty();) {
        const Point p = queue.front();
        queue.pop_front();
        for (int d = 0; d < 8; ++d) {
            const Point next = p + neighbors8[d];
            const int count = land.value_or(next, 0);
            const int cost = costs[p] + (count == 4 ? 0 : 1);
            if (count == 0 || cost >= costs[next] || (d % 2 == 1 && !(diagonals && count == 4 && land[p] == 4)))
                continue;
            costs[next] = cost;
            steps_back[next] = static_cast<uint8_t>(d ^ 4);
            if (count == 4)
                queue.push_front(next);
            else
                queue.push_back(next);
        }
    }
    for (Point p : pieces.firsts)
        for (; costs[p] > 0 && costs[p] < INT32_MAX; p = p + neighbors8[steps_back[p]]) {
            costs[p] = 0;
            for_each_point(rect_at(p, {2, 2}), [&](Point cell) { cells[cell] = std::max<uint8_t>(cells[cell], 1); });
        }
}

}  // namespace gk
