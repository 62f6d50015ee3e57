#include "lvlplay/content.hpp"

#include <filesystem>

#include "autotile/collision.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "common/level_input.hpp"
#include "level/flood.hpp"
#include "lvlplay/bundle.hpp"
#include "tiled/tiled.hpp"

namespace gk {
namespace {

/// The pack's own terrains, if the tileset has them all by name.
std::vector<std::string> shared_terrains(const Legend& legend, const Tileset& tileset) {
    std::vector<std::string> names;
    for (const Kind& kind : legend.kinds) names.push_back(kind.name);
    const auto has_all = [&](const TerrainSet& set) {
        return std::ranges::all_of(names, [&](const std::string& name) {
            return name == no_terrain || std::ranges::count(set.terrains, name, &Terrain::name) > 0;
        });
    };
    return std::ranges::any_of(tileset.terrain_sets, has_all) ? names : std::vector<std::string>();
}

}  // namespace

Content::Content(const InputPtr& input, const std::optional<std::string>& tileset, Host& host) : name_(input->name()) {
    if (gk::is_pack(*input))
        pack_.emplace(input);
    else if (input->peek(sprite_magic.size()) == sprite_magic || extension_of(name_) == "rle")
        sprites_ = read_sprites(*input);
    else if (is_tiled(*input))
        map_ = std::make_shared<const Map>(read_map(*input, host));
    else
        fail(where(), "{}; expected a level pack, a Tiled map or a sprite file",
             input->peek(1).empty() ? "the file is empty" : "this is another kind of file");
    if (tileset) tileset_ = read_tileset(*host.open(*tileset), host);
    if (tileset && !pack_) host.warn(*tileset, "--tileset is for packs; a map or a sprite file has its own pictures");
}

std::vector<std::string> Content::level_names() const {
    if (!pack_) return {stem_of(name_)};
    std::vector<std::string> names(pack_->count());
    for (int index = 0; index < pack_->count(); ++index) names[index] = pack_->level(index).name;
    return names;
}

Tileset Content::tileset(Game game) const {
    BundleHost bundle;
    return tileset_ ? *tileset_ : read_tileset(*open_bundled(fmt::format("{}.tsx", name_of(game))), bundle);
}

Map Content::map_of_level(const LazyLevel& level, Host& host) const {
    const Legend& legend = pack_.value().legend();
    if (tileset_ || legend.game != Game::none) {
        try {
            const Tileset art = tileset(legend.game);
            const bool terrain =
                legend.game == Game::terrain || (legend.game == Game::none && !art.terrain_sets.empty());
            return map_of(level, terrain ? Tiler(art, shared_terrains(legend, art)) : Tiler(art), host);
        } catch (const Error& fault) {
            if (tileset_) throw;
            host.explain(where(),
                         fmt::format("drawn in its legend's colors, as the bundled art won't do: {}", fault.what()));
        }
    }
    return map_of(level, Tiler(flat_tileset(legend)), host);
}

Map Content::map(int index, Host& host) const {
    if (pack_) return map_of_level(pack_->level(index), host);
    if (!map_) fail(where(), "this is a sprite file, which can only be viewed; expected a level pack or a Tiled map");
    if (index > 0) fail(where(), "there is no level {}; a map is one level", index + 1);
    return *map_;
}

Grid Content::open(int index, const Map& map) const {
    if (!pack_) return open_cells(map);
    const Level level = load_level(pack_->level(index));
    Grid open = where_cells(level.grid(),
                            [&](uint8_t code) { return game() == Game::dungeon ? dungeon::is_open(code) : code != 0; });
    for (const Object& object : level.objects)
        if (object.kind != start_kind) open.fill(object.cells, 0);
    return open;
}

Grid Content::land(int index, const Map& map) const {
    if (!pack_) return land_of(map);
    if (game() != Game::terrain && game() != Game::none)
        fail(where(), "this is a {} pack, and the arena needs terrain; make some with 'worldgen island'",
             name_of(game()));
    return where_cells(load_level(pack_->level(index)).grid(), [](uint8_t code) { return code != 0; });
}

std::vector<Level> Content::levels(Game game) const {
    LevelSet set{pack_ ? pack_->legend() : Legend{}, {}};
    for (int index = 0; pack_ && index < pack_->count(); ++index) set.levels.push_back(load_level(pack_->level(index)));
    if (map_) {
        set = resolve_levels({draft_of(*map_)}, std::nullopt);
        set.levels[0].name = stem_of(name_);
    }
    if (set.levels.empty() || (set.legend.game != game && set.legend.game != Game::none))
        fail(where(), "this holds no {0} levels; pack them with --legend {0}, or choose another --mode", name_of(game));
    return std::move(set.levels);
}

Document Content::document(Host& host) const {
    return {std::filesystem::path(name_).filename(), level_names(),
            [content = *this, &host](int page) { return content.map(page, host); }, sprites_};
}

}  // namespace gk
