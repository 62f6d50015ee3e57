#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/io.hpp"

namespace gk {

template <class Key, class Value, class... Rest>
struct MemberList;
using Json = nlohmann::basic_json<MemberList>;

/// A value in a JSON file that was read. A wrong type, a missing key or a number out of range is an error that gives
/// the value's path in the file.
class JsonValue {
public:
    static JsonValue read(Input& input);
    /// For a small file that people type. Its errors give the line too.
    static JsonValue read_with_lines(Input& input);
    static JsonValue of(Json json, const Location& file);
    const Json& tree() const;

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

    Location where() const;

private:
    struct Document;
    struct Node;
    JsonValue(std::shared_ptr<const Node> node, Location file, std::string path);

    std::shared_ptr<const Node> node_;
    Location file_;
    std::string path_;
};

}  // namespace gk
