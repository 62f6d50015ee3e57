#include "tiled/description.hpp"

#include "tiled/parts.hpp"

namespace gk {
namespace {

/// Whole numbers are written without a point.
Json json_of(double value) {
    return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<int64_t>(value)) : Json(value);
}

template <class Value>
Json json_of(const Value& value) {
    return value;
}

Json json_of(Color color) {
    return fmt::format("#{}{:02x}{:02x}{:02x}", color.a == 255 ? "" : fmt::format("{:02x}", color.a), color.r, color.g,
                       color.b);
}

/// Whether JSON alone would tell the types of all its members.
bool has_plain_members(const Property& one, const Json& value) {
    return std::ranges::all_of(one.members, [&](const Property& member) {
        const Json& own = value.at(member.name);
        return member.custom_type.empty() && member.type == type_of(own) &&
               (!own.is_object() || has_plain_members(member, own));
    });
}

/// The folder, with its slash, that all the paths start with.
std::string common_folder(std::vector<std::string> paths) {
    if (paths.size() < 2) return "";
    std::ranges::sort(paths);
    const std::string common(paths[0].begin(), std::ranges::mismatch(paths[0], paths.back()).in1);
    return common.substr(0, common.rfind('/') + 1);
}

bool is_later_version(const std::string& version) {
    return natural_less(tiled_version, version) && version != "1.9";
}

}  // namespace

template <class Value>
void Describer::set(Json& json, const char* key, const Value& value, const Value& usual, Dialect from) const {
    if (value != usual || dialect_ >= from) json[key] = json_of(value);
}

Json Describer::value_of(const Property& one) const {
    if (one.type == "list") return json_list(one.members, [&](const Property& item) { return property(item); });
    if (one.type == "class") {
        Json members = Json::object();
        for (const Property& member : one.members) members[member.name] = value_of(member);
        return members;
    }
    if (one.type == "bool" && is_true(one.text)) return true;
    if (one.type == "bool" && (one.text == "false" || one.text == "0")) return false;
    const bool is_number = one.type == "int" || one.type == "object" || one.type == "float";
    // A tree's numbers are doubles.
    if (one.type == "int" && one.text.size() > 15 && dialect_ == Dialect::pack) return one.text;
    if (const auto number = is_number ? parse_number<int64_t>(one.text) : std::nullopt) return *number;
    if (const auto number = is_number ? parse_decimal(one.text) : std::nullopt) return json_of(*number);
    return one.path.empty() ? one.text : refer_.name_of(one.path);
}

Json Describer::property(const Property& one) const {
    Json json = Json::object();
    set<std::string>(json, "name", one.name, "");
    set<std::string>(json, "type", one.type, "string", one.name.empty() ? Dialect::pack : Dialect::xml);
    set<std::string>(json, "propertytype", one.custom_type, "");
    if (one.type == "class" && dialect_ == Dialect::xml) {
        add_properties(json, one.members);
        return json;
    }
    const Json value = value_of(one);
    json["value"] = value;
    // Tiled's JSON leaves these to a project file, and ignores the key.
    if (one.type != "class" || has_plain_members(one, value)) return json;
    Json& types = json["membertypes"] = Json::object();
    for (const Property& member : one.members) {
        Json& about = types[member.name] = property(member);
        about.erase("name");
        about.erase("value");
    }
    return json;
}

void Describer::add_properties(Json& json, const Properties& properties, bool with_inherited) const {
    Json list = Json::array();
    for (const Property& one : properties)
        if (with_inherited || !one.inherited) list.push_back(property(one));
    if (!list.empty()) json["properties"] = std::move(list);
}

void Describer::add_extras(Json& json, const Properties& extras) const {
    const std::function<Json(const Property&)> plain = [&](const Property& one) -> Json {
        if (one.type == "list") return json_list(one.members, plain);
        if (one.type != "class") return value_of(one);
        Json members = Json::object();
        for (const Property& member : one.members) members[member.name] = plain(member);
        return members;
    };
    for (const Property& one : extras)
        if (!json.contains(one.name) && one.name != "version") json[one.name] = plain(one);
}

