#include "base/text.hpp"
#include "map/losses.hpp"
#include "tiled/element.hpp"
#include "tiled/parts.hpp"

namespace gk {
namespace {

constexpr const char* format_version = "1.8";

void add_properties(TiledElement& owner, const Properties& properties) {
    for (const auto& [name, value] : properties)
        owner.add({"properties/property", "properties"}).set("name", name).set("type", "string").set("value", value);
}

void add_image(TiledElement& owner, const ImageFile& image, MapSyntax syntax, const Referrer& refer) {
    if (image.pixels.width() == 0) return;
    const bool json = syntax == MapSyntax::json;
    TiledElement& holder = json ? owner : owner.add({"image", ""});
    holder.set(json ? "image" : "source", refer(image.path));
    if (image.transparent)
        holder.set(json ? "transparentcolor" : "trans", fmt::format("{}", *image.transparent).substr(json ? 0 : 1));
    holder.set(json ? "imagewidth" : "width", image.pixels.width())
        .set(json ? "imageheight" : "height", image.pixels.height());
}

void add_terrain_set(TiledElement& owner, const TerrainSet& set) {
    TiledElement& element = owner.add({"wangsets/wangset", "wangsets"});
    element.set("name", set.name).set("type", set_type_names[static_cast<int>(set.type)]).set("tile", -1);
    for (const Terrain& terrain : set.terrains)
        element.add({"wangcolor", "colors"})
            .set("name", terrain.name)
            .set("color", fmt::format("{}", terrain.color))
            .set("tile", terrain.tile)
            .set("probability", 1);
    for (const WangTile& tile : set.tiles)
        element.add({"wangtile", "wangtiles"})
            .set("tileid", tile.tile)
            .set("wangid", join(tile.terrains, ","), tile.terrains);
}

void describe_tileset(TiledElement& element, const Tileset& tileset, MapSyntax syntax, const Referrer& refer) {
    element.set("name", tileset.name)
        .set("tilewidth", tileset.tile_size.width)
        .set("tileheight", tileset.tile_size.height);
    element.set("spacing", tileset.spacing)
        .set("margin", tileset.margin)
        .set("tilecount", tileset.id_count())
        .set("columns", tileset.grid().width);
    if (tileset.anchor != Tileset{}.anchor)
        element.set("objectalignment", alignment_names[tileset.anchor.y * 3 + tileset.anchor.x]);
    if (tileset.fit_to_grid) element.set("tilerendersize", "grid");
    if (tileset.offset != Point{})
        element.add({"tileoffset", "tileoffset", true}).set("x", tileset.offset.x).set("y", tileset.offset.y);
    if (tileset.may_flip_across || tileset.may_flip_down || tileset.may_rotate)
        element.add({"transformations", "transformations", true})
            .set_flag("hflip", tileset.may_flip_across)
            .set_flag("vflip", tileset.may_flip_down)
            .set_flag("rotate", tileset.may_rotate);
    add_properties(element, tileset.properties);
    add_image(element, tileset.sheet, syntax, refer);
    for (const auto& [id, info] : tileset.tiles) {
        TiledElement& tile = element.add({"tile", "tiles"}).set("id", id);
        if (!info.kind.empty()) tile.set("type", info.kind);
        if (info.probability != TileInfo{}.probability)
            tile.set("probability", static_cast<double>(info.probability) / 1e6);
        if (info.area != info.image.pixels.bounds())
            tile.set("x", info.area.x)
                .set("y", info.area.y)
                .set("width", info.area.width)
                .set("height", info.area.height);
        add_properties(tile, info.properties);
        add_image(tile, info.image, syntax, refer);
        for (const AnimationStep& step : info.animation)
            tile.add({"animation/frame", "animation"}).set("tileid", step.tile).set("duration", step.milliseconds);
    }
    for (const TerrainSet& set : tileset.terrain_sets) add_terrain_set(element, set);
}

void write_tiles(Output& output, const LazyLevel& level, int layer, const Tiler& tiler, Host& host) {
    stream_cells(
        level.size,
        [&](Rect strip, Bytes& text) {
            const Plane<Gid> tiles = tiler.tiles(level, layer, strip);
            std::string line(static_cast<size_t>(strip.width) * 11 + 1, ' ');
            for (int y = 0; y < strip.height; ++y) {
                char* end = line.data();
                for (const Gid tile : tiles.row(y)) {
                    end = std::to_chars(end, end + 10, tile).ptr;
                    *end++ = ',';
                }
                if (strip.y + y + 1 == level.size.height) --end;
                *end++ = '\n';
                text.insert(text.end(), line.data(), end);
            }
        },
        [&](ByteView text) { output.write(text); }, host);
}

TiledElement& add_layer(TiledElement& map, MapSyntax syntax, const std::string& tag, int id, const std::string& name) {
    TiledElement& layer = map.add({tag, "layers"}).set("id", id).set("name", name);
    if (syntax == MapSyntax::json)
        layer.set("type", tag == "layer" ? "tilelayer" : tag)
            .set("x", 0)
            .set("y", 0)
            .set("opacity", 1)
            .set_flag("visible", true);
    return layer;
}

}  // namespace

void write_tsx(Output& output, const Tileset& tileset, const Referrer& refer, Host& host) {
    TiledElement root("tileset", "");
    describe_tileset(root.set("version", format_version), tileset, MapSyntax::xml, refer);
    root.write(output, MapSyntax::xml, host);
}

void write_map(Output& output, MapSyntax syntax, const LazyLevel& level, const Tiler& tiler, const Referrer& refer,
               Host& host) {
    const Tileset& tileset = tiler.tileset();
    TiledElement map("map", "");
    if (syntax == MapSyntax::json) map.set("type", "map");
    map.set("version", format_version).set("orientation", "orthogonal").set("renderorder", "right-down");
    map.set("width", level.size.width)
        .set("height", level.size.height)
        .set("tilewidth", tileset.tile_size.width)
        .set("tileheight", tileset.tile_size.height);
    map.set_flag("infinite", false).set("nextlayerid", level.layers + 2).set("nextobjectid", level.objects.size() + 1);
    add_properties(map, level.properties);
    TiledElement& entry = map.add({"tileset", "tilesets"}).set("firstgid", 1);
    if (tileset.path.empty()) {
        describe_tileset(entry, tileset, syntax, refer);
        tileset.unread.warn(host, tileset.where,
                            "its tileset is copied into the map, which a .tsx file would spare it");
    } else {
        entry.set("source", refer(tileset.path));
    }
    for (int index = 0; index < level.layers; ++index) {
        TiledElement& layer = add_layer(map, syntax, "layer", index + 1, layer_name(index));
        layer.set("width", level.size.width).set("height", level.size.height).set_data([&, index] {
            write_tiles(output, level, index, tiler, host);
        });
    }
    if (!level.objects.empty()) {
        TiledElement& group = add_layer(map, syntax, "objectgroup", level.layers + 1, "objects");
        int id = 0;
        for (const MapObject& object : map_objects(level, tileset.tile_size)) {
            TiledElement& element =
                group.add({"object", "objects"}).set("id", ++id).set("name", "").set("type", object.kind);
            element.set("x", object.x).set("y", object.y).set("width", object.width).set("height", object.height);
            if (syntax == MapSyntax::json) element.set("rotation", 0).set_flag("visible", true);
        }
    }
    map.write(output, syntax, host);
}

}  // namespace gk
