// What we put in a project for ourselves, in places that the editor keeps.
#pragma once

#include <string>

namespace gk::ldtk {

/// Starts the `doc` of a definition whose name is no identifier, and the name follows.
inline const std::string full_name_mark = "Its full name: ";
/// Among the `uiFilterTags` of an IntGrid: before the name of its game, before its place in an overlay, and that a
/// cell's code is one less than its value.
inline const std::string game_tag = "game_";
inline const std::string overlay_tag = "terrain_code_";
inline const std::string shifted_tag = "first_code_0";

}  // namespace gk::ldtk
