#include "tileart/paint.hpp"

#include <numeric>
#include <set>

#include "base/parallel.hpp"
#include "image/resample.hpp"
#include "tileart/painter.hpp"

namespace gk {
namespace {

int choose_tile_size(const std::vector<TerrainArt>& terrains) {
    const Texture* largest = nullptr;
    const auto side = [](const Texture& texture) {
        return std::min(texture.frames[0].image.width(), texture.frames[0].image.height());
    };
    for (const TerrainArt& terrain : terrains)
        for (const Texture& look : terrain.looks)
            if (largest == nullptr || side(look) > side(*largest)) largest = &look;
    if (largest == nullptr) fail({}, "at least one terrain needs a texture");
    if (side(*largest) < min_tile_size || side(*largest) > max_tile_size)
        fail(largest->where, "the texture is {} but tiles are {} to {} pixels; pass --tile",
             largest->frames[0].image.size(), min_tile_size, max_tile_size);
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

Texture fit_to_tile(Texture texture, int size, Host& host) {
    const Size own = texture.frames[0].image.size();
    for (TimedImage& frame : texture.frames)
        frame.image = make_plane({size, size}, [&](Point p) {
            return frame.image[{p.x % own.width, p.y % own.height}];
        });
    const Image& tile = texture.frames[0].image;
    if (own.width > size || own.height > size)
        host.warn(texture.where, fmt::format("the texture is {} and a tile {}; left out: all but its top left corner",
                                             own, tile.size()));
    else if (own != tile.size())
        host.explain(texture.where, fmt::format("repeating {} to {}", own, tile.size()));
    if (has_seam(tile, {1, 0}) || has_seam(tile, {0, 1}))
        host.warn(texture.where,
                  fmt::format("the texture doesn't wrap at {} pixels, so a grid will show; use a seamless one", size));
    return texture;
}

bool is_animated(const Texture& texture) {
    return texture.frames.size() > 1;
}

int64_t period_of(const Texture& texture) {
    int64_t period = 0;
    for (const TimedImage& frame : texture.frames) period += frame.milliseconds;
    return period;
}

const Image& frame_at(const Texture& texture, int64_t milliseconds) {
    auto frame = texture.frames.begin();
    if (!is_animated(texture)) return frame->image;
    for (int64_t left = milliseconds % period_of(texture); left >= frame->milliseconds; ++frame)
        left -= frame->milliseconds;
    return frame->image;
}

/// The frames that it takes to show all these textures at their own pace until they are in step again.
std::vector<int> common_timeline(std::vector<const Texture*> textures) {
    std::erase_if(textures, [](const Texture* texture) { return !is_animated(*texture); });
    int64_t period = 1;
    std::set<int64_t> ends;
    const auto check = [&](int64_t frames) {
        if (frames > max_texture_frames)
            fail(textures.back()->where,
                 "its loop of {} ms and that of {} ms in {} take over {} frames to come into step; "
                 "give them the same length and frames",
                 period_of(*textures.back()), period_of(*textures[0]), textures[0]->where.text(), max_texture_frames);
    };
    for (const Texture* const texture : textures) {
        // The least common multiple, checked before it can overflow.
        const int64_t loops = period / std::gcd(period, period_of(*texture));
        check(loops);
        period = loops * period_of(*texture);
    }
    for (const Texture* const texture : textures)
        for (int64_t time = 0; time < period;) {
            for (const TimedImage& frame : texture->frames) {
                time += frame.milliseconds;
                ends.insert(time);
            }
            check(std::ssize(ends));
        }
    std::vector<int> milliseconds;
    milliseconds.reserve(ends.size());
    int64_t start = 0;
    for (const int64_t end : ends) milliseconds.push_back(static_cast<int>(end - std::exchange(start, end)));
    return milliseconds;
}

/// A little lighter than the lightest of the texture.
Color foam_of(const Texture& texture) {
    const auto lightness = [](Color c) { return (c.r + 2 * c.g + c.b) * c.a; };
    return mix(std::ranges::max(texture.frames[0].image.values(), {}, lightness).with_alpha(255), rgb(0xffffff), 96);
}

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

class SheetPainter {
public:
    SheetPainter(std::vector<TerrainArt> terrains, const PaintOptions& options, int size, Host& host)
        : terrains_(std::move(terrains)), options_(options), size_(size), clear_{{{Image({size, size})}}, {}} {
        for (TerrainArt& terrain : terrains_) {
            for (Texture& look : terrain.looks) look = fit_to_tile(std::move(look), size, host);
            if (terrain.looks.empty()) terrain.looks.push_back(clear_);
        }
        for (int transition = 0; transition + 1 < std::ssize(terrains_); ++transition) add_coast(transition);
        if (options.overlay) share_coasts();
    }

    Color color_of(size_t terrain) const {
        return average_color(terrains_[terrain].looks[0].frames[0].image, {0, 0, size_, size_}).with_alpha(255);
    }
    bool has_shore() const { return options_.overlay && coasts_[0].laps; }

    std::vector<int> timeline_of(const Slot& slot) const {
        if (slot.role == Slot::unused) return {};
        std::vector<const Texture*> textures;
        if (slot.role == Slot::shaped && coasts_[slot.transition].laps)
            textures.push_back(&look(slot.transition, slot));
        textures.push_back(&lowest_look(slot));
        for (int terrain = lowest_of(slot) + 1; terrain <= slot.terrain(); ++terrain)
            textures.push_back(&look(terrain, slot));
        return common_timeline(textures);
    }

    void paint(const Slot& slot, Tile& tile) const {
        std::vector<Painter> painters;
        for (int below = lowest_of(slot); below < slot.terrain(); ++below)
            painters.emplace_back(options_, size_, coasts_[below],
                                  below == slot.transition ? slot : Slot{Slot::shaped, Mask::all, below, slot.variant});
        const int64_t period =
            std::max<int64_t>(1, std::reduce(tile.milliseconds.begin(), tile.milliseconds.end(), int64_t{0}));
        const auto paint_frame = [&](int64_t time) {
            Image image = frame_at(lowest_look(slot), time);
            int terrain = lowest_of(slot);
            for (const Painter& painter : painters)
                image = painter.paint(image, frame_at(look(++terrain, slot), time), scale(time, fixed_one, period));
            return image;
        };
        tile.image = paint_frame(0);
        int64_t time = 0;
        for (size_t frame = 1; frame < tile.milliseconds.size(); ++frame) {
            time += tile.milliseconds[frame - 1];
            tile.later_frames.push_back(paint_frame(time));
        }
        if (std::ranges::count(tile.later_frames, tile.image) == std::ssize(tile.later_frames))
            tile.later_frames.clear();
        const bool is_solid = terrains_[slot.terrain()].solid;
        if (slot.role == Slot::shaped && (is_solid || terrains_[slot.transition].solid))
            tile.cover = painters.back().cover(is_solid);
    }

private:
    void add_coast(int transition) {
        TerrainArt& upper = terrains_[transition + 1];
        const Texture& below = terrains_[transition].looks[0];
        CoastArt& coast = coasts_.emplace_back();
        // An overlay may lie on any terrain before it, except the first, which has only the ground.
        const bool is_washed = is_animated(below) && (!options_.overlay || transition == 0);
        if (is_animated(upper.looks[0]) && !is_washed && (!upper.outline || !upper.outline->empty()))
            coast.inner_foam = foam_of(upper.looks[0]);
        if (is_washed && !upper.outline) upper.outline = {foam_of(below)};
        if (upper.outline) coast.outline = *upper.outline;
        coast.laps = is_washed && !coast.outline.empty();
        if (upper.cliff) coast.cliff = &*upper.cliff;
    }

    /// A shore is meant to show, and a cliff stands further out anyway.
    void share_coasts() {
        std::vector<CoastArt*> sharing;
        for (CoastArt& coast : coasts_)
            if (!coast.laps && coast.cliff == nullptr) sharing.push_back(&coast);
        if (sharing.size() < 2) return;
        size_t bands = 0;
        for (const CoastArt* const coast : sharing) bands = std::max(bands, coast->outline.size());
        for (CoastArt* const coast : sharing) coast->shared_bands = static_cast<int>(bands);
    }

    const Texture& look(int terrain, const Slot& slot) const {
        return terrains_[terrain].looks[slot.variant % terrains_[terrain].looks.size()];
    }
    /// A path lies on the full tile of the terrain below it, open corners and all.
    int lowest_of(const Slot& slot) const {
        return options_.layout->type == SetType::edge && !options_.overlay ? 0 : slot.transition;
    }
    const Texture& lowest_look(const Slot& slot) const {
        return options_.overlay && slot.terrain() > 0 ? clear_ : look(lowest_of(slot), slot);
    }

    std::vector<TerrainArt> terrains_;
    const PaintOptions& options_;
    int size_;
    Texture clear_;
    std::vector<CoastArt> coasts_;
};

}  // namespace

Sheet paint_sheet(const std::vector<TerrainArt>& terrains, const PaintOptions& options, Host& host) {
    Sheet sheet{options.layout, options.tile_size ? *options.tile_size : choose_tile_size(terrains)};
    const SheetPainter painter(terrains, options, sheet.tile_size, host);
    for (size_t i = 0; i < terrains.size(); ++i) sheet.terrains.push_back({terrains[i].name, painter.color_of(i)});
    sheet.overlay = options.overlay;
    sheet.has_shore = painter.has_shore();
    sheet.slots = slots_for(terrains, options);
    for (const Slot& slot : sheet.slots) sheet.tiles.push_back({.milliseconds = painter.timeline_of(slot)});
    place_tiles(sheet, options.packing);
    parallel_for(host.threads(), static_cast<int>(sheet.slots.size()), [&](int index) {
        if (sheet.slots[index].role != Slot::unused) painter.paint(sheet.slots[index], sheet.tiles[index]);
    });
    return sheet;
}

}  // namespace gk
