#include "interop/aseprite_tags.hpp"

#include <map>

#include "base/losses.hpp"
#include "base/text.hpp"
#include "interop/aseprite_clues.hpp"

namespace gk {
namespace {

Tag parse_tag(const JsonValue& json) {
    Tag tag{.name = json["name"].string(),
            .from = json["from"].integer(0, farthest),
            .to = json["to"].integer(0, farthest),
            .where = json.where()};
    if (tag.from > tag.to)
        fail(tag.where, "the tag '{}' ends at frame {}, before it starts at {}", tag.name, tag.to, tag.from);
    if (tag.name.find('\0') != std::string::npos) fail(tag.where, "the tag's name has a NUL in it; rename it");
    const auto given = json.find("direction");
    const std::string direction = given ? lowercase(given->string()) : "forward";
    constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong", "pingpong_reverse"};
    if (std::ranges::count(directions, direction) == 0)
        fail(tag.where, "the tag '{}' has the direction '{}'; expected one of {}", tag.name, direction,
             join(directions));
    tag.playback = {.reverse = direction.ends_with("reverse"), .pingpong = direction.starts_with("pingpong")};
    // Aseprite writes the number as text.
    if (const auto repeat = json.find("repeat"); repeat && !repeat->is_container())
        tag.playback.repeat = parse_number<uint16_t>(repeat->text()).value_or(0);
    return tag;
}

/// Works out which frames each tag plays, from the likeliest reading of the frames' names.
class TagMatcher {
public:
    TagMatcher(std::span<const ExportedFrame> frames, FrameStrips found, std::vector<Tag> tags)
        : frames_(frames),
          found_(std::move(found)),
          sprites_(sprites_of(found_.strips)),
          tags_(std::move(tags)),
          timeline_{{}, whole_strip(frames.size()).numbers} {
        for (const Tag& tag : tags_) last_tagged_ = std::max(last_tagged_, tag.to);
    }

    /// For data that Aseprite didn't name.
    void match_by_place() {
        const FrameStrip all = whole_strip(frames_.size());
        for (const Tag& tag : tags_) {
            if (tag.to >= std::ssize(frames_))
                fail(tag.where,
                     "the tag '{}' reaches frame {} but the last frame is {}; export all the frames, and not one tag "
                     "or a frame range, with Ignore Empty off",
                     tag.name, tag.to, frames_.size() - 1);
            play(tag, tag.name, all, 0);
        }
    }

    void match_by_name() {
        constexpr size_t most_pairs = size_t{1} << 22;
        if (found_.strips.size() * tags_.size() > most_pairs) return match_by_place();
        if (names_agree_with_places(frames_, found_.strips, tags_)) return match_by_place();
        if (match_split_tags()) return;
        if (sprites_.size() > 1 && !numbers_run_through()) return match_several_sprites();
        match_one_sprite();
    }

    /// Where there are no tags, slices still count frames, and a gap in the names is still a loss.
    void number_by_name() {
        if (!found_.default_names || !found_.by_aseprite) return;
        for (const FrameStrip& strip : found_.strips) number_frames(strip, 0);
        const int dropped =
            found_.strips[0].numbers.back() - found_.strips[0].numbers.front() + 1 - static_cast<int>(frames_.size());
        missing_.add_if(found_.strips.size() == 1 && dropped > 0, count_of(dropped, "frame") + " of the sprite");
    }

    /// Each strip is an animation of its own, unless they are all loose frames.
    void play_untagged(const std::string& name, bool trust_names) {
        const bool has_sequences =
            found_.strips.size() > 1 && found_.strips.size() < frames_.size() && !numbers_run_through();
        if (!trust_names || !has_sequences)
            return play({.name = name, .to = static_cast<int>(frames_.size()) - 1}, name, whole_strip(frames_.size()),
                        0);
        for (const ExportedSprite& sprite : sprites_) {
            for (const FrameStrip* strip : sprite.strips) {
                const std::string& own = &sprite == sprites_.data() ? name : sprite.title();
                const Tag tag{.name = strip->tag.empty() ? own : strip->tag,
                              .from = strip->numbers.front(),
                              .to = strip->numbers.back()};
                play(tag, name_for(tag, sprite, *strip), *strip, 0);
            }
        }
        notes_.emplace(
            "the frames' names show several sprites, Split Layers or Split Tags, so each has an animation of its own");
    }

