#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "base/spot.hpp"
#include "map/property.hpp"

namespace gk {

/// A tile among all of a map's tilesets, counting from 1, with flips in the top bits. 0 is no tile.
using Gid = uint32_t;

namespace gid {
inline constexpr Gid flip_across = 0x80000000;
inline constexpr Gid flip_down = 0x40000000;
/// Applied before the other two. On a hexagonal map it is a turn of 60 degrees instead.
inline constexpr Gid transpose = 0x20000000;
/// Only on a hexagonal map.
inline constexpr Gid turn_120 = 0x10000000;
inline constexpr Gid number = 0x0fffffff;
/// The most tiles that a map's tilesets may number.
inline constexpr int limit = 1 << 22;
}  // namespace gid

enum class Outline : uint8_t { rectangle, ellipse, capsule, point, polygon, polyline };
inline constexpr std::array<const char*, 6> outline_names{"rectangle", "ellipse", "capsule",
                                                          "point",     "polygon", "polyline"};

/// The template that an object was made from. The object has all the template's values too.
struct TemplateLink {
    std::string path;
    /// The names of what the object gives for itself.
    std::vector<std::string> given{};
    /// False if the file couldn't be read.
    bool applied = true;
};

/// Places and sizes are as the file has them: in pixels, but along the cells' own axes on an isometric map.
struct MapObject {
    std::string name{};
    std::string kind{};
    Spot place{};
    Spot extent{};
    /// Clockwise about its place.
    double degrees = 0;
    double opacity = 1;
    int id = 0;
    Gid tile = 0;
    bool visible = true;
    Outline outline = Outline::rectangle;
    /// From its place.
    std::vector<Spot> points{};
    Properties properties{};
    /// What a file says of it that only another file has a use for, such as its text.
    Properties extras{};
    std::shared_ptr<const TemplateLink> link{};
};

}  // namespace gk
