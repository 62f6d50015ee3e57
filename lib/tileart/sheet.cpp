#include "tileart/sheet.hpp"

#include "base/limits.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace gk {
namespace {

/// Frames go side by side up to a width that any graphics card takes.
constexpr int usual_widest = 4096;

int count_frames(const Tile& tile) {
    return std::max(1, static_cast<int>(tile.milliseconds.size()));
}

/// Puts each grid, with its frames, in the first room that there is.
SheetPlan place_across(const Sheet& sheet, int across) {
    const int columns = sheet.layout->columns;
    const Size grid{columns, ceil_div(static_cast<int>(sheet.layout->table.size()), columns)};
    SheetPlan placement{{}, grid, across};
    // For each row of grids, how much of it is taken from the left.
    std::vector<int> taken;
    for (size_t first = 0; first < sheet.tiles.size(); first += grid.area()) {
        const auto tiles =
            std::span(sheet.tiles).subspan(first, std::min<size_t>(grid.area(), sheet.tiles.size() - first));
        const int frames = count_frames(*std::ranges::max_element(tiles, {}, count_frames));
        const Size room{std::min(frames, across), ceil_div(frames, across)};
        const auto row = static_cast<int>(
            std::ranges::find_if(taken, [&](int used) { return used + frames <= across; }) - taken.begin());
        taken.resize(std::max<size_t>(taken.size(), row + room.height));
        const Point corner{taken[row] * grid.width, row * grid.height};
        for (int done = 0; done < frames; done += across) taken[row + done / across] += std::min(across, frames - done);
        const auto count = static_cast<int>(tiles.size());
        for (int i = 0; i < count; ++i) placement.places.push_back(corner + Point{i % columns, i / columns});
        placement.size = {
            std::max(placement.size.width, corner.x + room.width * grid.width),
            std::max(placement.size.height, corner.y + (room.height - 1) * grid.height + ceil_div(count, columns))};
    }
    return placement;
}

std::vector<TerrainSet> empty_sets(const Sheet& sheet, const std::string& name) {
    if (!sheet.overlay) return {{name, sheet.layout->type, sheet.terrains}};
    std::vector<TerrainSet> sets;
    for (const Terrain& terrain : std::span(sheet.terrains).subspan(1))
        sets.push_back({terrain.name, sheet.layout->type, {terrain}});
    if (sheet.has_shore) sets[0].properties = {{shore_property, "true", "bool"}};
    return sets;
}

void label(Tileset& tileset, const Sheet& sheet, const Slot& slot, int id) {
    const std::string& name = sheet.terrains[slot.terrain()].name;
    const bool is_ground = sheet.overlay && slot.role == Slot::plain;
    if (is_ground && name == no_terrain) return;
    if (slot.variant > 0) tileset.tiles[id].probability /= 2;
    if (is_ground) return set_property(tileset.tiles[id].properties, {ground_property, name});

    TerrainSet& set = tileset.terrain_sets[sheet.overlay ? slot.transition : 0];
    // In an overlay, the lower terrain is none and the upper the first.
    const int first = sheet.overlay ? slot.transition + 1 : 0;
    WangTile tile{id, {}};
    for (int d = 0; d < 8; ++d)
        tile.terrains[d] = static_cast<uint8_t>(has(matched_by(set.type), d) ? slot.terrain_toward(d) + 1 - first : 0);
    if (tile.terrains != WangId{}) set.tiles.push_back(tile);
    if (slot.is_island()) {
        tileset.tiles[id].probability = 0;
        tileset.tiles[id].properties = {{island_property, sheet.overlay ? name : std::to_string(slot.terrain() + 1)}};
    }
    if (slot.variant == 0 && (slot.role == Slot::plain || slot.mask == Mask::all)) {
        set.terrains[slot.terrain() - first].tile = id;
        if (sheet.overlay) set.tile = id;
    }
}

void paste_extruded(Image& image, const Image& tile, Rect area, int extrude) {
    if (extrude == 0) return image.paste(tile, area.origin());
    for_each_point(area.grown(extrude), [&](Point p) { image[p] = tile[area.size().nearest(p - area.origin())]; });
}

}  // namespace

