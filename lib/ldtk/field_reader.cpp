#include "base/paths.hpp"
#include "ldtk/definitions.hpp"

namespace gk::ldtk {
namespace {

/// `type` is as LDtk names it, such as `Array<LocalEnum.Item>`.
Property read_value(const JsonValue& value, std::string_view type, const std::string& file) {
    if (type.starts_with("Array<")) {
        Property list{.name = "", .type = "list"};
        const std::string_view inner = type.substr(6, type.size() - 7);
        if (inner.starts_with("Array<")) fail(value.where(), "a field can't be a list of lists");
        for (const JsonValue& item : value.items())
            list.members.push_back(item.text() == "null" && !item.is_string() ? Property{}
                                                                              : read_value(item, inner, file));
        return list;
    }
    if (type == "Int") return {"", std::to_string(value.integer(INT32_MIN, INT32_MAX)), "int"};
    if (type == "Float") return {"", fmt::format("{}", value.decimal()), "float"};
    if (type == "Bool") return {"", value.boolean() ? "true" : "false", "bool"};
    if (type == "Color") return {"", "#ff" + fmt::format("{}", color_in(value)).substr(1), "color"};
    if (type == "EntityRef") return {"", value["entityIid"].string()};
    if (type == "FilePath") return {"", value.string(), "file", "", resolve_reference(file, value.string())};
    if (!value.is_object()) return {"", value.text()};
    // A point or a tile.
    Property parts{.name = "", .type = "class", .custom_type = std::string(type)};
    for (const std::string& key : value.keys())
        if (value.find(key)) parts.members.push_back({key, value[key].text(), std::string(type_of(value[key].tree()))});
    return parts;
}

}  // namespace

Properties read_fields(const JsonValue& owner, const Definitions& definitions) {
    Properties fields;
    for (const JsonValue& field : owner.list("fieldInstances"))
        if (const auto value = field.find("__value")) {
            fields.push_back(read_value(*value, field["__type"].string(), definitions.file));
            fields.back().name = definitions.name_of(field, "defUid");
        }
    return fields;
}

}  // namespace gk::ldtk
