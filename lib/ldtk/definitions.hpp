// What a project says once for all its levels.
#pragma once

#include "base/json.hpp"
#include "tiled/parts.hpp"

namespace gk::ldtk {

inline constexpr int farthest = 1 << 26;

struct LayerDefinition {
    /// Where a tile of another size lies in its cell, from 0 to 1.
    Spot tile_pivot;
    Spot parallax;
    /// Of an IntGrid: a flat-colored tile for each value, and what is taken off a value to give that tile.
    TilesetPtr values{};
    int shift = 0;
    Properties properties{};
};

struct Definitions {
    Definitions(const JsonValue& project, std::string file, Host& host);

    /// That of the definition that `user` refers to with `key`.
    std::string name_of(const JsonValue& user, std::string_view key) const;
    /// Null for the editor's own icons, and where no image was chosen.
    TilesetPtr tileset(const JsonValue& uid) const;
    const LayerDefinition& layer(const JsonValue& uid) const;
    PicturePtr picture(const JsonValue& path, Size declared, std::vector<Flaw>& flaws) const;

    std::string file;
    /// The side of a map's cell, of which every layer's grid is a multiple unless that would be tiny.
    int cell = 0;
    Losses unread;

private:
    void add_tileset(const JsonValue& json);
    void add_layer(const JsonValue& json);
    void note_name(const JsonValue& json);

    std::unique_ptr<TiledFiles> files_;
    std::map<int, TilesetPtr> tilesets_;
    std::map<int, LayerDefinition> layers_;
    std::map<int, std::string> full_names_;
};

/// These fail where the value is of another form.
Spot spot_in(const JsonValue& pair);
Color color_in(const JsonValue& text);
Rect area_in(const JsonValue& tile);

/// These give the `usual` value where there is none.
double decimal_or(const JsonValue& owner, std::string_view key, double usual);
int integer_or(const JsonValue& owner, std::string_view key, int least, int usual);
std::string string_or_empty(const JsonValue& owner, std::string_view key);

/// The fields of an entity or a level, less those with no value.
Properties read_fields(const JsonValue& owner, const Definitions& definitions);

}  // namespace gk::ldtk
