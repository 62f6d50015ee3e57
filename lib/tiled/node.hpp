#pragma once

#include <pugixml.hpp>

#include "base/color.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace gk {

/// An element of a Tiled file in XML or JSON. The two spell nearly everything alike, so one reader serves both.
/// The nodes of one file are for one thread.
class TiledNode {
public:
    static TiledNode read(Input& input);
    /// Paths in it are relative to `file`.
    static TiledNode of(JsonValue value, std::string file);
    /// Another part of the same file.
    TiledNode with(pugi::xml_node node) const;
    TiledNode with(JsonValue value) const;

    Location where() const;
    /// The path of the file that holds it.
    const std::string& file() const { return *file_; }
    bool is_json() const { return json_.has_value(); }
    const JsonValue& json() const { return json_.value(); }
    pugi::xml_node xml() const { return xml_; }
    /// An XML element's name, or a JSON object's `type` with `tilelayer` as `layer`.
    std::string tag() const;

    std::optional<std::string> find(const char* name) const;
    std::string text(const char* name) const { return find(name).value_or(""); }
    /// With no `fallback` it is required.
    int64_t number(const char* name, int64_t least, int64_t most, std::optional<int64_t> fallback = {}) const;
    int integer(const char* name, int least, int most, std::optional<int> fallback = {}) const {
        return static_cast<int>(number(name, least, most, fallback));
    }
    double decimal(const char* name, double fallback = 0) const;
    bool boolean(const char* name, bool fallback = false) const;
    std::optional<Color> color(const char* name) const;
    /// Its `class`, which some versions of Tiled call `type`.
    std::string kind() const { return find("class").value_or(text("type")); }
    /// The index of its value among `names`. The first is what no value means.
    template <class Names>
    int choice(const char* name, const Names& names) const {
        const auto found = std::ranges::find(names, find(name).value_or(std::string(names[0])));
        if (found == names.end()) fail(where(), "{} is '{:.40}'; expected one of {}", name, text(name), join(names));
        return static_cast<int>(found - names.begin());
    }

    std::optional<TiledNode> child(const char* name) const;
    /// The elements at `xml_path`, such as `wangsets/wangset` or `*`, or the items of the JSON list `json_key`.
    std::vector<TiledNode> children(std::string_view xml_path, const char* json_key) const;

private:
    struct Document;
    std::shared_ptr<const std::string> file_;
    std::shared_ptr<Document> document_;
    pugi::xml_node xml_;
    std::optional<JsonValue> json_;
};

}  // namespace gk
