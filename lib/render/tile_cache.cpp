#include "render/tile_cache.hpp"

#include "image/resample.hpp"
#include "render/sampler.hpp"

namespace gk {
namespace {

constexpr int64_t most_cached_pixels = 1 << 25;

int overhang_of(const Map& map) {
    int pixels = 0;
    for (const auto& [first_gid, tileset] : map.tilesets) {
        // An oblong tile sticks out when it is transposed.
        const bool square = tileset.tile_size == map.tile_size && map.tile_size.width == map.tile_size.height;
        int side = square ? 0 : std::max(tileset.tile_size.width, tileset.tile_size.height);
        if (tileset.sheet.pixels.width() == 0)
            for (const auto& [id, tile] : tileset.tiles) side = std::max({side, tile.area.width, tile.area.height});
        pixels = std::max(pixels, side + std::max(std::abs(tileset.offset.x), std::abs(tileset.offset.y)));
    }
    return ceil_div(pixels, std::min(map.tile_size.width, map.tile_size.height));
}

/// The tile at its own size, flipped and tinted.
Image picture_of(TileRef tile, Gid flips, Color tint) {
    const Image plain = tile.tileset->image_of(tile.id);
    Image picture((flips & gid::transpose) != 0 ? Size{plain.height(), plain.width()} : plain.size());
    draw_sampled(picture, plain, plain.bounds(), {picture.bounds(), flips, tint});
    return picture;
}

}  // namespace

TileCache::TileCache(const Map& map, Color tint) : map_(map), tint_(tint), overhang_(overhang_of(map)) {}

void TileCache::prepare(int zoom, int64_t milliseconds) {
    milliseconds_ = milliseconds;
    if (std::exchange(zoom_, zoom) == zoom && kept_pixels_ < most_cached_pixels) return;
    kept_pixels_ = 0;
    cell_ = {scale(map_.tile_size.width, zoom, full_size), scale(map_.tile_size.height, zoom, full_size)};
    for (const auto& entries : tiles_)
        for (const auto& tile : entries)
            if (tile) tile->pixels = {}, tile->stamps = {};
}

TileCache::Tile& TileCache::add(Gid tile) {
    auto& entries = tiles_[tile / gid::transpose];
    const Gid number = tile & gid::number;
    if (entries.size() <= number) entries.resize(number + 1);
    Tile& added = *(entries[number] = std::make_unique<Tile>(Tile{map_.find(tile)}));
    const Tileset* const tileset = added.source.tileset;
    if (tileset == nullptr) return added;
    const Image picture = picture_of(added.source, tile, tint_);
    added.animated = !tileset->info(added.source.id).animation.empty();
    added.fits = (tileset->fit_to_grid || picture.size() == map_.tile_size) && tileset->offset == Point{};
    added.opaque = added.fits && std::ranges::all_of(picture.values(), [](Color color) { return color.a == 255; });
    added.average = average_color(picture, picture.bounds());
    return added;
}

Gid TileCache::current_step(Gid id, const Tile& tile) const {
    const std::vector<AnimationStep>& steps = tile.source.tileset->info(tile.source.id).animation;
    int64_t length = 0;
    for (const AnimationStep& step : steps) length += step.milliseconds;
    auto step = steps.begin();
    for (int64_t left = length == 0 ? -1 : milliseconds_ % length; left >= step->milliseconds; ++step)
        left -= step->milliseconds;
    return id - tile.source.id + step->tile;
}

void TileCache::make_variant(Gid id, Tile& tile, int variant) {
    const Image picture =
        resize(picture_of(tile.source, id, tint_), {cell_.width + variant % 2, cell_.height + variant / 2});
    kept_pixels_ += picture.size().area();
    if (!tile.opaque) {
        tile.stamps[variant] = Stamp(picture);
        return;
    }
    tile.pixels[variant].resize(picture.values().size() + tile_slack);
    std::ranges::copy(picture.values(), tile.pixels[variant].begin());
}

}  // namespace gk