void Describer::add_picture(Json& json, const PicturePtr& picture, size_t folder_length, Size usual) const {
    if (!picture) return;
    json["image"] = refer_.image(picture).substr(folder_length);
    if (picture->transparent) json["transparentcolor"] = json_of(*picture->transparent);
    set(json, "imagewidth", picture->size.width, dialect_ == Dialect::pack ? usual.width : 0);
    set(json, "imageheight", picture->size.height, dialect_ == Dialect::pack ? usual.height : 0);
}

Json Describer::tile(int id, const Tileset& tileset, size_t folder_length) const {
    const TileInfo& info = tileset.info(id);
    Json json{{"id", id}};
    set<std::string>(json, "type", info.kind, "");
    set(json, "probability", info.probability, 1.0);
    if (info.image && info.area != whole(info.image->size))
        json.update({{"x", info.area.x}, {"y", info.area.y}, {"width", info.area.width}, {"height", info.area.height}});
    add_extras(json, info.extras);
    add_properties(json, info.properties);
    add_picture(json, info.image, folder_length, tileset.tile_size);
    if (info.shapes) json["objectgroup"] = layer(*info.shapes);
    if (info.shapes && dialect_ != Dialect::json) json.at("objectgroup").erase("type");
    if (!info.animation.empty())
        json["animation"] = json_list(info.animation, [](const AnimationStep& step) {
            return Json{{"tileid", step.tile}, {"duration", step.milliseconds}};
        });
    return json;
}

Json Describer::terrain_set(const TerrainSet& terrains) const {
    Json json{
        {"name", terrains.name}, {"type", set_type_names[static_cast<int>(terrains.type)]}, {"tile", terrains.tile}};
    add_extras(json, terrains.extras);
    add_properties(json, terrains.properties);
    json["colors"] = json_list(terrains.terrains, [&](const Terrain& terrain) {
        Json color{{"name", terrain.name}, {"color", json_of(terrain.color)}, {"tile", terrain.tile}};
        set(color, "probability", terrain.probability, 1.0, Dialect::xml);
        add_extras(color, terrain.extras);
        add_properties(color, terrain.properties);
        return color;
    });
    json["wangtiles"] = json_list(terrains.tiles, [](const WangTile& one) {
        return Json{{"tileid", one.tile}, {"wangid", one.terrains}};
    });
    return json;
}

void Describer::add_tileset(Json& json, const Tileset& tileset) const {
    if (tileset.is_missing() || (!embed_ && !tileset.path.empty()))
        json["source"] = refer_.name_of(tileset.path);
    else
        add_whole_tileset(json, tileset);
}

