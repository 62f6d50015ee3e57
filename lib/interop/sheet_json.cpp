#include "interop/sheet_json.hpp"

#include <cmath>
#include <map>

#include "base/limits.hpp"
#include "base/losses.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "interop/aseprite_tags.hpp"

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

Point checked_pivot(const JsonValue& json, double x, double y) {
    if (std::max(std::abs(x), std::abs(y)) > INT16_MAX)
        fail(json.where(), "the pivot is past the limit of {} pixels from the frame's corner", INT16_MAX);
    return {static_cast<int>(std::floor(x + 0.5)), static_cast<int>(std::floor(y + 0.5))};
}

/// Aseprite's inner padding is part of `frame`, on every side, but not of `spriteSourceSize`.
Rect unpadded_frame(const JsonValue& json) {
    const Rect frame = rect_at(point_of(json["frame"]), size_of(json["frame"]));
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
    for (const char* name : {"anchor", "pivot"})
        if (const auto pivot = json.find(name))
            cut.pivot = checked_pivot(*pivot, (*pivot)["x"].decimal() * cut.size.width,
                                      (*pivot)["y"].decimal() * cut.size.height);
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

/// A slice's key holds from its frame until the next key. Of several slices with a pivot, the first wins.
void apply_slices(const std::vector<JsonValue>& slices, std::span<const int> numbers, std::span<Cut> cuts,
                  Losses& losses) {
    std::multimap<int, Cut*> unplaced;
    for (size_t i = 0; i < cuts.size(); ++i)
        if (!cuts[i].pivot) unplaced.emplace(numbers[i], &cuts[i]);
    for (const JsonValue& slice : slices) {
        std::map<int, std::optional<Point>> keys;
        for (const JsonValue& key : slice.list("keys")) {
            losses.add_if(key.find("center").has_value(), "9-slice borders");
            std::optional<Point>& place = keys[key["frame"].integer(0, farthest)];
            if (const auto pivot = key.find("pivot")) {
                const Point p = point_of(key["bounds"]) + point_of(*pivot);
                place = checked_pivot(*pivot, p.x, p.y);
            }
        }
        const size_t unplaced_before = unplaced.size();
        for (auto key = keys.begin(); key != keys.end(); ++key) {
            if (!key->second) continue;
            const auto first = unplaced.lower_bound(key->first);
            const auto end =
                std::next(key) == keys.end() ? unplaced.end() : unplaced.lower_bound(std::next(key)->first);
            std::for_each(first, end, [&](const auto& frame) { frame.second->pivot = key->second; });
            unplaced.erase(first, end);
        }
        const auto name = slice.find("name");
        if (unplaced.size() == unplaced_before)
            losses.add(name ? fmt::format("the slice '{:.40}'", name->text()) : "slices");
    }
}

void note_user_data(const JsonValue& meta, Losses& losses) {
    for (const JsonValue& tag : meta.list("frameTags"))
        losses.add_if(tag.find("repeat").has_value(), "tags' repeat counts");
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

SheetJson::SheetJson(Input& input) : root_(JsonValue::read(input)) {
    pages_ = root_.find("frames") ? std::vector{root_} : root_.list("textures");
    if (pages_.empty())
        fail(input.where(), "\"frames\" is missing; export the sheet's data as JSON (Hash) or JSON (Array)");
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

void SheetJson::cut(Artwork& art, std::string_view image, const std::string& untagged_name, Host& host) {
    const JsonValue& page = pages_[*used_pages_.insert(page_for(image)).first];
    const JsonValue meta = page.find("meta").value_or(page);
    Losses losses;
    const std::vector<ExportedFrame> frames = parse_frames(page["frames"], art, losses);
    if (const auto size = meta.find("size"); size && size_of(*size) != art.colors.size())
        host.warn(size->where(), fmt::format("this describes a sheet of {} but {} is {}; export the two together",
                                             size_of(*size), art.where.text(), art.colors.size()));
    const bool timed = frames.size() > 1 && page["frames"].items()[0].find("duration");
    Timeline timeline =
        read_timeline(frames, meta, timed ? std::optional(untagged_name) : std::nullopt, root_.where(), host);
    art.animations = std::move(timeline.animations);
    for (const ExportedFrame& frame : frames) art.cuts.push_back(frame.cut);
    apply_slices(meta.list("slices"), timeline.numbers, art.cuts, losses);
    if (timeline.has_several_sprites && !meta.list("slices").empty())
        host.warn(meta["slices"].where(),
                  "with several sprites, a slice doesn't say whose it is, so a pivot goes to them all");
    note_user_data(meta, losses);
    const auto scale = meta.find("scale");
    losses.add_if(scale && parse_decimal(scale->text()) != 1, "its scale");
    losses.add_if(meta.find("normalMap").has_value(), "its normal map");
    for (const std::string& key : root_.keys())
        if (key != "frames" && key != "textures" && key != "animations" && key != "meta")
            losses.add(fmt::format("\"{:.40}\"", key));
    losses.warn(host, root_.where(), "a sprite file holds frames, pivots and animations");
}

std::vector<Animation> SheetJson::named_animations(std::span<const Artwork> all, size_t own, Host& host) const {
    const auto listed = root_.find("animations");
    if (!listed) return {};
    std::map<std::string_view, Step> steps;
    int frame = 0;
    for (const Artwork& art : all) {
        for (const Cut& cut : art.cuts) {
            const auto entry = steps.try_emplace(cut.name, Step{frame, cut.milliseconds}).first;
            if (&art == &all[own]) entry->second = {frame, cut.milliseconds};
            ++frame;
        }
    }
    const std::vector<JsonValue> lists = listed->is_object() ? listed->items() : std::vector<JsonValue>();
    const std::vector<std::string> names = listed->is_object() ? listed->keys() : std::vector<std::string>();
    std::vector<Animation> animations;
    Losses losses;
    losses.add_if(!listed->is_object(), "all of them");
    for (size_t i = 0; i < lists.size(); ++i) {
        Animation animation{names[i], {}};
        const std::vector<JsonValue> frames = lists[i].is_container() ? lists[i].items() : std::vector<JsonValue>();
        if (frames.size() > max_steps) fail(lists[i].where(), "the animation is past the limit of {} steps", max_steps);
        if (animation.name.find('\0') != std::string::npos) fail(listed->where(), "a name has a NUL in it; rename it");
        for (const JsonValue& name : frames)
            if (const auto found = steps.find(name.text()); found != steps.end())
                animation.steps.push_back(found->second);
        if (!frames.empty() && animation.steps.size() == frames.size())
            animations.push_back(std::move(animation));
        else
            losses.add(fmt::format("'{:.40}'", names[i]));
    }
    losses.warn(host, listed->where(),
                "an animation must list frames of the sheets given, so after Multipack give every sheet");
    return animations;
}

void SheetJson::warn_of_unused_pages(const std::set<std::string>& given_stems, Host& host) const {
    Losses losses;
    for (const JsonValue& other : root_.find("meta").value_or(root_).list("related_multi_packs"))
        losses.add_if(!given_stems.contains(stem_of(other.text())), other.text());
    for (size_t page = 0; page < pages_.size(); ++page)
        losses.add_if(!used_pages_.contains(page), image_of(pages_[page]));
    losses.warn(host, root_.where(), "this Multipack atlas has more images than were given");
}

}  // namespace gk
