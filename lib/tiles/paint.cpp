#include "tiles/paint.hpp"

#include "base/parallel.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

int choose_tile_size(const std::vector<TerrainArt>& terrains) {
    const Texture* largest = nullptr;
    const auto side = [](const Texture& texture) { return std::min(texture.image.width(), texture.image.height()); };
    for (const TerrainArt& terrain : terrains)
        for (const Texture& look : terrain.looks)
            if (largest == nullptr || side(look) > side(*largest)) largest = &look;
    if (largest == nullptr) fail({}, "at least one terrain needs a texture");
    if (side(*largest) < min_tile_size || side(*largest) > max_tile_size)
        fail(largest->where, "the texture is {} but tiles are {} to {} pixels; pass --tile", largest->image.size(),
             min_tile_size, max_tile_size);
    return side(*largest);
}

/// Whether the step from the last column (or row) round to the first stands out from every step inside.
bool has_seam(const Image& tile, Point along) {
    const int size = tile.width();
    std::vector<int64_t> steps(size);
    for_each_point(tile.bounds(), [&](Point p) {
        const Point next{(p.x + along.x) % size, (p.y + along.y) % size};
        steps[along.x * p.x + along.y * p.y] += isqrt(distance_squared(tile[p], tile[next]));
    });
    return steps.back() > *std::max_element(steps.begin(), steps.end() - 1) * 3 / 2 + int64_t{8} * size;
}

Image fit_to_tile(const Texture& texture, int size, Host& host) {
    const Image& image = texture.image;
    Image tile = make_plane({size, size}, [&](Point p) { return image[{p.x % image.width(), p.y % image.height()}]; });
    if (image.size() != tile.size())
        host.explain(texture.where, fmt::format("repeating or cropping {} to {}", image.size(), tile.size()));
    if (has_seam(tile, {1, 0}) || has_seam(tile, {0, 1}))
        host.warn(texture.where,
                  fmt::format("the texture doesn't wrap at {} pixels, so a grid will show; use a seamless one", size));
    return tile;
}

/// Weighted by alpha, so that the color under a transparent pixel doesn't tint the result.
Color fade(Color from, Color to, int weight) {
    if (weight == 0 || weight == 255) return weight == 0 ? from : to;
    const int share = to.a * weight;
    const int total = from.a * (255 - weight) + share;
    return total == 0 ? Color{} : mix(from, to, round_div(share * 255, total)).with_alpha(round_div(total, 255));
}

class Painter {
public:
    Painter(const PaintOptions& options, int size) : options_(options), size_(size) {
        constexpr std::array default_softness{fixed_one / 8, fixed_one, 0};
        blend_width_ = options.softness.value_or(default_softness[static_cast<int>(options.edge)]) / 4;
        outline_width_ = options.outline ? std::max(1, round_div(size, 20)) * fixed_one / (size - 1) : 0;
    }

    Image paint(const Slot& slot, const Image& lower, const Image& upper) const {
        // Side tiles can't know their corners, so to meet every neighbor they leave them open, like paths.
        const Mask mask = options_.layout->type == SetType::edge ? slot.mask & Mask::sides : slot.mask;
        if (mask == Mask::all) return upper;
        const Plane<int> distances = coast_distances(
            mask, {options_.edge, size_, blend_width_ / 2 + outline_width_ + (blend_width_ == 0 ? 1 : 0), options_.seed,
                   slot.transition, slot.variant});
        return make_plane(lower.size(), [&](Point p) {
            const Color under = options_.outline
                                    ? fade(lower[p], *options_.outline, coverage(distances[p] + outline_width_))
                                    : lower[p];
            return fade(under, upper[p], coverage(distances[p]));
        });
    }

private:
    int coverage(int distance) const {
        if (blend_width_ == 0) return distance >= 0 ? 255 : 0;
        return round_div(std::clamp(distance + blend_width_ / 2, 0, blend_width_) * 255, blend_width_);
    }

    const PaintOptions& options_;
    int size_;
    int blend_width_;
    int outline_width_;
};

}  // namespace

Sheet paint_sheet(const std::vector<TerrainArt>& terrains, const PaintOptions& options, Host& host) {
    Sheet sheet{options.layout, options.tile_size ? *options.tile_size : choose_tile_size(terrains)};
    const Size size{sheet.tile_size, sheet.tile_size};
    int variants = options.variants.value_or(1);
    for (const TerrainArt& terrain : terrains) variants = std::max(variants, static_cast<int>(terrain.looks.size()));
    sheet.slots = slots_of(*options.layout, static_cast<int>(terrains.size()) - 1, variants);
    sheet_size(*options.layout, sheet.slots.size(), sheet.tile_size, 0);

    std::vector<std::vector<Image>> looks;
    for (const TerrainArt& terrain : terrains) {
        std::vector<Image>& fitted = looks.emplace_back();
        for (const Texture& look : terrain.looks) fitted.push_back(fit_to_tile(look, sheet.tile_size, host));
        if (fitted.empty()) fitted.emplace_back(size);
        sheet.terrains.push_back({terrain.name, average_color(fitted[0], whole(size)).with_alpha(255)});
    }
    const Painter painter(options, sheet.tile_size);

    sheet.tiles.resize(sheet.slots.size());
    parallel_for(host.threads(), static_cast<int>(sheet.slots.size()), [&](int index) {
        const Slot& slot = sheet.slots[index];
        const auto look = [&](int terrain) -> const Image& {
            return looks[terrain][slot.variant % looks[terrain].size()];
        };
        if (slot.role == Slot::unused) return;
        Image lower = look(options.layout->type == SetType::edge ? 0 : slot.transition);
        // A path lies on the full tile of the terrain below it, open corners and all.
        for (int below = 0; options.layout->type == SetType::edge && below < slot.transition; ++below)
            lower = painter.paint({Slot::shaped, Mask::all, below, slot.variant}, lower, look(below + 1));
        sheet.tiles[index] = slot.role == Slot::plain ? lower : painter.paint(slot, lower, look(slot.transition + 1));
    });
    return sheet;
}

}  // namespace gk
