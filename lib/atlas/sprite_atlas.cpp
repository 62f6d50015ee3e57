#include "atlas/sprite_atlas.hpp"

#include <numeric>
#include <unordered_map>

#include "atlas/paging.hpp"
#include "base/disjoint_sets.hpp"
#include "base/losses.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

/// The distinct pictures among some frames.
struct DistinctPictures {
    std::vector<int> first_frames;
    std::vector<int> of_frame;

    explicit DistinctPictures(std::span<const AtlasFrame> frames) {
        const auto hash = [&](int frame) {
            return std::hash<std::string_view>()(text_of(view_as<uint8_t>(frames[frame].colors.values())));
        };
        const auto same = [&](int one, int other) {
            return frames[one].colors == frames[other].colors && frames[one].indices == frames[other].indices;
        };
        std::unordered_map<int, int, decltype(hash), decltype(same)> known(frames.size(), hash, same);
        for (int frame = 0; frame < std::ssize(frames); ++frame) {
            const auto [entry, is_new] = known.try_emplace(frame, static_cast<int>(first_frames.size()));
            if (is_new) first_frames.push_back(frame);
            of_frame.push_back(entry->second);
        }
    }
};

/// Pictures are in one bundle if a chain of animations joins them.
std::vector<std::vector<int>> bundles_of(const DistinctPictures& pictures, std::span<const Animation> animations) {
    std::vector<std::vector<int>> bundles(pictures.first_frames.size());
    DisjointSets sets(bundles.size());
    for (const Animation& animation : animations)
        for (const Step step : animation.steps)
            sets.join(pictures.of_frame[step.frame], pictures.of_frame[animation.steps[0].frame]);
    for (int picture = 0; picture < std::ssize(bundles); ++picture) bundles[sets.find(picture)].push_back(picture);
    std::erase(bundles, std::vector<int>());
    return bundles;
}

Size room_for(const AtlasFrame& frame, int extrusion) {
    return frame.colors.bounds().grown(extrusion).size();
}

/// Names the largest of those that no page holds.
void check_fit(std::span<const AtlasFrame> frames, const PageRules& rules, int extrusion) {
    std::vector<const AtlasFrame*> misfits;
    for (const AtlasFrame& frame : frames)
        if (!rules.holds(room_for(frame, extrusion))) misfits.push_back(&frame);
    if (misfits.empty()) return;
    const AtlasFrame* const largest = std::ranges::max(
        misfits, {}, [&](const AtlasFrame* frame) { return std::max(frame->colors.width(), frame->colors.height()); });
    const Size room = room_for(*largest, extrusion);
    fail(largest->where, "the frame '{}' needs {}{} and fits on no page of {}{}; raise --max-size{}", largest->name,
         room, extrusion > 0 ? " with --extrude" : "", rules.bounds(),
         misfits.size() > 1 ? fmt::format(", like {} more", misfits.size() - 1) : "",
         rules.holds({room.height, room.width}) ? ", or pass --rotate" : "");
}

void list_animations(SpriteAtlas& atlas, Host& host) {
    std::vector<std::string> split;
    for (int index = 0; index < std::ssize(atlas.art.animations); ++index) {
        const Animation& animation = atlas.art.animations[index];
        const int page = atlas.places[animation.steps[0].frame].page;
        atlas.pages[page].animations.push_back(index);
        if (std::ranges::any_of(animation.steps, [&](Step step) { return atlas.places[step.frame].page != page; }))
            split.push_back(fmt::format("'{:.40}'", animation.name));
    }
    if (!split.empty())
        host.warn({}, fmt::format("no page holds all the frames of {:.400}; Pixi looks for an animation's frames on "
                                  "one page, so raise --max-size for it",
                                  join(split)));
}

}  // namespace

SpriteAtlas pack_atlas(FrameSet art, const PageRules& rules, int extrusion, Host& host) {
    SpriteAtlas atlas{std::move(art), extrusion};
    const std::vector<AtlasFrame>& frames = atlas.art.frames;
    check_fit(frames, rules, extrusion);
    const DistinctPictures pictures(frames);
    std::vector<Size> rooms(pictures.first_frames.size());
    std::ranges::transform(pictures.first_frames, rooms.begin(),
                           [&](int frame) { return room_for(frames[frame], extrusion); });

    std::vector<FramePlace> places(rooms.size());
    for (const FilledPage& page :
         fill_pages(rooms, bundles_of(pictures, atlas.art.animations), rules, host.threads())) {
        for (size_t i = 0; i < page.items.size(); ++i) {
            const ItemPlace place = page.layout.places[i];
            places[page.items[i]] = {static_cast<int>(atlas.pages.size()), place.corner + Point{extrusion, extrusion},
                                     place.rotated};
        }
        atlas.pages.push_back({page.layout.size});
    }
    for (int frame = 0; frame < std::ssize(frames); ++frame) {
        FramePlace& place = places[pictures.of_frame[frame]];
        atlas.places.push_back(place);
        atlas.pages[place.page].frames.push_back(frame);
        place.is_copy = true;
    }
    list_animations(atlas, host);
    host.explain({}, fmt::format("{}, {} distinct, on {}", count_of(std::ssize(frames), "frame"), rooms.size(),
                                 count_of(std::ssize(atlas.pages), "page")));
    return atlas;
}

}  // namespace gk
