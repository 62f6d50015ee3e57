#pragma once

// The parts of a Tiled file that the map reader leaves to others.

#include "map/map.hpp"
#include "tiled/node.hpp"

namespace gk {

/// The names of a tileset's `objectalignment`, in reading order of the nine places.
inline constexpr std::array<std::string_view, 9> alignment_names{
    "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"};

/// Runs `read` on a file that `node` refers to, and adds the referring place to any fault.
template <class Read>
auto follow(const TiledNode& node, const std::string& path, Host& host, Read read) {
    try {
        return read(host.open(path));
    } catch (const Error& fault) {
        throw Error(node.where(), fault.what());
    }
}

/// A tileset given in place or by its `source`.
Tileset parse_tileset(const TiledNode& node, Host& host);

/// The image of a tileset, a tile or an image layer; no pixels if it has none.
ImageFile parse_image(const TiledNode& owner, Host& host);

/// The tiles of a layer, in any encoding, whole or in chunks. Takes their number off `cells_left`.
void parse_layer_tiles(const TiledNode& node, Layer& layer, int64_t& cells_left);

}  // namespace gk
