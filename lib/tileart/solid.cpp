#include "tileart/solid.hpp"

#include "base/math.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

/// How far the coast is from the top, right, bottom and left of a tile.
using Insets = std::array<int, 4>;

/// Takes away repeated corners, and those on a straight line.
Polygon simplified(Polygon polygon) {
    for (size_t i = 0; i < polygon.size() && polygon.size() > 2;) {
        const Point in = polygon[i] - polygon[(i + polygon.size() - 1) % polygon.size()];
        const Point out = polygon[(i + 1) % polygon.size()] - polygon[i];
        if (in.x * out.y != in.y * out.x) {
            ++i;
            continue;
        }
        polygon.erase(polygon.begin() + static_cast<int>(i));
        i = 0;
    }
    return polygon;
}

/// Fits a coast to one tile. Its corners are numbered as directions are.
class CoastFitter {
public:
    CoastFitter(const Grid& cover, Mask mask, Insets insets) : cover_(cover), mask_(mask), insets_(insets) {}

    std::vector<Polygon> inside() const {
        Polygon polygon;
        for (const int corner : {7, 1, 3, 5}) append(polygon, coast_round(corner));
        return {simplified(polygon)};
    }

    /// One piece for each run of corners that open sides join. An island's surroundings are cut in two.
    std::vector<Polygon> outside() const {
        const bool island = mask_ == Mask::none;
        const auto is_cut = [&](int side) { return island ? side % 4 == 2 : has(mask_, side); };
        const int middle = (insets_[0] + size() - insets_[2]) / 2;
        const auto cut_at = [&](int side, int inset) { return Point{side % 8 == 2 ? size() - inset : inset, middle}; };
        std::vector<Polygon> pieces;
        for (const int first : {1, 3, 5, 7}) {
            if (!is_cut(first - 1) || quarter_of(mask_, first) == Quarter::filled) continue;
            Polygon piece;
            if (island) piece = {cut_at(first - 1, 0), cut_at(first - 1, insets_[first / 2])};
            int last = first;
            while (!is_cut(last + 1)) last += 2;
            for (int corner = first; corner <= last; corner += 2) append(piece, coast_round(corner % 8));
            if (island) append(piece, {cut_at(last + 1, insets_[(last + 1) / 2 % 4]), cut_at(last + 1, 0)});
            for (int corner = last; corner >= first; corner -= 2) piece.push_back(from(corner % 8, {}));
            pieces.push_back(simplified(piece));
        }
        return pieces;
    }

private:
    static void append(Polygon& polygon, const Polygon& more) {
        polygon.insert(polygon.end(), more.begin(), more.end());
    }
    static bool is_right(int corner) { return corner < 4; }
    static bool is_bottom(int corner) { return corner == 3 || corner == 5; }
    int size() const { return cover_.width(); }

    /// The point that is so far into the tile from a corner.
    Point from(int corner, Point in) const {
        return {is_right(corner) ? size() - in.x : in.x, is_bottom(corner) ? size() - in.y : in.y};
    }

    /// The side of the half square that has as many pixels as `area` has of that cover.
    int bevel(int corner, Rect area, uint8_t cover) const {
        int count = 0;
        for_each_point(area, [&](Point in) {
            const Point p = from(corner, in) - Point{is_right(corner) ? 1 : 0, is_bottom(corner) ? 1 : 0};
            count += cover_[p] == cover ? 1 : 0;
        });
        return isqrt(int64_t{2} * count);
    }

    /// Clockwise.
    Polygon coast_round(int corner) const {
        const int side = is_right(corner) ? 1 : 3;
        const int end = is_bottom(corner) ? 2 : 0;
        const int x = insets_[side];
        const int y = insets_[end];
        // A corner shares a side with the next one where both are cut off.
        const auto room = [&](int near) {
            const int far = near ^ 2;
            return has(mask_, 2 * far) ? size() - insets_[near] : (size() - insets_[near] - insets_[far]) / 2;
        };
        Polygon points;
        switch (quarter_of(mask_, corner)) {
        case Quarter::filled: points = {{0, 0}}; break;
        case Quarter::vertical: points = {{x, 0}}; break;
        case Quarter::horizontal: points = {{0, y}}; break;
        case Quarter::outer_corner: {
            const int cut = bevel(corner, {x, y, room(side), room(end)}, 0);
            points = {{x, y + std::min(cut, room(end))}, {x + std::min(cut, room(side)), y}};
            break;
        }
        case Quarter::inner_corner: {
            // A step of a pixel is not worth two more corners.
            const int cut = bevel(corner, {0, 0, x, y}, 1) + 1;
            points = {{0, y}, {std::max(0, x - cut), y}, {x, std::max(0, y - cut)}, {x, 0}};
            if (cut <= 2) points = {{0, y}, {x, y}, {x, 0}};
            if (2 * cut >= std::max(x, y) + 2 && cut > 2) points = {{0, y}, {x, 0}};
        }
        }
        for (Point& point : points) point = from(corner, point);
        if (is_right(corner) != is_bottom(corner)) std::ranges::reverse(points);
        return points;
    }

    const Grid& cover_;
    Mask mask_;
    Insets insets_;
};

