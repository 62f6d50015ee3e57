#include "base/text.hpp"
#include "tiled/cell_writer.hpp"
#include "tiled/description.hpp"

namespace gk {
namespace {

/// The cells that one `data` of a description stands for.
struct Patch {
    const Cells<Gid>& tiles;
    Rect area;
    std::optional<std::string> compression;
};

/// As the map's editor settings ask.
Size chunk_size_of(const Map& map) {
    const Property* const settings = find_property(map.extras, "editorsettings");
    const Property* const size = settings == nullptr ? nullptr : find_property(settings->members, "chunksize");
    const auto side = [&](const char* name) {
        return size == nullptr
                   ? chunk_side
                   : std::clamp(parse_number<int>(property(size->members, name)).value_or(chunk_side), 4, 256);
    };
    return {side("width"), side("height")};
}

/// The chunks of an infinite map's layer that have a tile, as the file numbers cells.
std::vector<Rect> chunks_of(const Cells<Gid>& tiles, Point first_cell, Size size) {
    std::vector<Rect> chunks;
    const Rect area = tiles.area().moved(first_cell);
    const int left = floor_div(area.x, size.width) * size.width;
    for (int y = floor_div(area.y, size.height) * size.height; y < area.bottom() && !area.empty(); y += size.height) {
        const Plane<Gid> band = tiles.in(rect_at(Point{left, y} - first_cell, {area.right() - left, size.height}));
        for (int x = 0; x < band.width(); x += size.width) {
            const Plane<Gid> chunk = band.crop(rect_at({x, 0}, size));
            if (std::ranges::max(chunk.values()) != 0) chunks.push_back(rect_at({left + x, y}, size));
        }
    }
    return chunks;
}

void describe_cells(const Map& map, MapSyntax syntax, Patch patch, Json& json, std::vector<Patch>& patches) {
    const bool is_json = syntax == MapSyntax::json;
    const Point first_cell = map.infinite ? map.infinite->first_cell : Point{};
    const std::vector<Rect> chunks =
        map.infinite ? chunks_of(patch.tiles, first_cell, chunk_size_of(map)) : std::vector<Rect>();
    Rect bounds = map.infinite ? Rect{} : patch.area;
    for (const Rect chunk : chunks) bounds = unite(bounds, chunk);
    if (map.infinite && is_json) json.update({{"startx", bounds.x}, {"starty", bounds.y}});
    if (map.infinite) bounds = whole(is_json ? bounds.size() : map.infinite->declared);
    if (is_json || bounds.origin() != Point{}) json.update({{"x", bounds.x}, {"y", bounds.y}});
    json.update({{"width", bounds.width}, {"height", bounds.height}});
    if (patch.compression || !is_json) json["encoding"] = patch.compression ? "base64" : "csv";
    if (patch.compression && (is_json || !patch.compression->empty())) json["compression"] = *patch.compression;
    if (!map.infinite) {
        json["data"] = nullptr;
        return patches.push_back(std::move(patch));
    }
    json["chunks"] = json_list(chunks, [&](Rect chunk) {
        patches.push_back({patch.tiles, chunk.moved(Point{} - first_cell), patch.compression});
        return Json{
            {"x", chunk.x}, {"y", chunk.y}, {"width", chunk.width}, {"height", chunk.height}, {"data", nullptr}};
    });
}

}  // namespace

std::string text_in(MapSyntax syntax, const char* tag, const Json& description, const Location& where, Host& host) {
    const bool json = syntax == MapSyntax::json;
    Losses losses;
    if (json) note_stray_bytes(description, losses);
    std::string text = json ? description.dump(1, ' ', false, Json::error_handler_t::replace) + '\n'
                            : xml_text(tag, description, losses);
    losses.warn(host, where, json ? "JSON holds only Unicode" : "XML can't hold every character");
    return text;
}

void write_tsx(Output& output, const Tileset& tileset, const Referrer& refer, Host& host) {
    Json description{{"version", tiled_version}};
    Describer(Dialect::xml, false, refer).add_whole_tileset(description, tileset);
    output.print(text_in(MapSyntax::xml, "tileset", description, output.where(), host));
}

void write_map(Output& output, MapSyntax syntax, const Map& map, bool embed, const Referrer& refer, Host& host) {
    const bool json = syntax == MapSyntax::json;
    const Describer describer(json ? Dialect::json : Dialect::xml, embed, refer);
    std::vector<Patch> patches;
    const Json description = describer.map(
        map, [&](const TilesetPtr& tileset, Json& entry) { describer.add_tileset(entry, *tileset); },
        [&](const Layer& layer, Json& entry) {
            describe_cells(map, syntax, {layer.tiles, layer.tiles.area(), embed ? std::nullopt : layer.compression},
                           entry, patches);
        });
    const std::string text = text_in(syntax, "map", description, output.where(), host);

    // No text of the user's can look like a mark, since quotes and ampersands are escaped.
    const std::string_view mark = json ? "\"data\": null" : xml_data_mark;
    std::string_view rest = text;
    for (const Patch& patch : patches) {
        const size_t at = rest.find(mark);
        output.print(rest.substr(0, at));
        if (json) output.print("\"data\": ");
        write_cell_data(output, syntax, patch.tiles, patch.area, patch.compression, host);
        rest.remove_prefix(at + mark.size());
    }
    output.print(rest);
}

}  // namespace gk