void Describer::add_whole_tileset(Json& json, const Tileset& tileset) const {
    json.update(
        {{"name", tileset.name}, {"tilewidth", tileset.tile_size.width}, {"tileheight", tileset.tile_size.height}});
    set(json, "spacing", tileset.spacing, 0, Dialect::xml);
    set(json, "margin", tileset.margin, 0, Dialect::xml);
    if (dialect_ != Dialect::pack) json["tilecount"] = tileset.sheet ? tileset.id_count() : std::ssize(tileset.tiles);
    if (find_property(tileset.extras, "columns") == nullptr)
        set(json, "columns", tileset.grid().width, 0, Dialect::xml);
    if (tileset.anchor) json["objectalignment"] = alignment_names[tileset.anchor->y * 3 + tileset.anchor->x];
    if (tileset.fit_to_grid) json["tilerendersize"] = "grid";
    if (tileset.keeps_proportions) json["fillmode"] = "preserve-aspect-fit";
    if (tileset.offset != Point{}) json["tileoffset"] = {{"x", tileset.offset.x}, {"y", tileset.offset.y}};
    if (tileset.may_flip_across || tileset.may_flip_down || tileset.may_rotate || tileset.prefers_unturned)
        json["transformations"] = {{"hflip", tileset.may_flip_across},
                                   {"vflip", tileset.may_flip_down},
                                   {"rotate", tileset.may_rotate},
                                   {"preferuntransformed", tileset.prefers_unturned}};
    add_extras(json, tileset.extras);
    add_properties(json, tileset.properties);

    std::vector<std::string> paths;
    for (const auto& [id, info] : tileset.tiles)
        if (info.image && !tileset.sheet && dialect_ == Dialect::pack) paths.push_back(refer_.image(info.image));
    const std::string folder = common_folder(std::move(paths));
    set<std::string>(json, "folder", folder, "");
    add_picture(json, tileset.sheet);
    Json tiles = Json::array();
    int next_id = 0;
    for (const auto& [id, info] : tileset.tiles) {
        Json one = tile(id, tileset, folder.size());
        if (one.size() == 1 && tileset.sheet) continue;
        if (id == next_id && dialect_ == Dialect::pack) one.erase("id");
        next_id = id + 1;
        tiles.push_back(std::move(one));
    }
    if (!tiles.empty()) json["tiles"] = std::move(tiles);
    if (!tileset.terrain_sets.empty())
        json["wangsets"] = json_list(tileset.terrain_sets, [&](const TerrainSet& one) { return terrain_set(one); });
}

Json Describer::object(const MapObject& object) const {
    const bool linked = object.link && !(embed_ && object.link->applied);
    // What an object gives for itself overrides its template's, even where it is the usual value.
    const auto from = [&](Dialect otherwise) { return linked ? Dialect::pack : otherwise; };
    Json json = Json::object();
    set(json, "id", object.id, 0);
    set<std::string>(json, "name", object.name, "", from(Dialect::json));
    set<std::string>(json, "type", object.kind, "", from(Dialect::json));
    set<Gid>(json, "gid", object.tile, 0);
    set(json, "x", object.place.x, 0.0, from(Dialect::xml));
    set(json, "y", object.place.y, 0.0, from(Dialect::xml));
    set(json, "width", object.extent.x, 0.0, from(Dialect::json));
    set(json, "height", object.extent.y, 0.0, from(Dialect::json));
    set(json, "rotation", object.degrees, 0.0, from(Dialect::json));
    set(json, "opacity", object.opacity, 1.0, from(Dialect::none));
    set(json, "visible", object.visible, true, from(Dialect::json));
    const auto point = [](Spot spot) { return Json{{"x", json_of(spot.x)}, {"y", json_of(spot.y)}}; };
    if (object.outline != Outline::rectangle)
        json[outline_names[static_cast<int>(object.outline)]] =
            object.outline >= Outline::polygon ? json_list(object.points, point) : Json(true);
    add_extras(json, object.extras);
    if (linked) {
        Json own{{"template", refer_.name_of(object.link->path)}};
        for (const auto& [key, value] : json.items())
            if (key == "x" || key == "y" || std::ranges::count(object.link->given, key) > 0) own[key] = value;
        json = std::move(own);
    }
    add_properties(json, object.properties, !linked);
    return json;
}

Json Describer::layer(const Layer& layer) const {
    constexpr std::array<const char*, 4> types{"tilelayer", "objectgroup", "imagelayer", "group"};
    const Look& look = layer.look;
    Json json{{"type", types[layer.type]}};
    set(json, "id", layer.id, 0);
    set<std::string>(json, "name", layer.name, "", Dialect::json);
    set(json, "visible", look.visible, true, Dialect::json);
    set(json, "opacity", look.opacity, 1.0, Dialect::json);
    set(json, "tintcolor", look.tint, Look{}.tint);
    set(json, "offsetx", look.offset.x, 0.0);
    set(json, "offsety", look.offset.y, 0.0);
    set(json, "parallaxx", look.parallax.x, 1.0);
    set(json, "parallaxy", look.parallax.y, 1.0);
    set(json, "mode", mixing_names[static_cast<int>(layer.mixing)], mixing_names[0]);
    set(json, "repeatx", layer.repeats_across, false);
    set(json, "repeaty", layer.repeats_down, false);
    if (layer.type != Layer::of_cells && dialect_ == Dialect::json) json.update({{"x", 0}, {"y", 0}});
    if (layer.type == Layer::of_objects)
        set<std::string>(json, "draworder", layer.in_listed_order ? "index" : "topdown", "topdown", Dialect::json);
    add_extras(json, layer.extras);
    add_properties(json, layer.properties);
    add_picture(json, layer.image);
    if (layer.type == Layer::of_image && !layer.image && dialect_ == Dialect::json) json["image"] = "";
    if (layer.type == Layer::of_objects)
        json["objects"] = json_list(layer.objects, [&](const MapObject& one) { return object(one); });
    return json;
}

