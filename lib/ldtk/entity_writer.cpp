#include "ldtk/entity_writer.hpp"

#include "map/footprint.hpp"

namespace gk::ldtk {
namespace {

/// In the level's pixels, and no smaller than one.
Rect box_of(const Map& map, const MapObject& object) {
    const Rect box = bounds_of(outline_of(map, object));
    return {box.x, box.y, std::max(1, box.width), std::max(1, box.height)};
}

Properties fields_of(const Map& map, const MapObject& object) {
    Properties fields;
    if (!object.name.empty() && !kind_of(map, object).empty()) fields.push_back({"name", object.name});
    if (const Property* const text = find_property(object.extras, "text"))
        fields.push_back({"text", property(text->members, "text")});
    append_properties(fields, map, object);
    return fields;
}

}  // namespace

Json Entities::tile_of(const Map& map, const MapObject& object) {
    const TileRef tile = map.find(object.tile);
    if (!tile.has_pixels()) return nullptr;
    return tile_rect(project_.sheet_of(*tile.tileset, tile.id), tile.tileset->area_of(tile.id));
}

Entities::Key Entities::key_of(const Map& map, const MapObject& object, const Json& tile) {
    return {kind_or_name(map, object), tile.is_null() ? 0 : tile.at("tilesetUid").get<int>()};
}

void Entities::note(const Map& map, const MapObject& object) {
    Losses& lost = project_.lost;
    lost.add_if(object.outline != Outline::rectangle, "object shapes");
    lost.add_if(find_property(object.extras, "text") != nullptr, "the style of text");
    const Property* const name = find_property(object.properties, "name");
    lost.add_if(name != nullptr && !object.name.empty() && name->text != object.name && !kind_of(map, object).empty(),
                "the names of objects that have a property 'name'");
    lost.add_if(std::ranges::count(object.properties, "object", &Property::type) > 0, "references to objects");
    lost.add_if(object.degrees != 0, "object rotations");
    lost.add_if(object.tile > gid::number, "objects' flips");
    lost.add_if(!object.visible || object.opacity != 1, "objects' opacity");
    lost.add_if(spot_of(nearest(object.place)) != object.place, "objects' places between pixels");
    const Json tile = tile_of(map, object);
    const Key key = key_of(map, object, tile);
    auto kind = kinds_.find(key);
    if (kind == kinds_.end()) kind = kinds_.emplace(key, Kind{box_of(map, object).size(), tile}).first;
    kind->second.fields.note(fields_of(map, object));
}

Json Entities::define() {
    Identifiers names;
    Json list = Json::array();
    for (auto& [key, kind] : kinds_) {
        const bool has_tile = key.second != 0;
        Json json = project_.named(names, key.first, has_tile ? "Picture" : "Object");
        kind.identifier = json.at("identifier");
        kind.uid = json.at("uid");
        kind.color = plain_kind(static_cast<int>(list.size() + 3) % max_kinds).color;
        Json fields = kind.fields.define(project_);
        if (has_tile) {
            fields.push_back(tile_field(project_, key.second));
            kind.tile_field = fields.back().at("uid");
        }
        json.update({{"width", kind.size.width},
                     {"height", kind.size.height},
                     {"color", fmt::format("{}", kind.color)},
                     {"renderMode", has_tile ? "Tile" : "Rectangle"},
                     {"fillOpacity", has_tile ? 0 : 0.5},
                     {"lineOpacity", has_tile ? 0 : 1},
                     {"showName", !has_tile},
                     {"tilesetId", has_tile ? Json(key.second) : Json()},
                     {"tileRect", kind.first_tile},
                     {"fieldDefs", fields}});
        add_settings(json, R"({"tags": [], "exportToToc": false, "allowOutOfBounds": true, "resizableX": true,
            "resizableY": true, "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null,
            "keepAspectRatio": false, "tileOpacity": 1, "hollow": false, "tileRenderMode": "Stretch",
            "uiTileRect": null, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
            "limitBehavior": "MoveLastOne", "pivotX": 0, "pivotY": 0})");
        list.push_back(std::move(json));
    }
    return list;
}

std::string Entities::text_of(const Map& map, const MapObject& object, Point origin) {
    const Json tile = tile_of(map, object);
    const Kind& kind = kinds_.at(key_of(map, object, tile));
    Json fields = kind.fields.instances(fields_of(map, object), project_);
    if (!tile.is_null()) {
        const std::string area = fmt::format("{},{},{},{}", tile.at("x").dump(), tile.at("y").dump(),
                                             tile.at("w").dump(), tile.at("h").dump());
        fields.push_back({{"__identifier", "shown_tile"},
                          {"__type", "Tile"},
                          {"__value", tile},
                          {"__tile", tile},
                          {"defUid", kind.tile_field},
                          {"realEditorValues", Json::array({{{"id", "V_String"}, {"params", Json::array({area})}}})}});
    }
    const Rect box = box_of(map, object);
    const int grid = map.tile_size.width;
    return fmt::format(
        R"({{"__identifier":"{}","__grid":[{}],"__pivot":[0,0],"__tags":[],"__tile":{},"__smartColor":"{}",)"
        R"("iid":"{}","width":{},"height":{},"defUid":{},"px":[{}],"fieldInstances":{},"__worldX":{},"__worldY":{}}})",
        kind.identifier, Point{floor_div(box.x, grid), floor_div(box.y, grid)}, tile.is_null() ? "null" : tile.dump(),
        kind.color, project_.next_iid(), box.width, box.height, kind.uid, box.origin(),
        fields.empty() ? "[]" : project_.text_of(fields), origin.x + box.x, origin.y + box.y);
}

}  // namespace gk::ldtk
