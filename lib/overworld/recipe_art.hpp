// The terrains and pictures that a recipe names.
#pragma once

#include "base/json.hpp"
#include "overworld/recipe.hpp"

namespace gk::overworld {

/// One value, or each of a list.
std::vector<JsonValue> one_or_many(const JsonValue& value);

/// Fails on `word` with the nearest of `known`, or with them all. `what` is as in "unknown terrain".
[[noreturn]] void fail_unknown(const Location& where, std::string_view what, const std::string& word,
                               const std::vector<std::string>& known);

class RecipeArt {
public:
    /// Paths are relative to `file`.
    RecipeArt(std::string file, Host& host) : file_(std::move(file)), host_(host) {}

    void add_tileset(const std::string& path);
    void add_tileset(const JsonValue& path);

    /// A flat color if there is no tileset.
    Surface surface(const JsonValue& name) const;
    /// The first of these that a tileset has, or else the first in a flat color.
    Surface first_surface(const std::vector<std::string>& names, const Location& where) const;

    Image image(const JsonValue& path);
    /// One that is a whole number of tiles.
    Image tiled_image(const JsonValue& path);
    /// The tiles of that class, and none if there are none.
    std::vector<Cutout> tiles_of_class(const std::string& kind) const;
    std::vector<std::string> classes() const;

    std::vector<TilesetPtr> tilesets;
    /// That of the terrains.
    Size tile{16, 16};
    bool has_images() const { return !sheets_.empty(); }

private:
    /// Gives an error the recipe's line, and the nearest name in the folder if the file is not there.
    template <class Read>
    auto read_named(const JsonValue& path, Read read);

    std::string file_;
    Host& host_;
    std::map<std::string, Image> sheets_;
};

}  // namespace gk::overworld
