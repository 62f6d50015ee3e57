#pragma once

#include "ldtk/field_writer.hpp"

namespace gk::ldtk {

/// Objects as entities, with a definition for each class and sheet.
class Entities {
public:
    explicit Entities(Project& project) : project_(project) {}

    /// Every object is noted before the entities are defined, and they are defined before any is written.
    void note(const Map& map, const MapObject& object);
    Json define();
    /// `origin` is where its layer lies in the world.
    std::string text_of(const Map& map, const MapObject& object, Point origin);

private:
    /// Its class, and the uid of its sheet or 0.
    using Key = std::pair<std::string, int>;

    struct Kind {
        Size size;
        Json first_tile;
        Fields fields{};
        std::string identifier{};
        int uid = 0;
        int tile_field = 0;
        Color color{};
    };

    /// Null for an object with no tile.
    Json tile_of(const Map& map, const MapObject& object);
    static Key key_of(const Map& map, const MapObject& object, const Json& tile);

    Project& project_;
    std::map<Key, Kind> kinds_;
};

}  // namespace gk::ldtk