void Describer::add_lattice(Json& json, const Lattice& lattice) const {
    set(json, "orientation", orientation_names[static_cast<int>(lattice.orientation)], orientation_names[0],
        Dialect::xml);
    set(json, "renderorder", render_order_names[(lattice.order.x < 0 ? 1 : 0) + (lattice.order.y < 0 ? 2 : 0)],
        render_order_names[0], Dialect::xml);
    set(json, "hexsidelength", lattice.side, 0,
        lattice.orientation == Orientation::hexagonal ? Dialect::xml : Dialect::none);
    if (lattice.is_staggered())
        json.update({{"staggeraxis", lattice.shifts_columns ? "x" : "y"},
                     {"staggerindex", lattice.shifts_even ? "even" : "odd"}});
}

Json Describer::map(const Map& map, const DescribeTileset& tileset, const DescribeCells& cells) const {
    Json json = Json::object();
    if (dialect_ == Dialect::json) json["type"] = "map";
    const std::string version = gk::property(map.extras, "version");
    set<std::string>(json, "version", is_later_version(version) ? version : tiled_version, tiled_version, Dialect::xml);
    add_lattice(json, map.lattice);
    const Size size = map.infinite ? map.infinite->declared : map.size;
    json.update({{"width", size.width},
                 {"height", size.height},
                 {"tilewidth", map.tile_size.width},
                 {"tileheight", map.tile_size.height}});
    set(json, "infinite", map.infinite.has_value(), false, Dialect::xml);
    if (map.background) json["backgroundcolor"] = json_of(*map.background);
    set(json, "parallaxoriginx", map.parallax_origin.x, 0.0);
    set(json, "parallaxoriginy", map.parallax_origin.y, 0.0);
    add_extras(json, map.extras);
    int last_layer = 0;
    int last_object = 0;
    for (const Layer& one : map.layers) {
        last_layer = std::max(last_layer, one.id);
        for (const MapObject& object : one.objects) last_object = std::max(last_object, object.id);
    }
    for (const auto& [key, usual] : {std::pair{"nextlayerid", last_layer + 1}, {"nextobjectid", last_object + 1}}) {
        json.emplace(key, usual);
        if (dialect_ == Dialect::pack && json.at(key) == usual) json.erase(key);
    }
    add_properties(json, map.properties);

    Json tilesets = Json::array();
    for (const MapTileset& entry : map.tilesets)
        if (embed_ || !entry.implied)
            tileset(entry.tileset, tilesets.emplace_back(Json{{"firstgid", entry.first_gid}}));
    if (map.has_tiles) json["tilesets"] = std::move(tilesets);

    size_t next = 0;
    const std::function<Json(int)> layers_in = [&](int parent) {
        Json list = Json::array();
        while (next < map.layers.size() && map.layers[next].parent == parent) {
            const Layer& one = map.layers[next++];
            Json described = layer(one);
            if (one.type == Layer::of_cells) cells(one, described);
            if (one.type == Layer::group) described["layers"] = layers_in(static_cast<int>(next) - 1);
            list.push_back(std::move(described));
        }
        return list;
    };
    json["layers"] = layers_in(-1);
    return json;
}

}  // namespace gk
