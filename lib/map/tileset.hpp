#pragma once

#include <map>
#include <set>

#include "map/layer.hpp"
#include "map/mask.hpp"

namespace gk {

/// Which parts of a tile a terrain set matches.
enum class SetType { mixed, corner, edge };
inline constexpr std::array<std::string_view, 3> set_type_names{"mixed", "corner", "edge"};

constexpr Mask matched_by(SetType type) {
    if (type == SetType::mixed) return Mask::all;
    return type == SetType::corner ? Mask::corners : Mask::sides;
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
    double probability = 1;
    Properties properties{};
    Properties extras{};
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
    /// The tile that stands for it in an editor, or -1.
    int tile = -1;
    Properties properties{};
    Properties extras{};
};

/// What a message calls the terrain of that number, which Tiled lets go unnamed.
std::string terrain_label(const TerrainSet& set, int number);

/// The number of the terrain in the set, from 1; 0 for `none` where the set has no such terrain.
std::optional<int> number_of(const TerrainSet& set, const std::string& name);
inline uint8_t number_of_nothing(const TerrainSet& set) {
    return static_cast<uint8_t>(number_of(set, std::string(no_terrain)).value_or(0));
}
/// The numbers of those that it shows.
std::set<uint8_t> terrains_on(const WangTile& tile, SetType type);

struct AnimationStep {
    int tile = 0;
    int milliseconds = 0;
};

struct TileInfo {
    double probability = 1;
    std::string kind{};
    Properties properties{};
    std::vector<AnimationStep> animation{};
    /// In a collection of images, and the part of it that is the tile.
    PicturePtr image{};
    Rect area{};
    /// Its collision shapes, in its own pixels.
    std::shared_ptr<const Layer> shapes{};
    Properties extras{};
};

/// A tile of ours that shows one cell of a terrain amid the one below. It has the same `WangId` as plain lower terrain.
/// The value is the terrain's number, or in an overlay its name.
inline const std::string island_property = "island";
/// On a tileset that tilegen made, whose terrains are known to be listed lowest first.
inline const std::string layout_property = "layout";
/// On one whose terrain sets each hold one terrain over transparency, and on a map made from such sets.
inline const std::string overlay_property = "terrain_overlay";
/// On one whose shapes say what is solid, or on a map: the terrains that are, with commas between.
inline const std::string solid_property = "solid_terrains";
/// On one that is animated: each list of durations that it was made with, which tells them from a user's.
inline const std::string paces_property = "baked_paces";
/// On a plain tile of an overlay's lowest terrain, whose name is the value.
inline const std::string ground_property = "overlay_ground";
/// On a solid tile of an overlay: its twin with no shapes, for where it runs under a later terrain.
inline const std::string buried_property = "buried_tile";
/// On a terrain set that has the ground's foam or shapes round it, and so must lie under every terrain after it.
inline const std::string shore_property = "overlay_shore";
/// On the tileset of pictures that stand in for a game's own art.
inline const std::string icons_property = "role_icons";
/// On a collision shape that stops only what comes from above.
inline const std::string one_way_property = "one_way";

struct Tileset {
    std::string name;
    Size tile_size;
    /// None for a collection of images.
    PicturePtr sheet{};
    int margin = 0;
    int spacing = 0;
    Point offset{};
    /// Where a tile object's place is on it, in halves of its size. Without it, the map's orientation decides.
    std::optional<Point> anchor{};
    /// Whether tiles are drawn at the map's tile size instead of their own.
    bool fit_to_grid = false;
    /// Whether a tile that is drawn at another size keeps its proportions.
    bool keeps_proportions = false;
    bool may_flip_across = false;
    bool may_flip_down = false;
    bool may_rotate = false;
    bool prefers_unturned = false;
    Properties properties{};
    std::map<int, TileInfo> tiles{};
    std::vector<TerrainSet> terrain_sets{};
    Properties extras{};
    /// The file that holds this tileset alone; empty if it is embedded in a map.
    std::string path{};
    Location where{};
    std::vector<Flaw> flaws{};

    /// Its file couldn't be read, as its one flaw says.
    bool is_missing() const { return tile_size == Size{}; }
    /// Nothing tells how many tiles it has, as its first flaw says.
    bool is_unmeasured() const { return (is_missing() || (sheet && sheet->size == Size{})) && !flaws.empty(); }
    /// Columns and rows of the sheet.
    Size grid() const;
    /// One more than the highest tile id.
    int id_count() const;
    bool has_tile(int id) const;
    /// Whether it has the tile and can draw it, which decodes its image.
    bool has_pixels(int id) const { return has_tile(id) && !area_of(id).empty() && pixels_of(id).width() > 0; }
    const TileInfo& info(int id) const;
    /// The image that holds a tile, and its place there.
    const Picture& picture_of(int id) const { return sheet ? *sheet : *info(id).image; }
    const Image& pixels_of(int id) const { return picture_of(id).pixels(); }
    Rect area_of(int id) const;
    Image image_of(int id) const;
};

using TilesetPtr = std::shared_ptr<const Tileset>;

/// Whether tilegen writes it, for the other tools to read.
bool is_own_property(const Property& one);

inline bool is_from_tilegen(const Tileset& tileset) {
    return find_property(tileset.properties, layout_property) != nullptr;
}
inline bool is_overlay(const Tileset& tileset) {
    return is_from_tilegen(tileset) && find_property(tileset.properties, overlay_property) != nullptr;
}
inline bool holds_icons(const Tileset& tileset) {
    return find_property(tileset.properties, icons_property) != nullptr;
}
inline bool says_what_is_solid(const Tileset& tileset) {
    return find_property(tileset.properties, solid_property) != nullptr;
}

/// One flat-colored tile for each code, which records the legend so that a map can be read back as a level.
Tileset flat_tileset(const Legend& legend, int side = 16);
/// The legend that `flat_tileset` recorded.
std::optional<Legend> recorded_legend(const Tileset& tileset);

}  // namespace gk
