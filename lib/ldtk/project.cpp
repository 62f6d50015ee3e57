#include "ldtk/project.hpp"

#include "base/noise.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "ldtk/marks.hpp"
#include "ldtk/sheet_grid.hpp"

namespace gk::ldtk {

std::string Identifiers::take(const std::string& name, std::string_view usual, Losses& lost) {
    std::string wanted;
    for (const char c : name) {
        if (is_identifier(std::string{'_', c}))
            wanted += c;
        else if (!wanted.ends_with('_'))
            wanted += '_';
    }
    if (trim(wanted, "_").empty()) wanted = usual;
    if (!is_identifier(wanted)) wanted.insert(0, "_");
    std::string plainly = name;
    std::ranges::replace(plainly, ' ', '_');
    lost.add_if(wanted != plainly && !name.empty(), fmt::format("the spelling of '{:.40}'", printable(name)));
    return names_.take(wanted, '_');
}

std::string Project::next_iid() {
    const uint64_t high = mix64(key_ + ++iids_);
    const uint64_t low = mix64(high);
    return fmt::format("{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}", high >> 32, high >> 16 & 0xffff, high & 0xfff,
                       low >> 52, low & 0xffff'ffff'ffff);
}

Json Project::named(Identifiers& among, const std::string& name, std::string_view usual) {
    const std::string identifier = among.take(name, usual, lost);
    return {{"identifier", identifier},
            {"uid", next_uid()},
            {"doc", identifier == name || name.empty() ? Json() : Json(full_name_mark + name)}};
}

std::string Project::text_of(const Json& json, int indent) {
    note_stray_bytes(json, lost);
    return json.dump(indent, '\t', false, Json::error_handler_t::replace);
}

std::string Project::path_of(const PicturePtr& picture) const {
    constexpr std::array<std::string_view, 4> extensions{"png", "gif", "jpg", "jpeg"};
    return refer.image(
        picture, embed_ || picture->transparent || std::ranges::count(extensions, extension_of(picture->path)) == 0);
}

const Json& Project::sheet_of(const Tileset& tileset, int id) {
    const PicturePtr& picture = tileset.sheet ? tileset.sheet : tileset.info(id).image;
    const Size tile = tileset.sheet ? tileset.tile_size : picture->size;
    const int side = std::max(tile.width, tile.height);
    const auto [entry, is_new] =
        sheet_indices_.try_emplace({picture.get(), side, tileset.margin, tileset.spacing}, sheets_.size());
    if (!is_new) return sheets_[entry->second];
    const auto count = [&](int pixels) { return tiles_along(pixels, side, tileset); };
    Losses unimportant;
    Json json{
        {"__cWid", count(picture->size.width)},
        {"__cHei", count(picture->size.height)},
        {"identifier", sheet_names_.take(tileset.sheet ? tileset.name : stem_of(picture->path), "Tiles", unimportant)},
        {"uid", next_uid()},
        {"relPath", path_of(picture)},
        {"pxWid", picture->size.width},
        {"pxHei", picture->size.height},
        {"tileGridSize", side},
        {"spacing", tileset.spacing},
        {"padding", tileset.margin},
        {"customData", custom_data_of(tileset, count(picture->size.width))}};
    add_settings(json, R"({"embedAtlas": null, "tags": [], "tagsSourceEnumUid": null, "enumTags": [],
        "savedSelections": [], "cachedPixelData": null})");
    return sheets_.emplace_back(std::move(json));
}

Json Project::custom_data_of(const Tileset& tileset, int columns) {
    lost.add_if(!std::ranges::all_of(tileset.properties,
                                     [](const Property& one) { return is_own_property(one) || one.name == "game"; }),
                "tileset properties");
    Json list = Json::array();
    for (const auto& [id, tile] : tileset.tiles) {
        lost.add_if(tile.shapes != nullptr, "tiles' collision shapes");
        lost.add_if(!tile.animation.empty(), "tile animations");
        if (!tileset.sheet || !tileset.has_tile(id)) continue;
        const bool is_class_given = tile.kind.empty() || tile.kind == class_in(property(tile.properties, "data"));
        Json data = is_class_given ? Json::object() : Json{{"class", tile.kind}};
        for (const Property& one : tile.properties)
            if (!is_own_property(one)) data.emplace(one.name, plain_json(one, refer));
        if (data.empty()) continue;
        const bool is_text = data.size() == 1 && data.contains("data") && data.at("data").is_string();
        list.push_back({{"tileId", id / tileset.grid().width * columns + id % tileset.grid().width},
                        {"data", is_text ? data.at("data") : Json(text_of(data))}});
    }
    return list;
}

Json Project::sheets() const {
    return json_list(sheets_, std::identity());
}

Json tile_rect(const Json& sheet, Rect area) {
    return {{"tilesetUid", sheet.at("uid")}, {"x", area.x}, {"y", area.y}, {"w", area.width}, {"h", area.height}};
}

Json plain_json(const Property& one, const Referrer& refer) {
    if (one.type == "list")
        return json_list(one.members, [&](const Property& item) { return plain_json(item, refer); });
    if (one.type == "class") {
        Json members = Json::object();
        for (const Property& member : one.members) members[member.name] = plain_json(member, refer);
        return members;
    }
    if (one.type == "bool") return is_true(one.text);
    if (const auto number = parse_number<int64_t>(one.text); number && (one.type == "int" || one.type == "object"))
        return *number;
    if (const auto number = parse_decimal(one.text); number && one.type == "float") return *number;
    return one.path.empty() ? one.text : refer.name_of(one.path);
}

void add_settings(Json& json, const char* text) {
    json.update(Json::parse(text));
}

}  // namespace gk::ldtk
