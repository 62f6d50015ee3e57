#include "lvlplay/content.hpp"

#include <filesystem>

#include "autotile/game_tiler.hpp"
#include "autotile/tile_codes.hpp"
#include "autotile/tile_roles.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "imageio/image_file.hpp"
#include "lvlplay/bundle.hpp"
#include "lvlplay/sprite_source.hpp"
#include "map/flaw.hpp"
#include "map/footprint.hpp"

namespace gk {

Content::Content(const InputPtr& input, const std::optional<std::string>& tileset, const std::optional<Legend>& legend,
                 Host& host)
    : name_(input->name()), host_(&host) {
    const MapFormat& format = format_of(*input);
    // With a legend, an image is a level whose colors are its cells.
    const bool is_painted_level = legend && is_image(*input);
    if (format.holds != MapFormat::levels && !is_painted_level) sprites_ = find_sprites(*input, host);
    if (!sprites_ && format.holds == MapFormat::cells && !legend) {
        fail(where(),
             "{}; expected a level pack, a Tiled map, an LDtk project, a sprite file, an .aseprite file or an atlas, "
             "or else a typed level and its --legend",
             input->peek(1).empty() ? "the file is empty" : "this is another kind of file");
    } else if (!sprites_) {
        file_ = read_map_file(input, MapReading(host, {legend}), host);
        if (legend && !legend->describes_game()) {
            file_.legend = legend;
            file_.map = [read = file_.map, legend, &host](int index) {
                Map map = read(index);
                settle_codes({&map, 1}, legend, max_kinds, host);
                return map;
            };
        }
        has_codes_ = format.holds == MapFormat::levels || format.holds == MapFormat::cells;
        is_world_ = format.has_places();
        game_ = file_.legend ? file_.legend->game : Game::terrain;
        if (!format.holds_many())
            file_.map = [map = std::make_shared<const Map>(file_.map(0))](int /*index*/) { return *map; };
    }
    if (tileset) tileset_ = read_tileset(*host.open(*tileset), host);
    if (tileset && !has_codes_)
        host.warn(*tileset, "--tileset is for packs and typed levels; a map or a sprite file has its own pictures");
}

std::vector<std::string> Content::level_names() const {
    if (sprites_) return {stem_of(name_)};
    std::vector<std::string> names(file_.count);
    for (int index = 0; index < file_.count; ++index) names[index] = file_.map(index).name;
    return names;
}

Tileset Content::tileset(Game game) const {
    static BundleHost bundle;
    return tileset_ ? *tileset_ : read_tileset(*open_bundled(fmt::format("{}.tsx", name_of(game))), bundle);
}

Map Content::level(int index) const {
    if (sprites_)
        fail(where(), "this is a sprite file, which can only be viewed; expected a level pack or a Tiled map");
    if (index > 0 && file_.pack_version == 0 && !is_world_)
        fail(where(), "there is no level {}; a map is one level", index + 1);
    Map map = std::move(maps_in(file_, index + 1, where())[0]);
    map.place.reset();
    return map;
}

Map Content::dressed(const Map& level) const {
    const Legend& legend = *level.legend;
    const auto with = [&](std::optional<Tileset> tiles) {
        Map map = dresser_for(legend, std::move(tiles), *host_)(level);
        load_tiles(map, *host_);
        return map;
    };
    if (tileset_ || legend.game != Game::none) {
        try {
            return with(tileset(legend.game));
        } catch (const Error& fault) {
            if (tileset_) throw;
            host_->explain(where(),
                           fmt::format("drawn in its legend's colors, as the bundled art won't do: {}", fault.what()));
        }
    }
    return with(std::nullopt);
}

Map Content::shown(Map level) const {
    if (!level.has_tiles) return dressed(level);
    if (tileset_ && has_codes_) {
        if (level.has_roles()) {
            keep_played(level);
            return dressed(level);
        }
        if (game_ != Game::none && !level.coarse) return dressed(reduced_to_codes(level));
        host_->warn(level.where, "it has tiles of its own, so --tileset is not used");
    }
    load_tiles(level, *host_);
    check_flaws(level, Use::pictures, *host_);
    return level;
}

std::vector<Map> Content::picture(std::optional<int> index) const {
    std::vector<Map> maps;
    if (is_world_ && !index)
        maps = maps_in(file_, std::nullopt, where());
    else
        maps.push_back(level(index.value_or(0)));
    for (Map& map : maps) map = shown(std::move(map));
    return maps;
}

std::vector<Level> Content::levels(Game game) const {
    std::vector<Map> maps = sprites_ ? std::vector<Map>() : maps_in(file_, std::nullopt, where());
    check_flaws(maps, Use::tiles, *host_);
    if (!maps.empty()) settle_codes(maps, std::nullopt, nibble_kinds, *host_);
    const Legend* const legend = maps.empty() ? nullptr : maps[0].legend.get();
    if (legend == nullptr || !legend->fits_nibbles() ||
        (legend->game != game && (legend->game != Game::none || maps[0].coarse)))
        fail(where(), "this holds no {0} levels; pack them with --legend {0}, or choose another --mode", name_of(game));
    std::vector<Level> levels(maps.size());
    std::ranges::transform(maps, levels.begin(), level_of);
    return levels;
}

Document Content::document(bool whole) const {
    const bool is_one_page = whole && is_world_;
    return {std::filesystem::path(name_).filename().string(), is_one_page ? std::vector{stem_of(name_)} : level_names(),
            [content = *this, is_one_page](int page) {
                return content.picture(is_one_page ? std::nullopt : std::optional(page));
            },
            sprites_};
}

}  // namespace gk
