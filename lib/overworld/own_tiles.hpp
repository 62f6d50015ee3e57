// The tiles of one size that a map brings along, since no tileset of the user's has them.
#pragma once

#include "map/map.hpp"

namespace gk::overworld {

class OwnTiles {
public:
    OwnTiles(int first_gid, Size size) : first_gid_(first_gid), size_(size) {}

    Size size() const { return size_; }
    Gid add(Image image, TileInfo info = {});
    MapTileset finish(std::string name) const;

private:
    int first_gid_;
    Size size_;
    std::vector<Image> images_;
    std::map<int, TileInfo> infos_;
};

}  // namespace gk::overworld
