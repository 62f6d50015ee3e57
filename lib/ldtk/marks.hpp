// What we put in a project for ourselves, in places that the editor keeps.
#pragma once

#include "base/json_tree.hpp"

namespace gk::ldtk {

/// Starts the `doc` of a definition whose name is no identifier, and the name follows.
inline const std::string full_name_mark = "Its full name: ";
/// Among the `uiFilterTags` of an IntGrid: before the name of its game, before its place in an overlay, and that a
/// cell's code is one less than its value.
inline const std::string game_tag = "game_";
inline const std::string overlay_tag = "terrain_code_";
inline const std::string shifted_tag = "first_code_0";

/// The class that a tile's custom data gives, if that is a JSON object with one.
inline std::string class_in(const std::string& data) {
    const Json parsed = Json::parse(data, nullptr, false);
    return parsed.contains("class") && parsed.at("class").is_string() ? parsed.at("class").get<std::string>() : "";
}

}  // namespace gk::ldtk
