#include "overworld/ground_tiler.hpp"

#include <bit>

#include "autotile/overworld_rules.hpp"
#include "base/text.hpp"

namespace gk::overworld {
namespace {

constexpr std::string_view roadbed_layer = "roadbed";

/// The terrain of an overlay that has the sea's foam, whether or not the recipe names it.
std::optional<Surface> shore_for(const Surface& sea) {
    if (!sea.tileset || sea.tileset->terrain_sets.empty()) return std::nullopt;
    const TerrainSet& set = sea.tileset->terrain_sets[0];
    if (set.terrains.empty() || find_property(set.properties, shore_property) == nullptr) return std::nullopt;
    std::optional<Surface> shore = find_surface({&sea.tileset, 1}, terrain_label(set, 1));
    return shore && !shore->is(sea) ? shore : std::nullopt;
}

std::vector<Surface> land_surfaces(const Recipe& recipe) {
    std::vector<Surface> land;
    const auto add = [&](const Surface& surface) {
        if (std::ranges::none_of(land, std::bind_front(&Surface::is, surface))) land.push_back(surface);
    };
    for (const Biome& biome : recipe.biomes) add(biome.surface);
    if (const std::optional<Surface> shore = shore_for(recipe.sea)) add(*shore);
    std::ranges::stable_sort(land, {}, rank_of);
    return land;
}

/// Which of a picture's `tiles` a row of `cells` shows at `index`: the ends, and between them the middle repeated.
int slice_for(int index, int cells, int tiles) {
    if (cells == 1) return tiles / 2;
    if (index == 0 || index == cells - 1) return index == 0 ? 0 : tiles - 1;
    return tiles > 2 ? 1 + (index - 1) % (tiles - 2) : index % tiles;
}

template <class Test>
Mask mask_where(Point p, Test test) {
    int bits = 0;
    for (int d = 0; d < 8; ++d) bits |= test(p + neighbors8[d]) ? 1 << d : 0;
    return canonical(mask_of(bits));
}

}  // namespace

GroundTiler::GroundTiler(std::shared_ptr<const Overworld> world, const Map& map, OwnTiles& own, Host& host)
    : world_(std::move(world)), seed_(seed_from_text(property(map.properties, "seed"))) {
    const Recipe& recipe = world_->recipe;
    const std::vector<Surface> land = land_surfaces(recipe);
    std::vector<Surface> surfaces{recipe.sea, recipe.rivers.surface};
    surfaces.insert(surfaces.end(), land.begin(), land.end());
    if (recipe.plateaus.count.asked != 0) {
        cliff_ = static_cast<int>(surfaces.size());
        surfaces.push_back(recipe.plateaus.surface);
    }
    road_ = static_cast<int>(surfaces.size());
    surfaces.push_back(recipe.roads.surface);
    coats_ = make_coats(surfaces, map.tilesets, own, host);
    twins_ = shapeless_twins(coats_, map, own);
    blank_ = {{own.add(Image(recipe.tile)), 1}};
    add_crossings(own);

    for (int bits = 0; bits < 256; ++bits) {
        const int biome = bits & cell::biome;
        if (biome == 0 || biome > std::ssize(recipe.biomes)) continue;
        const auto is_it = std::bind_front(&Surface::is, recipe.biomes[biome - 1].surface);
        const auto dry = first_land + (std::ranges::find_if(land, is_it) - land.begin());
        const int wet = recipe.rivers.surface.is(recipe.sea) ? sea : river;
        coat_of_bits_[bits] = static_cast<uint8_t>((bits & cell::river) != 0 ? wet : dry);
    }
}

void GroundTiler::add_crossings(OwnTiles& own) {
    const Recipe& recipe = world_->recipe;
    const Size tile = recipe.tile;
    std::vector<Plane<Gid>> pictures;
    for (const Image& picture : {recipe.roads.bridges[0], recipe.roads.bridges[1], recipe.plateaus.stairs})
        pictures.push_back(make_plane({picture.width() / tile.width, picture.height() / tile.height}, [&](Point p) {
            return own.add(picture.crop(rect_at({p.x * tile.width, p.y * tile.height}, tile)));
        }));
    for (const Crossing& crossing : world_->crossings()) {
        const Rect cells = crossing.cells;
        const Plane<Gid>& picture = pictures[crossing.type];
        for_each_point(intersect(cells, world_->region), [&](Point p) {
            const Point slice{slice_for(p.x - cells.x, cells.width, picture.width()),
                              slice_for(p.y - cells.y, cells.height, picture.height())};
            crossings_[{p.y, p.x}] = {{picture[slice], 1}};
        });
    }
}

std::vector<std::string> GroundTiler::layer_names() const {
    UniqueNames unique;
    for (const std::string_view fixed :
         {sea_layer, river_layer, cliff_layer, roadbed_layer, road_layer, collision_layer})
        unique.take(std::string(fixed), ' ');
    std::vector<std::string> names{std::string(sea_layer), std::string(river_layer)};
    for (int coat = first_land; coat < road_; ++coat)
        names.push_back(coat == cliff_ ? std::string(cliff_layer)
                                       : unique.take(lowercase(coats_[coat].surface.name), ' '));
    names.emplace_back(roadbed_layer);
    names.emplace_back(road_layer);
    return names;
}

bool GroundTiler::lay(Stack& stack, int index, Mask mask) const {
    const Coat& coat = coats_[index];
    const Edges* const paired = coat.on[stack.top].get();
    const Edges* const edges = paired != nullptr ? paired : coat.usual.get();
    const bool is_full = mask == Mask::all || (stack.is_plain && coat.surface.is(coats_[stack.top].surface));
    const bool hides = !is_full && paired != nullptr && stack.is_plain;
    if (!is_full && edges != nullptr && edges->type == SetType::corner && enclosed_corners(mask) == Mask::none)
        return false;
    const Choices* const edge =
        is_full || edges == nullptr ? nullptr : &(hides ? edges->opaque : edges->clear)[bits_of(mask)];
    stack.is_plain = edge == nullptr || edge->empty();
    stack.shown[index] = stack.is_plain ? &coat.plain : edge;
    stack.top = index;
    return hides;
}

/// A side takes the lower of the two cells that share it and a corner the lowest of four, as in any autotiled map. The
/// lowest terrain that the tile then has is drawn plain, and each of the others over that.
GroundTiler::Stack GroundTiler::ground_at(Point p) const {
    const int own = coat_at(p);
    unsigned at_sides = 1U << own;
    unsigned at_corners = 0;
    for (int d = 0; d < 8; d += 2) {
        const int side = std::min(own, coat_at(p + neighbors8[d]));
        at_sides |= 1U << side;
        at_corners |= 1U << std::min({side, coat_at(p + neighbors8[d + 1]), coat_at(p + neighbors8[(d + 2) % 8])});
    }
    const bool is_river = (world_->cells[p] & cell::river) != 0;
    const int lowest = coats_[own].usual ? std::countr_zero(at_corners) : own;
    const int water = is_river && lowest == own ? river : sea;
    const int lowest_layer = lowest >= first_land ? lowest : water;
    Stack stack{.top = lowest};
    stack.shown[lowest_layer] = &coats_[lowest].plain;
    for (int index = lowest + 1; index <= own; ++index) {
        const Coat& coat = coats_[index];
        const bool shows =
            ((at_corners | (coat.usual && coat.usual->type != SetType::corner ? at_sides : 0)) >> index & 1) != 0;
        if (!shows || !coat.usual || (index == river && !is_river)) continue;
        const auto lay_here = [&](int laid) {
            if (lay(stack, laid, mask_where(p, [&](Point q) { return coat_at(q) >= laid; })))
                stack.shown[lowest_layer] = nullptr;
        };
        if (stack.top < first_land && index > first_land && coats_[first_land].has_shore) lay_here(first_land);
        lay_here(index);
    }
    if (is_river && stack.shown[river] == nullptr) stack.shown[river] = &blank_;
    return stack;
}

GroundTiler::Stack GroundTiler::stack_at(Point p) const {
    Stack stack = ground_at(p);
    const auto lay_where = [&](int coat, uint8_t bit) {
        if ((world_->cells[p] & bit) == 0) return;
        stack.shown[coat] = &blank_;
        lay(stack, coat, mask_where(p, [&](Point q) { return (world_->cells[q] & bit) != 0; }));
    };
    lay_where(cliff_, cell::plateau);
    lay_where(road_, cell::road);
    if (stack.shown[road_] == nullptr) return stack;
    // The road's own tile stays on the roadbed only under a picture that lies on dry ground.
    const auto crossing = crossings_.find({p.y, p.x});
    const bool is_crossing = crossing != crossings_.end();
    stack.shown[road_ + 1] = is_crossing ? &crossing->second : stack.shown[road_];
    if (!is_crossing || !cell::is_dry(world_->cells[p])) stack.shown[road_] = nullptr;
    return stack;
}

Plane<Gid> GroundTiler::tiles(int layer, Rect area) const {
    const Patch& cells = world_->cells;
    const Placing placing{seed_, {}, {}};
    const Point first = area.origin() + world_->region.origin();
    uint8_t needed = 0;
    if (layer == river) needed = cell::river;
    if (layer == cliff_) needed = cell::plateau;
    if (layer >= road_) needed = cell::road;
    const auto choices_at = [&](Point p) -> const Choices* {
        if (needed != 0) return (cells[p] & needed) == 0 ? nullptr : stack_at(p).shown[layer];
        const int own = coat_at(p);
        if (own < layer) return nullptr;
        if (!std::ranges::all_of(neighbors8, [&](Point step) { return coat_at(p + step) >= own; }))
            return ground_at(p).shown[layer];
        return own == layer && (cells[p] & cell::river) == 0 ? &coats_[own].plain : nullptr;
    };
    return make_plane(area.size(), [&](Point p) -> Gid {
        p = p + first;
        const Choices* const choices = choices_at(p);
        if (choices == nullptr) return 0;
        const Gid tile = choices->size() == 1 ? choices->front().tile : pick(*choices, placing, p);
        // Nothing may stop a walker on a road, nor on the land that hides the sea.
        const bool is_covered = (cells[p] & cell::road) != 0 || (layer == sea && cell::is_dry(cells[p]));
        const auto twin = is_covered ? twins_.find(tile & gid::number) : twins_.end();
        return twin == twins_.end() ? tile : twin->second | (tile & ~gid::number);
    });
}

}  // namespace gk::overworld
