#include "overworld/roads.hpp"

#include "base/parallel.hpp"
#include "overworld/least_cost.hpp"
#include "overworld/road_network.hpp"

namespace gk::overworld {
namespace {

/// In cells.
constexpr int waypoint_gap = 8;
constexpr int leg_margin = 4;

/// A short part of a road, between two points that are clear.
struct Leg {
    Point from;
    Point to;
    /// It holds a way between them.
    Rect bounds;
    int road = 0;
    /// It may end sooner, on any earlier road that it meets.
    bool ends_road = false;
};

struct Roadworks {
    const Topography& land;
    const Sites& sites;
    int width;
    Meander meander;

    /// Where the road should be as it passes `straight`, if that is clear. It sways less near the ends.
    std::optional<Point> waypoint(Point straight, int to_end) const {
        const Point sway = meander(middle_of(straight));
        const int ease = 2 * meander.reach();
        const Point bent =
            cell_at(part_way(middle_of(straight), middle_of(straight) + sway, std::min(to_end, ease), ease));
        const int room = land.clearance(straight) - width;
        const Point point = square_round(straight, room).contains(bent) ? bent : straight;
        const Rect clear = brush_at(point, width).grown(3);
        return room >= 0 && sites.ground(clear).all(clear, cell::is_free) ? std::optional(point) : std::nullopt;
    }

    std::vector<Leg> legs_of(const Stretch& stretch) const {
        const std::vector<Point>& cells = stretch.cells;
        std::vector<Point> course;
        for (size_t i = 1; i < cells.size(); ++i) {
            const Point span = cells[i] - cells[i - 1];
            const int steps = std::max({1, std::abs(span.x), std::abs(span.y)});
            for (int step = 0; step < steps; ++step) course.push_back(part_way(cells[i - 1], cells[i], step, steps));
        }
        std::vector<Leg> legs;
        Leg leg{.from = cells.front(), .to = {}, .bounds = {}, .road = stretch.road};
        const auto pass = [&](Point p) { leg.bounds = unite(leg.bounds, square_round(p, width + leg_margin)); };
        const auto end_at = [&](Point p) {
            pass(leg.from);
            pass(leg.to = p);
            for (const Rect detour : sites.detours(leg.bounds)) leg.bounds = unite(leg.bounds, detour);
            legs.push_back(leg);
            leg.from = p;
            leg.bounds = {};
        };
        const auto length = static_cast<int>(course.size());
        for (int i = 0, next = waypoint_gap; i < length; ++i) {
            pass(course[i]);
            if (i < next || length - i < waypoint_gap / 2) continue;
            const std::optional<Point> point = waypoint(course[i], std::min(i, length - i));
            if (point) end_at(*point);
            next = i + (point ? waypoint_gap : 3);
        }
        end_at(cells.back());
        legs.back().ends_road = stretch.ends_road;
        return legs;
    }

    std::vector<Leg> legs_touching(const std::vector<Stretch>& stretches, Rect area, int threads) const {
        std::vector<std::vector<Leg>> found(stretches.size());
        parallel_for(threads, static_cast<int>(stretches.size()), [&](int item) {
            Rect bounds;
            for (const Point p : stretches[item].cells)
                bounds = unite(bounds, square_round(p, meander.reach() + 1 + width + leg_margin));
            for (const Rect detour : sites.detours(bounds)) bounds = unite(bounds, detour);
            if (overlap(bounds, area)) found[item] = legs_of(stretches[item]);
        });
        std::vector<Leg> touching;
        for (const std::vector<Leg>& legs : found)
            std::ranges::copy_if(legs, std::back_inserter(touching),
                                 [&](const Leg& leg) { return overlap(leg.bounds, area); });
        return touching;
    }

