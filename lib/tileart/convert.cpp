#include "tileart/convert.hpp"

#include "base/paths.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

/// As many as the most variants of the most transitions make.
constexpr int max_grids = 240;

[[noreturn]] void fail_to_fit(Size image, const Location& where, std::string_view layout, Size block, int tile) {
    fail(where,
         "the sheet is {} but the {} layout is {} tiles, which at {} pixels is {}; check the layout and --tile, and "
         "take a part of a larger sheet with IMAGE@X,Y,WxH",
         image, layout, block, tile, Size{block.width * tile, block.height * tile});
}

void check_grid_count(int count, const Location& where) {
    if (count > max_grids) fail(where, "the sheet has {} grids, which is past the limit of {}", count, max_grids);
}

/// A drawn sheet doesn't name its terrains, so they are named after the file.
void name_terrains(Sheet& sheet, int transitions, const Location& where) {
    const std::string stem = stem_of(where.text());
    sheet.terrains.assign(transitions + 1, {});
    for (int i = 1; i <= transitions; ++i)
        sheet.terrains[i].name = transitions == 1 ? stem : fmt::format("{} {}", stem, i);
    for (size_t i = 0; i < sheet.slots.size(); ++i) {
        const Slot& slot = sheet.slots[i];
        const bool lowest = slot.role == Slot::plain && slot.transition == 0;
        if (slot.repeated || (!lowest && slot.mask != Mask::all)) continue;
        const Image& picture = sheet.tiles[i].image;
        sheet.terrains[slot.terrain_toward(0)].color = average_color(picture, picture.bounds()).with_alpha(255);
        if (lowest && !is_blank(picture)) sheet.terrains[0].name = "lower";
    }
    if (sheet.terrains[0].name.empty()) sheet.terrains[0] = {std::string(no_terrain), rgb(0)};
}

/// An overlay needs no plain tile, so a 16-tile sheet gives that place to the one-cell island.
void make_room_for_island(std::vector<Slot>& slots) {
    const auto plain = std::ranges::find(slots, Slot::plain, &Slot::role);
    plain->role = Slot::shaped;
}

bool has_clear_border(const Image& tile) {
    const int last = tile.width() - 1;
    return std::ranges::all_of(std::array<Point, 4>{{{0, 0}, {last, 0}, {0, last}, {last, last}}},
                               [&](Point p) { return tile[p].a == 0; });
}

}  // namespace

Sheet cut_sheet(const Image& image, const Location& where, const Layout& layout, std::optional<int> tile_size) {
    const int size = tile_size.value_or(std::max(1, image.width() / layout.columns));
    const auto rows_for = [&](int transitions) {
        return static_cast<int>(slots_of(layout, transitions, 1).size()) / layout.columns;
    };
    // Only the first grid of a layout that runs on has a row for the plain tile.
    const int transitions = image.height() / size / (rows_for(2) - rows_for(1));
    check_grid_count(transitions, where);
    if (transitions == 0 || image.size() != Size{layout.columns * size, rows_for(transitions) * size})
        fail_to_fit(image.size(), where, layout.name, {layout.columns, rows_for(1)}, size);
    Sheet sheet{&layout, size, {}, slots_of(layout, transitions, 1)};
    for (int i = 0; i < std::ssize(sheet.slots); ++i)
        sheet.tiles.push_back({image.crop({i % layout.columns * size, i / layout.columns * size, size, size})});
    const Image& plain =
        sheet.tiles[std::ranges::find(sheet.slots, Slot::plain, &Slot::role) - sheet.slots.begin()].image;
    if (layout.type != SetType::mixed && !is_blank(plain) && has_clear_border(plain)) make_room_for_island(sheet.slots);
    name_terrains(sheet, transitions, where);
    return sheet;
}

