#pragma once

#include "formats/map_formats.hpp"
#include "scenes/view_scene.hpp"

namespace gk {

/// A pack, a map, a world, a level with a legend, or a sprite file, in whichever form a mode needs it.
class Content {
public:
    /// `host` must outlive it and its maps.
    Content(const InputPtr& input, const std::optional<std::string>& tileset, const std::optional<Legend>& legend,
            Host& host);

    Location where() const { return name_; }
    /// A map counts as terrain.
    Game game() const { return game_; }
    /// That of a user's own game.
    std::optional<Movement> movement() const { return file_.legend ? file_.legend->movement : std::nullopt; }
    bool is_world() const { return is_world_; }
    /// A map or a sprite file is one level, named after the file.
    int level_count() const { return file_.count; }
    std::vector<std::string> level_names() const;

    /// As the file has it. `index` counts from 0.
    Map level(int index) const;
    /// A level with tiles, ready to be drawn.
    Map shown(Map level) const;
    /// All the maps of a world in their places, unless `index` picks one; or else one level.
    std::vector<Map> picture(std::optional<int> index) const;
    /// Every level, for a game.
    std::vector<Level> levels(Game game) const;
    /// `--tileset`, or else the bundled one.
    Tileset tileset(Game game) const;
    /// With `whole`, a world is one page.
    Document document(bool whole) const;

private:
    Map dressed(const Map& level) const;

    std::string name_;
    Host* host_;
    Game game_ = Game::none;
    bool is_world_ = false;
    /// Its levels come with codes, which `--tileset` can draw.
    bool has_codes_ = false;
    MapFile file_;
    std::optional<Sprites> sprites_;
    std::optional<Tileset> tileset_;
};

}  // namespace gk
