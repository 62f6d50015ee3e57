#include "tileart/paint.hpp"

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
    if (image.width() > size || image.height() > size)
        host.warn(texture.where, fmt::format("the texture is {} and a tile {}; left out: all but its top left corner",
                                             image.size(), tile.size()));
    else if (image.size() != tile.size())
        host.explain(texture.where, fmt::format("repeating {} to {}", image.size(), tile.size()));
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

/// Draws the tiles of one transition.
class Painter {
public:
    Painter(const PaintOptions& options, int size, std::span<const Color> outline)
        : options_(options), size_(size), pixel_(fixed_one / (size - 1) + 1), outline_(outline) {
        constexpr std::array default_softness{fixed_one / 8, fixed_one, 0};
        blend_ = options.softness.value_or(default_softness[static_cast<int>(options.edge)]) / 4;
        reach_ = std::max(1, blend_ / 2);
        if (outline.empty()) return;
        // A rough coast's first band is up to twice as wide.
        const int bands = static_cast<int>(outline.size()) + (options.edge == EdgeStyle::rough ? 1 : 0);
        band_ = std::min(std::max(pixel_, fixed_one / 24), (max_reach - reach_) / bands);
        reach_ += bands * band_;
    }

    Image paint(const Slot& slot, const Image& lower, const Image& upper) const {
        // Side tiles can't know their corners, so to meet every neighbor they leave them open, like paths.
        const Mask mask = options_.layout->type == SetType::edge ? slot.mask & Mask::sides : slot.mask;
        if (mask == Mask::all) return upper;
        const Plane<int> distances =
            coast_distances(mask, {options_.edge, size_, reach_, options_.seed, slot.transition, slot.variant});
        return make_plane(lower.size(), [&](Point p) {
            Color color = lower[p];
            for (int band = static_cast<int>(outline_.size()); band > 0; --band)
                color = fade(color, outline_[band - 1], coverage(distances[p] + band * band_ + overhang(distances, p)));
            return fade(color, upper[p], coverage(distances[p]));
        });
    }

private:
    /// How much wider the outline is where the coast faces down, which makes the upper terrain stand above the lower.
    int overhang(const Plane<int>& distances, Point p) const {
        if (options_.edge != EdgeStyle::rough || p.y == 0 || p.y == size_ - 1) return 0;
        return std::clamp(scale(distances[{p.x, p.y - 1}] - distances[{p.x, p.y + 1}], band_, int64_t{2} * pixel_), 0,
                          band_);
    }

    int coverage(int distance) const {
        if (2 * std::abs(distance) >= blend_) return distance >= 0 ? 255 : 0;
        return round_div((distance + blend_ / 2) * 255, blend_);
    }

    const PaintOptions& options_;
    int size_;
    /// Widths, as fixed-point parts of a tile.
    int pixel_;
    int blend_ = 0;
    int band_ = 0;
    int reach_ = 0;
    std::span<const Color> outline_;
};

/// A whole layout for each variant, then one full tile for each look that those left over.
std::vector<Slot> slots_for(const std::vector<TerrainArt>& terrains, const PaintOptions& options) {
    const auto count_looks = [](const TerrainArt& terrain) { return static_cast<int>(terrain.looks.size()); };
    const int variants = options.variants.value_or(count_looks(*std::ranges::max_element(terrains, {}, count_looks)));
    std::vector<Slot> slots = slots_of(*options.layout, static_cast<int>(terrains.size()) - 1, variants);
    for (int terrain = 0; terrain < std::ssize(terrains); ++terrain)
        for (int look = variants; look < count_looks(terrains[terrain]); ++look)
            slots.push_back(terrain == 0 ? Slot{Slot::plain, Mask::none, 0, look}
                                         : Slot{Slot::shaped, Mask::all, terrain - 1, look});
    slots.resize(ceil_div<size_t>(slots.size(), options.layout->columns) * options.layout->columns);
    return slots;
}

}  // namespace

Sheet paint_sheet(const std::vector<TerrainArt>& terrains, const PaintOptions& options, Host& host) {
    Sheet sheet{options.layout, options.tile_size ? *options.tile_size : choose_tile_size(terrains)};
    const Size size{sheet.tile_size, sheet.tile_size};
    sheet.slots = slots_for(terrains, options);
    sheet_size(*options.layout, sheet.slots.size(), sheet.tile_size, options.extrude);

    std::vector<std::vector<Image>> looks;
    for (const TerrainArt& terrain : terrains) {
        std::vector<Image>& fitted = looks.emplace_back();
        for (const Texture& look : terrain.looks) fitted.push_back(fit_to_tile(look, sheet.tile_size, host));
        if (fitted.empty()) fitted.emplace_back(size);
        sheet.terrains.push_back({terrain.name, average_color(fitted[0], whole(size)).with_alpha(255)});
    }
    const auto look = [&](int terrain, const Slot& slot) -> const Image& {
        return looks[terrain][slot.variant % looks[terrain].size()];
    };
    const auto paint = [&](const Slot& slot, const Image& lower) {
        return Painter(options, sheet.tile_size, terrains[slot.transition + 1].outline)
            .paint(slot, lower, look(slot.transition + 1, slot));
    };
    sheet.tiles.resize(sheet.slots.size());
    parallel_for(host.threads(), static_cast<int>(sheet.slots.size()), [&](int index) {
        const Slot& slot = sheet.slots[index];
        if (slot.role == Slot::unused) return;
        // A path lies on the full tile of the terrain below it, open corners and all.
        const int bottom = options.layout->type == SetType::edge ? 0 : slot.transition;
        Image lower = look(bottom, slot);
        for (int below = bottom; below < slot.transition; ++below)
            lower = paint({Slot::shaped, Mask::all, below, slot.variant}, lower);
        sheet.tiles[index] = slot.role == Slot::plain ? lower : paint(slot, lower);
    });
    return sheet;
}

}  // namespace gk
