#include "overworld/recipe_art.hpp"

#include <filesystem>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/bounds.hpp"
#include "imageio/image_file.hpp"
#include "level/flood.hpp"
#include "overworld/stand_ins.hpp"
#include "overworld/surfaces.hpp"
#include "tiled/tiled.hpp"

namespace gk::overworld {
namespace {

std::optional<std::string> nearest_name(const std::string& word, const std::vector<std::string>& known) {
    std::vector<std::string> folded(known.size());
    std::ranges::transform(known, folded.begin(), [](const std::string& name) { return lowercase(name); });
    const auto nearest = nearest_word(lowercase(word), std::vector<std::string_view>(folded.begin(), folded.end()));
    return nearest ? std::optional(known[std::ranges::find(folded, *nearest) - folded.begin()]) : std::nullopt;
}

std::string file_hint(const std::filesystem::path& path, Host& host) {
    const std::string name = path.filename().string();
    const std::string file = name.substr(0, name.rfind('@'));
    try {
        const auto meant = nearest_name(file, host.list(path.has_parent_path() ? path.parent_path().string() : "."));
        return meant && *meant != file ? fmt::format("; did you mean '{}'?", *meant) : "";
    } catch (const Error&) {
        return "";
    }
}

/// Clears the scraps of other pictures that a part has caught: what is small, apart from the rest, and mostly outside.
bool clear_scraps(Image& picture, const Image& sheet, Rect part) {
    const Rect around = part.grown(std::max(part.width, part.height) / 2);
    const auto seen_in = [](const Image& image) {
        return make_plane(image.size(), [&](Point p) -> uint8_t { return image[p].a != 0 ? 1 : 0; });
    };
    const Areas inside = find_areas(seen_in(picture));
    if (inside.sizes.size() < 2 || part == sheet.bounds()) return false;
    const Areas whole_shapes = find_areas(seen_in(sheet.crop(around)));
    const auto shape_of = [&](int area) {
        return whole_shapes.index[inside.firsts[area] + part.origin() - around.origin()];
    };
    std::vector<bool> scraps(inside.sizes.size());
    for (int area = 0, main = inside.largest(); area < std::ssize(scraps); ++area)
        scraps[area] = inside.sizes[area] < inside.sizes[main] / 8 && shape_of(area) != shape_of(main) &&
                       whole_shapes.sizes[shape_of(area)] > 2 * inside.sizes[area];
    for_each_point(picture.bounds(), [&](Point p) {
        if (inside.index[p] != unreached && scraps[inside.index[p]]) picture[p] = {};
    });
    return std::ranges::count(scraps, true) > 0;
}

}  // namespace

std::vector<JsonValue> one_or_many(const JsonValue& value) {
    if (!value.is_container() || value.is_object()) return {value};
    if (value.items().empty()) fail(value.where(), "the list is empty; name at least one, or leave the key out");
    return value.items();
}

void fail_unknown(const Location& where, std::string_view what, const std::string& word,
                  const std::vector<std::string>& known) {
    if (const auto meant = nearest_name(word, known))
        fail(where, "{} '{:.80}'; did you mean '{}'?", what, word, *meant);
    fail(where, "{} '{:.80}'; expected one of {:.400}", what, word, join(known));
}

template <class Read>
auto RecipeArt::read_named(const JsonValue& path, Read read) {
    std::string name = path.string();
    if (trim(name).empty()) fail(path.where(), "expected a file's name but found none");
    std::ranges::replace(name, '\\', '/');
    const std::string resolved = resolve_reference(file_, name);
    try {
        return read(resolved);
    } catch (const Error& fault) {
        fail(path.where(), "{}{}", fault.what(), file_hint(resolved, host_));
    }
}

void RecipeArt::add_tileset(const std::string& path) {
    const auto tileset = std::make_shared<const Tileset>(read_tileset(*host_.open(path), host_));
    const bool is_first_with_terrains = terrain_names(tilesets).empty();
    tilesets.push_back(tileset);
    if (terrain_names({&tileset, 1}).empty()) return;
    if (!is_first_with_terrains && tileset->tile_size != tile)
        fail(tileset->where, "its terrains are in tiles of {}, and those before in tiles of {}; use sets of one size",
             tileset->tile_size, tile);
    tile = tileset->tile_size;
}

void RecipeArt::add_tileset(const JsonValue& path) {
    read_named(path, [&](const std::string& resolved) { add_tileset(resolved); });
}

Surface RecipeArt::surface(const JsonValue& name) const {
    Surface found = first_surface({name.string()}, name.where());
    const std::vector<std::string> known = found.tileset ? std::vector<std::string>() : terrain_names(tilesets);
    if (std::ranges::count(known, found.name) > 0)
        fail(name.where(), "no tile shows the terrain '{}' plain; add one to its set", found.name);
    if (!known.empty()) fail_unknown(name.where(), "unknown terrain", found.name, known);
    if (trim(found.name).empty()) fail(name.where(), "expected a terrain's name but found none");
    return found;
}

Surface RecipeArt::first_surface(const std::vector<std::string>& names, const Location& where) const {
    for (const std::string& name : names)
        if (std::optional<Surface> found = find_surface(tilesets, name)) {
            found->where = where;
            return *found;
        }
    return {names[0], nullptr, flat_color(names[0]), where};
}

Image RecipeArt::image(const JsonValue& path) {
    return read_named(path, [&](const std::string& resolved) {
        const InputPtr input = host_.open(resolved);
        auto known = sheets_.find(input->name());
        if (known == sheets_.end())
            known = sheets_.emplace(input->name(), load_image(host_.open(input->name()), host_)).first;
        const Image& sheet = known->second;
        const Rect part = input->part().value_or(sheet.bounds());
        if (intersect(part, sheet.bounds()) != part)
            fail(input->where(), "the part {},{} is not within the image, which is {}", part.origin(), part.size(),
                 sheet.size());
        if (std::max(part.width / tile.width, part.height / tile.height) > max_cutout_cells)
            fail(input->where(), "{} is past the limit of {} tiles a side for a picture; take a part with @X,Y,WxH",
                 part.size(), max_cutout_cells);
        Image picture = sheet.crop(part);
        if (visible_bounds(picture).empty())
            fail(input->where(), "the part {},{} is wholly transparent", part.origin(), part.size());
        if (clear_scraps(picture, sheet, part))
            host_.explain(path.where(), "clearing what the part catches of the picture beside it");
        return picture;
    });
}

Image RecipeArt::tiled_image(const JsonValue& path) {
    Image picture = image(path);
    if (picture.width() % tile.width != 0 || picture.height() % tile.height != 0)
        fail(path.where(), "the picture is {}, and must be a whole number of {} tiles", picture.size(), tile);
    return picture;
}

std::vector<Cutout> RecipeArt::tiles_of_class(const std::string& kind) const {
    std::vector<Cutout> cutouts;
    for (const TilesetPtr& tileset : tilesets)
        for (const auto& [id, info] : tileset->tiles) {
            if (lowercase(info.kind) != lowercase(kind) || !tileset->has_pixels(id)) continue;
            const Size size = tileset->area_of(id).size();
            if (std::max(size.width / tile.width, size.height / tile.height) > max_cutout_cells)
                fail(tileset->where, "tile {} is {}, past the limit of {} cells a side for a picture", id, size,
                     max_cutout_cells);
            cutouts.push_back({kind, tileset->image_of(id), tileset, id});
        }
    return cutouts;
}

std::vector<std::string> RecipeArt::classes() const {
    std::set<std::string> all;
    for (const TilesetPtr& tileset : tilesets)
        for (const auto& [id, info] : tileset->tiles)
            if (!info.kind.empty()) all.insert(info.kind);
    return {all.begin(), all.end()};
}

}  // namespace gk::overworld
