#pragma once

#include <functional>

#include "base/json_tree.hpp"
#include "tiled/tiled.hpp"

namespace gk {

/// A part of a Tiled file being written, which comes out as XML or as JSON.
class TiledElement {
public:
    /// In JSON it is an item of the list `json_key`, or with `single` the value of that key.
    /// In XML, `tag` may name a wrapper too, as in `wangsets/wangset`.
    TiledElement(std::string tag, std::string json_key, bool single = false)
        : tag_(std::move(tag)), json_key_(std::move(json_key)), single_(single) {}

    template <class Value>
    TiledElement& set(const std::string& name, const Value& value) {
        return set(name, fmt::format("{}", value), Json(value));
    }
    TiledElement& set_flag(const std::string& name, bool value) { return set(name, value ? "1" : "0", value); }
    TiledElement& set(const std::string& name, std::string xml, Json json);

    /// Children with the same key must be added together.
    TiledElement& add(TiledElement child) { return children_.emplace_back(std::move(child)); }

    /// Streams its text in XML, or the items of its `data` list in JSON.
    void set_data(std::function<void()> write) { write_data_ = std::move(write); }

    /// Warns of any text that the syntax can't hold as it is.
    void write(Output& output, MapSyntax syntax, Host& host) const;

private:
    struct Attribute {
        std::string name;
        std::string xml;
        Json json;
    };

    void note_changed_text(MapSyntax syntax, Losses& losses) const;
    void write_xml(Output& output, size_t depth) const;
    void write_json(Output& output, size_t depth) const;

    std::string tag_;
    std::string json_key_;
    bool single_;
    std::vector<Attribute> attributes_;
    std::vector<TiledElement> children_;
    std::function<void()> write_data_;
};

}  // namespace gk
