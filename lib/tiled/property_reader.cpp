#include "base/json_tree.hpp"
#include "base/paths.hpp"
#include "tiled/parts.hpp"

namespace gk {
namespace {

bool is_among(std::string_view names, std::string_view name) {
    for (size_t at = 0; at < names.size();) {
        const size_t end = std::min(names.find(' ', at), names.size());
        if (names.substr(at, end - at) == name) return true;
        at = end + 1;
    }
    return false;
}

Property with_path(Property one, const std::string& holder) {
    // An address or a path from a root means the same from any folder.
    if (one.type == "file" && !one.text.empty() && one.text[0] != '/' && one.text.find(':') == std::string::npos)
        one.path = resolve_reference(holder, one.text);
    return one;
}

std::string text_at(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

const Json& json_at(const Json& object, const std::string& key) {
    static const Json nothing;
    const auto found = object.find(key);
    return found == object.end() ? nothing : *found;
}

/// `about` may give its `type`, its `propertytype`, and such an object for each member under `membertypes`.
Property from_json(std::string name, const Json& value, const Json& about, const std::string& holder) {
    Property one{std::move(name), "", text_at(about, "type"), text_at(about, "propertytype")};
    if (one.type.empty() || value.is_object()) one.type = type_of(value);
    if (!value.is_structured() && !value.is_null())
        one.text = value.is_string() ? value.get<std::string>() : value.dump();
    if (!value.is_structured()) return with_path(std::move(one), holder);
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item->is_null()) continue;
        if (value.is_object())
            one.members.push_back(
                from_json(item.key(), *item, json_at(json_at(about, "membertypes"), item.key()), holder));
        else if (item->contains("type") && item->contains("value"))
            one.members.push_back(from_json("", item->at("value"), *item, holder));
        else
            one.members.push_back(from_json("", *item, {}, holder));
    }
    if (value.is_array()) one.type = "list";
    return one;
}

Property from_xml(const TiledNode& node) {
    Property one{node.text("name"), node.find("value").value_or(node.xml().text().get()),
                 node.find("type").value_or("string"), node.text("propertytype")};
    one.members = parse_properties(node);
    for (const TiledNode& item : node.children("item", "")) one.members.push_back(from_xml(item));
    if (one.type == "class" || one.type == "list" || (!node.find("value") && trim(one.text).empty())) one.text.clear();
    return with_path(std::move(one), node.file());
}

/// XML doesn't say, and Tiled's JSON must.
const char* type_of_attribute(std::string_view name, std::string_view text) {
    if (name == "target") return "file";
    if (is_among("locked wrap bold italic underline strikeout kerning", name)) return "bool";
    if (is_among("class name fontfamily format version tiledversion", name) || !parse_decimal(text)) return "string";
    return parse_number<int64_t>(text) ? "int" : "float";
}

}  // namespace

std::string_view type_of(const Json& value) {
    if (value.is_structured()) return value.is_object() ? "class" : "list";
    if (value.is_number()) return value.is_number_float() ? "float" : "int";
    return value.is_boolean() ? "bool" : "string";
}

Properties parse_old_properties(const TiledNode& values, const std::optional<TiledNode>& types) {
    Properties all;
    for (const auto& [name, value] : values.json().tree().items())
        all.push_back(from_json(name, value, {{"type", types ? text_at(types->json().tree(), name.c_str()) : ""}},
                                values.file()));
    return all;
}

Properties parse_properties(const TiledNode& owner) {
    const std::optional<TiledNode> list = owner.child("properties");
    if (!list) return {};
    if (list->is_json() && list->json().is_object()) return parse_old_properties(*list, owner.child("propertytypes"));
    Properties all;
    for (const TiledNode& node : owner.children("properties/property", "properties"))
        all.push_back(node.is_json() ? from_json(node.text("name"), json_at(node.json().tree(), "value"),
                                                 node.json().tree(), node.file())
                                     : from_xml(node));
    return all;
}

Properties parse_extras(const TiledNode& node, std::string_view known) {
    Properties extras;
    const auto is_extra = [&](std::string_view name) {
        return !is_among(known, name) && name != "properties" && name != "propertytypes";
    };
    if (node.is_json()) {
        static const Json settings =
            Json::parse(R"({"membertypes": {"export": {"membertypes": {"target": {"type": "file"}}}}})");
        for (const auto& [name, value] : node.json().tree().items())
            if (is_extra(name) && !value.is_null()) extras.push_back(from_json(name, value, settings, node.file()));
        return extras;
    }
    for (const pugi::xml_attribute attribute : node.xml().attributes())
        if (is_extra(attribute.name()))
            extras.push_back(
                with_path({attribute.name(), attribute.value(), type_of_attribute(attribute.name(), attribute.value())},
                          node.file()));
    for (const pugi::xml_node child : node.xml().children()) {
        if (child.type() != pugi::node_element || !is_extra(child.name())) continue;
        Properties members = parse_extras(node.with(child), "");
        const std::string text = child.text().get();
        if (child.name() == std::string_view("text") || !trim(text).empty()) members.push_back({"text", text});
        extras.push_back({.name = child.name(), .type = "class", .members = std::move(members)});
    }
    return extras;
}

}  // namespace gk