const Tile& find_tile(const Sheet& sheet, Slot::Role role, Mask mask, int transition) {
    for (size_t i = 0; i < sheet.slots.size(); ++i)
        if (const Slot& slot = sheet.slots[i]; slot.role == role && slot.mask == mask && slot.transition == transition)
            return sheet.tiles[i];
    static const Tile absent;
    return absent;
}

SheetPlan place_tiles(const Sheet& sheet, const Packing& packing) {
    const int pitch = sheet.tile_size + 2 * packing.extrude;
    const int grid_width = sheet.layout->columns * pitch;
    const int most_across = std::max(1, packing.max_size.value_or(Size{usual_widest, 0}).width / grid_width);
    const int frames = count_frames(*std::ranges::max_element(sheet.tiles, {}, count_frames));
    const int usual = std::max(frames, sheet.grids_across);
    SheetPlan placement = place_across(sheet, ceil_div(usual, ceil_div(usual, most_across)));
    if (const std::optional<Size> most = packing.max_size) {
        while (placement.size.height > most->height / pitch && placement.grids_across < most_across)
            placement = place_across(sheet, placement.grids_across + 1);
        if (grid_width > most->width || placement.size.height > most->height / pitch)
            fail("--max-size",
                 "in grids of {}, the sheet needs {}x{}, which is past {}; allow more, or make fewer "
                 "variants, frames or terrains",
                 Size{grid_width, placement.grid.height * pitch}, placement.size.width * pitch,
                 int64_t{placement.size.height} * pitch, *most);
    }
    limit::whole_image.check("the sheet", int64_t{placement.size.width} * pitch,
                             int64_t{placement.size.height} * pitch);
    return placement;
}

Tileset tileset_of(const Sheet& sheet, std::string name, const Packing& packing, std::string image_path) {
    Tileset tileset{std::move(name), {sheet.tile_size, sheet.tile_size}};
    tileset.margin = packing.extrude;
    tileset.spacing = 2 * packing.extrude;
    tileset.properties = {{layout_property, std::string(sheet.layout->name)}};
    if (sheet.overlay) set_property(tileset.properties, {overlay_property, "true", "bool"});
    if (!sheet.solid.empty()) set_property(tileset.properties, {solid_property, join(sheet.solid, ",")});
    std::set<std::string> paces;
    for (const Tile& tile : sheet.tiles)
        if (!tile.later_frames.empty()) paces.insert(join(tile.milliseconds, " "));
    if (!paces.empty()) set_property(tileset.properties, {paces_property, join(paces, ",")});
    tileset.terrain_sets = empty_sets(sheet, tileset.name);
    const SheetPlan placement = place_tiles(sheet, packing);
    const int pitch = sheet.tile_size + tileset.spacing;
    Image image({placement.size.width * pitch, placement.size.height * pitch});
    // Its size alone says where the tiles go.
    tileset.sheet = std::make_shared<const Picture>("", image.size(), std::nullopt, nullptr);
    for (size_t i = 0; i < sheet.slots.size(); ++i) {
        const Slot& slot = sheet.slots[i];
        if (slot.role == Slot::unused) continue;
        const Tile& tile = sheet.tiles[i];
        const int id = placement.id_of(i);
        const bool moves = !tile.later_frames.empty();
        for (int frame = 0; frame < count_frames(tile); ++frame) {
            paste_extruded(image, moves && frame > 0 ? tile.later_frames[frame - 1] : tile.image,
                           tileset.area_of(placement.id_of(i, frame)), packing.extrude);
            if (moves) tileset.tiles[id].animation.push_back({placement.id_of(i, frame), tile.milliseconds[frame]});
        }
        if (!tile.shapes.empty()) tileset.tiles[id].shapes = baked_shapes(tile.shapes);
        if (!slot.repeated) label(tileset, sheet, slot, id);
        if (tile.buried_twin)
            set_property(tileset.tiles[id].properties,
                         {buried_property, std::to_string(placement.id_of(*tile.buried_twin)), "int"});
    }
    tileset.sheet = std::make_shared<const Picture>(std::move(image), std::move(image_path));
    return tileset;
}

}  // namespace gk
