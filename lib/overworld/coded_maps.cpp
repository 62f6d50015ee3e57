#include "overworld/coded_maps.hpp"

#include "autotile/overworld_rules.hpp"
#include "base/text.hpp"
#include "map/footprint.hpp"

namespace gk::overworld {
namespace {

using World = std::shared_ptr<const Overworld>;

class Kinds {
public:
    explicit Kinds(const Recipe& recipe) {
        add(sea_layer, recipe.sea.color);
        for (const Biome& biome : recipe.biomes) add(biome.name, biome.surface.color);
    }

    uint8_t add(std::string_view name, Color color) {
        const auto code = static_cast<uint8_t>(legend_.kinds.size());
        legend_.kinds.push_back({code, plain_symbol(code), names_.take(std::string(name), ' '), color});
        return code;
    }
    std::shared_ptr<const Legend> legend() const { return std::make_shared<const Legend>(legend_); }

private:
    Legend legend_;
    UniqueNames names_;
};

/// `code_for(uint8_t)` is asked once for each value of a cell's bits.
template <class CodeFor>
Cells<uint8_t> codes_of(const World& world, CodeFor code_for) {
    std::array<uint8_t, 256> codes{};
    for (int bits = 0; bits < 256; ++bits) codes[bits] = code_for(static_cast<uint8_t>(bits));
    return {whole(world->region.size()), [world, codes](Rect area) {
                Grid grid = world->cells.crop(area.moved(world->region.origin())).cells;
                for (uint8_t& bits : grid.values()) bits = codes[bits];
                return grid;
            }};
}

uint8_t biome_of(uint8_t bits) {
    return bits & cell::biome;
}

Rect footprint_in_region(const Overworld& world, const Placed& placed) {
    return rect_at(placed.cell() - world.region.origin(), world.recipe.cutouts[placed.cutout].footprint);
}

}  // namespace

Map biome_map(const World& world, Map map) {
    add_layer(map, codes_of(world, biome_of));
    map.legend = Kinds(world->recipe).legend();
    map.unread.add("rivers, roads and objects");
    return map;
}

Map layered_map(const World& world, Map map) {
    const Recipe& recipe = world->recipe;
    Kinds kinds(recipe);
    add_layer(map, codes_of(world, biome_of));
    map.layers.back().name = "biome";
    const auto add = [&](std::string_view name, Color color, auto test) {
        add_layer(map, codes_of(world, [&, code = kinds.add(name, color)](uint8_t bits) {
                      return test(bits) ? code : uint8_t{0};
                  }));
        map.layers.back().name = name;
    };
    const auto has = [](uint8_t bit) { return [bit](uint8_t bits) { return (bits & bit) != 0; }; };
    add(river_layer, recipe.rivers.surface.color, has(cell::river));
    if (recipe.plateaus.count.asked != 0)
        add(cliff_layer, mix(recipe.plateaus.surface.color, rgb(0xffffff), 60), has(cell::plateau));
    add(road_layer, recipe.roads.surface.color, has(cell::road));
    add(collision_layer, rgb(0xe8503c), cell::is_closed);
    map.layers.back().look.visible = false;
    map.legend = kinds.legend();
    map.unread.add_if(recipe.has_art, "the recipe's art, which --pack-version 2 keeps");

    add_footprints(map, world->places());
    map.crowd = [world](const std::function<void(const std::string&, Rect)>& visit) {
        const Rect region = whole(world->region.size());
        world->for_each_placed([&](const Placed& placed) {
            if (const Rect cells = footprint_in_region(*world, placed); region.contains(cells.origin()))
                visit(world->recipe.cutouts[placed.cutout].kind, intersect(cells, region));
        });
    };
    return map;
}

Map chart_map(const World& world, Map map) {
    const Recipe& recipe = world->recipe;
    Kinds kinds(recipe);
    const uint8_t water = kinds.add(river_layer, recipe.rivers.surface.color);
    const uint8_t road = kinds.add(road_layer, recipe.roads.surface.color);
    const uint8_t top = kinds.add(cliff_layer, mix(recipe.plateaus.surface.color, rgb(0xffffff), 60));
    const uint8_t house = kinds.add(house_kind, rgb(0xc8402e));
    std::array<uint8_t, cell::biome + 1> shaded{kinds.add("brink", rgb(0x3c3d54))};
    for (size_t i = 0; i < recipe.biomes.size(); ++i)
        shaded[i + 1] = kinds.add("prop", mix(recipe.biomes[i].surface.color, rgb(0x0c2418), 110));
    const Cells<uint8_t> ground = codes_of(world, [&](uint8_t bits) {
        if ((bits & (cell::road | cell::river)) != 0) return (bits & cell::road) != 0 ? road : water;
        if ((bits & cell::plateau) != 0) return (bits & cell::solid) != 0 ? shaded[0] : top;
        return (bits & cell::solid) != 0 ? shaded[biome_of(bits)] : biome_of(bits);
    });
    std::vector<Rect> houses;
    world->for_each_building([&](const Placed& placed) {
        if (recipe.cutouts[placed.cutout].kind == house_kind) houses.push_back(footprint_in_region(*world, placed));
    });
    add_layer(map, {ground.area(), [=](Rect area) {
                        Grid grid = ground.in(area);
                        for (const Rect cells : houses) grid.fill(cells.moved(Point{} - area.origin()), house);
                        return grid;
                    }});
    map.legend = kinds.legend();
    return map;
}

}  // namespace gk::overworld
