#include "ldtk/definitions.hpp"

#include <numeric>

#include "autotile/overlay.hpp"
#include "base/json_tree.hpp"
#include "base/limits.hpp"
#include "ldtk/marks.hpp"
#include "ldtk/sheet_grid.hpp"

namespace gk::ldtk {
namespace {

int uid_in(const JsonValue& uid) {
    return uid.integer(0, INT32_MAX);
}

int cell_side(const JsonValue& project) {
    int common = 0;
    int least = max_tile_side;
    for (const JsonValue& layer : project["defs"].list("layers")) {
        if (layer["__type"].string() == "Entities") continue;
        const int grid = layer["gridSize"].integer(1, max_tile_side);
        common = std::gcd(common, grid);
        least = std::min(least, grid);
    }
    if (common == 0) return std::min(integer_or(project, "defaultGridSize", 1, 16), max_tile_side);
    return common * 4 >= least ? common : least;
}

Legend legend_of(const JsonValue& layer, Game game, int shift) {
    const Legend usual = builtin_legend(name_of(game)).value_or(Legend{});
    std::map<int, Kind> kinds;
    const auto add = [&](int code) -> Kind& {
        return kinds[code] = usual.find(code) != nullptr ? *usual.find(code) : plain_kind(code);
    };
    if (game == Game::none || game == Game::terrain)
        add(0).name = game == Game::none ? "empty" : no_terrain;
    else
        add(0);
    for (const JsonValue& value : layer.list("intGridValues")) {
        Kind& kind = add(value["value"].integer(1, max_kinds - 1 + shift) - shift);
        kind.color = color_in(value["color"]);
        kind.name = value.find("identifier") ? value["identifier"].string() : value["value"].text();
    }
    Legend legend{game, {}};
    for (auto& [code, kind] : kinds) legend.kinds.push_back(std::move(kind));
    return legend;
}

}  // namespace

Spot spot_in(const JsonValue& pair) {
    const std::vector<JsonValue> numbers = pair.items();
    if (numbers.size() != 2) fail(pair.where(), "expected two numbers but found {}", numbers.size());
    const Spot spot{numbers[0].decimal(), numbers[1].decimal()};
    if (std::max(std::abs(spot.x), std::abs(spot.y)) > farthest)
        fail(pair.where(), "it is past the limit of {} pixels from 0,0", farthest);
    return spot;
}

Color color_in(const JsonValue& text) {
    const std::optional<Color> color = parse_color(text.string());
    if (!color) fail(text.where(), "expected #rrggbb but found '{:.40}'", text.string());
    return *color;
}

Rect area_in(const JsonValue& tile) {
    constexpr int most = limit::image.side;
    return {tile["x"].integer(0, most), tile["y"].integer(0, most), tile["w"].integer(0, most),
            tile["h"].integer(0, most)};
}

double decimal_or(const JsonValue& owner, std::string_view key, double usual) {
    const auto value = owner.find(key);
    return value ? std::clamp<double>(value->decimal(), -farthest, farthest) : usual;
}

int integer_or(const JsonValue& owner, std::string_view key, int least, int usual) {
    const auto value = owner.find(key);
    return value ? value->integer(least, farthest) : usual;
}

std::string string_or_empty(const JsonValue& owner, std::string_view key) {
    const auto value = owner.find(key);
    return value ? value->string() : "";
}

Definitions::Definitions(const JsonValue& project, std::string file, Host& host)
    : file(std::move(file)), cell(cell_side(project)), files_(std::make_unique<TiledFiles>(host, true)) {
    const JsonValue all = project["defs"];
    for (const JsonValue& tileset : all.list("tilesets")) add_tileset(tileset);
    for (const JsonValue& layer : all.list("layers")) add_layer(layer);
    for (const JsonValue& field : all.list("levelFields")) note_name(field);
    unread.add_if(!all.list("enums").empty(), "the definitions of enums");
    unread.add_if(!all.list("entities").empty(), "the editor's settings for entities");
    for (const JsonValue& entity : all.list("entities")) {
        note_name(entity);
        for (const JsonValue& field : entity.list("fieldDefs")) note_name(field);
    }
}

void Definitions::note_name(const JsonValue& json) {
    if (const std::string doc = string_or_empty(json, "doc"); doc.starts_with(full_name_mark))
        full_names_[uid_in(json["uid"])] = doc.substr(full_name_mark.size());
}

std::string Definitions::name_of(const JsonValue& user, std::string_view key) const {
    const auto full = user.find(key) ? full_names_.find(uid_in(user[key])) : full_names_.end();
    return full == full_names_.end() ? user["__identifier"].string() : full->second;
}

PicturePtr Definitions::picture(const JsonValue& path, Size declared, std::vector<Flaw>& flaws) const {
    const Json image{{"image", path.string()}, {"imagewidth", declared.width}, {"imageheight", declared.height}};
    return files_->picture(TiledNode::of(JsonValue::of(image, path.where()), file), flaws);
}

void Definitions::add_tileset(const JsonValue& json) {
    TilesetPtr& entry = tilesets_[uid_in(json["uid"])];
    if (string_or_empty(json, "relPath").empty()) return;
    const int side = json["tileGridSize"].integer(1, max_tile_side);
    Tileset tileset{json["identifier"].string(), {side, side}};
    tileset.where = json.where();
    tileset.margin = std::min(integer_or(json, "padding", 0, 0), max_tile_side);
    tileset.spacing = std::min(integer_or(json, "spacing", 0, 0), max_tile_side);
    const Size declared{integer_or(json, "pxWid", 0, 0), integer_or(json, "pxHei", 0, 0)};
    tileset.sheet = picture(json["relPath"], declared, tileset.flaws);
    if (tileset.grid().area() > gid::limit) fail(json.where(), "it is past the limit of {} tiles", gid::limit);

    const int columns = tiles_along(declared.width, side, tileset);
    const auto add_property = [&](const JsonValue& id, Property one) {
        const Point place{uid_in(id) % columns, uid_in(id) / columns};
        if (!tileset.grid().contains(place)) return;
        auto& tile = tileset.tiles[place.y * tileset.grid().width + place.x];
        if (one.name == "data") tile.kind = class_in(one.text);
        tile.properties.push_back(std::move(one));
    };
    for (const JsonValue& tag : json.list("enumTags"))
        for (const JsonValue& id : tag.list("tileIds")) add_property(id, {tag["enumValueId"].string(), "true", "bool"});
    for (const JsonValue& data : json.list("customData")) add_property(data["tileId"], {"data", data["data"].string()});
    entry = std::make_shared<const Tileset>(std::move(tileset));
}

void Definitions::add_layer(const JsonValue& json) {
    note_name(json);
    LayerDefinition& layer = layers_[uid_in(json["uid"])] = {
        {std::clamp(decimal_or(json, "tilePivotX", 0), 0.0, 1.0),
         std::clamp(decimal_or(json, "tilePivotY", 0), 0.0, 1.0)},
        {1 - decimal_or(json, "parallaxFactorX", 0), 1 - decimal_or(json, "parallaxFactorY", 0)}};
    unread.add_if(!json.list("autoRuleGroups").empty(), "auto-layer rules");
    if (json["__type"].string() != "IntGrid") return;
    layer.properties = {{int_grid_property, "true", "bool"}};
    Game game = Game::none;
    for (const JsonValue& item : json.list("uiFilterTags")) {
        const std::string tag = item.string();
        if (tag == shifted_tag) layer.shift = 1;
        if (tag.starts_with(overlay_tag))
            layer.properties.push_back({code_property, tag.substr(overlay_tag.size()), "int"});
        for (size_t i = 0; i < game_names.size(); ++i)
            if (tag == game_tag + std::string(game_names[i])) game = static_cast<Game>(i);
    }
    const Legend legend = legend_of(json, game, layer.shift);
    constexpr SizeLimit swatches{limit::image.side, 1 << 22, "pixels", "the colors of an IntGrid"};
    swatches.check(json.where(), int64_t{cell} * (legend.kinds.back().code + 1), cell);
    Tileset values = flat_tileset(legend, cell);
    values.name = json["identifier"].string() + " values";
    layer.values = std::make_shared<const Tileset>(std::move(values));
}

TilesetPtr Definitions::tileset(const JsonValue& uid) const {
    const auto found = tilesets_.find(uid_in(uid));
    if (found == tilesets_.end()) fail(uid.where(), "the project defines no tileset {}", uid.text());
    return found->second;
}

const LayerDefinition& Definitions::layer(const JsonValue& uid) const {
    const auto found = layers_.find(uid_in(uid));
    if (found == layers_.end()) fail(uid.where(), "the project defines no layer {}", uid.text());
    return found->second;
}

}  // namespace gk::ldtk
