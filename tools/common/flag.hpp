#pragma once

// Typed command-line flags. Help, parsing, checking and shell completions all come from these definitions.

#include <functional>
#include <string>
#include <vector>

#include "base/color.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace gk {

/// How to read one kind of value.
template <class T>
struct ValueType {
    /// As help shows it: `N`, `WxH`, or choices as `fast|best`.
    std::string placeholder;
    /// Completes "expected ...".
    std::string expected;
    std::function<std::optional<T>(std::string_view)> parse;
};

enum class Occurs { once, repeatedly };

/// A flag less its type. One with no placeholder is a switch.
struct FlagSpec {
    std::string name;
    std::string help;
    std::string placeholder{};
    std::string expected{};
    std::function<bool(std::string_view)> accepts{};
    Occurs occurs = Occurs::once;
    /// Whether two accepted texts mean the same.
    std::function<bool(std::string_view, std::string_view)> agree{};
};

template <class T>
struct Flag : FlagSpec {
    Flag(std::string flag, const ValueType<T>& type, std::string text, Occurs how_often = Occurs::once)
        : FlagSpec{std::move(flag),
                   std::move(text),
                   type.placeholder,
                   type.expected,
                   [parse = type.parse](std::string_view value) { return parse(value).has_value(); },
                   how_often},
          parse(type.parse) {
        agree = [parse = type.parse](std::string_view a, std::string_view b) {
            if constexpr (std::equality_comparable<T>) return parse(a) == parse(b);
            return a == b;
        };
    }

    std::function<std::optional<T>(std::string_view)> parse;
};

namespace value {

ValueType<std::string> text(std::string placeholder);
ValueType<std::string> path(std::string placeholder = "FILE");
ValueType<int> integer(int least, int most, std::string placeholder = "N");
/// A decimal number, kept exactly as a count of millionths.
ValueType<int> millionths(double least, double most, std::string placeholder = "F");
ValueType<Size> size(int most_side);
ValueType<Point> point();
ValueType<Rect> region(int most_side);
ValueType<Color> color();

/// One of `names`, in any letter case, as the `T` of the same index.
template <class T, class Names = std::vector<std::string_view>>
ValueType<T> choice(const Names& names) {
    return {join(names, "|"), "one of " + join(names), [names](std::string_view text) -> std::optional<T> {
                const auto found = std::find(names.begin(), names.end(), lowercase(text));
                if (found == names.end()) return std::nullopt;
                return static_cast<T>(found - names.begin());
            }};
}

/// Comma-separated values.
template <class T>
ValueType<std::vector<T>> list(const ValueType<T>& item) {
    return {item.placeholder + ",...", "a comma-separated list, each " + item.expected,
            [parse = item.parse](std::string_view text) -> std::optional<std::vector<T>> {
                std::vector<T> items;
                for (const std::string_view part : split(text, ',')) {
                    const auto parsed = parse(trim(part));
                    if (!parsed) return std::nullopt;
                    items.push_back(*parsed);
                }
                return items;
            }};
}

}  // namespace value

/// Flags that mean the same in every tool that has them.
namespace flag {
extern const Flag<std::string> output;
extern const Flag<std::string> outputs;
extern const Flag<std::string> format;
extern const Flag<std::string> depfile;
extern const Flag<std::string> seed;
extern const Flag<int> threads;
extern const FlagSpec json;
extern const FlagSpec quiet;
extern const FlagSpec verbose;
extern const FlagSpec help;
extern const FlagSpec version;
}  // namespace flag

}  // namespace gk
