#pragma once

#include "sprite/artwork.hpp"

namespace gk {

/// Cuts `art` as the JSON of Aseprite or TexturePacker says, and adds its tags as animations.
/// Timed frames with no tags make one animation called `untagged_name`.
void cut_by_json(Artwork& art, Input& json, const std::string& untagged_name, Host& host);

}  // namespace gk