    Timeline finish(const Location& file, Host& host) {
        for (const std::string& note : notes_) host.warn(file, note);
        missing_.warn(
            host, file,
            "frames are missing, as after Ignore Empty or an export of one tag, so tags go by the frames' names");
        timeline_.unplayed = player_.unplayed();
        timeline_.has_several_sprites = found_.by_aseprite && found_.default_names && sprites_.size() > 1;
        return std::move(timeline_);
    }

private:
    /// With `{tag}` and `{frame}` in a name format, the stem changes while the numbers go on.
    bool numbers_run_through() const {
        int last = -1;
        for (const FrameStrip& strip : found_.strips) {
            if (strip.numbers.front() <= last || !strip.part.empty()) return false;
            last = strip.numbers.back();
        }
        return true;
    }

    /// `shift` turns the strip's numbers into the tag's.
    void play(const Tag& tag, std::string name, const FrameStrip& strip, int shift) {
        const auto place_of = [&](int number) {
            return std::ranges::lower_bound(strip.numbers, number - shift) - strip.numbers.begin();
        };
        std::vector<Step> steps;
        for (auto place = place_of(tag.from), end = place_of(tag.to + 1); place < end; ++place)
            steps.push_back({strip.frames[place], frames_[strip.frames[place]].cut.milliseconds});
        const int count = static_cast<int>(steps.size());
        if (count == 0) return missing_.add(fmt::format("'{:.40}'", name));
        if (count < tag.length())
            missing_.add(fmt::format("{} of '{:.40}'", count_of(tag.length() - count, "frame"), name));
        if (name.find('\0') != std::string::npos) fail(tag.where, "a frame's name has a NUL in it; rename it");
        timeline_.animations.push_back(player_.play(std::move(name), std::move(steps), tag.playback, tag.where));
    }

    void number_frames(const FrameStrip& strip, int shift) {
        for (size_t i = 0; i < strip.frames.size(); ++i) timeline_.numbers[strip.frames[i]] = strip.numbers[i] + shift;
    }

    /// The first sprite to use a name, and a sprite's first layer or cell, keep the plain one.
    std::string name_for(const Tag& tag, const ExportedSprite& sprite, const FrameStrip& strip) {
        std::string name = tag.name;
        if (owners_.try_emplace(tag.name, &sprite).first->second != &sprite) {
            name += fmt::format(" ({})", sprite.title());
            notes_.emplace("several sprites have tags of one name, so the later ones are called 'TAG (SPRITE)'");
        }
        if (strip.part != sprite.strips[0]->part) {
            name += fmt::format(" ({})", strip.part);
            notes_.insert(
                fmt::format("with Split Layers or Split Grid, a plain animation shows only '{:.40}'; the others are "
                            "called 'NAME (PART)'",
                            sprite.strips[0]->part));
        }
        return name;
    }

    void play_on(const Tag& tag, const ExportedSprite& sprite, int shift) {
        for (const FrameStrip* strip : sprite.strips) play(tag, name_for(tag, sprite, *strip), *strip, shift);
    }

    /// For Split Tags and for an export of one tag, which number each tag's frames from 0.
    bool match_split_tags() {
        struct Match {
            const Tag* tag;
            const ExportedSprite* sprite;
            const FrameStrip* strip;
        };
        std::vector<Match> matches;
        std::map<const Tag*, const ExportedSprite*> users;
        bool marked = false;
        for (const ExportedSprite& sprite : sprites_) {
            for (const FrameStrip* strip : sprite.strips) {
                // Of tags with one name, each sprite takes the first that no other has.
                const Tag* chosen = nullptr;
                const auto is_taken = [&](const Tag* tag) { return users.contains(tag) && users[tag] != &sprite; };
                for (const Tag& tag : tags_)
                    if (holds(*strip, tag) &&
                        (chosen == nullptr || is_taken(chosen) || tag.name.size() > chosen->name.size()))
                        chosen = &tag;
                if (chosen == nullptr) continue;
                users[chosen] = &sprite;
                matches.push_back({chosen, &sprite, strip});
                marked = marked || !strip->tag.empty();
            }
        }
        if (!marked && users.size() < tags_.size() &&
            (matches.size() < found_.strips.size() || last_tagged_ < std::ssize(frames_)))
            return false;
        std::ranges::stable_sort(matches, {}, &Match::tag);
        for (const auto& [tag, sprite, strip] : matches) {
            const int shift = tag->from - (strip->numbers.back() < tag->length() ? 0 : strip->numbers.front());
            number_frames(*strip, shift);
            play(*tag, name_for(*tag, *sprite, *strip), *strip, shift);
        }
        for (const Tag& tag : tags_) missing_.add_if(!users.contains(&tag), fmt::format("'{:.40}'", tag.name));
        return true;
    }

