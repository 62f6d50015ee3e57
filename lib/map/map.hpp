// The one model that every reader of a map returns, and every writer takes.
#pragma once

#include "base/losses.hpp"
#include "map/projection.hpp"
#include "map/tileset.hpp"

namespace gk {

struct MapTileset {
    int first_gid = 1;
    TilesetPtr tileset;
    /// Only a template names it.
    bool implied = false;
};

struct TileRef {
    const Tileset* tileset = nullptr;
    int id = 0;

    bool has_pixels() const { return tileset != nullptr && tileset->has_pixels(id); }
};

/// One way that a file spells a cell: a symbol, a number, or something else such as a tile.
struct Spelling {
    std::string symbol{};
    std::optional<int> number{};
    /// What a message calls it where it is not a symbol.
    std::string description{};
    Location first_use{};
};

/// Of a map that grows as it is painted. Its cells are renumbered so that the first is 0,0.
struct Infinite {
    /// The size that its file declares all the same.
    Size declared;
    /// As the file numbers it.
    Point first_cell{};
    /// The box round its chunks that have a tile, which is what a picture shows.
    Rect filled{};
};

/// The side of the squares of cells that an infinite map grows by.
inline constexpr int chunk_side = 16;

struct Map {
    Size size;
    Size tile_size{16, 16};
    std::string name{};
    Location where{};
    Lattice lattice{};
    std::optional<Infinite> infinite{};
    /// Where its file's pixel 0,0 lies in a world of several maps.
    std::optional<Point> place{};
    /// Where cell 0,0 lies in the generated world that it is a region of.
    Point region_start{};
    std::optional<Color> background{};
    Spot parallax_origin{};

    /// Bottom first. A group comes before the layers in it.
    std::vector<Layer> layers{};
    /// Visits the footprints of more objects, which may be too many to hold in a layer. Only a pack reads them.
    std::function<void(const std::function<void(const std::string& kind, Rect cells)>&)> crowd{};
    /// Whether its layers hold tiles. Otherwise they have only codes.
    bool has_tiles = false;
    /// In order of `first_gid`.
    std::vector<MapTileset> tilesets{};
    /// What its codes mean.
    std::shared_ptr<const Legend> legend{};
    /// Until a legend settles them, its codes are indices into these.
    std::vector<Spelling> spellings{};
    /// Its codes don't tell all its tiles apart.
    bool coarse = false;

    Properties properties{};
    /// What its file says that only another file has a use for.
    Properties extras{};
    /// What its file holds that is not among the above.
    Losses unread{};
    std::vector<Flaw> flaws{};

    Projection projection() const;
    /// The pixels that a picture of its cells shows.
    Rect frame() const;
    /// The same with room for each layer's offset, as Tiled's rasterizer frames it.
    Rect roomy_frame() const;
    /// With what its groups hand down.
    Look look_of(const Layer& layer) const;

    /// Whether its legend describes a game of the user's own.
    bool has_roles() const { return legend && legend->describes_game(); }

    std::vector<const Layer*> cell_layers() const;
    int64_t object_count() const;
    /// Those of its first layer of cells.
    const Cells<uint8_t>& codes() const;

    /// The tileset that a tile's number points to, whether or not it has that tile.
    const MapTileset* owner_of(Gid tile) const;
    /// Whether `id` of one of its tilesets has a number. One that has grown may run into the numbers of the next.
    bool has_number(const MapTileset& entry, int id) const { return owner_of(entry.first_gid + id) == &entry; }
    /// No tileset if there is no such tile.
    TileRef find(Gid tile) const;
    /// The first number that no tileset has.
    int next_gid() const;
};

/// A map of one layer.
Map map_of(Cells<uint8_t> codes, Size size, std::string name);
Map map_of(Level level);
/// A map of one layer, which has only tiles.
Map map_of(Plane<Gid> tiles, TilesetPtr tileset);
void add_layer(Map& map, Cells<uint8_t> codes);
/// What a layer that no file named is called.
std::string layer_name(int index);
/// Gives the layers ids from 1, in order, and likewise all their objects.
void number_layers_and_objects(Map& map);

/// Its first layer's codes.
Level level_of(const Map& map);
/// Each tile that a layer has, with its flips.
std::set<Gid> tiles_in(const Layer& layer);
/// Where each map's pixel 0,0 lies in a world of them all. Those that have no place yet go in a row.
std::vector<Point> places_of(std::span<const Map> maps);
/// Holds all its tiles in memory.
void load_tiles(Map& map, Host& host);
/// Drops all layers but those with these names, the groups round them, and what is in a group that is named.
void keep_layers(Map& map, const std::vector<std::string>& names);

}  // namespace gk
