#include "autotile/role_doubts.hpp"

#include "autotile/tile_roles.hpp"
#include "base/text.hpp"
#include "map/footprint.hpp"

namespace gk {
namespace {

constexpr size_t most_doubts = 20;

class Doubter {
public:
    Doubter(const Map& map, const Level& level) : map_(map), level_(level), finder_(map, *map.legend) {}

    std::vector<std::string> run() {
        for (const Layer& layer : map_.layers) {
            if (map_.has_tiles && layer.type == Layer::of_cells) check_tiles(layer);
            for (const MapObject& object : layer.objects) check_object(layer, object);
        }
        const Kind* const wall = map_.legend->find(Role::solid);
        const auto is_wall = [&](uint8_t code) { return kinds_[code].role == Role::solid; };
        if (map_.has_tiles && wall != nullptr && std::ranges::none_of(level_.beneath.values(), is_wall))
            add(fmt::format("nothing in it is solid; give a layer, a class of tile or a terrain the name '{}'",
                            wall->name));
        return doubts_;
    }

private:
    void add(std::string doubt) {
        if (doubts_.size() < most_doubts && std::ranges::count(doubts_, doubt) == 0)
            doubts_.push_back(std::move(doubt));
    }

    /// Of something that no kind stands for. Returns whether it is doubtful.
    bool check_name(std::string_view what, const std::string& name) {
        const Kind* const meant = kind_misspelled_as(name, *map_.legend);
        if (meant != nullptr)
            add(fmt::format(
                "the {} '{}' is taken for decoration; did you mean '{}'? If not, give it a kind with no role", what,
                name, meant->name));
        return meant != nullptr;
    }

    void check_thing(const Kind& kind, Point p) {
        if (const Kind& played = kinds_[level_.grid[p]]; played.code != kind.code)
            add(fmt::format("cell {}: a cell holds one thing, so the {} is left out for the {}; move one", p, kind.name,
                            played.name));
    }

    void check_tiles(const Layer& layer) {
        // An IntGrid of ours has a value for the floor's terrain too.
        const std::string terrains = property(map_.properties, "terrains");
        std::map<Gid, const Kind*> things;
        for (const Gid tile : tiles_in(layer)) {
            const Kind* const kind = finder_.of_cell(layer, tile);
            if (kind != nullptr && is_thing(kind->role)) things[tile & gid::number] = kind;
            const TileRef found = map_.find(tile);
            if (kind != nullptr || found.tileset == nullptr) continue;
            const std::string& name = found.tileset->info(found.id).kind;
            const bool is_value = holds_int_grid(layer);
            if (check_name(is_value ? "IntGrid value" : "class", name) || check_name("layer", layer.name)) continue;
            if (is_value && !name.empty() && std::ranges::count(split(terrains, ','), name) == 0)
                add(fmt::format("the IntGrid value '{}' is taken for decoration; give it a kind, with a role or none",
                                name));
        }
        if (things.empty()) return;
        const Point shift = cell_shift(map_, layer);
        layer.tiles.for_each_row(rect_at(Point{} - shift, map_.size), [&](Point first, std::span<const Gid> row) {
            for (int x = 0; x < std::ssize(row); ++x)
                if (const auto thing = things.find(row[x] & gid::number); thing != things.end())
                    check_thing(*thing->second, first + shift + Point{x, 0});
        });
    }

    void check_object(const Layer& layer, const MapObject& object) {
        const Kind* const kind = finder_.of_object(layer, object);
        if (kind == nullptr && !check_name("object", kind_or_name(map_, object)) && kind_of(map_, object).empty())
            check_name("layer", layer.name);
        if (kind == nullptr || !is_thing(kind->role)) return;
        const Rect cells = cells_of_object(map_, object, map_.look_of(layer).offset, kind->role);
        if (cells.empty())
            return add(fmt::format("the {} at pixel {} is outside the map, and is left out; move it", kind->name,
                                   nearest(object.place)));
        for_each_point(cells, [&](Point p) { check_thing(*kind, p); });
        const std::string lock = property(object.properties, "lock");
        if (!lock.empty() && lowercase(lock) != kind->lock)
            add(fmt::format("cell {}: the {} has the lock '{}', but only the legend gives locks; add a kind for it",
                            cells.origin(), kind->name, lock));
    }

    const Map& map_;
    const Level& level_;
    KindFinder finder_;
    std::array<Kind, max_kinds> kinds_ = map_.legend->by_code();
    std::vector<std::string> doubts_;
};

}  // namespace

const Kind* kind_misspelled_as(std::string_view name, const Legend& legend) {
    const std::string word = folded(name);
    const Kind* meant = nullptr;
    for (const Kind& kind : legend.kinds) {
        const std::string own = folded(kind.name);
        if (own == word) return nullptr;
        const size_t slips = own.size() < 8 ? 1 : 2;
        if (kind.role != Role::none && word.size() > 2 && word.size() <= own.size() + slips &&
            edit_distance(word, own) <= slips)
            meant = &kind;
    }
    return meant;
}

std::vector<std::string> doubts_about(const Map& map, const Level& level) {
    return Doubter(map, level).run();
}

}  // namespace gk
