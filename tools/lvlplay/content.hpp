#pragma once

#include "autotile/level_map.hpp"
#include "pack/pack_file.hpp"
#include "scenes/view_scene.hpp"

namespace gk {

/// A pack, a Tiled map or a sprite file, in whichever form a mode needs it.
class Content {
public:
    Content(const InputPtr& input, const std::optional<std::string>& tileset, Host& host);

    Location where() const { return name_; }
    bool is_pack() const { return pack_.has_value(); }
    /// A map counts as terrain.
    Game game() const { return pack_ ? pack_->legend().game : map_ ? Game::terrain : Game::none; }

    /// A map or a sprite file is one level, named after the file.
    int level_count() const { return pack_ ? pack_->count() : 1; }
    std::vector<std::string> level_names() const;
    /// `index` counts from 0.
    Map map(int index, Host& host) const;
    /// 1 where a walker can stand on that map.
    Grid open(int index, const Map& map) const;
    /// 1 where it is land, whatever stands there.
    Grid land(int index, const Map& map) const;
    /// Every level, for a game.
    std::vector<Level> levels(Game game) const;
    /// `--tileset`, or else the bundled one.
    Tileset tileset(Game game) const;
    Document document(Host& host) const;

private:
    Map map_of_level(const LazyLevel& level, Host& host) const;

    std::string name_;
    std::optional<PackReader> pack_;
    std::shared_ptr<const Map> map_;
    std::optional<Sprites> sprites_;
    std::optional<Tileset> tileset_;
};

}  // namespace gk
