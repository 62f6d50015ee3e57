// The one table of map formats: how each is recognized, read and written, and what it holds.
#pragma once

#include "grids/grid_reader.hpp"
#include "tiled/tiled.hpp"

namespace gk {

/// The maps in a file of any format.
struct MapFile {
    int count = 1;
    /// `index` counts from 0, and is below `count`. A file of one map gives it up, so it is asked once.
    std::function<Map(int index)> map;
    /// 0 unless it is a pack.
    int pack_version = 0;
    /// That of a pack, or the game's that all its maps are given.
    std::optional<Legend> legend{};
};

/// What reading a map may need. Threads may share it.
struct MapReading {
    /// `host` must outlive the maps.
    explicit MapReading(Host& host, GridOptions grid = {}) : grid(std::move(grid)), tiled(host) {}

    GridOptions grid;
    TiledReader tiled;
};

class MapWriter;

struct MapFormat {
    enum Holds : uint8_t {
        /// The codes of one layer, and nothing else.
        cells,
        /// All of a map, with tiles for its codes.
        tiles,
        /// The same for an engine, which needs every image.
        scene,
        /// Any number of maps, with their codes.
        levels,
        /// Any number of maps, with tiles, each in its place.
        places,
        /// The same for an engine.
        scenes,
    };

    std::string_view extension;
    Holds holds;
    /// Null for a format that is only written.
    bool (*recognizes)(Input&);
    MapFile (*read)(const InputPtr&, const MapReading&, Host&);
    /// Is given one map, unless it holds more.
    void (*write)(MapWriter&, std::span<const Map>, const Target&);

    bool holds_many() const { return holds >= levels; }
    bool has_places() const { return holds >= places; }
    bool is_for_engine() const { return holds == scene || holds == scenes; }
    /// A file of it is one level, so a folder of levels is made of such files.
    bool is_loose_level() const { return recognizes != nullptr && !holds_many(); }
};

const MapFormat& map_format(std::string_view extension);
/// The extensions of the formats that pass `test`, with `usual` first.
Formats map_extensions(std::string_view usual, const std::function<bool(const MapFormat&)>& test);

/// By the content, and by the name where that doesn't tell. What is nothing else is a grid.
const MapFormat& format_of(Input& input);

/// Of any format. A legend that describes a game is given to each map as it is read.
MapFile read_map_file(const InputPtr& input, const MapReading& reading, Host& host);

/// One of the file's maps, or with no `level` all of them. `level` counts from 1.
std::vector<Map> maps_in(const MapFile& file, std::optional<int> level, const Location& where);

}  // namespace gk
