#include "imageio/palette_file.hpp"

#include <bit>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/color_list.hpp"
#include "imageio/image_file.hpp"

namespace gk {
namespace {

constexpr size_t color_table_bytes = size_t{3} * max_colors;
/// The count of colors and the transparent index, which may follow the table.
constexpr size_t color_table_tail_bytes = 4;

using Lines = std::span<const std::string_view>;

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

Color parse_samples(std::span<const std::string_view> words, size_t channels, const TextPlaces& place) {
    std::array<uint8_t, 4> samples{0, 0, 0, 255};
    for (size_t i = 0; i < channels; ++i) {
        const auto sample = i < words.size() ? parse_number<uint8_t>(words[i]) : std::nullopt;
        if (!sample)
            fail(place(words[std::min(i, words.size() - 1)]), "expected a color as {} numbers from 0 to 255", channels);
        samples[i] = *sample;
    }
    return std::bit_cast<Color>(samples);
}

std::vector<Color> parse_gimp(Lines lines, const TextPlaces& place) {
    std::vector<Color> colors;
    size_t channels = 3;
    for (const std::string_view line : lines) {
        const auto words = words_of(line);
        if (words.empty() || words[0].starts_with('#') || colors.size() > max_colors) continue;
        if (words[0].find(':') == std::string_view::npos)
            colors.push_back(parse_samples(words, channels, place));
        else if (lowercase(join(words, "")) == "channels:rgba")
            channels = 4;
    }
    return colors;
}

/// A version, a count, and then a color a line. Aseprite adds alpha as a fourth number.
std::vector<Color> parse_jasc(Lines lines, const TextPlaces& place) {
    std::vector<std::string_view> header;
    std::vector<Color> colors;
    for (const std::string_view line : lines) {
        const auto words = words_of(line.substr(0, line.find_first_of("#\x1a")));
        if (words.empty() || colors.size() > max_colors) continue;
        if (header.size() < 2 && words.size() > 1)
            fail(place(words[0]), "expected the version, 0100, and the count of colors first");
        if (header.size() < 2)
            header.push_back(words[0]);
        else
            colors.push_back(parse_samples(words, words.size() > 3 && parse_number<int>(words[3]) ? 4 : 3, place));
    }
    if (header.size() == 2 && colors.size() <= max_colors && parse_number<size_t>(header[1]) != colors.size())
        fail(place(header[1]), "the count is {:.20} but the file has {}; correct it, or save the palette again",
             header[1], count_of(std::ssize(colors), "color"));
    return colors;
}

/// Eight bare digits are Paint.NET's aarrggbb. After a # they are the web's rrggbbaa.
std::optional<Color> parse_hex(std::string_view word) {
    if (lowercase(word).starts_with("0x")) word.remove_prefix(2);
    const bool web = word.starts_with('#');
    if (web) word.remove_prefix(1);
    const auto hex = parse_number<uint32_t>(word, 16);
    if (!hex || (word.size() != 6 && word.size() != 8)) return std::nullopt;
    if (word.size() == 6) return rgb(*hex);
    const uint32_t argb = web ? std::rotr(*hex, 8) : *hex;
    return rgb(argb).with_alpha(static_cast<int>(argb >> 24));
}

std::vector<Color> parse_hex_list(Lines lines, const TextPlaces& place) {
    std::vector<Color> colors;
    for (const std::string_view line : lines) {
        if (trim(line).starts_with(';') || colors.size() > max_colors) continue;
        for (const std::string_view word : words_of(line)) {
            const auto color = parse_hex(word);
            const bool after_semicolon = line.substr(0, word.data() - line.data()).find(';') != std::string_view::npos;
            if (word == "#" || word.starts_with("//") || (after_semicolon && !color)) break;
            if (!color)
                fail(place(word),
                     "'{:.40}' is not a color; expected hex colors, a GIMP, JASC, Paint.NET or .act palette, or an "
                     "image",
                     word);
            colors.push_back(*color);
            if (colors.size() > max_colors) break;
        }
    }
    return colors;
}

std::vector<Color> read_text_palette(Input& input) {
    const std::string text = input.read_text();
    const TextPlaces place{input.where(), text};
    const std::vector<std::string_view> lines = split_lines(trim(text));
    const std::string first = lines.empty() ? "" : lowercase(trim(lines[0], "\""));
    if (first.starts_with("gimp palette")) return parse_gimp(Lines(lines).subspan(1), place);
    if (first.starts_with("jasc-pal")) return parse_jasc(Lines(lines).subspan(1), place);
    return parse_hex_list(lines, place);
}

std::vector<Color> opaque_colors(ByteView entries, size_t entry_bytes) {
    std::vector<Color> colors;
    for (size_t at = 0; at + entry_bytes <= entries.size(); at += entry_bytes)
        colors.push_back({entries[at], entries[at + 1], entries[at + 2], 255});
    return colors;
}

bool is_text(std::string_view bytes) {
    return std::ranges::none_of(bytes_of(bytes), [](uint8_t byte) { return byte < '\t' || byte == 0xff; });
}

/// Photoshop's `.act` has no signature, only its length.
bool is_color_table(Input& input) {
    const std::string start = input.peek(color_table_bytes + color_table_tail_bytes + 1);
    if (start.size() != color_table_bytes && start.size() != color_table_bytes + color_table_tail_bytes) return false;
    return extension_of(input.name()) == "act" || (!is_text(start) && !start.starts_with("\xff\xfe"));
}

std::vector<Color> read_color_table(Input& input) {
    const std::string start = input.peek(color_table_bytes + color_table_tail_bytes);
    const ByteView bytes = bytes_of(start);
    std::vector<Color> colors = opaque_colors(bytes.first(color_table_bytes), 3);
    const ByteView tail = bytes.subspan(color_table_bytes);
    if (tail.empty()) return colors;
    const size_t count = tail[0] << 8 | tail[1];
    if (count > 0 && count < colors.size()) colors.resize(count);
    // The transparent index stays a color: a sprite's holes are runs, and need no index.
    return colors;
}

/// Windows' own `.pal`: one chunk, with a version and a count before its entries.
std::vector<Color> read_riff_palette(Input& input) {
    constexpr size_t entries_at = 24;
    const std::string start = input.peek(entries_at + size_t{4} * (max_colors + 1));
    const ByteView bytes = bytes_of(start);
    const size_t count = bytes.size() < entries_at ? 1 : std::min(bytes[22] | bytes[23] << 8, max_colors + 1);
    if (bytes.size() < entries_at + 4 * count)
        fail(input.where().byte(bytes.size()), "the palette is cut off; save it again");
    return opaque_colors(bytes.subspan(entries_at, 4 * count), 4);
}

std::vector<Color> read_any_palette(Input& input) {
    const std::string start = input.peek(16);
    if (start.starts_with("RIFF") && start.ends_with("PAL data")) return read_riff_palette(input);
    if (is_color_table(input)) return read_color_table(input);
    const std::string extension = extension_of(input.name());
    if (extension == "act" && !is_text(input.peek(color_table_bytes)))
        fail(input.where(), "an .act palette has {} or {} bytes but this has {}; save it again", color_table_bytes,
             color_table_bytes + color_table_tail_bytes, input.size());
    if (start.starts_with("ASEF") || (extension == "aco" && !is_text(start)))
        fail(input.where(), "Adobe's .ase and .aco swatches can't be read; save a color table, .act");
    return read_text_palette(input);
}

std::vector<Color> read_swatches(const InputPtr& input, Host& host) {
    const RowSourcePtr rows = open_image(input, host, {.indices = Indices::keep});
    const Image image = read_image(*rows);
    if (!rows->palette.empty()) return rows->palette;
    if (image.values().size() <= max_colors) return {image.values().begin(), image.values().end()};
    ColorList list;
    for (const Color color : image.values())
        if (color.a != 0) list.add(color);
    if (list.colors().empty()) fail(input->where(), "the image has no visible pixel; expected a palette");
    return list.colors();
}

}  // namespace

std::vector<Color> load_palette(const InputPtr& input, Host& host) {
    // A color table may start with any bytes, an image's signature among them.
    const bool picture = extension_of(input->name()) != "act" && is_image(*input);
    std::vector<Color> colors = picture ? read_swatches(input, host) : read_any_palette(*input);
    if (colors.empty()) fail(input->where(), "the file has no colors; expected a palette");
    if (colors.size() > max_colors) fail(input->where(), "the palette is past the limit of {} colors", max_colors);
    return colors;
}

}  // namespace gk
