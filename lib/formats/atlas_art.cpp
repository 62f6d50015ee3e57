#include "formats/atlas_art.hpp"

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "sprite/palette.hpp"

namespace gk {
namespace {

constexpr int64_t most_atlas_pixels = int64_t{1} << 29;

/// Holds back a worker's warnings, so that they come in the order of the images.
class QuietHost : public Host {
public:
    explicit QuietHost(Host& whole) : whole_(whole) {}

    InputPtr open(const std::string& path) override { return whole_.open(path); }
    void warn(const Location& where, std::string_view what) override { warnings_.emplace_back(where, what); }
    void explain(const Location& where, std::string_view what) override { whole_.explain(where, what); }
    void progress(int64_t /*done*/, int64_t /*total*/) override {}
    int threads() const override { return 1; }

    void speak() {
        for (const auto& [where, what] : std::exchange(warnings_, {})) whole_.warn(where, what);
    }

private:
    Host& whole_;
    std::vector<std::pair<Location, std::string>> warnings_;
};

/// One image on its way through the pipeline.
struct ImageInHand {
    QuietHost host;
    std::vector<Artwork> pictures{};
    std::vector<AtlasFrame> frames{};
};

/// Returns the pictures, with their cuts and no pixels.
std::vector<Artwork> load_frames_into(AtlasArt& loaded, const AtlasRequest& request, Host& host) {
    ArtLoader loader(request.art, host);
    std::vector<Artwork> all;
    std::vector<ImageInHand> hands(max_workers, {QuietHost(host)});
    const auto read = [&](int image, int worker) {
        ImageInHand& hand = hands[worker];
        FrameBudget budget;
        hand.pictures = loader.load(image, budget, hand.host);
        for (Artwork& art : hand.pictures) {
            if (!request.palette.empty()) apply_palette(art, request.palette);
            for (const Cut& cut : art.cuts) hand.frames.push_back(atlas_frame(art, cut, request.trim));
            art.colors = {};
            art.indices = {};
        }
    };
    std::vector<AtlasFrame>& frames = loaded.set.frames;
    int64_t pixels = 0;
    const auto keep = [&](int image, int worker) {
        ImageInHand& hand = hands[worker];
        hand.host.speak();
        for (const AtlasFrame& frame : hand.frames) pixels += frame.colors.size().area();
        std::ranges::move(std::exchange(hand.frames, {}), std::back_inserter(frames));
        std::ranges::move(hand.pictures, std::back_inserter(all));
        if (frames.size() > max_frames || pixels > most_atlas_pixels)
            fail(request.art.images[image], "the frames are past the limit of {}, or of {} pixels, for one atlas",
                 max_frames, most_atlas_pixels);
        loaded.first_frames.push_back(static_cast<int>(frames.size()));
        host.progress(image + 1, std::ssize(request.art.images));
    };
    loaded.first_frames = {0};
    run_pipeline(request.art.sheets.empty() ? host.threads() : 1, static_cast<int>(request.art.images.size()),
                 {{Stage::any_order, read}, {Stage::in_order, keep}});
    loader.finish(all);
    return all;
}

std::string without_extension(const std::string& name) {
    const size_t length = extension_of(name).size();
    return name.substr(0, length > 0 ? name.size() - length - 1 : name.size());
}

/// A sheet's own names are kept, unless two are the same or one is a number, which JavaScript would put out of order.
bool has_own_names(std::span<const AtlasFrame> frames) {
    std::set<std::string_view> names;
    return std::ranges::all_of(frames, [&](const AtlasFrame& frame) {
        return !trim(frame.name, "0123456789").empty() && names.insert(frame.name).second;
    });
}

/// Returns what goes before the names of each image's animations, where they need it.
std::vector<std::string> name_frames(AtlasArt& loaded, const AtlasRequest& request) {
    std::vector<AtlasFrame>& all = loaded.set.frames;
    const auto frames_of = [&](size_t image) {
        return std::span(all.begin() + loaded.first_frames[image], all.begin() + loaded.first_frames[image + 1]);
    };
    std::vector<std::string> stems;
    std::vector<bool> is_named;
    std::unordered_map<std::string, int> uses;
    for (size_t image = 0; image < request.titles.size(); ++image) {
        const std::string& name = request.titles[image].name;
        const std::span<AtlasFrame> frames = frames_of(image);
        stems.push_back(without_extension(name));
        is_named.push_back(has_own_names(frames));
        for (size_t i = 0; i < frames.size(); ++i) {
            if (!is_named[image]) frames[i].name = frames.size() == 1 ? name : fmt::format("{}/{}", stems[image], i);
            ++uses[frames[i].name];
        }
    }
    for (size_t image = 0; image < request.titles.size(); ++image) {
        const std::span<AtlasFrame> frames = frames_of(image);
        if (std::ranges::all_of(frames, [&](const AtlasFrame& frame) { return uses[frame.name] == 1; })) continue;
        const auto& [name, folder] = request.titles[image];
        const std::string path = folder.empty() ? name : fmt::format("{}/{}", folder, name);
        stems[image] = path;
        for (size_t i = 0; i < frames.size(); ++i) {
            const std::string own = is_named[image] ? frames[i].name : std::to_string(i);
            frames[i].name = is_named[image] || frames.size() > 1 ? fmt::format("{}/{}", path, own) : path;
        }
    }
    std::unordered_map<std::string_view, const AtlasFrame*> owners;
    for (const AtlasFrame& frame : all)
        if (const auto [owner, is_new] = owners.try_emplace(frame.name, &frame); !is_new)
            fail(frame.where, "this and {} would both be the frame '{}'; give each once, or a folder that holds both",
                 owner->second->where.text(), frame.name);
    return stems;
}

/// Takes an image's own frames' numbers to the set's.
Slice moved_slice(const Slice& slice, int first, int end) {
    std::map<int, SliceKey> keys{{end, {}}};
    for (const SliceKey& key : slice.keys)
        if (first + key.frame < end) keys[first + key.frame] = key;
    Slice moved{slice.name};
    moved.keys.reserve(keys.size());
    for (const auto& [frame, key] : keys) moved.keys.push_back({frame, key.bounds, key.center, key.pivot});
    return moved;
}

void gather_animations_and_slices(AtlasArt& loaded, std::span<Artwork> pictures) {
    int first = 0;
    for (Artwork& art : pictures) {
        for (Animation& animation : art.animations) {
            for (Step& step : animation.steps) step.frame += first;
            loaded.set.animations.push_back(std::move(animation));
        }
        const int end = *std::ranges::upper_bound(loaded.first_frames, first);
        for (const Slice& slice : art.slices) loaded.set.slices.push_back(moved_slice(slice, first, end));
        first += static_cast<int>(art.cuts.size());
    }
}

/// If two images have a name in common, every name says whose it is, so that a game can spell them all one way.
void name_animations(AtlasArt& loaded, std::span<const std::string> stems, const ArtRequest& request, Host& host) {
    const auto image_of = [&](const Animation& animation) {
        return std::ranges::upper_bound(loaded.first_frames, animation.steps[0].frame) - loaded.first_frames.begin() -
               1;
    };
    std::unordered_map<std::string, ptrdiff_t> owners;
    const bool is_shared = std::ranges::any_of(loaded.set.animations, [&](const Animation& animation) {
        return owners.try_emplace(animation.name, image_of(animation)).first->second != image_of(animation);
    });
    if (is_shared) host.explain({}, "two images have an animation of one name, so each is called IMAGE/NAME");
    UniqueNames names;
    for (Animation& animation : loaded.set.animations) {
        const std::string& path = request.images[image_of(animation)];
        const std::string& stem = stems[image_of(animation)];
        std::string wanted = is_shared ? stem + '/' + animation.name : animation.name;
        if (animation.name.empty() || (is_shared && animation.name == stem_of(path))) wanted = stem;
        animation.name = names.take(wanted, ' ');
        if (animation.name != wanted)
            host.warn(path, fmt::format("two animations are named '{}', so the later is '{}'", wanted, animation.name));
    }
}

}  // namespace

AtlasArt load_atlas_art(const AtlasRequest& request, Host& host) {
    AtlasArt loaded;
    std::vector<Artwork> pictures = load_frames_into(loaded, request, host);
    loaded.set.palette = shared_palette(pictures);
    if (loaded.set.palette.empty())
        for (AtlasFrame& frame : loaded.set.frames) frame.indices = {};
    gather_animations_and_slices(loaded, pictures);
    name_animations(loaded, name_frames(loaded, request), request.art, host);
    return loaded;
}

}  // namespace gk
