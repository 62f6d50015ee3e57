#include "common/flag.hpp"

#include <cmath>

#include "platform/names.hpp"

namespace gk {
namespace {

template <class Pair>
std::optional<Pair> parse_pair(std::string_view text, char separator, int least, int most) {
    const auto parts = split(text, separator);
    if (parts.size() != 2) return std::nullopt;
    const auto parse = value::integer(least, most).parse;
    const auto first = parse(trim(parts[0]));
    const auto second = parse(trim(parts[1]));
    if (!first || !second) return std::nullopt;
    return Pair{*first, *second};
}

}  // namespace

ValueType<std::string> value::text(std::string placeholder) {
    return {std::move(placeholder), "some text",
            [](std::string_view text) { return text.empty() ? std::nullopt : std::optional<std::string>(text); }};
}

ValueType<std::string> value::path(std::string placeholder) {
    return {std::move(placeholder), "some text", [](std::string_view name) {
                return name.empty() ? std::nullopt : std::optional(platform::with_slashes(std::string(name)));
            }};
}

ValueType<int> value::integer(int least, int most, std::string placeholder) {
    return {std::move(placeholder), fmt::format("a whole number from {} to {}", least, most),
            [=](std::string_view text) {
                const auto number = parse_number<int>(text);
                return number && *number >= least && *number <= most ? number : std::nullopt;
            }};
}

ValueType<int> value::millionths(double least, double most, std::string placeholder) {
    return {std::move(placeholder), fmt::format("a number from {} to {}", least, most),
            [=](std::string_view text) -> std::optional<int> {
                const auto number = parse_decimal(text);
                if (!number || *number < least || *number > most) return std::nullopt;
                return static_cast<int>(std::lround(*number * 1e6));
            }};
}

ValueType<Size> value::size(int most_side) {
    return {"WxH", fmt::format("WxH, each from 1 to the limit of {}", most_side),
            [=](std::string_view text) { return parse_pair<Size>(lowercase(text), 'x', 1, most_side); }};
}

ValueType<Point> value::point() {
    return {"X,Y", "X,Y, each from -32767 to 32767",
            [](std::string_view text) { return parse_pair<Point>(text, ',', -32767, 32767); }};
}

ValueType<Rect> value::region(int most_side) {
    return {"X,Y,WxH", "X,Y,WxH, such as 0,0,64x64", [most_side](std::string_view text) -> std::optional<Rect> {
                const std::vector<std::string_view> parts = split(text, ',');
                if (parts.size() != 3) return std::nullopt;
                const auto x = integer(0, most_side).parse(trim(parts[0]));
                const auto y = integer(0, most_side).parse(trim(parts[1]));
                const auto extent = size(most_side).parse(trim(parts[2]));
                return x && y && extent ? std::optional(rect_at({*x, *y}, *extent)) : std::nullopt;
            }};
}

ValueType<Color> value::color() {
    return {"COLOR", "a color, as #rrggbb or rrggbb", parse_color};
}

const Flag<std::string> flag::output{"-o", value::path(), "where to write; - is standard output"};
const Flag<std::string> flag::outputs{"-o", value::path(), "where to write, once for each format; - is standard output",
                                      Occurs::repeatedly};
const Flag<std::string> flag::format{"--format", value::text("EXT"), "the format of an output that has no extension"};
const Flag<std::string> flag::depfile{"--depfile", value::path(), "list every file read, for Make and Ninja"};
const Flag<std::string> flag::seed{"--seed", value::text("S"), "any text or number (default 1)"};
const Flag<int> flag::threads{"-j", value::integer(1, 4096), "threads (default: one a core); never changes the result"};
const FlagSpec flag::json{"--json", "report as one JSON object"};
const FlagSpec flag::quiet{"-q", "hide warnings"};
const FlagSpec flag::verbose{"-v", "explain decisions"};
const FlagSpec flag::help{"--help", "show this help"};
const FlagSpec flag::version{"--version", "show the version"};

}  // namespace gk
