#pragma once

#include <functional>
#include <map>

#include "base/io.hpp"
#include "base/plane.hpp"
#include "level/legend.hpp"

namespace gk {

/// One code a cell.
using Grid = Plane<uint8_t>;

using Properties = std::map<std::string, std::string>;

inline std::string property(const Properties& properties, const std::string& name) {
    const auto found = properties.find(name);
    return found == properties.end() ? "" : found->second;
}

struct Object {
    std::string kind;
    /// Its footprint.
    Rect cells;
    bool operator==(const Object&) const = default;
};

inline constexpr std::string_view start_kind = "start";
inline constexpr int max_layers = 255;

/// All of a level but its cells.
struct LevelInfo {
    std::string name;
    Size size;
    std::vector<Object> objects{};
    Properties properties{};
    Location where{};
};

struct Level : LevelInfo {
    std::vector<Grid> layers;

    const Grid& grid() const { return layers.front(); }
};

/// A level whose cells are made or read on demand, so that it may be larger than memory.
struct LazyLevel : LevelInfo {
    /// Safe to call from several threads, for any area within `reach`.
    std::function<Grid(int layer, Rect area)> cells;
    int layers = 1;
    /// More than the level itself where it is a region of a larger world, or wraps.
    Rect reach = whole(size);
    /// Where cell 0,0 lies in that larger world.
    Point origin{};
};

Level make_level(std::string name, Grid grid);
LazyLevel as_lazy(Level level);
Level load_level(const LazyLevel& level);

/// `area` and one more cell all round. A neighbor out of reach is a copy of the nearest cell.
Grid cells_with_border(const LazyLevel& level, int layer, Rect area);

/// Encodes a level's rows in parallel, a strip at a time, and hands the bytes to `write` in order.
void stream_cells(Size size, const std::function<void(Rect strip, Bytes& encoded)>& encode,
                  const std::function<void(ByteView)>& write, Host& host);

}  // namespace gk
