#include "render/tile_cache.hpp"

#include "image/resample.hpp"
#include "render/sampler.hpp"
#include "render/tile_pose.hpp"

namespace gk {
namespace {

constexpr int64_t most_cached_pixels = 1 << 25;

int overhang_of(const Map& map) {
    int pixels = 0;
    for (const MapTileset& entry : map.tilesets) {
        const Tileset& tileset = *entry.tileset;
        // An oblong tile sticks out when it is transposed, and any that is turned.
        const bool square = tileset.tile_size == map.tile_size && map.tile_size.width == map.tile_size.height &&
                            map.lattice.orientation == Orientation::orthogonal;
        int side = square ? 0 : std::max(tileset.tile_size.width, tileset.tile_size.height);
        if (!tileset.sheet)
            for (const auto& [id, tile] : tileset.tiles) side = std::max({side, tile.area.width, tile.area.height});
        pixels = std::max(pixels, side + std::max(std::abs(tileset.offset.x), std::abs(tileset.offset.y)));
    }
    return pixels;
}

Size own_size(const TileCache::Tile& tile) {
    const Size size = tile.source.tileset->area_of(tile.source.id).size();
    return (tile.flips & gid::transpose) != 0 ? Size{size.height, size.width} : size;
}

/// Flipped and tinted.
Image picture_of(const TileCache::Tile& tile, Size size, Color tint) {
    Image picture(size);
    const Tileset& tileset = *tile.source.tileset;
    draw_sampled(picture, tileset.pixels_of(tile.source.id), tileset.area_of(tile.source.id),
                 {picture.bounds(), tile.flips, tint});
    return picture;
}

}  // namespace

TileCache::TileCache(const Map& map, Color tint) : map_(map), tint_(tint), overhang_(overhang_of(map)) {}

void TileCache::prepare(int zoom, int64_t milliseconds) {
    milliseconds_ = milliseconds;
    if (zoom == zoom_ && kept_pixels_ < most_cached_pixels) return;
    zoom_ = zoom;
    kept_pixels_ = 0;
    cell_ = {scale(map_.tile_size.width, zoom, full_size), scale(map_.tile_size.height, zoom, full_size)};
    for (Tile& tile : tiles_) {
        tile.pixels = {};
        tile.stamps = {};
    }
}

TileCache::Tile& TileCache::add(Gid id) {
    if (4 * tiles_.size() >= slots_.size()) {
        const std::vector<Slot> before = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        slot_mask_ = slots_.size() - 1;
        for (const Slot slot : before)
            if (slot.tile != nullptr) slot_of(slot.id) = slot;
    }
    Tile& added = tiles_.emplace_back(describe(id));
    slot_of(id) = {id, &added};
    return added;
}

TileCache::Tile TileCache::describe(Gid id) const {
    Tile tile{map_.find(id)};
    if (!tile.source.has_pixels()) return {};
    tile.animated = !tile.source.tileset->info(tile.source.id).animation.empty();
    const TilePose pose(map_, id);
    tile.flips = pose.flips;
    tile.degrees = pose.degrees;
    tile.area = rect_at(nearest(pose.middle - spot_of(pose.size) * 0.5), pose.size);
    const Size cell = map_.tile_size;
    const bool is_orthogonal = map_.lattice.orientation == Orientation::orthogonal;
    tile.fits = is_orthogonal && tile.area == rect_at({0, -cell.height}, cell);

    const Image picture = picture_of(tile, own_size(tile), tint_);
    tile.opaque = tile.fits && std::ranges::all_of(picture.values(), [](Color color) { return color.a == 255; });
    tile.average = average_color(picture, picture.bounds());
    // A diamond fills half of its box.
    if (!is_orthogonal)
        tile.average = tile.average.with_alpha(
            std::min<int>(tint_.a, scale(tile.average.a, 2 * tile.area.size().area(), cell.area())));
    return tile;
}

Gid TileCache::current_step(Gid id, const Tile& tile) const {
    const std::vector<AnimationStep>& steps = tile.source.tileset->info(tile.source.id).animation;
    int64_t length = 0;
    for (const AnimationStep& step : steps) length += step.milliseconds;
    auto step = steps.begin();
    for (int64_t left = length == 0 ? -1 : milliseconds_ % length; left >= step->milliseconds; ++step)
        left -= step->milliseconds;
    return tile.source.tileset->has_tile(step->tile) ? id - tile.source.id + step->tile : id;
}

void TileCache::make_variant(Tile& tile, Size size) {
    const Image picture =
        tile.fits ? resize(picture_of(tile, own_size(tile), tint_), size) : picture_of(tile, size, tint_);
    kept_pixels_ += size.area();
    if (!tile.opaque) {
        tile.stamps[variant_of(size)] = Stamp(picture);
        return;
    }
    std::vector<Color>& pixels = tile.pixels[variant_of(size)];
    pixels.resize(picture.values().size() + tile_slack);
    std::ranges::copy(picture.values(), pixels.begin());
}

}  // namespace gk
