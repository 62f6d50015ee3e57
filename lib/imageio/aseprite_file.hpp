#pragma once

// What an .aseprite file holds, with nothing yet drawn.

#include <map>

#include "base/losses.hpp"
#include "image/slice.hpp"
#include "imageio/aseprite_blend.hpp"

namespace gk::aseprite {

/// Each is its bytes a pixel.
enum class ColorMode : uint8_t { indexed = 1, gray = 2, rgba = 4 };

/// Layers are listed from the bottom up, with a group before its children.
struct Layer {
    enum Kind : uint8_t { image, group, tilemap };
    std::string name;
    Kind kind = image;
    bool visible = true;
    bool background = false;
    bool reference = false;
    Blend blend = Blend::normal;
    int opacity = 255;
    uint32_t tileset = 0;
    /// The groups that it is in, outermost first.
    std::vector<int> groups{};
};

/// How a tilemap's numbers are to be read.
struct TileBits {
    int bytes;
    uint32_t index;
    uint32_t flip_x;
    uint32_t flip_y;
    uint32_t flip_diagonally;
};

/// Pixels in the file's color mode, or the numbers of tiles. Linked cels share one.
struct Raster {
    Size size;
    std::optional<TileBits> tiles{};
    Bytes values{};
};

struct Cel {
    int layer = 0;
    Point corner{};
    int opacity = 255;
    /// How many layers it is moved up by.
    int z_index = 0;
    size_t raster = 0;
};

struct Frame {
    int milliseconds = 0;
    size_t palette = 0;
    /// By layer.
    std::map<int, Cel> cels{};
};

struct Tileset {
    Size tile;
    uint32_t count = 0;
    bool first_is_empty = true;
    /// The tiles, one below another. Nothing if they are kept in another file.
    std::optional<size_t> raster{};
};

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    bool reverse = false;
    bool pingpong = false;
    /// 0 for ever.
    int repeat = 0;
};

struct File {
    Location where;
    Size canvas{};
    ColorMode mode = ColorMode::rgba;
    uint8_t transparent_index = 0;
    /// A group is drawn apart and then blended as one. Otherwise it only holds and hides its children.
    bool composes_groups = false;
    bool custom_profile = false;

    std::vector<Layer> layers{};
    std::vector<Frame> frames{};
    std::vector<Raster> rasters{};
    /// A frame may change the palette. Each has the first 256 colors.
    std::vector<std::vector<Color>> palettes{{}};
    std::map<uint32_t, Tileset> tilesets{};
    std::vector<Tag> tags{};
    std::vector<Slice> slices{};
    Losses unread{};
};

/// Every claim of size is checked before any pixel is decompressed.
File read_file(Input& input);

}  // namespace gk::aseprite
