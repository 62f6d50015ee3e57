#include "sprite/palette.hpp"

#include <bit>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"

namespace gk {
namespace {

/// Distinct colors in the order met. It stops growing once it is too big for a palette.
class ColorList {
public:
    void add(Color color) {
        if (fits() && seen_.insert(std::bit_cast<uint32_t>(color)).second) colors_.push_back(color);
    }
    bool fits() const { return colors_.size() <= max_colors; }
    const std::vector<Color>& colors() const { return colors_; }

private:
    std::unordered_set<uint32_t> seen_;
    std::vector<Color> colors_;
};

std::vector<std::string_view> words_of(std::string_view line) {
    constexpr std::string_view separators = " \t,;\"";
    std::vector<std::string_view> words;
    for (line = trim(line, separators); !line.empty(); line = trim(line.substr(words.back().size()), separators))
        words.push_back(line.substr(0, line.find_first_of(separators)));
    return words;
}

/// Where a word that views `text` is.
struct TextPlaces {
    Location file;
    std::string_view text;
    Location operator()(std::string_view word) const { return file.in_text(text, word.data() - text.data()); }
};

std::vector<Color> parse_gimp(std::span<const std::string_view> lines, const TextPlaces& place) {
    std::vector<Color> colors;
    size_t channels = 3;
    for (const std::string_view line : lines) {
        const auto words = words_of(line);
        if (words.empty() || words[0].starts_with('#') || colors.size() > max_colors) continue;
        if (words[0].find(':') != std::string_view::npos) {
            if (lowercase(join(words, "")) == "channels:rgba") channels = 4;
            continue;
        }
        std::array<uint8_t, 4> samples{0, 0, 0, 255};
        for (size_t i = 0; i < channels; ++i) {
            const auto sample = i < words.size() ? parse_number<uint8_t>(words[i]) : std::nullopt;
            if (!sample)
                fail(place(words[std::min(i, words.size() - 1)]), "expected a color as {} numbers from 0 to 255",
                     channels);
            samples[i] = *sample;
        }
        colors.push_back(std::bit_cast<Color>(samples));
    }
    return colors;
}

std::vector<Color> parse_hex_list(std::span<const std::string_view> lines, const TextPlaces& place) {
    std::vector<Color> colors;
    for (const std::string_view line : lines) {
        if (trim(line).starts_with(';') || colors.size() > max_colors) continue;
        for (const std::string_view word : words_of(line)) {
            if (word == "#" || word.starts_with("//")) break;
            const auto color = parse_color(lowercase(word).starts_with("0x") ? word.substr(2) : word);
            if (!color)
                fail(place(word), "'{:.40}' is not a color; expected #rrggbb or rrggbb, a GIMP palette or an image",
                     word);
            colors.push_back(*color);
        }
    }
    return colors;
}

[[noreturn]] void fail_too_many(const Location& where) {
    fail(where, "the palette is past the limit of {} colors", max_colors);
}

[[noreturn]] void fail_missing(const Location& where, Color color) {
    if (color.a == 255) fail(where, "the color {} is not in the palette; add it there or repaint the pixel", color);
    fail(where, "the color {} with alpha {} is not in the palette; make the pixel opaque or drop --palette", color,
         color.a);
}

}  // namespace

std::vector<Color> read_palette_text(Input& input) {
    const std::string text = input.read_text();
    const TextPlaces place{input.where(), text};
    const auto lines = split_lines(trim(text));
    const bool gimp = !lines.empty() && lowercase(lines[0]).starts_with("gimp palette");
    std::vector<Color> colors = gimp ? parse_gimp(std::span(lines).subspan(1), place) : parse_hex_list(lines, place);
    if (colors.empty()) fail(input.where(), "the file has no colors; expected a palette");
    if (colors.size() > max_colors) fail_too_many(input.where());
    return colors;
}

std::vector<Color> palette_of(const Artwork& swatches) {
    if (!swatches.palette.empty()) return swatches.palette;
    const auto pixels = swatches.colors.values();
    if (pixels.size() <= max_colors) return {pixels.begin(), pixels.end()};
    ColorList list;
    for (const Color color : pixels)
        if (color.a != 0) list.add(color);
    if (list.colors().empty()) fail(swatches.where, "the image has no visible pixel; expected a palette");
    if (!list.fits()) fail_too_many(swatches.where);
    return list.colors();
}

std::vector<Color> shared_palette(std::span<const Artwork> art) {
    const bool shared = std::ranges::count(art, art[0].palette, &Artwork::palette) == std::ssize(art);
    return shared ? art[0].palette : std::vector<Color>();
}

std::vector<Color> gather_palette(std::span<const Artwork> art) {
    ColorList list;
    for (const Artwork& one : art) for_each_visible(one, [&](Point p) { list.add(one.colors[p]); });
    if (list.colors().empty()) list.add({});
    return list.fits() ? list.colors() : std::vector<Color>();
}

void apply_palette(Artwork& art, const std::vector<Color>& palette) {
    std::unordered_map<uint32_t, uint8_t> first_index;
    for (size_t i = 0; i < palette.size(); ++i)
        first_index.emplace(std::bit_cast<uint32_t>(palette[i]), static_cast<uint8_t>(i));
    if (art.palette.empty()) art.indices = Plane<uint8_t>(art.colors.size());
    for_each_visible(art, [&](Point p) {
        const Color color = art.colors[p];
        if (art.indices[p] < palette.size() && palette[art.indices[p]] == color) return;
        const auto found = first_index.find(std::bit_cast<uint32_t>(color));
        if (found == first_index.end()) fail_missing(art.where.pixel(p), color);
        art.indices[p] = found->second;
    });
    art.palette = palette;
}

}  // namespace gk
