#include "overworld/own_tiles.hpp"

#include "base/math.hpp"

namespace gk::overworld {

Gid OwnTiles::add(Image image, TileInfo info) {
    const auto id = static_cast<int>(images_.size());
    images_.push_back(std::move(image));
    if (!info.kind.empty()) infos_[id] = std::move(info);
    return static_cast<Gid>(first_gid_ + id);
}

MapTileset OwnTiles::finish(std::string name) const {
    const auto count = static_cast<int>(images_.size());
    const int columns = isqrt(count - 1) + 1;
    Image sheet({columns * size_.width, ceil_div(count, columns) * size_.height});
    for (int id = 0; id < count; ++id)
        sheet.paste(images_[id], {id % columns * size_.width, id / columns * size_.height});
    return {first_gid_,
            std::make_shared<const Tileset>(Tileset{.name = std::move(name),
                                                    .tile_size = size_,
                                                    .sheet = std::make_shared<const Picture>(std::move(sheet)),
                                                    .tiles = infos_})};
}

}  // namespace gk::overworld