/// In an artist's tiles, the upper terrain is what is opaque and looks more like it than like the lower.
void guess_covers(Sheet& sheet, int transition) {
    const Image& upper = find_tile(sheet, Slot::shaped, Mask::all, transition).image;
    const Image& plain = find_tile(sheet, Slot::plain, Mask::none, transition).image;
    const Image& top_left = find_tile(sheet, Slot::shaped, Mask::e | Mask::se | Mask::s, transition).image;
    const Image lower = is_blank(plain) ? Image(upper.size(), top_left[{0, 0}]) : plain;
    const Color upper_color = average_color(upper, upper.bounds());
    const Color lower_color = average_color(lower, lower.bounds());
    for (size_t i = 0; i < sheet.slots.size(); ++i) {
        Tile& tile = sheet.tiles[i];
        if (sheet.slots[i].role != Slot::shaped || sheet.slots[i].transition != transition ||
            !tile.cover.values().empty())
            continue;
        tile.cover = make_plane(upper.size(), [&](Point p) -> uint8_t {
            const Color c = tile.image[p];
            const auto gap = [&](Color here, Color usual) {
                return std::min(distance_squared(c, here), distance_squared(c, usual));
            };
            if (c.a < 128) return 0;
            return lower_color.a < 128 || gap(upper[p], upper_color) <= gap(lower[p], lower_color) ? 1 : 0;
        });
    }
}

/// The average over the middles of all straight coasts.
Insets measure_insets(const Sheet& sheet, int transition) {
    const int size = sheet.tile_size;
    Insets insets{};
    for (int side = 0; side < 4; ++side) {
        int64_t uncovered = 0;
        int64_t lines = 0;
        for (size_t i = 0; i < sheet.slots.size(); ++i) {
            const Slot& slot = sheet.slots[i];
            const int open = 2 * side;
            if (slot.role != Slot::shaped || slot.transition != transition || has(slot.mask, open) ||
                !has(slot.mask, open + 3) || !has(slot.mask, open + 5))
                continue;
            for (int along = size / 8; along < size - size / 8; ++along, ++lines)
                for (int in = 0; in < size; ++in) {
                    const int across = side == 0 || side == 3 ? in : size - 1 - in;
                    const Point p = side % 2 == 0 ? Point{along, across} : Point{across, along};
                    if (sheet.tiles[i].cover[p] != 0) break;
                    ++uncovered;
                }
        }
        const auto average = static_cast<int>(round_div(uncovered, std::max<int64_t>(1, lines)));
        // A tile of a pixel or two has no room for a coast.
        insets[side] = size > 2 ? std::clamp(average, 1, size - 2) : 0;
    }
    for (int side = 0; side < 2; ++side)
        while (insets[side] + insets[side + 2] >= size) --insets[insets[side] > insets[side + 2] ? side : side + 2];
    return insets;
}

/// The plain ground lies under its shore too, so only a second tile of it, for open water, can be solid.
void add_open_ground(Sheet& sheet, const Polygon& square) {
    for (size_t i = 0, count = sheet.slots.size(); i < count; ++i) {
        if (sheet.slots[i].role != Slot::plain || sheet.slots[i].repeated) continue;
        sheet.slots.push_back(sheet.slots[i]);
        sheet.tiles.emplace_back(Tile(sheet.tiles[i])).shapes = {square};
    }
    sheet.has_shore = true;
}

/// A river runs on under a path, where it must stop nobody.
void add_buried_twins(Sheet& sheet, int transition) {
    for (size_t i = 0, count = sheet.slots.size(); i < count; ++i) {
        if (sheet.slots[i].role != Slot::shaped || sheet.slots[i].repeated || sheet.slots[i].transition != transition)
            continue;
        sheet.slots.emplace_back(Slot(sheet.slots[i])).repeated = true;
        sheet.tiles.emplace_back(Tile(sheet.tiles[i])).shapes.clear();
        sheet.tiles[i].buried_twin = sheet.tiles.size() - 1;
    }
}

}  // namespace

void add_shapes(Sheet& sheet, const std::vector<bool>& solid) {
    const int size = sheet.tile_size;
    const Polygon square{{0, 0}, {size, 0}, {size, size}, {0, size}};
    for (int transition = 0; transition + 1 < std::ssize(solid); ++transition) {
        const bool lower = solid[transition] && (!sheet.overlay || transition == 0);
        const bool upper = solid[transition + 1];
        if (!lower && !upper) continue;
        guess_covers(sheet, transition);
        const Insets insets = measure_insets(sheet, transition);
        // Side tiles can't know their corners, so ours leave them all open.
        const Grid& full = find_tile(sheet, Slot::shaped, Mask::all, transition).cover;
        const Mask drawn = sheet.layout->type == SetType::edge && full[{0, 0}] == 0 ? Mask::sides : Mask::all;
        for (size_t i = 0; i < sheet.slots.size(); ++i) {
            const Slot& slot = sheet.slots[i];
            Tile& tile = sheet.tiles[i];
            if (slot.role == Slot::unused || slot.transition != transition) continue;
            const CoastFitter coast(tile.cover, slot.mask & drawn, insets);
            if (slot.role == Slot::plain ? lower && !sheet.overlay : lower && upper)
                tile.shapes = {square};
            else if (slot.role == Slot::shaped)
                tile.shapes = upper ? coast.inside() : coast.outside();
        }
    }
    for (size_t i = 0; i < solid.size(); ++i)
        if (solid[i]) sheet.solid.push_back(sheet.terrains[i].name);
    if (!sheet.overlay) return;
    if (solid[0] && sheet.terrains[0].name != no_terrain) add_open_ground(sheet, square);
    for (auto terrain = solid.begin() + 1; terrain != solid.end(); ++terrain)
        if (*terrain && std::find(terrain, solid.end(), false) != solid.end())
            add_buried_twins(sheet, static_cast<int>(terrain - solid.begin()) - 1);
}

}  // namespace gk