Sheet assemble_sheet(const Image& image, const Location& where, BlockLayout layout, std::optional<int> tile_size,
                     Host& host) {
    const std::string_view name = block_layout_names[static_cast<int>(layout)];
    const Size block = tiles_in(layout);
    constexpr Size whole_a2{16, 12};
    const bool is_a2 =
        layout == BlockLayout::rpgmaker && image.width() * whole_a2.height == image.height() * whole_a2.width;
    const int size = tile_size.value_or(std::max(1, image.width() / (is_a2 ? whole_a2 : block).width));
    const Size pixels{block.width * size, block.height * size};
    if (image.width() % pixels.width != 0 || image.height() % pixels.height != 0)
        fail_to_fit(image.size(), where, name, block, size);
    const Size count{image.width() / pixels.width, image.height() / pixels.height};
    check_grid_count(static_cast<int>(count.area()), where);

    Sheet sheet{layouts().data(), size};
    sheet.overlay = count.width > 1;
    sheet.grids_across = count.width;
    std::vector<Block> blocks;
    std::vector<int> numbers;
    for_each_point(whole(count), [&](Point at) {
        Image drawn = image.crop(rect_at({at.x * pixels.width, at.y * pixels.height}, pixels));
        if (sheet.overlay && is_blank(drawn)) return;
        blocks.emplace_back(std::move(drawn), layout);
        numbers.push_back(at.y * count.width + at.x + 1);
    });
    if (blocks.empty()) fail(where, "the whole sheet is blank");
    sheet.slots = slots_of(*sheet.layout, static_cast<int>(blocks.size()), 1);
    sheet.tiles.resize(sheet.slots.size());
    place_tiles(sheet, {});  // Refuses a sheet past the limit before it is drawn.
    std::ranges::transform(sheet.slots, sheet.tiles.begin(), [&](const Slot& slot) -> Tile {
        if (slot.role == Slot::shaped) return {blocks[slot.transition].tile(slot.mask)};
        if (sheet.overlay) return {Image({size, size})};
        return {slot.transition > 0 ? blocks[slot.transition - 1].tile(Mask::all) : blocks[0].lower_tile()};
    });
    name_terrains(sheet, static_cast<int>(blocks.size()), where);
    for (size_t i = 0; sheet.overlay && i < numbers.size(); ++i)
        sheet.terrains[i + 1].name = fmt::format("{} {}", stem_of(where.text()), numbers[i]);
    if (sheet.terrains[0].name == no_terrain)
        host.explain(where,
                     fmt::format("this {} block has no plain lower tile, so that one is left transparent", name));
    return sheet;
}

Sheet rearrange(const Sheet& source, const Layout& layout, const Location& where, Host& host) {
    if (source.layout == &layout) return source;
    if (source.layout->type != SetType::mixed)
        fail(where,
             "can't make {} from {}: its 16 tiles have no {}; start from a 47-tile, box, rpgmaker or minitiles sheet",
             layout.name, source.layout->name,
             source.layout->type == SetType::edge ? "inner corners" : "strips one cell wide");
    Sheet sheet{&layout, source.tile_size, source.terrains,
                slots_of(layout, static_cast<int>(source.terrains.size()) - 1, 1)};
    sheet.overlay = source.overlay;
    sheet.grids_across = source.grids_across;
    sheet.tiles.resize(sheet.slots.size());
    place_tiles(sheet, {});  // Refuses a sheet past the limit before it is drawn.
    if (layout.type != SetType::mixed)
        host.warn(where,
                  fmt::format("the {} layout holds 16 tiles for a terrain; left out: the rest of the 47", layout.name));
    if (layout.type != SetType::mixed && sheet.terrains[0].name == no_terrain) make_room_for_island(sheet.slots);
    for (size_t i = 0; i < sheet.slots.size(); ++i) {
        const Slot& slot = sheet.slots[i];
        if (slot.role == Slot::unused) continue;
        const Tile& same = find_tile(source, slot.role, slot.mask, slot.transition);
        sheet.tiles[i] =
            same.image.values().empty() ? find_tile(source, Slot::shaped, Mask::all, slot.transition - 1) : same;
    }
    return sheet;
}

}  // namespace gk
