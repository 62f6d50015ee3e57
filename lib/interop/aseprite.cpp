#include "interop/aseprite.hpp"

#include <cmath>
#include <map>

#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

constexpr int farthest = 1 << 24;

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

std::vector<JsonValue> list_in(const std::optional<JsonValue>& object, std::string_view key) {
    const auto list = object ? object->find(key) : std::nullopt;
    return list ? list->items() : std::vector<JsonValue>();
}

/// Aseprite's inner padding is part of `frame`, on every side, but not of `spriteSourceSize`.
Rect unpadded_frame(const JsonValue& json) {
    const Rect frame = rect_at(point_of(json["frame"]), size_of(json["frame"]));
    const auto part = json.find("spriteSourceSize");
    if (!part || !part->find("w")) return frame;
    const Rect inner = frame.grown(-std::max(0, (frame.width - size_of(*part).width) / 2));
    return inner.size() == size_of(*part) ? inner : frame;
}

Cut parse_frame(const JsonValue& json, const Artwork& art) {
    const auto file_name = json.find("filename");
    const Location where = file_name ? json.where().part(fmt::format("'{}'", file_name->text())) : json.where();
    const Rect stored = unpadded_frame(json);
    const Size upright = stored.size();
    Cut cut{stored, upright};
    if (const auto rotated = json.find("rotated")) cut.rotated = rotated->boolean();
    if (cut.rotated) std::swap(cut.area.width, cut.area.height);
    if (!encloses(art.colors.size(), cut.area))
        fail(where, "the frame, {} at {}, is outside {}, which is {}; export the two together", cut.area.size(),
             cut.area.origin(), art.where.text(), art.colors.size());
    if (const auto source = json.find("sourceSize")) cut.size = size_of(*source);
    if (const auto part = json.find("spriteSourceSize")) cut.offset = point_of(*part);
    limit::whole_image.check(where, cut.size);
    if (!encloses(cut.size, rect_at(cut.offset, upright)))
        fail(where, "the frame, {} at {}, is outside its sourceSize of {}; export it again", upright, cut.offset,
             cut.size);
    if (const auto duration = json.find("duration"))
        cut.milliseconds = std::max(1, duration->integer(0, max_step_milliseconds));
    // TexturePacker gives a fraction of the untrimmed size, under either name.
    for (const char* key : {"anchor", "pivot"})
        if (const auto pivot = json.find(key))
            cut.pivot = checked_pivot(*pivot, (*pivot)["x"].decimal() * cut.size.width,
                                      (*pivot)["y"].decimal() * cut.size.height);
    return cut;
}

Animation parse_tag(const JsonValue& tag, const std::vector<Cut>& cuts) {
    Animation animation{tag["name"].string(), {}};
    const int from = tag["from"].integer(0, farthest);
    const int to = tag["to"].integer(0, farthest);
    if (std::max(from, to) >= std::ssize(cuts))
        fail(tag.where(), "the tag '{}' reaches frame {} but the last frame is {}; export it with its empty frames",
             animation.name, std::max(from, to), cuts.size() - 1);
    if (from > to) fail(tag.where(), "the tag '{}' ends at frame {}, before it starts at {}", animation.name, to, from);
    if (animation.name.find('\0') != std::string::npos) fail(tag.where(), "the tag's name has a NUL in it; rename it");
    const auto given = tag.find("direction");
    const std::string direction = given ? lowercase(given->string()) : "forward";
    constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong", "pingpong_reverse"};
    if (std::ranges::count(directions, direction) == 0)
        fail(tag.where(), "the tag '{}' has the direction '{}'; expected one of {}", animation.name, direction,
             join(directions));
    std::vector<Step>& steps = animation.steps;
    for (int frame = from; frame <= to; ++frame) steps.push_back({frame, cuts[frame].milliseconds});
    if (direction.ends_with("reverse")) std::ranges::reverse(steps);
    if (direction.starts_with("pingpong"))
        for (int i = to - from - 1; i > 0; --i) steps.push_back(steps[i]);
    return animation;
}

/// A slice's key holds from its frame until the next key. Of several slices with a pivot, the first wins.
void apply_slice(const JsonValue& slice, std::vector<Cut>& cuts) {
    std::map<int, std::optional<Point>> keys;
    for (const JsonValue& key : list_in(slice, "keys")) {
        std::optional<Point>& place = keys[key["frame"].integer(0, farthest)];
        if (const auto pivot = key.find("pivot")) {
            const Point p = point_of(key["bounds"]) + point_of(*pivot);
            place = checked_pivot(*pivot, p.x, p.y);
        }
    }
    for (int i = 0; i < std::ssize(cuts); ++i)
        if (const auto after = keys.upper_bound(i); !cuts[i].pivot && after != keys.begin())
            cuts[i].pivot = std::prev(after)->second;
}

}  // namespace

void cut_by_json(Artwork& art, Input& json, const std::string& untagged_name, Host& host) {
    const JsonValue root = JsonValue::read(json);
    const auto listed = root.find("frames");
    if (!listed) fail(json.where(), "\"frames\" is missing; export the sheet's data as JSON (Hash) or JSON (Array)");
    const std::vector<JsonValue> frames = listed->items();
    if (frames.empty()) fail(listed->where(), "there are no frames");
    if (frames.size() > max_frames) fail(listed->where(), "the frames are past the limit of {}", max_frames);
    for (const JsonValue& frame : frames) art.cuts.push_back(parse_frame(frame, art));

    const auto meta = root.find("meta");
    if (const auto size = meta ? meta->find("size") : std::nullopt; size && size_of(*size) != art.colors.size())
        host.warn(size->where(), fmt::format("this describes a sheet of {} but {} is {}; export the two together",
                                             size_of(*size), art.where.text(), art.colors.size()));
    for (const JsonValue& slice : list_in(meta, "slices")) apply_slice(slice, art.cuts);
    size_t steps = 0;
    for (const JsonValue& tag : list_in(meta, "frameTags")) {
        steps += art.animations.emplace_back(parse_tag(tag, art.cuts)).steps.size();
        if (steps > max_steps) fail(tag.where(), "the tags are past the limit of {} steps in all", max_steps);
    }
    if (art.animations.empty() && frames.size() > 1 && frames[0].find("duration")) {
        art.animations.push_back({untagged_name, {}});
        for (int i = 0; i < std::ssize(art.cuts); ++i) art.animations[0].steps.push_back({i, art.cuts[i].milliseconds});
    }
}

}  // namespace gk
