#include "overworld/village.hpp"

#include "level/flood.hpp"
#include "overworld/least_cost.hpp"

namespace gk::overworld {
namespace {

class Builder {
public:
    Builder(const VillageSite& site, Patch ground, const Recipe& recipe, Seed seed)
        : site_(site), ground_(std::move(ground)), recipe_(recipe), seed_(seed), random_(seed) {}

    Village run() && {
        const Rect square = brush_at(site_.middle, recipe_.roads.width).grown(1);
        pave({square.x, square.y, square.width, square.height - 1});
        build(site_.first_house);
        if (!recipe_.villages.landmarks.empty()) add_landmark(random_.pick(recipe_.villages.landmarks));
        std::vector<int> houses = recipe_.villages.houses;
        random_.shuffle(houses);
        std::iter_swap(houses.begin(), std::ranges::find(houses, site_.first_house.cutout));
        const int count = random_.between((recipe_.villages.size * 2 + 2) / 3, recipe_.villages.size);
        for (int i = 1; i < count; ++i) add_house(houses[i % houses.size()]);
        return std::move(village_);
    }

private:
    void pave(Rect piece) { ground_.mark(village_.paving.emplace_back(piece), cell::road); }

    Point door_of(const Placed& house) const {
        const Cutout& cutout = recipe_.cutouts[house.cutout];
        return house.cell() + Point{cutout.door, cutout.footprint.height};
    }

    void build(const Placed& building) {
        ground_.mark(cells_of_picture(building, recipe_), cell::solid);
        village_.buildings.push_back(building);
        if (recipe_.cutouts[building.cutout].kind == house_kind) village_.doors.push_back(door_of(building));
    }

    bool has_room(Rect lot) const { return ground_.lacks(lot, cell::road) && ground_.all(lot.grown(1), cell::is_free); }

    /// The best `count` places with room for it, by `rank(const Placed&)`, lowest first. Those with no rank are left
    /// out.
    template <class Rank>
    std::vector<Placed> lots(int cutout, size_t count, Rank rank) const {
        std::vector<std::pair<int, Point>> ranked;
        const Rect lot = cells_of_picture(Placed::at({}, cutout), recipe_);
        for_each_point(ground_.area, [&](Point p) {
            const Rect needed = lot.moved(p).grown(1);
            if (!cell::is_free(ground_[p]) || intersect(needed, ground_.area) != needed) return;
            if (const std::optional<int> cost = rank(Placed::at(p, cutout))) ranked.emplace_back(*cost, p);
        });
        std::ranges::stable_sort(ranked, {}, &std::pair<int, Point>::first);
        std::vector<Placed> found;
        for (const auto& [cost, p] : ranked)
            if (found.size() < count && has_room(lot.moved(p))) found.push_back(Placed::at(p, cutout));
        return found;
    }

    int distance_from_middle(Point p) const {
        return ihypot(int64_t{10} * (p.x - site_.middle.x), int64_t{12} * (p.y - site_.middle.y));
    }

    void add_landmark(int cutout) {
        for (const Placed& landmark :
             lots(cutout, 1, [&](const Placed& one) { return std::optional(distance_from_middle(one.cell())); }))
            build(landmark);
    }

    /// Near the middle, and nearer still to a road.
    void add_house(int cutout) {
        std::vector<Point> paved = find_cells(where_cells(ground_.cells, is_dry_road), 1);
        const Plane<int> to_road = walking_distances(where_cells(ground_.cells, cell::is_free), std::move(paved));
        const Seed whim = seed_.derive(village_.buildings.size());
        const auto rank = [&](const Placed& house) -> std::optional<int> {
            const Point door = door_of(house);
            const int lane = to_road[door - ground_.area.origin()];
            if (lane == unreached) return std::nullopt;
            return distance_from_middle(door) + 13 * lane + static_cast<int>(white_noise(whim, door) % 30);
        };
        constexpr size_t most_tries = 12;
        for (const Placed& house : lots(cutout, most_tries, rank)) {
            const Point door = door_of(house);
            const std::vector<Point> lane = lane_from(door, cells_of_picture(house, recipe_));
            if (lane.empty() || std::ssize(lane) > to_road[door - ground_.area.origin()] + 3) continue;
            if (!is_dry_road(ground_[door]))
                for (const Point p : lane) pave(lane_at(p));
            return build(house);
        }
    }

    static bool is_dry_road(uint8_t bits) { return (bits & cell::road) != 0 && cell::is_free(bits); }
    Rect lane_at(Point p) const { return rect_at(p, {recipe_.roads.lane_width, recipe_.roads.lane_width}); }

    /// It ends wholly on a road, so that corner tiles show the two as joined.
    std::vector<Point> lane_from(Point door, Rect house) const {
        if (is_dry_road(ground_[door])) return {door};
        return least_cost_way(
            intersect(ground_.area, square_round(door, 12)), door,
            [&](Point p) {
                return !overlap(lane_at(p), house) && ground_.all(lane_at(p), cell::is_free) ? StepCost{10, 12}
                                                                                             : StepCost{};
            },
            [&](Point p) { return ground_.all(lane_at(p), is_dry_road) ? 0 : 1; });
    }

    const VillageSite& site_;
    Patch ground_;
    const Recipe& recipe_;
    Seed seed_;
    Random random_;
    Village village_;
};

}  // namespace

Village build_village(const VillageSite& site, Patch ground, const Recipe& recipe, Seed seed) {
    return Builder(site, std::move(ground), recipe, seed).run();
}

}  // namespace gk::overworld