    /// It keeps near the straight line and off the banks, and crosses water straight and short.
    std::vector<Point> way_of(const Leg& leg, const Patch& ground) const {
        constexpr int step = 10;
        const Point line = leg.to - leg.from;
        const int length = std::max(1, ihypot(line.x, line.y));
        const auto cost = [&](Point p) -> StepCost {
            const Rect brush = brush_at(p, width);
            const int astray = std::abs((p.x - leg.from.x) * line.y - (p.y - leg.from.y) * line.x) * 3 / length;
            const int usual = step + std::min(astray, step);
            // Turns of uneven cost make the steps of a slope uneven.
            const int turn = 2 + static_cast<int>(white_noise(meander.seed, p) % (2 * step - 4));
            if (ground.all(brush.grown(1), cell::is_free)) return {usual, turn};
            if (!ground.all(brush, [](uint8_t bits) { return cell::is_free(bits & ~cell::river); })) return {};
            if (!ground.lacks(brush, cell::river)) return {usual + 6 * step, 200 * step};
            return {usual + step, ground.lacks(intersect(brush.grown(1), ground.area), cell::river) ? turn : 6 * step};
        };
        const auto estimate = [&](Point p) {
            const int left = step * (std::abs(p.x - leg.to.x) + std::abs(p.y - leg.to.y));
            if (!leg.ends_road) return left;
            return ground.all(brush_at(p, width),
                              [](uint8_t bits) { return (bits & (cell::road | cell::river)) == cell::road; })
                       ? 0
                       : std::min(left, 1);
        };
        return least_cost_way(ground.area, leg.from, cost, estimate);
    }

    /// `earlier` has the pieces of road that it may end on.
    Paving pave(const Leg& leg, const std::vector<Rect>& earlier) const {
        Patch ground = sites.ground(leg.bounds);
        for (const Rect piece : earlier) ground.mark(piece, cell::road);
        const std::vector<Point> way = way_of(leg, ground);
        if (way.empty())
            fail({}, "no road fits from cell {} to {}; try another seed, and please report this one", leg.from, leg.to);
        Paving paving;
        for (size_t first = 0, last = 1; last < way.size(); ++last) {
            const Point heading = way[last] - way[last - 1];
            if (last + 1 < way.size() && way[last + 1] - way[last] == heading) continue;
            paving.pieces.push_back(unite(brush_at(way[first], width), brush_at(way[last], width)));
            add_bridges(paving, ground, heading.x != 0);
            first = last;
        }
        return paving;
    }

    /// Over the water of the newest piece, and one cell onto each bank.
    static void add_bridges(Paving& paving, const Patch& ground, bool across) {
        const Rect piece = paving.pieces.back();
        const auto slices = [&](int first, int count) {
            return intersect(piece, across ? Rect{piece.x + first, piece.y, count, piece.height}
                                           : Rect{piece.x, piece.y + first, piece.width, count});
        };
        Rect span;
        for (int i = 0; i <= (across ? piece.width : piece.height); ++i) {
            if (!slices(i, 1).empty() && !ground.lacks(slices(i - 1, 3), cell::river))
                span = unite(span, slices(i, 1));
            else if (!span.empty())
                paving.crossings.push_back(
                    {across ? Crossing::bridge_across : Crossing::bridge_down, std::exchange(span, {})});
        }
    }
};

}  // namespace

Paving pave_roads(const Topography& topography, const Rivers& rivers, const Sites& sites, int width, Seed seed,
                  Rect area, int threads) {
    const Roadworks works{topography, sites, width, {seed.derive(0), 13, std::max(13, 2 * topography.pitch)}};
    const std::vector<Stretch> stretches = plan_stretches(topography, rivers, sites, seed.derive(1));
    std::vector<Leg> legs = works.legs_touching(stretches, area, threads);
    Rect felt = area;
    for (const Leg& leg : legs) felt = leg.ends_road ? unite(felt, leg.bounds) : felt;
    if (felt != area) legs = works.legs_touching(stretches, felt, threads);

    // A road's last leg comes after the others, so that it can meet one squarely and not run on beside it.
    std::vector<Paving> paved(legs.size());
    for (const bool last : {false, true})
        parallel_for(threads, static_cast<int>(legs.size()), [&](int item) {
            const Leg& leg = legs[item];
            if (leg.ends_road != last || (last && !overlap(leg.bounds, area))) return;
            std::vector<Rect> earlier;
            for (size_t other = 0; last && legs[other].road < leg.road; ++other)
                if (!legs[other].ends_road && overlap(legs[other].bounds, leg.bounds))
                    std::ranges::copy(paved[other].pieces, std::back_inserter(earlier));
            paved[item] = works.pave(leg, earlier);
        });
    Paving all;
    for (const Paving& leg : paved) {
        std::ranges::copy(leg.pieces, std::back_inserter(all.pieces));
        std::ranges::copy(leg.crossings, std::back_inserter(all.crossings));
    }
    for (const Plateau& plateau : sites.plateaus) {
        all.pieces.push_back({plateau.stairs.x, plateau.stairs.y - 2, width, width + 4});
        all.crossings.push_back({Crossing::stairs, plateau.stairs});
    }
    return all;
}

}  // namespace gk::overworld
