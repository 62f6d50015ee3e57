#include "interop/aseprite_clues.hpp"

#include "base/text.hpp"

namespace gk {
namespace {

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0;
}
bool starts_with_word(std::string_view text, std::string_view word) {
    return !word.empty() && text.starts_with(word) && (text == word || !is_in_word(text[word.size()]));
}
bool ends_with_word(std::string_view text, std::string_view word) {
    return !word.empty() && text.ends_with(word) && (text == word || !is_in_word(text[text.size() - word.size() - 1]));
}

bool has_number(std::string_view text, int number) {
    constexpr std::string_view digits = "0123456789";
    for (size_t at = text.find_first_of(digits); at != std::string_view::npos; at = text.find_first_of(digits, at)) {
        const size_t end = std::min(text.find_first_not_of(digits, at), text.size());
        if (parse_number<int>(text.substr(at, end - at)) == number) return true;
        at = end;
    }
    return false;
}

/// `base` is what the name format counts from.
bool is_named_for(std::string name, const Tag& tag, int place, int base) {
    const size_t at = name.rfind(tag.name);
    if (tag.name.empty() || at == std::string::npos) return false;
    name.replace(at, tag.name.size(), " ");
    return tag.length() == 1 || has_number(name, place - tag.from + base) || has_number(name, place + base);
}

/// Aseprite lists each sprite's tags by where they start, the longer first, so a step back begins the next sprite's.
bool begins_a_sprite(const Tag& tag, const Tag& before) {
    return tag.from < before.from || (tag.from == before.from && tag.to >= before.to) || tag.name == before.name;
}

/// Where every tag's name starts with a title, as `--tagname-format` makes it.
std::vector<size_t> owners_by_title(std::span<const Tag> tags, std::span<const ExportedSprite> sprites) {
    std::vector<size_t> owners;
    for (const Tag& tag : tags) {
        const auto likeness = [&](const ExportedSprite& sprite) {
            const bool named = starts_with_word(tag.name, sprite.title()) && tag.from <= sprite.last_number;
            return named ? sprite.title().size() : 0;
        };
        const auto best = std::ranges::max_element(sprites, {}, likeness);
        if (likeness(*best) == 0) return {};
        owners.push_back(best - sprites.begin());
    }
    return owners;
}

/// Each tag takes the earliest sprite that its place in the list allows. With `by_length`, it passes any that is too
/// short.
std::vector<size_t> owners_by_order(std::span<const Tag> tags, std::span<const ExportedSprite> sprites,
                                    bool by_length) {
    std::vector<size_t> owners;
    size_t owner = 0;
    for (size_t i = 0; i < tags.size(); ++i) {
        if (i > 0 && begins_a_sprite(tags[i], tags[i - 1])) ++owner;
        while (by_length && owner < sprites.size() && tags[i].to > sprites[owner].last_number) ++owner;
        if (owner >= sprites.size()) return {};
        owners.push_back(owner);
    }
    return owners;
}

}  // namespace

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

bool names_agree_with_places(std::span<const ExportedFrame> frames, std::span<const FrameStrip> strips,
                             std::span<const Tag> tags) {
    if (std::ranges::any_of(strips, [](const FrameStrip& strip) { return !strip.part.empty(); })) return false;
    std::vector<const Tag*> innermost(frames.size());
    int64_t steps = 0;
    for (size_t i = 0; i < tags.size(); ++i) {
        const Tag& tag = tags[i];
        steps += tag.length();
        if (tag.to >= std::ssize(frames) || steps > max_steps || (i > 0 && begins_a_sprite(tag, tags[i - 1])))
            return false;
        for (const Tag*& inner : std::span(innermost).subspan(tag.from, tag.length()))
            if (inner == nullptr || tag.length() < inner->length()) inner = &tag;
    }
    const auto agree_from = [&](int base) {
        for (int place = 0; place < std::ssize(frames); ++place)
            if (innermost[place] != nullptr && !is_named_for(frames[place].cut.name, *innermost[place], place, base))
                return false;
        return true;
    };
    return agree_from(0) || agree_from(1);
}

bool holds(const FrameStrip& strip, const Tag& tag) {
    if (!strip.tag.empty())
        return tag.name == strip.tag ||
               (starts_with_word(tag.name, strip.title) && ends_with_word(tag.name, strip.tag));
    return ends_with_word(strip.stem, tag.name) &&
           (std::ssize(strip.frames) == tag.length() || strip.numbers.back() < tag.length());
}

TagOwners owners_of(std::span<const Tag> tags, std::span<const ExportedSprite> sprites, bool by_aseprite) {
    if (std::vector<size_t> named = owners_by_title(tags, sprites); !named.empty())
        return {.sprites = std::move(named), .certain = true};
    std::vector<size_t> ordered = owners_by_order(tags, sprites, false);
    std::vector<size_t> fitted = owners_by_order(tags, sprites, true);
    // A tag is longer than its sprite where Ignore Empty dropped the last frames.
    const bool each_has_tags = !ordered.empty() && ordered.back() + 1 == sprites.size();
    if (each_has_tags && (by_aseprite || fitted == ordered)) return {.sprites = std::move(ordered), .certain = true};
    if (by_aseprite || fitted == ordered) return {.sprites = std::move(fitted)};
    return {};
}

}  // namespace gk
