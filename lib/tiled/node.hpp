#pragma once

#include <pugixml.hpp>

#include "base/json.hpp"
#include "base/losses.hpp"
#include "level/level.hpp"

namespace gk {

/// An element of a Tiled file in XML or JSON. The two spell nearly everything alike, so one reader serves both.
class TiledNode {
public:
    static TiledNode read(Input& input);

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
    /// All as text. Those that are more than text are noted in `unread`.
    Properties properties(Losses& unread) const;
    bool has_properties() const { return !children("properties/property", "properties").empty(); }

    std::optional<TiledNode> child(const char* name) const;
    /// The elements at `xml_path`, such as `wangsets/wangset` or `*`, or the items of the JSON list `json_key`.
    std::vector<TiledNode> children(std::string_view xml_path, const char* json_key) const;

private:
    struct Document;
    TiledNode with(pugi::xml_node node) const;
    TiledNode with(JsonValue value) const;

    std::shared_ptr<const std::string> file_;
    std::shared_ptr<const Document> document_;
    pugi::xml_node xml_;
    std::optional<JsonValue> json_;
};

}  // namespace gk
