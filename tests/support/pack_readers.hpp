// A whole pack as each of its two readers sees it, or nothing where the reader refuses it.
#pragma once

#include "map/footprint.hpp"
#include "pack/pack_file.hpp"
#include "runtime/gridkiln_lvp.h"
#include "support/host.hpp"

namespace gk {

/// What both readers say of a level.
struct PackedLevel {
    std::string name;
    std::vector<Grid> codes;
    std::vector<Footprint> objects{};
    std::map<std::string, std::string> properties{};
    /// Only in version 2.
    std::vector<Plane<Gid>> tiles{};

    bool operator==(const PackedLevel&) const = default;
};

struct Packed {
    Legend legend;
    std::vector<PackedLevel> levels;

    bool operator==(const Packed&) const = default;
};

inline Packed packed_of(std::span<const Map> maps) {
    Packed packed{*maps[0].legend, {}};
    for (const Map& map : maps) {
        PackedLevel level{map.name, {}, footprints_of(map), texts_of(map.properties)};
        for (const Layer* const layer : map.cell_layers()) {
            level.codes.push_back(layer->codes.in(whole(map.size)));
            if (map.has_tiles) level.tiles.push_back(layer->tiles.in(whole(map.size)));
        }
        packed.levels.push_back(level);
    }
    return packed;
}

inline std::vector<Map> maps_of(const Packed& packed) {
    std::vector<Map> maps;
    for (const PackedLevel& level : packed.levels) {
        Map map{.size = level.codes.empty() ? Size{1, 1} : level.codes[0].size(), .name = level.name};
        for (const Grid& codes : level.codes) add_layer(map, codes);
        for (size_t i = 0; i < level.tiles.size(); ++i) map.layers[i].tiles = level.tiles[i];
        map.has_tiles = !level.tiles.empty();
        add_footprints(map, level.objects);
        for (const auto& [name, text] : level.properties) map.properties.push_back({name, text});
        map.legend = std::make_shared<const Legend>(packed.legend);
        maps.push_back(map);
    }
    return maps;
}

inline std::vector<Map> maps_in_pack(const Bytes& file, Host& host) {
    const PackReader pack(memory_input("test.lvp", file), host);
    std::vector<Map> maps(pack.count());
    for (int index = 0; index < pack.count(); ++index) maps[index] = pack.level(index);
    return maps;
}

inline std::optional<Packed> read_with_library(const Bytes& file) {
    try {
        TestHost host;
        return packed_of(maps_in_pack(file, host));
    } catch (const Error&) {
        return std::nullopt;
    }
}

inline PackedLevel copy_of(const gk_lvp_level& from) {
    PackedLevel level{from.name, {}};
    const Size size{from.width, from.height};
    for (int layer = 0; layer < from.layer_count; ++layer) {
        level.codes.push_back(
            make_plane(size, [&](Point p) { return static_cast<uint8_t>(gk_lvp_cell(&from, layer, p.x, p.y)); }));
        if (gk_lvp_get(from.map, "tilesets").type != GK_LVP_NOTHING)
            level.tiles.push_back(make_plane(size, [&](Point p) { return gk_lvp_tile(&from, layer, p.x, p.y); }));
    }
    for (gk_lvp_object object{}; gk_lvp_next_object(&from, &object) != 0;)
        level.objects.push_back({object.kind, {object.x, object.y, object.width, object.height}});
    FieldReader names({from.properties, from.end}, {});
    for (uint32_t i = 0; i < from.property_count; ++i, names.string()) {
        const std::string name = names.string();
        level.properties[name] = gk_lvp_property(&from, name.c_str());
    }
    return level;
}

inline std::optional<Packed> read_with_c_header(const Bytes& file) {
    gk_lvp pack;
    if (gk_lvp_open(&pack, file.data(), file.size()) == 0) return std::nullopt;
    Packed packed{{static_cast<Game>(pack.game), {}}, {}};
    for (int code = 0; code < max_kinds; ++code)
        if (const gk_lvp_kind& kind = pack.kinds[code]; kind.name != nullptr)
            packed.legend.kinds.push_back(
                {static_cast<uint8_t>(code), kind.symbol, kind.name, {kind.red, kind.green, kind.blue, 255}});
    gk_lvp_level level;
    for (int index = 0; gk_lvp_get_level(&pack, index, &level) != 0; ++index) packed.levels.push_back(copy_of(level));
    return packed;
}

/// Names each file by its path as it is.
inline const Referrer plain_referrer{[](const std::string& path) { return path; },
                                     [](const PicturePtr&) { return "housed.png"; }};

inline Bytes pack_bytes(std::span<const Map> maps, int version, Host& host) {
    MemoryOutput output("test.lvp");
    write_pack(output, maps, version, plain_referrer, host);
    return output.bytes();
}

/// So that a changed byte reaches what lies behind the checksums.
inline Bytes with_right_checksums(Bytes file) {
    if (file.size() < 8) return file;
    const ByteView view = file;
    const auto store = [&](size_t at, uint32_t checksum) {
        for (int i = 0; i < 4; ++i) file[at + i] = static_cast<uint8_t>(checksum >> (8 * i));
    };
    const uint64_t count = gk_lvp_number_(&file[file.size() - 8], 4);
    if (12 * count > file.size() - 8) return file;
    const size_t index = file.size() - 8 - 12 * count;
    size_t end = index;
    for (size_t entry = index + 12 * count; entry > index;) {
        entry -= 12;
        const uint64_t start = gk_lvp_number_(&file[entry], 8);
        if (start > end) return file;
        store(entry + 8, crc32(view.subspan(start, end - start)));
        end = start;
    }
    store(file.size() - 4, crc32(view.subspan(index, 12 * count + 4), crc32(view.first(end))));
    return file;
}

}  // namespace gk
