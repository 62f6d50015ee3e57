#pragma once

#include "map/tileset.hpp"

namespace gk {

/// Carries into a new tileset what someone added in Tiled to an earlier one. A tile's successor is the one that shows
/// the same terrains in the same way, wherever that now lies.
void keep_edits(Tileset& fresh, const Tileset& edited, Host& host);

}  // namespace gk
