// What a map's tiles and objects are to a game that a legend describes.
#pragma once

#include "map/map.hpp"

namespace gk {

/// As names are compared: in lower case, and with no spaces, hyphens or underscores, which editors put in their place.
std::string folded(std::string_view name);

/// Finds the kinds that the parts of one map stand for. Each is null for decoration.
class KindFinder {
public:
    /// Both outlive it.
    KindFinder(const Map& map, const Legend& legend);

    const Kind* of_name(std::string_view name) const;
    /// By its class or a tag, its id, or its terrain.
    const Kind* of_tile(Gid tile) const;
    /// By the tile, or else by the layer.
    const Kind* of_cell(const Layer& layer, Gid tile) const;
    /// By its class, its tile, its name, or else its layer.
    const Kind* of_object(const Layer& layer, const MapObject& object) const;
    const Kind* of_terrain(std::string_view terrain) const;
    /// By its own name, or that of a group round it.
    const Kind* of_layer(const Layer& layer) const;

private:
    void add_tile(const MapTileset& entry, int id, const Kind* kind);
    void add_terrains(const MapTileset& entry);

    const Map& map_;
    const Legend& legend_;
    std::map<std::string, const Kind*> by_name_;
    std::map<Gid, const Kind*> by_tile_;
};

/// By how many cells a layer's offset moves its tiles.
Point cell_shift(const Map& map, const Layer& layer);

/// The cells of an object that has that role, in a layer that is moved by `offset`. A shape blocks or hurts in each
/// cell that it touches, and a thing is in those that it mostly covers.
Rect cells_of_object(const Map& map, const MapObject& object, Spot offset, Role role);

/// Gives a map that has tiles the codes of `legend`. Its first layer of cells takes what all of them come to, and its
/// second the things that lie on ground with a role.
void settle_roles(Map& map, const std::shared_ptr<const Legend>& legend);

/// What is played, of a map whose codes are settled: those, and the objects that the legend names.
Level played_level(const Map& map);
/// Turns it into that level, with the objects that the legend doesn't name, and notes the rest as unread.
void keep_played(Map& map);

}  // namespace gk
