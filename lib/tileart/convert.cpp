#include "tileart/convert.hpp"

#include "base/paths.hpp"
#include "image/resample.hpp"

namespace gk {
namespace {

struct Stack {
    int tile_size;
    int transitions;
};

/// `rows_for(transitions)` is the height of such a sheet in tiles.
template <class RowsFor>
Stack measure(Size image, const Location& where, std::string_view name, int columns, std::optional<int> asked,
              RowsFor rows_for) {
    const int tile = asked.value_or(std::max(1, image.width / columns));
    for (int transitions = 1; transitions < max_terrains; ++transitions)
        if (image == Size{columns * tile, rows_for(transitions) * tile}) return {tile, transitions};
    fail(where,
         "the sheet is {} but the {} layout is {}x{} tiles, which at {} pixels is {}; check the layout and the tile "
         "size, and crop any margin",
         image, name, columns, rows_for(1), tile, Size{columns * tile, rows_for(1) * tile});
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
        sheet.terrains[slot.terrain_toward(0)].color =
            average_color(sheet.tiles[i], sheet.tiles[i].bounds()).with_alpha(255);
        if (lowest && !is_blank(sheet.tiles[i])) sheet.terrains[0].name = "lower";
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

/// Where in an RPG Maker A2 block, in half tiles, each `Quarter` is for the top left, top right, bottom left and bottom
/// right.
constexpr std::array<std::array<Point, 5>, 4> rpgmaker_halves{{
    {{{0, 2}, {0, 4}, {2, 2}, {2, 0}, {2, 4}}},
    {{{3, 2}, {3, 4}, {1, 2}, {3, 0}, {1, 4}}},
    {{{0, 5}, {0, 3}, {2, 5}, {2, 1}, {2, 3}}},
    {{{3, 5}, {3, 3}, {1, 5}, {3, 1}, {1, 3}}},
}};

}  // namespace

Sheet cut_sheet(const Image& image, const Location& where, const Layout& layout, std::optional<int> tile_size) {
    const auto rows_for = [&](int transitions) {
        return static_cast<int>(slots_of(layout, transitions, 1).size()) / layout.columns;
    };
    const auto [size, transitions] = measure(image.size(), where, layout.name, layout.columns, tile_size, rows_for);
    Sheet sheet{&layout, size, {}, slots_of(layout, transitions, 1)};
    for (int i = 0; i < std::ssize(sheet.slots); ++i)
        sheet.tiles.push_back(image.crop({i % layout.columns * size, i / layout.columns * size, size, size}));
    const Image& plain = sheet.tiles[std::ranges::find(sheet.slots, Slot::plain, &Slot::role) - sheet.slots.begin()];
    if (layout.type != SetType::mixed && !is_blank(plain) && has_clear_border(plain)) make_room_for_island(sheet.slots);
    name_terrains(sheet, transitions, where);
    return sheet;
}

Sheet assemble_sheet(const Image& image, const Location& where, std::string_view layout, std::optional<int> tile_size,
                     Host& host) {
    const bool rpgmaker = layout == quarter_layout_names[0];
    const Size block = rpgmaker ? Size{2, 3} : Size{5, 1};
    const Stack stack = measure(image.size(), where, layout, block.width, tile_size,
                                [&](int transitions) { return transitions * block.height; });
    const int size = stack.tile_size;
    Sheet sheet{layouts().data(), size, {}, slots_of(layouts()[0], stack.transitions, 1)};
    const auto assemble = [&](Mask mask, int transition) {
        return make_plane({size, size}, [&](Point p) {
            const bool right = p.x >= size / 2;
            const bool bottom = p.y >= size / 2;
            const auto quarter = static_cast<int>(quarter_of(mask, corner_at(right, bottom)));
            const Point half = rpgmaker_halves[(bottom ? 2 : 0) + (right ? 1 : 0)][quarter];
            const Point tile = rpgmaker ? Point{half.x / 2, half.y / 2} : Point{quarter, 0};
            return image[(tile + Point{0, transition * block.height}) * size + p];
        });
    };
    for (const Slot& slot : sheet.slots) {
        if (slot.role == Slot::shaped)
            sheet.tiles.push_back(assemble(slot.mask, slot.transition));
        else
            sheet.tiles.push_back(slot.transition > 0 ? assemble(Mask::all, slot.transition - 1) : Image({size, size}));
    }
    host.explain(where, fmt::format("{} has no plain lower tile, so that one is left transparent", layout));
    name_terrains(sheet, stack.transitions, where);
    return sheet;
}

Sheet rearrange(const Sheet& source, const Layout& layout, const Location& where, Host& host) {
    if (source.layout == &layout) return source;
    if (source.layout->type != SetType::mixed)
        fail(where, "can't make {} from {}: its 16 tiles have no {}; start from a 47-tile, rpgmaker or minitiles sheet",
             layout.name, source.layout->name,
             source.layout->type == SetType::edge ? "inner corners" : "strips one cell wide");
    Sheet sheet{&layout, source.tile_size, source.terrains,
                slots_of(layout, static_cast<int>(source.terrains.size()) - 1, 1)};
    sheet_size(layout, sheet.slots.size(), sheet.tile_size, 0);
    if (layout.type != SetType::mixed)
        host.warn(where,
                  fmt::format("the {} layout holds 16 tiles for a terrain; left out: the rest of the 47", layout.name));
    if (layout.type != SetType::mixed && sheet.terrains[0].name == no_terrain) make_room_for_island(sheet.slots);
    for (const Slot& slot : sheet.slots) {
        const auto find = [&](Slot::Role role, Mask mask, int transition) {
            return std::ranges::find_if(source.slots, [&](const Slot& one) {
                return one.role == role && one.mask == mask && one.transition == transition;
            });
        };
        auto found = find(slot.role, slot.mask, slot.transition);
        if (found == source.slots.end()) found = find(Slot::shaped, Mask::all, slot.transition - 1);
        sheet.tiles.push_back(slot.role == Slot::unused ? Image() : source.tiles[found - source.slots.begin()]);
    }
    return sheet;
}

}  // namespace gk
