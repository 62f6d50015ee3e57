#pragma once

// A whole pack as each of its two readers sees it, or nothing where the reader refuses it.

#include "level/draft.hpp"
#include "pack/pack_file.hpp"
#include "runtime/gridkiln_lvp.h"

namespace gk {

inline std::optional<LevelSet> read_with_library(const Bytes& file) {
    try {
        const PackReader pack(memory_input("test.lvp", file));
        LevelSet set{pack.legend(), {}};
        for (int index = 0; index < pack.count(); ++index) set.levels.push_back(load_level(pack.level(index)));
        return set;
    } catch (const Error&) {
        return std::nullopt;
    }
}

inline Level copy_of(const gk_lvp_level& from) {
    Level level{{from.name, {from.width, from.height}}, {}};
    for (int layer = 0; layer < from.layer_count; ++layer)
        level.layers.push_back(
            make_plane(level.size, [&](Point p) { return static_cast<uint8_t>(gk_lvp_cell(&from, layer, p.x, p.y)); }));
    for (gk_lvp_object object{}; gk_lvp_next_object(&from, &object) != 0;)
        level.objects.push_back({object.kind, {object.x, object.y, object.width, object.height}});
    FieldReader names({from.properties, from.end}, {});
    for (uint32_t i = 0; i < from.property_count; ++i, names.string()) {
        const std::string name = names.string();
        level.properties[name] = gk_lvp_property(&from, name.c_str());
    }
    return level;
}

inline std::optional<LevelSet> read_with_c_header(const Bytes& file) {
    gk_lvp pack;
    if (gk_lvp_open(&pack, file.data(), file.size()) == 0) return std::nullopt;
    LevelSet set{{static_cast<Game>(pack.game), {}}, {}};
    for (uint8_t code = 0; code < max_kinds; ++code)
        if (const gk_lvp_kind& kind = pack.kinds[code]; kind.name != nullptr)
            set.legend.kinds.push_back({code, kind.symbol, kind.name, {kind.red, kind.green, kind.blue, 255}});
    gk_lvp_level level;
    for (int index = 0; gk_lvp_get_level(&pack, index, &level) != 0; ++index) set.levels.push_back(copy_of(level));
    return set;
}

inline bool same_levels(const LevelSet& a, const LevelSet& b) {
    return a.legend == b.legend && std::ranges::equal(a.levels, b.levels, [](const Level& one, const Level& other) {
               return one.name == other.name && one.layers == other.layers && one.objects == other.objects &&
                      one.properties == other.properties;
           });
}

inline Bytes pack_bytes(const LevelSet& set, Host& host) {
    MemoryOutput output("test.lvp");
    PackWriter pack(output, set.legend);
    for (const Level& level : set.levels) pack.add(as_lazy(level), host);
    pack.finish();
    return output.bytes();
}

}  // namespace gk
