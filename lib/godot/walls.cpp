#include "godot/walls.hpp"

#include "autotile/icons.hpp"
#include "autotile/tile_roles.hpp"
#include "autotile/walkable.hpp"

namespace gk::godot {
namespace {

/// An overlay's sea lies under its land too, so without shapes its tiles can't say where it is in the way.
void add_sea_wall(Map& map) {
    const std::optional<Cells<uint8_t>> closed = closed_cells_of_overlay(map);
    if (!closed || map.tilesets.empty()) return;
    Layer wall{.name = "collision", .look = {.visible = false}};
    wall.tiles = {whole(map.size), [closed = *closed, tile = static_cast<Gid>(map.tilesets[0].first_gid)](Rect area) {
                      const Grid cells = closed.in(area);
                      return make_plane(cells.size(), [&](Point p) { return cells[p] * tile; });
                  }};
    map.layers.push_back(std::move(wall));
}

/// A tile for each role of the ground, which is its class, and last one for the top of a ladder.
Tileset role_tileset(Size tile_size) {
    Legend roles;
    for (const Role role : {Role::solid, Role::hazard, Role::platform, Role::ladder, Role::ladder}) {
        Kind& kind = roles.kinds.emplace_back(Kind{.name = std::string(name_of(role)), .role = role});
        kind.color = usual_color(roles, kind);
    }
    Tileset tileset = icon_tileset(roles.kinds, 0, tile_size);
    tileset.name = "roles";
    const auto filled = [&](Properties properties) {
        return std::make_shared<const Layer>(
            Layer{.type = Layer::of_objects,
                  .objects = {{.extent = spot_of(tile_size), .properties = std::move(properties)}}});
    };
    tileset.tiles[0].shapes = filled({});
    tileset.tiles[2].shapes = tileset.tiles[4].shapes = filled({{one_way_property, "true", "bool"}});
    return tileset;
}

void add_roles(Map& map) {
    const Level level = played_level(map);
    const std::array<Kind, max_kinds> kinds = map.legend->by_code();
    const bool has_gravity = map.legend->movement && map.legend->movement->type == Movement::platformer;
    const auto ground_at = [&](Point p) {
        const bool is_door = level.grid.contains(p) && kinds[level.grid[p]].role == Role::door;
        const Role role = level.grid.contains(p) && !is_door ? kinds[level.beneath[p]].role : Role::none;
        return is_thing(role) || (role > Role::hazard && !has_gravity) ? Role::none : role;
    };
    const int first = map.next_gid();
    map.tilesets.push_back({first, std::make_shared<const Tileset>(role_tileset(map.tile_size))});
    map.layers.push_back({.name = "roles",
                          .look = {.visible = false},
                          .tiles = make_plane(map.size, [&](Point p) -> Gid {
                              const Role role = ground_at(p);
                              const bool is_top = role == Role::ladder && ground_at(p - Point{0, 1}) != Role::ladder;
                              return role == Role::none ? 0 : first + static_cast<int>(role) - (is_top ? 0 : 1);
                          })});
}

}  // namespace

void add_walls(Map& map) {
    if (map.has_roles())
        add_roles(map);
    else
        add_sea_wall(map);
}

}  // namespace gk::godot
