#include "interop/aseprite_tags.hpp"

#include <map>

#include "base/losses.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    bool reverse = false;
    bool pingpong = false;
    Location where{};

    int length() const { return to - from + 1; }
};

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
    tag.reverse = direction.ends_with("reverse");
    tag.pingpong = direction.starts_with("pingpong");
    return tag;
}

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0;
}
bool starts_with_word(std::string_view text, std::string_view word) {
    return !word.empty() && text.starts_with(word) && (text == word || !is_in_word(text[word.size()]));
}
bool ends_with_word(std::string_view text, std::string_view word) {
    return !word.empty() && text.ends_with(word) && (text == word || !is_in_word(text[text.size() - word.size() - 1]));
}

/// The strips of one file that went into the export: one, or one for each layer, tag or cell.
struct ExportedSprite {
    std::vector<const FrameStrip*> strips;
    int last_number = 0;

    const std::string& title() const { return strips[0]->title; }
};

std::vector<ExportedSprite> sprites_of(const std::vector<FrameStrip>& strips) {
    std::vector<ExportedSprite> sprites;
    std::set<std::pair<std::string_view, std::string_view>> pieces;
    for (const FrameStrip& strip : strips) {
        if (sprites.empty() || sprites.back().title() != strip.title || pieces.contains({strip.part, strip.tag})) {
            sprites.emplace_back();
            pieces.clear();
        }
        pieces.emplace(strip.part, strip.tag);
        sprites.back().strips.push_back(&strip);
        sprites.back().last_number = std::max(sprites.back().last_number, strip.numbers.back());
    }
    return sprites;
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
                     "or a "
                     "frame range, with Ignore Empty off",
                     tag.name, tag.to, frames_.size() - 1);
            play(tag, tag.name, all, 0);
        }
    }

    void match_by_name() {
        constexpr size_t most_pairs = size_t{1} << 22;
        if (found_.strips.size() * tags_.size() > most_pairs) return match_by_place();
        if (match_split_tags()) return;
        if (sprites_.size() > 1 && !numbers_run_through()) return match_several_sprites();
        match_one_sprite();
    }

    /// For slices, where there are no tags to tell a name format that counts from 1.
    void number_by_name() {
        if (!found_.default_names || !found_.aseprite_extension) return;
        for (const FrameStrip& strip : found_.strips) number_frames(strip, 0);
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
        if (tag.reverse) std::ranges::reverse(steps);
        for (int i = count - 2; tag.pingpong && i > 0; --i) steps.push_back(steps[i]);
        steps_ += steps.size();
        if (steps_ > max_steps) fail(tag.where, "the tags are past the limit of {} steps in all", max_steps);
        if (name.find('\0') != std::string::npos) fail(tag.where, "a frame's name has a NUL in it; rename it");
        timeline_.animations.push_back({std::move(name), std::move(steps)});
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

    /// Whether the strip is that tag's frames alone: by `#TAG`, or by a name format that ends in the tag.
    bool holds(const FrameStrip& strip, const Tag& tag) const {
        if (!strip.tag.empty())
            return tag.name == strip.tag ||
                   (starts_with_word(tag.name, strip.title) && ends_with_word(tag.name, strip.tag));
        const bool sheet_is_short = last_tagged_ >= std::ssize(frames_);
        return ends_with_word(strip.stem, tag.name) &&
               (std::ssize(strip.frames) == tag.length() || (sheet_is_short && strip.numbers.back() < tag.length()));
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
            if (first > 0 && found_.default_names)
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

    /// Each tag's sprite, where every tag's name starts with a title, as `--tagname-format` makes it.
    std::vector<size_t> owners_by_title() const {
        std::vector<size_t> owners;
        for (const Tag& tag : tags_) {
            const auto likeness = [&](const ExportedSprite& sprite) {
                return starts_with_word(tag.name, sprite.title()) && tag.from <= sprite.last_number
                           ? sprite.title().size()
                           : 0;
            };
            const auto best = std::ranges::max_element(sprites_, {}, likeness);
            if (likeness(*best) == 0) return {};
            owners.push_back(best - sprites_.begin());
        }
        return owners;
    }

    /// Aseprite lists each sprite's tags by where they start, the longer first, so a step back begins the next
    /// sprite's.
    std::vector<size_t> owners_by_order() const {
        std::vector<size_t> owners{0};
        for (size_t i = 1; i < tags_.size(); ++i) {
            const Tag& before = tags_[i - 1];
            const bool steps_back =
                tags_[i].from < before.from || (tags_[i].from == before.from && tags_[i].to >= before.to);
            owners.push_back(owners.back() + (steps_back || tags_[i].name == before.name ? 1 : 0));
        }
        return owners;
    }

    void match_several_sprites() {
        std::vector<size_t> owners = owners_by_title();
        if (owners.empty()) {
            owners = owners_by_order();
            const auto fit = [&](const Tag& tag) {
                return owners[&tag - tags_.data()] < sprites_.size() &&
                       tag.to <= sprites_[owners[&tag - tags_.data()]].last_number;
            };
            const bool all_fit = std::ranges::all_of(tags_, fit);
            const bool settled = owners.back() + 1 == sprites_.size() && (all_fit || found_.aseprite_extension);
            if (!settled && (found_.aseprite_extension || all_fit || has_gaps()))
                notes_.emplace(
                    "the frames' names show several sprites, Split Layers or Ignore Empty, and not which frames each "
                    "tag counts; "
                    "check the animations, or export with the default names and --tagname-format '{title}_{tag}'");
            if (!settled && !all_fit) return match_by_place();
        }
        for (const FrameStrip& strip : found_.strips) number_frames(strip, 0);
        for (size_t i = 0; i < tags_.size(); ++i) play_on(tags_[i], sprites_[owners[i]], 0);
    }

    bool has_gaps() const {
        return std::ranges::any_of(found_.strips, [](const FrameStrip& strip) {
            return strip.numbers.back() - strip.numbers.front() >= std::ssize(strip.numbers);
        });
    }

    std::span<const ExportedFrame> frames_;
    FrameStrips found_;
    std::vector<ExportedSprite> sprites_;
    std::vector<Tag> tags_;
    int last_tagged_ = 0;
    Timeline timeline_;
    size_t steps_ = 0;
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
    FrameStrips found = find_strips(frames, layers);
    const auto app = meta.find("app");
    const bool named_by_aseprite = found.default_names || found.aseprite_extension ||
                                   (app && lowercase(app->text()).find("aseprite") != std::string::npos);

    TagMatcher matcher(frames, std::move(found), std::move(tags));
    if (tagged && named_by_aseprite) matcher.match_by_name();
    if (tagged && !named_by_aseprite) matcher.match_by_place();
    if (!tagged) matcher.number_by_name();
    if (!tagged && untagged_name) matcher.play_untagged(*untagged_name, named_by_aseprite);
    return matcher.finish(file, host);
}

}  // namespace gk
