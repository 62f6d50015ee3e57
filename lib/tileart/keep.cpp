#include "tileart/keep.hpp"

#include <set>

#include "base/losses.hpp"
#include "base/text.hpp"
#include "tileart/baked_shapes.hpp"

namespace gk {
namespace {

void keep_properties(Properties& fresh, const Properties& edited) {
    for (const Property& one : edited)
        if (!is_own_property(one)) set_property(fresh, one);
}

bool has_own_shapes(const TileInfo& tile) {
    return tile.shapes && !std::ranges::all_of(tile.shapes->objects, is_as_baked);
}

/// Those that tilegen wrote. A tileset that is no overlay has one, whose name follows the file's.
std::span<const TerrainSet> baked_sets(const Tileset& tileset) {
    const bool overlay = is_overlay(tileset);
    const auto is_baked = [&](const TerrainSet& set) {
        return overlay ? set.terrains.size() == 1 && set.terrains[0].name == set.name
                       : &set == tileset.terrain_sets.data();
    };
    return {tileset.terrain_sets.begin(), std::ranges::find_if_not(tileset.terrain_sets, is_baked)};
}

/// The tiles that show each thing, in order: a pattern of terrains, an island or the ground.
std::map<std::string, std::vector<int>> tiles_by_look(const Tileset& tileset) {
    std::map<int, std::string> looks;
    const std::span<const TerrainSet> sets = baked_sets(tileset);
    for (const TerrainSet& set : sets)
        for (const WangTile& tile : set.tiles)
            for (const uint8_t terrain : tile.terrains) looks[tile.tile] += terrain_label(set, terrain) + '\n';
    for (const auto& [id, tile] : tileset.tiles) {
        if (const Property* const ground = find_property(tile.properties, ground_property))
            looks[id] = (tile.shapes && std::ranges::any_of(tile.shapes->objects, was_baked) ? "open " : "ground ") +
                        ground->text;
        if (const Property* const island = find_property(tile.properties, island_property)) {
            const auto number = parse_number<uint8_t>(island->text);
            const bool is_numbered =
                looks.contains(id) && number && !sets.empty() && *number <= sets[0].terrains.size();
            looks[id] = "island " + (is_numbered ? terrain_label(sets[0], *number) : island->text);
        }
    }
    for (const auto& [id, tile] : tileset.tiles)
        if (const auto twin = parse_number<int>(property(tile.properties, buried_property)); twin && looks.contains(id))
            looks[*twin] = "buried " + looks[id];
    std::map<std::string, std::vector<int>> tiles;
    for (const auto& [id, look] : looks) tiles[look].push_back(id);
    return tiles;
}

class Keeper {
public:
    Keeper(Tileset& fresh, const Tileset& edited) : fresh_(fresh), edited_(edited) {
        const auto now = tiles_by_look(fresh);
        const auto then = tiles_by_look(edited);
        const bool is_in_place = now == then;
        for (const auto& [look, before] : then)
            for (size_t i = 0; i < before.size(); ++i) {
                labeled_.insert(before[i]);
                if (i > 0 && !look.starts_with("buried ")) variants_.insert(before[i]);
                if (now.contains(look) && i < now.at(look).size()) successors_[before[i]] = now.at(look)[i];
            }
        for (int id = 0; is_in_place && id < fresh.id_count(); ++id) successors_[id] = id;
    }

    Losses run() {
        keep_properties(fresh_.properties, edited_.properties);
        fresh_.extras = edited_.extras;
        fresh_.offset = edited_.offset;
        fresh_.anchor = edited_.anchor;
        fresh_.fit_to_grid = edited_.fit_to_grid;
        fresh_.keeps_proportions = edited_.keeps_proportions;
        fresh_.may_flip_across = edited_.may_flip_across;
        fresh_.may_flip_down = edited_.may_flip_down;
        fresh_.may_rotate = edited_.may_rotate;
        fresh_.prefers_unturned = edited_.prefers_unturned;
        for (const auto& [id, tile] : edited_.tiles) {
            if (successors_.contains(id))
                keep_tile(fresh_.tiles[successors_[id]], tile);
            else
                lost_.add_if(is_edited(id, tile), fmt::format("what tile {} had", id));
        }
        for (const TerrainSet& set : baked_sets(edited_)) keep_terrains(set);
        for (const TerrainSet& set : std::span(edited_.terrain_sets).subspan(baked_sets(edited_).size()))
            keep_own_set(set);
        return lost_;
    }

private:
    /// Our frames are tiles that nothing labels.
    bool has_own_animation(const TileInfo& tile) const {
        return !tile.animation.empty() && std::ranges::all_of(tile.animation, [&](const AnimationStep& step) {
            return labeled_.contains(step.tile);
        });
    }
    bool is_edited(int id, const TileInfo& tile) const {
        const bool is_island = find_property(tile.properties, island_property) != nullptr;
        const double usual = variants_.contains(id) ? 0.5 : 1;
        return !tile.kind.empty() || !std::ranges::all_of(tile.properties, is_own_property) || has_own_shapes(tile) ||
               has_own_animation(tile) || has_own_pace(tile) || tile.probability != (is_island ? 0 : usual);
    }

