#pragma once

#include "base/losses.hpp"
#include "image/format.hpp"
#include "map/mask.hpp"

namespace gk {

/// Which parts of a tile a terrain set matches.
enum class SetType { mixed, corner, edge };
inline constexpr std::array<std::string_view, 3> set_type_names{"mixed", "corner", "edge"};

constexpr Mask matched_by(SetType type) {
    return type == SetType::mixed ? Mask::all : type == SetType::corner ? Mask::corners : Mask::sides;
}

/// A terrain for each direction of a mask, counting from 1; 0 is none.
using WangId = std::array<uint8_t, 8>;

/// The terrain that stands for transparency.
inline constexpr std::string_view no_terrain = "none";

struct Terrain {
    std::string name;
    Color color;
    /// The tile that shows it plain, or -1.
    int tile = -1;
};

struct WangTile {
    int tile = 0;
    WangId terrains{};
};

struct TerrainSet {
    std::string name;
    SetType type = SetType::mixed;
    std::vector<Terrain> terrains{};
    std::vector<WangTile> tiles{};
};

struct AnimationStep {
    int tile = 0;
    int milliseconds = 0;
};

struct ImageFile {
    /// As it is opened; a writer makes it relative.
    std::string path{};
    std::optional<Color> transparent{};
    Image pixels{};
};

struct TileInfo {
    /// In millionths.
    int64_t probability = 1'000'000;
    std::string kind{};
    Properties properties{};
    std::vector<AnimationStep> animation{};
    /// In a collection of images, and the part of it that is the tile.
    ImageFile image{};
    Rect area{};
};

/// A tile of ours that shows one cell of a terrain amid the one below. It has the same `WangId` as plain lower terrain.
inline const std::string island_property = "island";
/// On a tileset that tilegen made, whose terrains are known to be listed lowest first.
inline const std::string layout_property = "layout";

struct Tileset {
    std::string name;
    Size tile_size;
    /// No pixels for a collection of images.
    ImageFile sheet{};
    int margin = 0;
    int spacing = 0;
    Point offset{};
    /// Where a tile object's position is on it, in halves of its size.
    Point anchor{0, 2};
    /// Whether tiles are drawn at the map's tile size instead of their own.
    bool fit_to_grid = false;
    bool may_flip_across = false;
    bool may_flip_down = false;
    bool may_rotate = false;
    Properties properties{};
    std::map<int, TileInfo> tiles{};
    std::vector<TerrainSet> terrain_sets{};
    /// The file that holds this tileset alone; empty if it is embedded in a map.
    std::string path{};
    Location where{};
    /// What its file holds that is not among the above.
    Losses unread{};

    /// Columns and rows of the sheet.
    Size grid() const;
    /// One more than the highest tile id.
    int id_count() const;
    bool has_tile(int id) const;
    const TileInfo& info(int id) const;
    /// The image that holds a tile, and its place there.
    const Image& pixels_of(int id) const { return (sheet.pixels.width() > 0 ? sheet : info(id).image).pixels; }
    Rect area_of(int id) const;
    Image image_of(int id) const;
};

/// One flat-colored tile for each code, which records the legend so that a map can be read back as a level.
Tileset flat_tileset(const Legend& legend);
/// The legend that `flat_tileset` recorded.
std::optional<Legend> recorded_legend(const Tileset& tileset);

}  // namespace gk
