#include "formats/map_writer.hpp"

#include <filesystem>

#include "autotile/int_grid.hpp"
#include "autotile/tile_codes.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "formats/for_phaser.hpp"
#include "imageio/image_file.hpp"
#include "map/flaw.hpp"
#include "map/losses.hpp"
#include "pack/pack_file.hpp"

namespace gk {
namespace {

void warn_of_unread(const Map& map, Host& host) {
    map.unread.warn(host, map.where, "a map can't hold all that this file does");
}

}  // namespace

void warn_of_reduction(const Map& map, Host& host, std::string_view holder) {
    Losses losses = beyond_codes(map);
    losses.add(map.unread);
    if (!losses.empty())
        losses.warn(host, map.where,
                    fmt::format("{} holds codes, the classes of objects, and its own properties as text", holder));
}

void MapWriter::write_all(std::vector<Map> maps, std::span<const Target> targets) {
    if (targets.empty()) return;
    for (const Target& target : targets.first(targets.size() - 1)) write_target(maps, target);
    write_target(std::move(maps), targets.back());
}

void MapWriter::write_target(std::vector<Map> maps, const Target& target) {
    const MapFormat& format = map_format(target.format);
    const auto unnumbered = numbered(target.path, std::nullopt);
    if (format.holds_many() && !(format.is_for_engine() && unnumbered)) {
        if (format.holds == MapFormat::levels) prepare_levels(maps);
        for (Map& map : maps)
            if (format.has_places()) prepare_tiles(map, format);
        beside_ = target.path;
        return format.write(*this, maps, target);
    }
    if (maps.size() > 1 && !unnumbered)
        fail_usage("{}: a .{} file holds one level and there are {}; put %d in the name, or write .lvp", target.path,
                   target.format, maps.size());
    for (size_t i = 0; i < maps.size(); ++i)
        write_one(std::move(maps[i]),
                  {numbered(target.path, i + options_.first_number).value_or(target.path), target.format},
                  unnumbered.value_or(target.path));
    warn_of_losses(target.path);
}

void MapWriter::write_one(Map map, const Target& target, const std::string& beside) {
    const MapFormat& format = map_format(target.format);
    if (format.holds == MapFormat::cells) {
        prepare_cells(map, target);
    } else {
        const bool is_for_phaser = options_.embed && (target.format == "tmj" || target.format == "json");
        if (is_for_phaser && map.has_tiles) load_tiles(map, host_);
        prepare_tiles(map, format);
        if (is_for_phaser) fit_for_phaser(map, target.path, host_);
        if (map.place && !format.is_for_engine())
            host_.warn({}, "a map's own file doesn't hold its place in the world; convert to a .world to keep that");
    }
    beside_ = beside;
    format.write(*this, {&map, 1}, target);
}

void MapWriter::warn_of_losses(const Location& where) {
    std::exchange(losses_, {}).warn(host_, where, "this format holds only cells, where .tmx, .tmj and .lvp hold more");
}

int MapWriter::pack_version(std::span<const Map> maps) const {
    const auto misfit = std::ranges::find_if_not(maps, fits_version_1);
    if (misfit != maps.end() && options_.pack_version == 1)
        fail(misfit->where,
             "version 1 holds 1 to 255 orthogonal layers of {} kinds of cell, and no roles; leave out --pack-version 1",
             nibble_kinds);
    return options_.pack_version.value_or(misfit == maps.end() ? 1 : 2);
}

void MapWriter::prepare_levels(std::vector<Map>& maps) {
    if (options_.pack_version != 2 && !maps[0].has_roles()) std::ranges::for_each(maps, keep_meaning);
    std::vector<Losses> unread(maps.size());
    std::ranges::transform(maps, unread.begin(), &Map::unread);
    settle_codes(maps, options_.legend, nibble_kinds, host_);
    const bool is_whole = pack_version(maps) > 1;
    for (size_t i = 0; i < maps.size(); ++i) {
        Map& map = maps[i];
        if (!is_whole) {
            warn_of_reduction(map, host_, map.has_tiles ? "without --pack-version 2, a level" : "a level");
            continue;
        }
        // What codes lose of tiles is no loss where the tiles are kept.
        map.unread = unread[i];
        warn_of_unread(map, host_);
        if (!map.has_tiles && options_.dress) map = options_.dress(std::move(map));
    }
}

void MapWriter::prepare_tiles(Map& map, const MapFormat& format) {
    if (map.has_tiles && format.is_for_engine()) {
        load_tiles(map, host_);
        check_flaws(map, Use::pictures, host_);
    }
    if (!map.has_tiles) settle_codes({&map, 1}, options_.legend, max_kinds, host_);
    warn_of_unread(map, host_);
    if (map.has_tiles) return;
    if (!options_.dress && (!flat_ || flat_->first != *map.legend))
        flat_.emplace(*map.legend, dresser_for(*map.legend, std::nullopt, host_));
    map = (options_.dress ? options_.dress : flat_.value().second)(std::move(map));
}

void MapWriter::prepare_cells(Map& map, const Target& target) {
    keep_meaning(map);
    const size_t layers = map.cell_layers().size();
    if (layers == 0) fail(map.where, "the map has no tile layer, so it has no cells");
    if (layers > 1 && !options_.takes_first_layer && target.format != "png")
        fail(map.where, "a .{} file holds one layer and the level has {}; write .tmx", target.format, layers);
    losses_.add(beyond_cells(map));
    losses_.add_if(layers > 1, "every layer but the first");
    std::erase_if(map.layers, [first = true](const Layer& layer) mutable {
        return layer.type == Layer::of_cells && !std::exchange(first, false);
    });
    for (Layer& layer : map.layers) layer.parent = -1;

    const bool has_meaning = options_.legend || (map.legend && !map.coarse) ||
                             (!map.tilesets.empty() && own_legend(*map.tilesets[0].tileset));
    const bool as_tile_ids = target.format == "csv" && map.has_tiles && !has_meaning;
    if (as_tile_ids) {
        map.legend = nullptr;
        map.coarse = false;
    } else {
        settle_codes({&map, 1}, options_.legend, max_kinds, host_);
    }
    losses_.add_if(map.has_tiles, "its tilesets");
    Losses more = beyond_codes(map);
    more.add(map.unread);
    if (as_tile_ids) more.remove("flips");
    losses_.add(more);
}

Referrer MapWriter::referrer(const Target& target, const Output& output) {
    const bool has_folder = output.is_file();
    // Each engine needs other images, and one map may be baked for several.
    const std::string prefix = map_format(target.format).is_for_engine() ? target.format + '-' : "";
    return {[holder = has_folder ? target.path : "-"](const std::string& path) { return reference_from(holder, path); },
            [this, beside = has_folder ? beside_ : "", prefix](const PicturePtr& picture) {
                return house(picture, beside, prefix);
            }};
}

std::string MapWriter::house(const PicturePtr& picture, const std::string& beside, const std::string& prefix) {
    std::filesystem::path stem = beside;
    // Nothing is left of a name such as %d.tmx once its number is dropped.
    if (stem.empty() || stem.filename().string().starts_with('.')) stem.replace_filename("gridkiln");
    // Godot can't import an image with a quote in its name.
    if (std::string name = stem.filename().string(); !prefix.empty() && std::erase(name, '"') > 0)
        stem.replace_filename(name);
    const std::string start = fmt::format("{}.{}tiles", stem.replace_extension().string(), prefix);
    std::vector<PicturePtr>& housed = housed_[start];
    const auto index = std::ranges::find(housed, picture) - housed.begin();
    std::string path = fmt::format("{}{}.png", start, index == 0 ? "" : std::to_string(index + 1));
    if (index < std::ssize(housed)) return path;
    housed.push_back(picture);
    if (!picture->fault().empty()) throw Error({}, picture->fault());
    if (beside.empty()) host_.warn(path, "the map has no folder of its own, so its tiles are written here");
    Output& output = host_.create({path, "png", true});
    save_image(output, "png", picture->pixels(), host_);
    output.close();
    return path;
}

}  // namespace gk