    void keep_tile(TileInfo& fresh, const TileInfo& edited) {
        keep_properties(fresh.properties, edited.properties);
        fresh.kind = edited.kind;
        fresh.probability = edited.probability;
        fresh.extras = edited.extras;
        if (has_lost_shapes(fresh, edited))
            fresh.shapes = edited.shapes;
        else if (has_own_shapes(edited))
            fresh.shapes = merged_shapes(fresh.shapes.get(), *edited.shapes);
        if (has_own_pace(edited) && !has_own_animation(edited)) keep_pace(fresh.animation, edited.animation);
        if (!has_own_animation(edited)) return;
        fresh.animation = edited.animation;
        for (AnimationStep& step : fresh.animation) step.tile = successor_of(step.tile, "frames of an animation");
        std::erase_if(fresh.animation, [](const AnimationStep& step) { return step.tile < 0; });
    }

    /// With the same terrains solid, a tile gets as many shapes as it did before.
    bool has_lost_shapes(const TileInfo& fresh, const TileInfo& edited) const {
        const auto count = [](const TileInfo& tile) {
            return tile.shapes ? std::ranges::count_if(tile.shapes->objects, was_baked) : 0;
        };
        return property(fresh_.properties, solid_property) == property(edited_.properties, solid_property) &&
               count(edited) < count(fresh);
    }

    bool has_own_pace(const TileInfo& tile) const {
        const std::string own = join(tile.animation, " ", &AnimationStep::milliseconds);
        const std::string paces = property(edited_.properties, paces_property);
        return !own.empty() && std::ranges::count(split(paces, ','), own) == 0;
    }

    void keep_pace(std::vector<AnimationStep>& fresh, const std::vector<AnimationStep>& edited) {
        if (fresh.size() != edited.size()) return lost_.add("changes to an animation that now has other frames");
        for (size_t i = 0; i < fresh.size(); ++i) fresh[i].milliseconds = edited[i].milliseconds;
    }

    /// Once one of our shapes has been changed, all of that tile's are the user's.
    static std::shared_ptr<const Layer> merged_shapes(const Layer* baked, Layer edited) {
        const auto was_changed = [](const MapObject& shape) { return was_baked(shape) && !is_as_baked(shape); };
        if (std::ranges::none_of(edited.objects, was_changed)) {
            std::erase_if(edited.objects, is_as_baked);
            int id = std::ranges::max(edited.objects, {}, &MapObject::id).id;
            for (MapObject shape : baked != nullptr ? baked->objects : std::vector<MapObject>()) {
                shape.id = ++id;
                edited.objects.push_back(std::move(shape));
            }
        }
        return std::make_shared<const Layer>(std::move(edited));
    }

    void keep_terrains(const TerrainSet& edited) {
        for (const Terrain& before : edited.terrains) {
            bool found = false;
            for (TerrainSet& set : fresh_.terrain_sets) {
                const auto terrain = std::ranges::find(set.terrains, before.name, &Terrain::name);
                if (terrain == set.terrains.end()) continue;
                found = true;
                keep_properties(set.properties, edited.properties);
                set.extras = edited.extras;
                terrain->properties = before.properties;
                terrain->probability = before.probability;
                terrain->extras = before.extras;
            }
            lost_.add_if(!found && (!before.properties.empty() || before.probability != 1 || !before.extras.empty()),
                         fmt::format("what the terrain '{}' had", before.name));
        }
    }

    void keep_own_set(TerrainSet set) {
        const std::string what = fmt::format("tiles of the terrain set '{}'", set.name);
        set.tile = successor_of(set.tile, what);
        for (Terrain& terrain : set.terrains) terrain.tile = successor_of(terrain.tile, what);
        for (WangTile& tile : set.tiles) tile.tile = successor_of(tile.tile, what);
        std::erase_if(set.tiles, [](const WangTile& tile) { return tile.tile < 0; });
        fresh_.terrain_sets.push_back(std::move(set));
    }

    /// -1 for none, which loses `what`.
    int successor_of(int id, std::string_view what) {
        lost_.add_if(id >= 0 && !successors_.contains(id), what);
        return successors_.contains(id) ? successors_[id] : -1;
    }

    Tileset& fresh_;
    const Tileset& edited_;
    std::map<int, int> successors_;
    std::set<int> labeled_;
    std::set<int> variants_;
    Losses lost_;
};

}  // namespace

void keep_edits(Tileset& fresh, const Tileset& edited, Host& host) {
    Keeper(fresh, edited).run().warn(host, edited.where, "the new set doesn't have all the tiles of this one");
    if (fresh.tile_size != edited.tile_size &&
        std::ranges::any_of(edited.tiles, has_own_shapes, &std::pair<const int, TileInfo>::second))
        host.warn(edited.where,
                  fmt::format("its shapes were drawn on tiles of {} and keep their size, but tiles are now {}",
                              edited.tile_size, fresh.tile_size));
}

}  // namespace gk