    void match_one_sprite() {
        FrameStrip joined = whole_strip(frames_.size());
        for (const FrameStrip& strip : found_.strips) number_frames(strip, 0);
        joined.numbers = timeline_.numbers;
        const auto [first, last] = std::ranges::minmax(joined.numbers);
        const bool one_strip = numbers_run_through() && std::ranges::is_sorted(joined.numbers);
        const bool unbroken = one_strip && last - first + 1 == std::ssize(frames_);
        // A name format may count from any number.
        const bool from_one = first >= 1 && last_tagged_ == last - 1 && (first == 1 || !unbroken);
        if (unbroken && (first == 0 || (last_tagged_ < std::ssize(frames_) && (from_one || !found_.default_names)))) {
            if (first > 0 && (found_.default_names || (first == 1 && !from_one)))
                notes_.emplace(
                    "the frames' names start at 1, which is taken for the first frame; if Ignore Empty dropped one "
                    "before it, turn that off");
            timeline_.numbers = joined.frames;
            return match_by_place();
        }
        const int shift = from_one && !found_.default_names ? -1 : 0;
        for (int& number : timeline_.numbers) number += shift;
        if (one_strip) missing_.add(count_of(last + shift + 1 - std::ssize(frames_), "frame") + " of the sprite");
        for (const Tag& tag : tags_) {
            if (one_strip)
                play(tag, tag.name, joined, shift);
            else
                play_on(tag, sprites_[0], shift);
        }
    }

    void match_several_sprites() {
        const TagOwners owners = owners_of(tags_, sprites_, found_.by_aseprite);
        const bool has_sequences = found_.strips.size() < frames_.size();
        if (!owners.certain && (!owners.sprites.empty() || (found_.by_aseprite && has_sequences)))
            notes_.emplace(
                "the frames' names show several sprites, Split Layers or Ignore Empty, and not which frames each tag "
                "counts; check the animations, or export with the default names and --tagname-format '{title}_{tag}'");
        if (owners.sprites.empty()) return match_by_place();
        for (const FrameStrip& strip : found_.strips) number_frames(strip, 0);
        for (size_t i = 0; i < tags_.size(); ++i) play_on(tags_[i], sprites_[owners.sprites[i]], 0);
    }

    std::span<const ExportedFrame> frames_;
    FrameStrips found_;
    std::vector<ExportedSprite> sprites_;
    std::vector<Tag> tags_;
    int last_tagged_ = 0;
    Timeline timeline_;
    TagPlayer player_;
    std::map<std::string, const ExportedSprite*> owners_;
    std::set<std::string> notes_;
    Losses missing_;
};

}  // namespace

Timeline read_timeline(std::span<const ExportedFrame> frames, const JsonValue& meta,
                       const std::optional<std::string>& untagged_name, const Location& file, Host& host) {
    std::vector<Tag> tags;
    for (const JsonValue& tag : meta.list("frameTags")) tags.push_back(parse_tag(tag));
    const bool tagged = !tags.empty();
    std::set<std::string> layers;
    for (const JsonValue& layer : meta.list("layers"))
        if (const auto name = layer.is_object() ? layer.find("name") : std::nullopt) layers.insert(name->text());
    std::set<std::string> short_tags;
    for (const Tag& tag : tags)
        if (tag.length() == 1) short_tags.insert(tag.name);
    FrameStrips found = find_strips(frames, layers, short_tags);
    const auto app = meta.find("app");
    found.by_aseprite = found.by_aseprite || (app && lowercase(app->text()).find("aseprite") != std::string::npos);
    const bool named_by_aseprite = found.default_names || found.by_aseprite;

    TagMatcher matcher(frames, std::move(found), std::move(tags));
    if (tagged && named_by_aseprite) matcher.match_by_name();
    if (tagged && !named_by_aseprite) matcher.match_by_place();
    if (!tagged) matcher.number_by_name();
    if (!tagged && untagged_name) matcher.play_untagged(*untagged_name, named_by_aseprite);
    return matcher.finish(file, host);
}

}  // namespace gk
