#include "world/enlarge.hpp"

#include <cstring>

namespace gk {
namespace {

/// Cells move in four rounds, no two neighbors in the same one, so a move is felt this far.
constexpr int rounds = 4;

void roughen(Heights& heights, Point origin, Size world, Seed seed, int roughness) {
    for (int y = 0; y < heights.height(); ++y) {
        const NoiseRow noise(seed, wrap(origin.y + y, world.height));
        for (int x = 0; x < heights.width();) {
            const int from = wrap(origin.x + x, world.width);
            const int count = std::min(heights.width() - x, world.width - from);
            uint16_t* const row = &heights[{x, y}];
            for (int i = 0; i < count; ++i) {
                const int change = static_cast<int16_t>(noise[from + i] >> 16) * static_cast<int16_t>(roughness) >> 15;
                row[i] = static_cast<uint16_t>(std::clamp(row[i] + change, 0, 65535));
            }
            x += count;
        }
    }
}

/// Stretches of children whose slots follow each other.
struct Run {
    int x;
    int slot;
    int count;
};

std::vector<Run> runs_of(const DoubledAxis& axis, int first, int count, int first_parent) {
    std::vector<Run> runs;
    for (int x = 0; x < count; ++x) {
        const int slot = axis.slot(first + x) - 2 * first_parent;
        if (runs.empty() || runs.back().slot + runs.back().count != slot) runs.push_back({x, slot, 0});
        ++runs.back().count;
    }
    return runs;
}

/// Three parts of `near` to one of `far`, in a form that compilers turn into two vector averages.
constexpr uint16_t three_to_one(uint16_t near, uint16_t far) {
    return static_cast<uint16_t>((near + static_cast<uint16_t>((near + far + 1) >> 1) + 1) >> 1);
}

/// Heights interpolated, and terrains copied.
Relief double_up(const Enlargement& step, const Relief& parents, Point parent_origin, Rect area) {
    const int width = parents.heights.width();
    const std::vector<Run> runs = runs_of(step.across, area.x, area.width, parent_origin.x);
    Relief children{Heights(area.size()), Grid(area.size())};
    Heights scratch({2 * width, 2});
    Bytes terrain_slots(2 * static_cast<size_t>(width));
    uint16_t* const mixed = scratch.row(0).data();
    uint16_t* const heights = scratch.row(1).data();
    uint8_t* const terrains = terrain_slots.data();
    for (int y = 0; y < area.height; ++y) {
        const int slot = step.down.slot(area.y + y) - 2 * parent_origin.y;
        const uint16_t* const near = parents.heights.row(slot / 2).data();
        const uint16_t* const far = parents.heights.row(slot / 2 + slot % 2 * 2 - 1).data();
        const uint8_t* const inherited = parents.terrains.row(slot / 2).data();
        for (int x = 0; x < width; ++x) mixed[x] = three_to_one(near[x], far[x]);
        for (int x = 1; x < width - 1; ++x) {
            heights[2 * x] = three_to_one(mixed[x], mixed[x - 1]);
            heights[2 * x + 1] = three_to_one(mixed[x], mixed[x + 1]);
        }
        for (int x = 0; x < width; ++x) terrains[2 * x] = terrains[2 * x + 1] = inherited[x];
        for (const Run run : runs) {
            std::copy_n(heights + run.slot, run.count, &children.heights[{run.x, y}]);
            std::copy_n(terrains + run.slot, run.count, &children.terrains[{run.x, y}]);
        }
    }
    return children;
}

/// The cells whose height has left their terrain's band.
std::vector<Point> find_strays(const Relief& relief, const Bands& bands) {
    std::vector<Point> strays;
    const int width = relief.terrains.width();
    Bytes by_height(width);
    uint8_t* const wanted = by_height.data();
    for (int y = 0; y < relief.terrains.height(); ++y) {
        const uint16_t* const heights = relief.heights.row(y).data();
        const uint8_t* const terrains = relief.terrains.row(y).data();
        std::fill_n(wanted, width, 0);
        for (size_t band = 1; band + 1 < bands.floors.size(); ++band) {
            const auto floor = static_cast<uint16_t>(bands.floors[band]);
            for (int x = 0; x < width; ++x) wanted[x] = static_cast<uint8_t>(wanted[x] + (heights[x] >= floor ? 1 : 0));
        }
        constexpr int block = 16;
        for (int left = 0; left < width; left += block) {
            if (left + block <= width && std::memcmp(wanted + left, terrains + left, block) == 0) continue;
            for (int x = left; x < std::min(left + block, width); ++x)
                if (wanted[x] != terrains[x]) strays.push_back({x, y});
        }
    }
    return strays;
}

}  // namespace

bool may_cross(const Grid& terrains, Point p, int lower) {
    std::array<int, 8> high{};
    for (int d = 0; d < 8; ++d) {
        high[d] = terrains[p + neighbors8[d]] - lower;
        if (high[d] != 0 && high[d] != 1) return false;
    }
    int groups = 0;
    for (int d = 0; d < 8; d += 2) groups += high[d] - high[d] * high[d + 1] * high[(d + 2) % 8];
    return groups == 1;
}

Rect Enlargement::parents_of(Rect area) const {
    const Rect felt = area.grown(rounds);
    const Point first{across.parent(felt.x), down.parent(felt.y)};
    const Point last{across.parent(felt.right() - 1), down.parent(felt.bottom() - 1)};
    return rect_at(first, {last.x - first.x + 1, last.y - first.y + 1}).grown(1);
}

Relief Enlargement::apply(Relief parents, Rect area, const Bands& bands) const {
    const Size world = size();
    const Point parent_origin = parents_of(area).origin();
    const Rect felt = area.grown(rounds);
    roughen(parents.heights, parent_origin, {(world.width + 1) / 2, (world.height + 1) / 2}, seed, roughness);
    Relief relief = double_up(*this, parents, parent_origin, felt);
    const std::vector<Point> strays = find_strays(relief, bands);
    std::array<std::vector<std::pair<Point, uint8_t>>, rounds> moves;
    for (const Point p : strays) {
        const Point cell{wrap(felt.x + p.x, world.width), wrap(felt.y + p.y, world.height)};
        if (!whole(felt.size()).grown(-1).contains(p) || !(wraps || whole(world).grown(-1).contains(cell))) continue;
        // An only child is in the same round as its neighbor.
        if (across.is_only_child(cell.x) || down.is_only_child(cell.y)) continue;
        const uint8_t own = relief.terrains[p];
        const auto next = static_cast<uint8_t>(relief.heights[p] < bands.floors[own] ? own - 1 : own + 1);
        if (std::ranges::any_of(neighbors8, [&](Point step) { return relief.terrains[p + step] == next; }))
            moves[across.slot(cell.x) % 2 + down.slot(cell.y) % 2 * 2].emplace_back(p, next);
    }
    for (const auto& round : moves)
        for (const auto& [p, next] : round)
            if (may_cross(relief.terrains, p, std::min(next, relief.terrains[p]))) relief.terrains[p] = next;
    for (const Point p : strays) relief.heights[p] = bands.clamp(relief.heights[p], relief.terrains[p]);
    const Rect inner = rect_at({rounds, rounds}, area.size());
    return {relief.heights.crop(inner), relief.terrains.crop(inner)};
}

}  // namespace gk
