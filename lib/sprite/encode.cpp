#include "sprite/encode.hpp"

#include <map>

#include "base/limits.hpp"
#include "base/losses.hpp"
#include "base/text.hpp"
#include "image/bounds.hpp"
#include "sprite/palette.hpp"
#include "sprite/runs.hpp"

namespace gk {
namespace {

constexpr int raw_transparent_index = 255;

/// Appends sequences to one list, each distinct one once.
template <class Item>
class SharedList {
public:
    explicit SharedList(std::vector<Item>& items) : items_(items) {}

    uint32_t start_of(const std::vector<Item>& sequence) {
        if (sequence.empty()) return 0;
        const auto [entry, added] = starts_.try_emplace(std::string(text_of(view_as<uint8_t>(std::span(sequence)))),
                                                        static_cast<uint32_t>(items_.size()));
        if (added) items_.insert(items_.end(), sequence.begin(), sequence.end());
        return entry->second;
    }

private:
    std::vector<Item>& items_;
    std::map<std::string, uint32_t> starts_;
};

struct FramePixels {
    Image colors;
    Plane<uint8_t> indices;

    FramePixels(const Artwork& art, const Cut& cut, bool indexed)
        : colors(cut_out(art.colors, cut)), indices(indexed ? cut_out(art.indices, cut) : Plane<uint8_t>()) {}

    Bytes runs(Rect box, int y) const {
        return encode_row(colors.row(y).subspan(box.x, box.width),
                          indices.values().empty() ? ByteView() : indices.row(y).subspan(box.x, box.width));
    }
};

void add_animations(Sprites& sprites, const Artwork& art) {
    for (Animation animation : art.animations) {
        for (Step& step : animation.steps) step.frame += static_cast<int>(sprites.frames.size());
        sprites.animations.push_back(std::move(animation));
    }
}

void hide_reserved_index(Artwork& art, Host& host) {
    std::optional<Point> first;
    for_each_visible(art, [&](Point p) {
        if (art.indices[p] != raw_transparent_index) return;
        first = first.value_or(p);
        art.colors[p] = {};
    });
    if (first)
        host.warn(art.where.pixel(*first),
                  fmt::format("index {0} is transparent with --raw; give {1} another index, or pass --key '{1}'",
                              raw_transparent_index, art.palette[raw_transparent_index]));
}

}  // namespace

void FrameBudget::hold(const Location& where, Size picture) {
    held_pixels_ += limit::whole_image.check(where, picture).area();
    if (held_pixels_ > limit::whole_image.area)
        fail(where, "the images together are past the limit of {} pixels for one file", limit::whole_image.area);
}

void FrameBudget::spend(const Artwork& art) {
    frames_ += std::ssize(art.cuts);
    for (const Cut& cut : art.cuts) pixels_ += cut.size.area();
    if (frames_ > max_frames) fail(art.where, "{} frames are past the limit of {} for one file", frames_, max_frames);
    if (pixels_ > limit::whole_image.area)
        fail(art.where, "the frames are past the limit of {} pixels for one file", limit::whole_image.area);
}

Sprites encode_sprites(std::vector<Artwork> art, std::vector<Color> palette, Host& host) {
    if (palette.empty()) palette = shared_palette(art);
    if (palette.empty()) palette = gather_palette(art);
    host.explain(art[0].where, palette.empty() ? fmt::format("pixels are RGBA: there are over {} colors", max_colors)
                                               : "pixels are indices into " + count_of(std::ssize(palette), "color"));
    Sprites sprites;
    sprites.palette = palette;
    if (art.size() == 1) sprites.grid = art[0].grid;
    SharedList runs(sprites.runs);
    SharedList row_starts(sprites.row_starts);
    for (Artwork& one : art) {
        if (!palette.empty()) apply_palette(one, palette);
        add_animations(sprites, one);
        for (const Cut& cut : one.cuts) {
            const FramePixels pixels(one, cut, !palette.empty());
            const Rect trim = visible_bounds(pixels.colors);
            std::vector<uint32_t> starts;
            for (int y = trim.y; y < trim.bottom(); ++y) starts.push_back(runs.start_of(pixels.runs(trim, y)));
            const Point bottom_center{cut.size.width / 2, std::min<int>(cut.size.height, INT16_MAX)};
            sprites.frames.push_back({cut.size, cut.pivot.value_or(bottom_center), trim, row_starts.start_of(starts)});
            sprites.frame_names.push_back(cut.name);
        }
        host.progress(&one - art.data() + 1, std::ssize(art));
    }
    return sprites;
}

Bytes encode_raw(std::vector<Artwork> art, const std::vector<Color>& palette, Host& host) {
    Bytes rows;
    for (Artwork& one : art) {
        if (!palette.empty()) apply_palette(one, palette);
        if (one.palette.empty())
            fail(one.where, "--raw holds no palette and this is not an indexed PNG; save it as one or pass --palette");
        if (one.palette != art[0].palette)
            host.warn(one.where,
                      fmt::format("its indices are kept, though its palette is not that of {}", art[0].where.text()));
        hide_reserved_index(one, host);
        Losses losses;
        losses.add_if(!one.animations.empty(), "animations");
        losses.add_if(std::ranges::any_of(one.cuts, [](const Cut& cut) { return cut.pivot.has_value(); }), "pivots");
        losses.warn(host, one.where, "--raw holds only rows");
        for (const Cut& cut : one.cuts) {
            const FramePixels pixels(one, cut, true);
            for (int y = 0; y < cut.size.height; ++y)
                std::ranges::copy(pixels.runs(whole(cut.size), y), std::back_inserter(rows));
        }
    }
    return rows;
}

}  // namespace gk
