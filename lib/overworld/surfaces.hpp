// Finds a terrain by name among a user's tilesets, and the tiles that show it.
#pragma once

#include "autotile/autotile.hpp"
#include "overworld/recipe.hpp"

namespace gk::overworld {

/// Each once.
std::vector<std::string> terrain_names(std::span<const TilesetPtr> tilesets);
/// In the first tileset that has a plain tile of it, whatever the letter case.
std::optional<Surface> find_surface(std::span<const TilesetPtr> tilesets, const std::string& name);

/// As in a map of that one tileset. Those with no collision shapes, if there are any such.
Choices plain_tiles(const Tileset& tileset, const std::string& name);
/// Whether all its edges come from sets that match only corners, which show a strip one cell narrower than it is.
bool has_only_corners(const Surface& surface);
/// Its set and its number there, which tilegen lists lowest first.
std::pair<int, int> rank_of(const Surface& surface);

}  // namespace gk::overworld
