#include "autotile/overworld_rules.hpp"
#include "base/text.hpp"
#include "grids/legend_file.hpp"
#include "level/nibbles.hpp"
#include "map/footprint.hpp"
#include "pack/layer_writer.hpp"
#include "pack/pack_file.hpp"
#include "pack/tree.hpp"
#include "runtime/gridkiln_lvp.h"
#include "tiled/description.hpp"

namespace gk {
namespace {

constexpr int max_nibble_layers = 255;
constexpr size_t max_layers = 65535;

/// What a game needs to place cells and objects, whatever the orientation. For a plain map that is nothing.
Json geometry_of(const Map& map) {
    const Projection projection = map.projection();
    const Rect frame = map.roomy_frame();
    if (projection.is_orthogonal() && projection.zero() == Point{} && frame == projection.bounds_of(whole(map.size)))
        return Json::array();
    const Spot corner = spot_of(frame.origin());
    const auto cell = [&](int x, int y) { return spot_of(projection.box_of({x, y}).origin()) - corner; };
    const Spot diamond = map.lattice.orientation == Orientation::isometric ? spot_of(map.tile_size) : Spot{};
    Json numbers = Json::array();
    for (const Spot spot :
         {spot_of(frame.size()), spot_of(projection.zero()) - corner, cell(0, 0), cell(1, 0), cell(0, 1), cell(1, 1),
          cell(2, 0) - cell(0, 0), cell(0, 2) - cell(0, 0), projection.pixel_of({}) - corner, diamond})
        numbers.insert(numbers.end(), {spot.x, spot.y});
    return numbers;
}

/// What Tiled's terms have no place for.
Json packed_of(const Map& map) {
    Json packed = Json::object();
    if (map.place) packed["place"] = {map.place->x, map.place->y};
    if (map.coarse) packed["coarse"] = true;
    if (!map.infinite) return packed;
    const Rect filled = map.infinite->filled;
    packed["first"] = {map.infinite->first_cell.x, map.infinite->first_cell.y};
    packed["filled"] = {filled.x, filled.y, filled.width, filled.height};
    return packed;
}

class PackWriter {
public:
    PackWriter(Output& output, int version, const Referrer& refer, Host& host)
        : output_(output), version_(version), describer_(Dialect::pack, true, refer), host_(host) {}

    void run(std::span<const Map> maps) {
        if (maps.size() > max_pack_levels)
            fail(maps.back().where, "past the limit of {} levels in a pack", max_pack_levels);
        write_head(maps);
        const uint32_t head_checksum = checksum_;
        FieldWriter index;
        for (const Map& map : maps) {
            index.number(offset_, 8);
            checksum_ = 0;
            if (version_ == 1)
                write_nibbles(map);
            else
                write_layers(map);
            write_details(map);
            index.number(checksum_, 4);
        }
        index.number(maps.size(), 4);
        index.number(crc32(index.bytes(), head_checksum), 4);
        output_.write(index.bytes());
    }

private:
    void write(ByteView bytes) {
        output_.write(bytes);
        offset_ += bytes.size();
        checksum_ = crc32(bytes, checksum_);
    }

    void write_head(std::span<const Map> maps) {
        const Legend& legend = *maps[0].legend;
        FieldWriter head;
        head.raw(bytes_of(pack_magic));
        head.number(version_, 2);
        head.number(legend.game, 1);
        head.number(legend.kinds.size(), 1);
        for (const Kind& kind : legend.kinds) {
            head.raw(std::array{kind.code, kind.color.r, kind.color.g, kind.color.b});
            head.string(kind.symbol);
            head.string(kind.name);
        }
        if (version_ > 1) head.raw(encode_tree(describe_tilesets(maps), output_.where()));
        if (legend.describes_game()) head.raw(encode_tree(legend_json(legend), output_.where()));
        write(head.bytes());
    }

    /// Each once, however many levels use it.
    Json describe_tilesets(std::span<const Map> maps) {
        Json all = Json::array();
        std::map<std::string, size_t> numbers;
        for (const Map& map : maps)
            for (const MapTileset& entry : map.tilesets) {
                if (tileset_numbers_.contains(entry.tileset)) continue;
                Json one = Json::object();
                describer_.add_tileset(one, *entry.tileset);
                const auto [known, added] =
                    numbers.try_emplace(std::string(text_of(encode_tree(one, map.where))), all.size());
                if (added) all.push_back(std::move(one));
                tileset_numbers_[entry.tileset] = known->second;
            }
        return all;
    }

