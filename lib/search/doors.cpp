#include "search/doors.hpp"

#include "autotile/overworld_rules.hpp"
#include "autotile/walkable.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "level/flood.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

/// The part of a tile object's picture that its collision shapes span, in the map's pixels. A house with none is solid.
Rect foot_of(const Map& map, const MapObject& object) {
    const TileRef tile = map.find(object.tile);
    if (!tile.tileset->has_tile(tile.id)) return {};
    const Rect picture = bounds_of(outline_of(map, object)).moved(tile.tileset->offset);
    const Size own = tile.tileset->area_of(tile.id).size();
    Rect foot;
    for (const std::vector<Spot>& shape : shapes_of(tile.tileset->info(tile.id)))
        foot = unite(foot, intersect(whole(own), bounds_of(shape)));
    if (foot.empty() && kind_of(map, object) == house_kind)
        foot = {0, own.height / 2, own.width, own.height - own.height / 2};
    if (foot.empty() || object.degrees != 0) return foot.empty() ? foot : picture;
    if ((object.tile & gid::flip_across) != 0) foot.x = own.width - foot.right();
    if ((object.tile & gid::flip_down) != 0) foot.y = own.height - foot.bottom();
    return {picture.x + scale(foot.x, picture.width, own.width), picture.y + scale(foot.y, picture.height, own.height),
            scale(foot.width, picture.width, own.width), scale(foot.height, picture.height, own.height)};
}

Grid walkable_cells(const Map& map) {
    Grid open = open_cells(map);
    for (const Layer& layer : map.layers)
        for (const MapObject& object : layer.objects) {
            const Rect foot = map.find(object.tile).tileset == nullptr ? Rect{} : foot_of(map, object);
            if (!foot.empty())
                open.fill(cells_touched(foot.moved(nearest(map.look_of(layer).offset)), map.tile_size), 0);
        }
    return open;
}

/// 1 wherever anything lies over the sea.
Grid drawn_land(const Map& map) {
    Grid land(map.size);
    const auto mark = [&](const auto& cells, auto is_land) {
        cells.for_each_row(land.bounds(), [&](Point first, const auto& row) {
            for (int x = 0; x < std::ssize(row); ++x)
                if (row[x] != 0 && land[first + Point{x, 0}] == 0 && is_land(row[x])) land[first + Point{x, 0}] = 1;
        });
    };
    for (const Layer* const layer : map.cell_layers()) {
        if (lowercase(layer->name) == sea_layer || is_collision_layer(*layer)) continue;
        if (!map.has_tiles) mark(layer->codes, [](uint8_t /*code*/) { return true; });
        mark(layer->tiles, [&](Gid gid) {
            const TileRef tile = map.find(gid);
            return tile.tileset == nullptr || tile.tileset->info(tile.id).kind != sea_layer;
        });
    }
    return land;
}

}  // namespace

std::vector<std::string> house_doubts(const Map& map) {
    if (find_property(map.properties, "region") != nullptr) return {};
    std::vector<Rect> houses;
    std::set<std::pair<int, int>> doors;
    for (const auto& [kind, cells] : footprints_of(map)) {
        if (lowercase(kind) == house_kind) houses.push_back(cells);
        if (lowercase(kind) == door_kind) doors.emplace(cells.y, cells.x);
    }
    std::vector<std::string> doubts;
    for (const Rect house : houses)
        if (doors.lower_bound({house.bottom(), house.x}) == doors.lower_bound({house.bottom(), house.right()}))
            doubts.push_back(
                fmt::format("cell {}: this house has no door in front of it; if it was moved, move its door and its "
                            "collision cells too",
                            house.origin()));
    return doubts;
}

std::vector<Problem> door_problems(const Map& map) {
    if (std::ranges::none_of(map.layers, is_collision_layer))
        return {{std::nullopt, "no layer is named 'collision', so nothing says what is in the way"}};
    std::map<std::string, std::vector<Point>, std::less<>> places;
    for (const Footprint& one : footprints_of(map)) places[lowercase(one.kind)].push_back(one.cells.origin());
    const std::vector<Point>& starts = places[std::string(start_kind)];
    const bool is_region = find_property(map.properties, "region") != nullptr;
    if (starts.empty() && !is_region) return {{std::nullopt, "no object has the class 'start'"}};
    Grid open = walkable_cells(map);
    const Grid land = drawn_land(map);
    std::ranges::transform(open.values(), land.values(), open.values().begin(), std::bit_and<>());
    if (!starts.empty() && open[starts[0]] == 0) return {{starts[0], "the start is blocked"}};

    // A walk begins at the start, on another landmass at its first village, and in a region anywhere on the edge too.
    // A world of one landmass stays one, whatever has been cut through it.
    const std::string shape = property(map.properties, "shape");
    const Areas landmasses = find_areas(shape == "island" || shape == "continent" ? Grid(map.size, 1) : land);
    std::map<int, Point> origins;
    for (const std::vector<Point>& cells : {starts, places[std::string(village_kind)]})
        for (const Point p : cells)
            if (open[p] != 0) origins.try_emplace(landmasses.index[p], p);
    std::vector<Point> front;
    front.reserve(origins.size());
    for (const auto& [landmass, p] : origins) front.push_back(p);
    for_each_point(is_region ? open.bounds() : Rect{}, [&](Point p) {
        if (open[p] != 0 && !open.bounds().grown(-1).contains(p)) front.push_back(p);
    });
    const Plane<int> steps = walking_distances(open, std::move(front));

    std::vector<Problem> problems;
    for (const Point door : places[std::string(door_kind)]) {
        if (open[door] != 0 && steps[door] != unreached) continue;
        const auto origin = origins.find(landmasses.index[door]);
        std::string from = "the start, or any village on its landmass";
        if (origin != origins.end())
            from =
                fmt::format("the {} at {}", !starts.empty() && origin->second == starts[0] ? start_kind : village_kind,
                            origin->second);
        problems.push_back({door, open[door] == 0 ? "the door is blocked" : "the door can't be reached from " + from});
    }
    return problems;
}

}  // namespace gk
