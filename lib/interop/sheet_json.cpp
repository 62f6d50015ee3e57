#include "interop/sheet_json.hpp"

#include <map>

#include "base/limits.hpp"
#include "base/losses.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/blend.hpp"
#include "interop/aseprite_tags.hpp"
#include "interop/atlas_json.hpp"

namespace gk {
namespace {

Point point_of(const JsonValue& json) {
    return {json["x"].integer(-farthest, farthest), json["y"].integer(-farthest, farthest)};
}

Size size_of(const JsonValue& json) {
    return {json["w"].integer(0, farthest), json["h"].integer(0, farthest)};
}

bool encloses(Size outer, Rect inner) {
    return inner.x >= 0 && inner.y >= 0 && inner.right() <= outer.width && inner.bottom() <= outer.height;
}

/// Aseprite's inner padding is part of `frame`, on every side, but not of `spriteSourceSize`.
Rect unpadded_frame(const JsonValue& json) {
    const Point corner = point_of(json["frame"]);
    const Rect frame = rect_at(corner, size_of(json["frame"]));
    const auto part = json.find("spriteSourceSize");
    if (!part || !part->find("w")) return frame;
    const Rect inner = frame.grown(-std::max(0, (frame.width - size_of(*part).width) / 2));
    return inner.size() == size_of(*part) ? inner : frame;
}

/// `key` is the frame's name in the hash form.
ExportedFrame parse_frame(const JsonValue& json, std::string key, const Artwork& art) {
    const auto file_name = json.find("filename");
    const Location where = file_name ? json.where().part(fmt::format("'{}'", file_name->text())) : json.where();
    const Rect stored = unpadded_frame(json);
    const Size upright = stored.size();
    Cut cut{.area = stored, .size = upright, .name = file_name ? file_name->text() : std::move(key)};
    if (const auto rotated = json.find("rotated")) cut.rotated = rotated->boolean();
    if (cut.rotated) std::swap(cut.area.width, cut.area.height);
    if (!encloses(art.colors.size(), cut.area))
        fail(where, "the frame, {} at {}, is outside {}, which is {}; export the two together", cut.area.size(),
             cut.area.origin(), art.where.text(), art.colors.size());
    if (const auto source = json.find("sourceSize")) cut.size = size_of(*source);
    if (const auto part = json.find("spriteSourceSize")) cut.offset = point_of(*part);
    limit::whole_image.check(where, cut.size);
    // Split Grid gives a cell's place on the canvas, but the cell's own size for the canvas's.
    const Point cell = upright == cut.size ? std::exchange(cut.offset, {}) : Point{};
    if (!encloses(cut.size, rect_at(cut.offset, upright)))
        fail(where, "the frame, {} at {}, is outside its sourceSize of {}; export it again", upright, cut.offset,
             cut.size);
    if (const auto duration = json.find("duration"))
        cut.milliseconds = std::max(1, duration->integer(0, max_step_milliseconds));
    // TexturePacker gives a fraction of the untrimmed size, under either name.
    for (const char* name : {"anchor", "pivot"}) {
        const auto pivot = json.find(name);
        if (!pivot) continue;
        const double across = (*pivot)["x"].decimal();
        const double down = (*pivot)["y"].decimal();
        cut.pivot = pivot_at(pivot->where(), across * cut.size.width, down * cut.size.height);
    }
    return {std::move(cut), cell};
}

std::vector<ExportedFrame> parse_frames(const JsonValue& listed, const Artwork& art, Losses& losses) {
    const std::vector<JsonValue> items = listed.items();
    if (items.empty()) fail(listed.where(), "there are no frames");
    if (items.size() > max_frames) fail(listed.where(), "the frames are past the limit of {}", max_frames);
    std::vector<std::string> keys = listed.is_object() ? listed.keys() : std::vector<std::string>(items.size());
    std::vector<ExportedFrame> frames;
    for (const JsonValue& item : items) {
        frames.push_back(parse_frame(item, std::move(keys[frames.size()]), art));
        losses.add_if(item.find("scale9Borders") || item.find("borders"), "9-slice borders");
        losses.add_if(item.find("vertices").has_value(),
                      "polygon outlines (with the Polygon algorithm, a frame may show parts of its neighbors)");
    }
    return frames;
}

/// Only a pivot needs its key to have bounds.
Rect box_in(const JsonValue& key, std::string_view name) {
    const auto box = key.find(name);
    const bool is_whole =
        box && box->is_object() && box->find("x") && box->find("y") && box->find("w") && box->find("h");
    if (!is_whole) return {};
    const auto field = [&](std::string_view part) { return (*box)[part].integer(-farthest, farthest); };
    return {field("x"), field("y"), field("w"), field("h")};
}

Slice parse_slice(const JsonValue& json) {
    const auto name = json.find("name");
    Slice slice{name ? name->text() : ""};
    for (const JsonValue& listed : json.list("keys")) {
        SliceKey& key =
            slice.keys.emplace_back(SliceKey{listed["frame"].integer(0, farthest), box_in(listed, "bounds")});
        if (listed.find("center")) key.center = box_in(listed, "center");
        if (const auto pivot = listed.find("pivot")) {
            key.bounds = rect_at(point_of(listed["bounds"]), key.bounds.size());
            key.pivot = point_of(*pivot);
        }
    }
    return slice;
}

/// Keys go by each frame's `numbers` in its own sprite, so only a sheet that has them all in order keeps its slices.
void add_slices(Artwork& art, const JsonValue& meta, std::span<const int> numbers, ArtUse use, Losses& losses) {
    if (meta.list("slices").empty()) return;
    for (const JsonValue& slice : meta.list("slices")) art.slices.push_back(parse_slice(slice));
    std::multimap<int, Cut*> frames;
    bool in_order = true;
    for (int i = 0; i < std::ssize(art.cuts); ++i) {
        frames.emplace(numbers[i], &art.cuts[i]);
        in_order = in_order && numbers[i] == i;
    }
    const Losses boxes = take_pivots(art.slices, frames, meta["slices"].where());
    if (use == ArtUse::atlas && in_order) return;
    losses.add(boxes);
    art.slices.clear();
}

void undo_premultiplying(Artwork& art) {
    for (const std::span<Color> colors : {art.colors.values(), std::span(art.palette)})
        for (Color& c : colors) c = {divide(c.r, c.a), divide(c.g, c.a), divide(c.b, c.a), c.a};
}

/// An animation that names its frames.
struct NamedSteps {
    std::string name;
    /// Each is a name, or in Phaser's form has a name and a time.
    std::vector<JsonValue> frames;
    bool loops = true;
};

std::vector<NamedSteps> pixis_animations(const JsonValue& listed) {
    if (!listed.is_object()) return {};
    const std::vector<std::string> names = listed.keys();
    std::vector<NamedSteps> found;
    for (const JsonValue& list : listed.items())
        found.push_back({names[found.size()], list.is_container() ? list.items() : std::vector<JsonValue>()});
    return found;
}

std::vector<NamedSteps> phasers_animations(const JsonValue& root) {
    std::vector<NamedSteps> found;
    for (const JsonValue& one : root.list("anims"))
        found.push_back({one["key"].string(), one.list("frames"), one["repeat"].integer(-1, 0) != 0});
    return found;
}

void note_user_data(const JsonValue& meta, Losses& losses) {
    for (const char* list : {"frameTags", "layers", "slices"})
        for (const JsonValue& item : meta.list(list))
            losses.add_if(item.is_object() && (item.find("data") || item.find("properties") || item.find("cels")),
                          "user data");
}

std::string image_of(const JsonValue& page) {
    const auto image = page.find("image");
    return image ? image->text() : "";
}

}  // namespace

bool starts_like_sheet_json(Input& input) {
    const std::string text = input.peek_text(64);
    if (!text.starts_with('{')) return false;
    constexpr std::array<std::string_view, 4> keys{"\"frames\"", "\"textures\"", "\"meta\"", "\"animations\""};
    return std::ranges::any_of(keys, [&](std::string_view key) { return trim(text.substr(1)).starts_with(key); });
}

FramesByName::FramesByName(std::span<const Artwork> all) {
    int frame = 0;
    for (size_t art = 0; art < all.size(); ++art) {
        for (const Cut& cut : all[art].cuts) {
            const Step step{frame++, cut.milliseconds};
            first_.try_emplace(cut.name, step);
            own_[{art, cut.name}] = step;
        }
    }
}

std::optional<Step> FramesByName::find(std::string_view name, size_t own) const {
    if (const auto found = own_.find({own, name}); found != own_.end()) return found->second;
    const auto found = first_.find(name);
    return found == first_.end() ? std::nullopt : std::optional(found->second);
}

SheetJson::SheetJson(Input& input) : root_(JsonValue::read(input)) {
    pages_ = root_.find("frames") ? std::vector{root_} : root_.list("textures");
    if (pages_.empty())
        fail(input.where(), "\"frames\" is missing; export the sheet's data as JSON (Hash) or JSON (Array)");
    const auto meta = root_.find("meta");
    const auto app = meta && meta->is_object() ? meta->find("app") : std::nullopt;
    is_own_ = app && app->is_string() && app->string() == own_atlas_app;
}

std::vector<std::string> SheetJson::images() const {
    std::vector<std::string> names(pages_.size());
    std::ranges::transform(pages_, names.begin(),
                           [](const JsonValue& page) { return image_of(page.find("meta").value_or(page)); });
    return names;
}

std::vector<std::string> SheetJson::related_sheets() const {
    const std::vector<JsonValue> listed = root_.find("meta").value_or(root_).list("related_multi_packs");
    std::vector<std::string> names(listed.size());
    std::ranges::transform(listed, names.begin(), &JsonValue::text);
    return names;
}

size_t SheetJson::page_for(std::string_view image) const {
    if (pages_.size() == 1) return 0;
    std::vector<std::string> images;
    for (const JsonValue& page : pages_) {
        if (lowercase(stem_of(image_of(page))) == lowercase(stem_of(image))) return images.size();
        images.push_back(image_of(page));
    }
    fail(root_.where(), "this Multipack atlas has no page for {}; its images are {:.200}", image, join(images));
}

void SheetJson::cut(Artwork& art, std::string_view image, const std::string& untagged_name, ArtUse use, Host& host) {
    const JsonValue& page = pages_[*used_pages_.insert(page_for(image)).first];
    const JsonValue meta = page.find("meta").value_or(page);
    Losses losses;
    const std::vector<ExportedFrame> frames = parse_frames(page["frames"], art, losses);
    if (const auto size = meta.find("size"); size && size_of(*size) != art.colors.size())
        host.warn(size->where(), fmt::format("this describes a sheet of {} but {} is {}; export the two together",
                                             size_of(*size), art.where.text(), art.colors.size()));
    const bool timed = frames.size() > 1 && page["frames"].items()[0].find("duration");
    Timeline timeline =
        is_own_ ? Timeline{{}, whole_strip(frames.size()).numbers}
                : read_timeline(frames, meta, timed ? std::optional(untagged_name) : std::nullopt, root_.where(), host);
    losses.add(timeline.unplayed);
    art.animations = std::move(timeline.animations);
    for (const ExportedFrame& frame : frames) art.cuts.push_back(frame.cut);
    add_slices(art, meta, timeline.numbers, use, losses);
    if (is_own_ && meta.find("premultiplyAlpha")) undo_premultiplying(art);
    if (timeline.has_several_sprites && !meta.list("slices").empty())
        host.warn(meta["slices"].where(),
                  "with several sprites, a slice doesn't say whose it is, so a pivot goes to them all");
    note_user_data(meta, losses);
    const auto scale = meta.find("scale");
    losses.add_if(scale && parse_decimal(scale->text()) != 1, "its scale");
    losses.add_if(meta.find("normalMap").has_value(), "its normal map");
    for (const std::string& key : root_.keys())
        if (key != "frames" && key != "textures" && key != "animations" && key != "meta" && !is_own_)
            losses.add(fmt::format("\"{:.40}\"", key));
    warn_of_unused_data(losses, use, root_.where(), host);
}

std::vector<Animation> SheetJson::named_animations(const FramesByName& all, size_t own, Host& host) const {
    const auto listed = root_.find("animations");
    if (!listed) return {};
    std::vector<Animation> animations;
    Losses losses;
    losses.add_if(!listed->is_object(), "all of them");
    for (const NamedSteps& named : is_own_ ? phasers_animations(root_) : pixis_animations(*listed)) {
        Animation animation{named.name, {}, named.loops};
        if (named.frames.size() > max_steps)
            fail(listed->where(), "the animation '{:.40}' is past the limit of {} steps", named.name, max_steps);
        if (named.name.find('\0') != std::string::npos) fail(listed->where(), "a name has a NUL in it; rename it");
        for (const JsonValue& item : named.frames) {
            const std::optional<Step> found = all.find((is_own_ ? item["frame"] : item).text(), own);
            if (!found) break;
            Step& step = animation.steps.emplace_back(*found);
            if (is_own_) step.milliseconds = item["duration"].integer(1, max_step_milliseconds);
        }
        if (!named.frames.empty() && animation.steps.size() == named.frames.size())
            animations.push_back(std::move(animation));
        else
            losses.add(fmt::format("'{:.40}'", named.name));
    }
    losses.warn(host, listed->where(),
                "an animation must list frames of the sheets given, so after Multipack give every sheet");
    return animations;
}

void SheetJson::warn_of_unused_pages(const std::set<std::string>& given_stems, Host& host) const {
    Losses losses;
    for (const std::string& other : related_sheets()) losses.add_if(!given_stems.contains(stem_of(other)), other);
    for (size_t page = 0; page < pages_.size(); ++page)
        losses.add_if(!used_pages_.contains(page), image_of(pages_[page]));
    losses.warn(host, root_.where(), "this Multipack atlas has more images than were given");
}

}  // namespace gk