    FieldWriter size_of(const Map& map, size_t layers) const {
        FieldWriter fields;
        fields.number(map.size.width, 4);
        fields.number(map.size.height, 4);
        fields.number(layers, version_ == 1 ? 1 : 2);
        return fields;
    }

    void write_nibbles(const Map& map) {
        const std::vector<const Layer*> layers = map.cell_layers();
        write(size_of(map, layers.size()).bytes());
        for (const Layer* const layer : layers) {
            const auto encode = [&](Rect strip, Bytes& packed) {
                const Grid cells = layer->codes.in(strip);
                packed.reserve(nibble_bytes(strip.width) * strip.height);
                for (int y = 0; y < strip.height; ++y) pack_nibbles(cells.row(y), packed);
            };
            stream_cells(
                whole(map.size), encode, [&](ByteView bytes) { write(bytes); }, host_);
        }
    }

    void write_layers(const Map& map) {
        std::vector<LayerWriter> layers;
        Json description = describer_.map(
            map, [&](const TilesetPtr& tileset, Json& entry) { entry["tileset"] = tileset_numbers_.at(tileset); },
            [&](const Layer& layer, Json& entry) {
                if (layers.size() == max_layers)
                    fail(map.where, "past the limit of {} tile layers in a pack", max_layers);
                entry["cells"] = layers.size();
                if (const Rect area = layer.tiles.area(); map.has_tiles && !map.infinite && area != whole(map.size))
                    entry.update({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
                if (layer.compression) entry["compression"] = *layer.compression;
                layers.emplace_back(map, layer, host_);
            });
        if (Json packed = packed_of(map); !packed.empty()) description["packed"] = std::move(packed);
        // A game may count on a first layer.
        const Layer nothing;
        if (layers.empty()) layers.emplace_back(map, nothing, host_);

        const Bytes geometry = encode_tree(geometry_of(map), map.where);
        const Bytes tree = encode_tree(description, map.where);
        FieldWriter table = size_of(map, layers.size());
        uint64_t offset = table.size() + layers.size() * GK_LVP_LAYER_BYTES_ + geometry.size() + tree.size();
        for (const LayerWriter& layer : layers) {
            layer.describe(table, offset);
            offset += layer.bytes();
        }
        for (const ByteView bytes : {table.bytes(), ByteView(geometry), ByteView(tree)}) write(bytes);
        for (const LayerWriter& layer : layers) layer.write([&](ByteView bytes) { write(bytes); }, host_);
    }

    void write_details(const Map& map) {
        FieldWriter fields;
        fields.string(map.name);
        std::map<std::string, std::string> properties = texts_of(map.properties);
        if (version_ == 1 && is_overworld(map))
            properties[layer_names_property] = join(map.cell_layers(), "\n", &Layer::name);
        fields.number(properties.size(), 4);
        for (const auto& [name, value] : properties) {
            fields.string(name);
            fields.string(value);
        }
        const std::vector<Footprint> footprints = footprints_of(map);
        size_t count = footprints.size();
        if (map.crowd) map.crowd([&](const std::string& /*kind*/, Rect /*cells*/) { ++count; });
        fields.number(count, 4);
        const auto add = [&](const std::string& kind, Rect cells) {
            for (const int field : {cells.x, cells.y, cells.width, cells.height}) fields.number(field, 4);
            fields.string(kind);
            if (fields.size() > 1 << 16) write(std::exchange(fields, {}).bytes());
        };
        for (const auto& [kind, cells] : footprints) add(kind, cells);
        if (map.crowd) map.crowd(add);
        write(fields.bytes());
    }

    Output& output_;
    int version_;
    Describer describer_;
    Host& host_;
    std::map<TilesetPtr, size_t> tileset_numbers_;
    uint64_t offset_ = 0;
    uint32_t checksum_ = 0;
};

}  // namespace

bool fits_version_1(const Map& map) {
    const auto layers = std::ranges::count(map.layers, Layer::of_cells, &Layer::type);
    return map.legend->fits_nibbles() && !map.has_roles() && !map.coarse && layers > 0 && layers <= max_nibble_layers &&
           map.lattice.orientation == Orientation::orthogonal;
}

void write_pack(Output& output, std::span<const Map> maps, int version, const Referrer& refer, Host& host) {
    PackWriter(output, version, refer, host).run(maps);
}

}  // namespace gk
