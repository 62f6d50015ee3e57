// A floor whose doors must all be opened.
//
// The floor is cut into plots, each with a room, and a path through every plot is cut into one zone more than there are
// locks. Passages within a zone make loops and side rooms. The only way from a zone to the next is a door, whose key
// lies in that zone, so no key can be spent on another door or be left out of reach.
#pragma once

#include "world/dungeon.hpp"

namespace gk {

/// The legend has a solid kind and a door. Its kinds of door are taken in turn.
Grid locked_floor(Size size, DungeonStyle style, const Legend& legend, int locks, Seed seed);

}  // namespace gk
