#pragma once

// JSON as a tree, to be written. It is apart from json.hpp because it takes long to compile.

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/losses.hpp"

namespace gk {

/// An object's members in the file's order, with a repeated name kept. The library's own map searches all members
/// for each one that is parsed, and copies them with all that they hold whenever it grows.
template <class Key, class Value, class... Rest>
struct MemberList : nlohmann::ordered_map<Key, Value, Rest...> {
    using nlohmann::ordered_map<Key, Value, Rest...>::ordered_map;

    Value& operator[](const Key& key) {
        if (this->size() == this->capacity()) {
            MemberList larger;
            larger.reserve(2 * this->size() + 1);
            for (auto& member : *this) larger.emplace_back(member.first, std::move(member.second));
            this->swap(larger);
        }
        return this->emplace_back(key, Value()).second;
    }
};

/// As the tools' reports have it: `{"a": [1, 2]}` and a line end.
std::string one_line(const Json& json);

/// Notes each text that is not UTF-8, which JSON can't hold.
void note_stray_bytes(const Json& json, Losses& losses);

/// The list of `describe(item)`.
template <class Items, class Describe>
Json json_list(const Items& items, Describe describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(std::invoke(describe, item));
    return list;
}

}  // namespace gk
