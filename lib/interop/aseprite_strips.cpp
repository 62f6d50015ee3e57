#include "interop/aseprite_strips.hpp"

#include <map>
#include <numeric>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

struct FrameName {
    std::string_view stem;
    std::optional<int> number;
};

std::string_view without_extension(std::string_view name) {
    const std::string extension = extension_of(name);
    const bool is_word =
        !extension.empty() && extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    return is_word ? name.substr(0, name.size() - extension.size() - 1) : name;
}

FrameName split_number(std::string_view name) {
    const size_t digits = name.find_last_not_of("0123456789") + 1;
    const auto number = parse_number<int>(name.substr(digits));
    if (!number || *number > farthest) return {name, std::nullopt};
    return {name.substr(0, digits), number};
}

bool has_default_form(std::string_view name) {
    const std::string_view bare = without_extension(name);
    const FrameName parts = split_number(bare);
    return bare != name && parts.number && parts.stem.ends_with(' ');
}

FrameStrip start_strip(std::string_view stem, const std::set<std::string>& layers) {
    FrameStrip strip{.stem = std::string(stem)};
    if (const size_t mark = stem.rfind(" #"); mark != std::string_view::npos) {
        strip.tag = stem.substr(mark + 2);
        stem = stem.substr(0, mark);
    }
    // Either name may have brackets of its own.
    constexpr size_t longest_name = 1024;
    for (size_t open = stem.find(" (");
         stem.ends_with(')') && stem.size() < longest_name && open != std::string_view::npos;
         open = stem.find(" (", open + 1)) {
        const std::string layer(stem.substr(open + 2, stem.size() - open - 3));
        if (!layers.empty() && !layers.contains(layer)) continue;
        strip.part = layer;
        stem = stem.substr(0, open);
        break;
    }
    strip.title = stem;
    return strip;
}

/// For a name format with `{frame}` before its end: the names' last numbers, if they rise all the way.
std::optional<FrameStrip> strip_by_inner_numbers(std::span<const ExportedFrame> frames) {
    FrameStrip strip = whole_strip(frames.size());
    bool inner = false;
    for (size_t i = 0; i < frames.size(); ++i) {
        const std::string_view bare = without_extension(frames[i].cut.name);
        const size_t end = bare.find_last_of("0123456789") + 1;
        const std::optional<int> number = split_number(bare.substr(0, end)).number;
        if (!number || (i > 0 && *number <= strip.numbers[i - 1])) return std::nullopt;
        strip.numbers[i] = *number;
        inner = inner || end < bare.size();
    }
    return inner ? std::optional(strip) : std::nullopt;
}

/// Split Layers names every layer, so beside a plain `hero`, `hero (1)` is a file of its own.
void tell_copies_from_layers(std::vector<FrameStrip>& strips) {
    std::set<std::string> plain;
    for (const FrameStrip& strip : strips)
        if (strip.part.empty()) plain.insert(strip.title);
    for (FrameStrip& strip : strips)
        if (!strip.part.empty() && plain.contains(strip.title))
            strip.title += fmt::format(" ({})", std::exchange(strip.part, ""));
}

}  // namespace

FrameStrips find_strips(std::span<const ExportedFrame> frames, const std::set<std::string>& layers,
                        const std::set<std::string>& short_tags) {
    FrameStrips found;
    bool has_cells = false;
    for (const ExportedFrame& frame : frames) {
        found.default_names = found.default_names || has_default_form(frame.cut.name);
        found.by_aseprite = found.by_aseprite || extension_of(frame.cut.name).starts_with("ase");
        has_cells = has_cells || frame.cell != Point{};
    }
    if (auto strip = found.default_names || frames.size() < 2 ? std::nullopt : strip_by_inner_numbers(frames)) {
        found.strips.push_back(std::move(*strip));
        return found;
    }
    std::map<std::tuple<std::string_view, int, int>, size_t> latest;
    for (int index = 0; index < std::ssize(frames); ++index) {
        const auto& [cut, cell] = frames[index];
        const std::string_view bare = without_extension(cut.name);
        // A sprite or a tag of one frame gets no number, though its name may end in digits.
        const size_t mark = bare.rfind(" #");
        const bool short_tag =
            mark != std::string_view::npos && short_tags.contains(std::string(bare.substr(mark + 2)));
        const bool numbered = !short_tag && (frames.size() > 1 || found.default_names) &&
                              (!found.default_names || has_default_form(cut.name));
        const FrameName name = numbered ? split_number(bare) : FrameName{bare, std::nullopt};
        const std::string_view stem = name.number ? trim(name.stem, " _-./") : name.stem;
        const int number = name.number.value_or(0);
        const auto [entry, added] = latest.try_emplace({stem, cell.x, cell.y});
        if (added || found.strips[entry->second].numbers.back() >= number) {
            entry->second = found.strips.size();
            FrameStrip& strip = found.strips.emplace_back(start_strip(stem, layers));
            if (has_cells) strip.part += fmt::format("{}cell {}", strip.part.empty() ? "" : " ", cell);
        }
        found.strips[entry->second].numbers.push_back(number);
        found.strips[entry->second].frames.push_back(index);
    }
    tell_copies_from_layers(found.strips);
    return found;
}

FrameStrip whole_strip(size_t count) {
    std::vector<int> places(count);
    std::iota(places.begin(), places.end(), 0);
    return {.numbers = places, .frames = places};
}

}  // namespace gk
