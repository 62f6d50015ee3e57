#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/io.hpp"

namespace gk {

/// A value in a JSON file that was read. A wrong type, a missing key or a number out of range is an error that gives
/// the value's path in the file.
class JsonValue {
public:
    static JsonValue read(Input& input);

    std::optional<JsonValue> find(std::string_view key) const;
    JsonValue operator[](std::string_view key) const;
    /// The elements of an array, or the values of an object in the file's order.
    std::vector<JsonValue> items() const;
    /// An object's names, in the order of its `items`.
    std::vector<std::string> keys() const;
    /// The items of the list under `key`, or none if there is no such key.
    std::vector<JsonValue> list(std::string_view key) const;
    /// An array of unsigned 32-bit numbers.
    std::vector<uint32_t> numbers() const;

    bool is_string() const;
    bool is_object() const;
    bool is_container() const;
    std::string string() const;
    /// A string, number or boolean as text.
    std::string text() const;
    bool boolean() const;
    double decimal() const;
    int integer(int least, int most) const;

    Location where() const { return path_.empty() ? file_ : file_.part(path_); }

private:
    struct Node;
    JsonValue(std::shared_ptr<const Node> node, Location file, std::string path);

    std::shared_ptr<const Node> node_;
    Location file_;
    std::string path_;
};

/// JSON text being composed, so that a string can't be mistaken for markup.
class JsonText {
public:
    JsonText(std::string_view string);
    JsonText(const std::string& string) : JsonText(std::string_view(string)) {}
    JsonText(const char* string) : JsonText(std::string_view(string)) {}
    template <class Number>
    requires std::is_arithmetic_v<Number> JsonText(Number number) : text_(fmt::format("{}", number)) {}

    using Members = std::vector<std::pair<std::string, JsonText>>;
    static JsonText object(const Members& members);
    static JsonText array(const std::vector<JsonText>& items);

    const std::string& text() const { return text_; }

private:
    JsonText() = default;
    std::string text_;
};

}  // namespace gk
