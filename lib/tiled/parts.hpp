// The readers of the parts of a Tiled file.
#pragma once

#include <mutex>

#include "map/map.hpp"
#include "tiled/node.hpp"

namespace gk {

inline constexpr int max_tile_side = 8192;

/// The names of a tileset's `objectalignment`, in reading order of the nine places.
inline constexpr std::array<std::string_view, 9> alignment_names{
    "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"};
inline constexpr std::array<std::string_view, 4> render_order_names{"right-down", "left-down", "right-up", "left-up"};

/// Runs `read`, which opens a file that `user` refers to, and adds the referring place to any fault.
template <class User, class Read>
auto follow(const User& user, Read read) {
    try {
        return read();
    } catch (const Error& fault) {
        if constexpr (std::is_same_v<User, Location>)
            throw Error(user, fault.what());
        else
            throw Error(user.where(), fault.what());
    }
}

/// The files that maps refer to, each read once.
class TiledFiles {
public:
    /// Unless it `measures` them, images are taken to have the size that is declared for them.
    TiledFiles(Host& host, bool measures) : host_(host), measures_(measures) {}

    Host& host() const { return host_; }
    /// A tileset given in place or by its `source`. One whose file can't be read has that for its flaw.
    TilesetPtr tileset(const TiledNode& node);
    /// The image of a tileset, a tile or an image layer, if it has one. `folder` and `usual` are for a pack's.
    PicturePtr picture(const TiledNode& owner, std::vector<Flaw>& flaws, const std::string& folder = "",
                       Size usual = {});

private:
    Host& host_;
    bool measures_;
    std::recursive_mutex mutex_;
    std::map<std::string, TilesetPtr> tilesets_;
    std::map<std::string, PicturePtr> pictures_;
};

Properties parse_properties(const TiledNode& owner);
/// The form of before Tiled 1.2: an object of values, and one of their types.
Properties parse_old_properties(const TiledNode& values, const std::optional<TiledNode>& types);
/// The attributes and children of `node` but for the `known` ones, whose names are parted by spaces.
Properties parse_extras(const TiledNode& node, std::string_view known);
/// The type that a value in JSON is taken for, where nothing else says.
std::string_view type_of(const Json& value);

Tileset parse_tileset(const TiledNode& node, TiledFiles& files);
/// `tiles` are the tileset's own, by id, for the terrains of before Tiled 1.5.
void parse_terrain_sets(const TiledNode& node, const std::map<int, TiledNode>& tiles, Tileset& tileset);

/// Overrides whatever `node` gives.
void parse_object(const TiledNode& node, MapObject& object);
/// All of a layer but its cells, objects and image. An unknown blend mode stays among its extras.
Layer parse_layer_head(const TiledNode& node, Layer::Type type);

/// Of a finite map, a layer or a chunk.
Size size_in_cells(const TiledNode& node);
/// The tiles of a layer, in any encoding, whole or in chunks. Takes their number off `cells_left`.
Cells<Gid> parse_cell_data(const TiledNode& layer, int64_t& cells_left);
Bytes decode_base64(std::string_view text, const TiledNode& node);

/// Where a map's tilesets and cells come from, which is elsewhere for one in a pack.
struct MapSources {
    TiledFiles& files;
    std::function<TilesetPtr(const TiledNode&)> tileset;
    std::function<void(const TiledNode&, Layer&)> cells;
};

/// An infinite map is not yet moved to 0,0.
Map parse_map(const TiledNode& root, const MapSources& sources);

}  // namespace gk
