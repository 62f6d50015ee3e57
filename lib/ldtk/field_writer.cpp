#include "ldtk/field_writer.hpp"

#include "base/text.hpp"

namespace gk::ldtk {
namespace {

/// Empty for what no field holds.
std::string type_of_field(const Property& one) {
    if (one.type == "class" && one.members.size() == 2 && parse_number<int>(property(one.members, "cx")) &&
        parse_number<int>(property(one.members, "cy")))
        return "Point";
    if (one.type == "class" || one.type == "list") return "";
    if (one.type == "int" || one.type == "object") return parse_number<int>(one.text) ? "Int" : "";
    if (one.type == "float") return parse_decimal(one.text) ? "Float" : "";
    if (one.type == "color") return parse_argb(one.text).value_or(Color{}).a == 255 ? "Color" : "";
    if (one.type == "bool") return "Bool";
    if (one.type == "file") return "FilePath";
    return one.text.find_first_of("\r\n") == std::string::npos ? "String" : "Multilines";
}

bool is_text_field(std::string_view type) {
    return type == "String" || type == "Multilines";
}

/// The value for games, and the same as the editor keeps it.
std::pair<Json, Json> values_of(const Property& one, const std::string& type, Project& project) {
    const auto kept = [](const std::string& id, Json value) {
        return Json{{"id", id}, {"params", Json::array({std::move(value)})}};
    };
    Json value = plain_json(one, project.refer);
    if (type == "Color") {
        const Color color = parse_argb(one.text).value();
        return {fmt::format("{}", color), kept("V_Int", color.r << 16 | color.g << 8 | color.b)};
    }
    if (type == "Point") {
        const Point cell{parse_number<int>(property(one.members, "cx")).value(),
                         parse_number<int>(property(one.members, "cy")).value()};
        return {Json{{"cx", cell.x}, {"cy", cell.y}}, kept("V_String", fmt::format("{}", cell))};
    }
    if (is_text_field(type) && !value.is_string()) value = project.text_of(value);
    const bool is_plain = type == "Int" || type == "Float" || type == "Bool";
    return {value, kept(is_plain ? fmt::format("V_{}", type) : "V_String", value)};
}

void add_field_settings(Json& json) {
    add_settings(json, R"({"canBeNull": true, "arrayMinLength": null, "arrayMaxLength": null, "editorDisplayScale": 1,
        "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorDisplayColor": null,
        "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true, "editorTextSuffix": null,
        "editorTextPrefix": null, "useForSmartColor": false, "exportToToc": false, "searchable": false, "min": null,
        "max": null, "regex": null, "acceptFileTypes": null, "defaultOverride": null, "textLanguageMode": null,
        "symmetricalRef": false, "autoChainRef": true, "allowOutOfLevelRef": true, "allowedRefs": "OnlySame",
        "allowedRefsEntityUid": null, "allowedRefTags": []})");
}

}  // namespace

void Fields::note(const Properties& properties) {
    for (const Property& one : properties) {
        const bool is_list = one.type == "list";
        const auto [entry, is_new] = indices_.try_emplace(one.name, fields_.size());
        if (is_new) fields_.push_back({one.name, "", is_list});
        Field& field = fields_[entry->second];
        field.is_mixed = field.is_mixed || field.is_list != is_list;
        for (const Property& item : is_list ? std::span(one.members) : std::span(&one, 1)) {
            const std::string type = type_of_field(item);
            if (is_text_field(type) && is_text_field(field.type) && type != field.type)
                field.type = "Multilines";
            else if (type.empty() || (!field.type.empty() && type != field.type))
                field.is_mixed = true;
            else
                field.type = type;
        }
    }
}

Json Fields::define(Project& project) {
    Identifiers names;
    Json list = Json::array();
    for (Field& field : fields_) {
        if (field.is_mixed) {
            project.lost.add(fmt::format("the type of '{:.40}'", printable(field.name)));
            field = {field.name, "Multilines"};
        }
        if (field.type.empty()) field.type = "String";
        Json json = project.named(names, field.name, "field");
        field.identifier = json.at("identifier");
        field.uid = json.at("uid");
        std::string own = field.type;
        if (own == "Multilines") own = "Text";
        if (own == "FilePath") own = "Path";
        json.update({{"__type", field.full_type()},
                     {"type", "F_" + own},
                     {"isArray", field.is_list},
                     {"editorDisplayMode", field.type == "Point" ? "PointPath" : "Hidden"},
                     {"tilesetUid", nullptr}});
        add_field_settings(json);
        list.push_back(std::move(json));
    }
    return list;
}

Json Fields::instances(const Properties& properties, Project& project) const {
    return json_list(fields_, [&](const Field& field) {
        Json values = Json::array();
        Json kept = Json::array();
        if (const Property* const one = find_property(properties, field.name))
            for (const Property& item : field.is_list ? std::span(one->members) : std::span(one, 1)) {
                auto [value, editors] = values_of(item, field.type, project);
                values.push_back(std::move(value));
                kept.push_back(std::move(editors));
            }
        const Json first = values.empty() ? Json() : values.front();
        return Json{{"__identifier", field.identifier},
                    {"__type", field.full_type()},
                    {"__value", field.is_list ? values : first},
                    {"__tile", nullptr},
                    {"defUid", field.uid},
                    {"realEditorValues", kept}};
    });
}

Json tile_field(Project& project, int sheet_uid) {
    Json json{{"identifier", "shown_tile"},
              {"uid", project.next_uid()},
              {"doc", nullptr},
              {"__type", "Tile"},
              {"type", "F_Tile"},
              {"isArray", false},
              {"tilesetUid", sheet_uid},
              {"editorDisplayMode", "EntityTile"}};
    add_field_settings(json);
    return json;
}

}  // namespace gk::ldtk
