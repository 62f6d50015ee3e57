#pragma once

// An atlas as TexturePacker's hash form, with its animations once as Pixi reads them and once as Phaser does.

#include "atlas/sprite_atlas.hpp"

namespace gk {

/// What `meta.app` says.
inline constexpr std::string_view own_atlas_app = "gridkiln";

/// The paths of each page's files.
struct AtlasFiles {
    std::vector<std::string> images;
    std::vector<std::string> sheets;
    bool premultiplied = false;
};

void write_atlas_json(Output& output, const SpriteAtlas& atlas, int page, const AtlasFiles& files, Host& host);

}  // namespace gk
