#include "autotile/walkable.hpp"
#include "base/text.hpp"
#include "godot/cell_data.hpp"
#include "godot/godot.hpp"
#include "godot/objects.hpp"
#include "godot/walls.hpp"

namespace gk {
namespace godot {
namespace {

bool fills_its_cell(const Map& map, const Tileset& tileset) {
    return tileset.sheet && tileset.tile_size == map.tile_size && tileset.offset == Point{};
}

/// With their flips. A tiler's are known without making every cell.
std::set<Gid> tiles_needed(const Map& map, const Layer& layer) {
    std::set<Gid> used;
    if (layer.tiles.empty()) return used;
    if (const Tileset* const only = map.tilesets.size() == 1 ? map.tilesets[0].tileset.get() : nullptr;
        only != nullptr && map.legend && !layer.tiles.is_held() && fills_its_cell(map, *only) &&
        map.tile_size.width == map.tile_size.height) {
        for (const TerrainSet& set : only->terrain_sets)
            for (const WangTile& tile : set.tiles) used.insert(tile.tile + 1);
        for (const Kind& kind : map.legend->kinds) used.insert(kind.code + 1);
        return used;
    }
    return tiles_in(layer);
}

class SceneWriter {
public:
    SceneWriter(const Map& map, bool embed, const Referrer& refer) : map_(map), resources_(refer, embed) {}

    void write(Output& output, Host& host) {
        for (const Layer& layer : map_.layers) used_.push_back(tiles_needed(map_, layer));
        Parent above;
        Parent root =
            nodes_.add(above, "Node2D", {map_.name, "map", property(map_.extras, "class"), map_.properties},
                       "texture_filter = 1\n" + (map_.place ? line("position", vector_of(spot_of(*map_.place))) : ""));
        if (map_.background) add_background(root, *map_.background);
        std::map<int, Parent> groups;
        for (int i = 0; i < std::ssize(map_.layers); ++i) {
            const Layer& layer = map_.layers[i];
            Parent node = add_layer(layer.parent < 0 ? root : groups.at(layer.parent), layer, used_[i]);
            if (layer.type == Layer::group) groups[i] = std::move(node);
        }
        parts_.push_back({nodes_.take()});

        output.print(resources_.head("gd_scene", 4));
        for (Part& part : parts_) {
            for (const std::string& text : std::exchange(part.text, {})) output.print(text);
            if (part.tiles != nullptr) write_cells(output, map_, *part.layer, *part.tiles, host);
        }
        resources_.lost.warn(host, output.where(), "a scene of Godot's doesn't hold all that this map does");
    }

private:
    /// Nodes, of which the last still lacks the cells of `layer`.
    struct Part {
        std::deque<std::string> text;
        const Layer* layer = nullptr;
        const TileSet* tiles = nullptr;
    };

    struct NamedTileSet {
        std::unique_ptr<TileSet> tiles;
        std::string reference;
    };

    /// In the pixels of the map's file.
    Rect frame() const { return rect_at(map_.frame().origin() - map_.projection().zero(), map_.frame().size()); }

    void add_background(Parent& root, Color color) {
        const Rect box = frame();
        nodes_.add(root, "Polygon2D", {.usual = "background color"},
                   line("color", color_of(color)) +
                       fmt::format("polygon = PackedVector2Array({0}, {1}, {2}, {1}, {2}, {3}, {0}, {3})\n", box.x,
                                   box.y, box.right(), box.bottom()));
    }

    bool is_wall(const Layer& layer) const { return is_collision_layer(layer) && !map_.has_roles(); }

    /// One for the layers that collide, in which every tile but a ladder is solid, and one for the rest.
    const NamedTileSet& tile_set(bool collides) {
        NamedTileSet& set = tile_sets_[collides ? 1 : 0];
        if (set.tiles) return set;
        std::set<Gid> used;
        for (size_t i = 0; i < used_.size(); ++i)
            if (is_wall(map_.layers[i]) == collides) used.insert(used_[i].begin(), used_[i].end());
        const auto is_solid = [this, collides, closed = closed_tiles(map_)](Gid number) {
            const TileRef tile = map_.find(number);
            if (collides) return lowercase(tile.tileset->info(tile.id).kind).find("ladder") == std::string::npos;
            return number < closed.size() && closed[number] != 0;
        };
        set.tiles = std::make_unique<TileSet>(map_, used, is_solid, resources_);
        set.reference = resources_.add_own("TileSet", set.tiles->lines());
        return set;
    }

    std::string look_lines(const Layer& layer, Spot position) {
        std::string lines = layer.look.visible ? "" : "visible = false\n";
        if (layer.look.factor() != Look{}.factor()) lines += line("modulate", color_of(layer.look.factor()));
        if (position + layer.look.offset != Spot{}) lines += line("position", vector_of(position + layer.look.offset));
        if (layer.mixing == Mixing::add || layer.mixing == Mixing::multiply)
            lines += line("material", resources_.add("CanvasItemMaterial",
                                                     line("blend_mode", layer.mixing == Mixing::add ? "1" : "3")));
        else if (layer.mixing != Mixing::normal)
            resources_.lost.add(fmt::format("the blend mode {}", mixing_names[static_cast<int>(layer.mixing)]));
        return lines;
    }

    Parent add_layer(Parent& group, const Layer& layer, const std::set<Gid>& used) {
        const Subject subject{layer.name, "layer", property(layer.extras, "class"), layer.properties};
        if (layer.type == Layer::group) return nodes_.add(group, "Node2D", subject, look_lines(layer, {}));
        std::optional<Parent> mover;
        if (const Spot speed = map_.look_of(layer).parallax; speed != Look{}.parallax) {
            const Spot origin = map_.parallax_origin;
            mover = nodes_.add(
                group, "Parallax2D", {.usual = layer.name + " parallax"},
                line("scroll_scale", vector_of(speed)) +
                    line("scroll_offset", vector_of(Spot{origin.x * (speed.x - 1), origin.y * (speed.y - 1)})));
        }
        Parent& parent = mover ? *mover : group;
        if (layer.type == Layer::of_cells) return add_cells(parent, layer, subject, used);
        if (layer.type == Layer::of_image) {
            // Both number resources, and compilers order the operands of + differently.
            const std::string image = image_lines(layer);
            return nodes_.add(parent, "Sprite2D", subject, look_lines(layer, {}) + image);
        }
        Parent node = nodes_.add(parent, "Node2D", subject,
                                 look_lines(layer, {}) + (layer.in_listed_order ? "" : "y_sort_enabled = true\n"));
        add_objects(map_, layer, node, nodes_);
        return node;
    }

    Parent add_cells(Parent& parent, const Layer& layer, const Subject& subject, const std::set<Gid>& used) {
        const NamedTileSet& set = tile_set(is_wall(layer));
        std::string lines = look_lines(layer, CellShape(map_).position) + line("tile_set", set.reference);
        const bool is_orthogonal = map_.lattice.orientation == Orientation::orthogonal;
        const auto sticks_out = [&](Gid tile) {
            const Tileset* const tileset = map_.find(tile).tileset;
            return tileset != nullptr && !fills_its_cell(map_, *tileset);
        };
        if (!is_orthogonal || std::ranges::any_of(used, sticks_out)) {
            lines += "y_sort_enabled = true\n";
            if (is_orthogonal && map_.lattice.order.x < 0) lines += "x_draw_order_reversed = true\n";
            resources_.lost.add_if(is_orthogonal && map_.lattice.order.y < 0, "drawing from the bottom up");
        }
        Parent node = nodes_.add(parent, "TileMapLayer", subject, lines);
        parts_.push_back({nodes_.take(), &layer, set.tiles.get()});
        return node;
    }

    std::string image_lines(const Layer& layer) {
        if (!layer.image || !layer.image->fault().empty()) return "";
        std::string lines = line("texture", resources_.texture(layer.image)) + "centered = false\n";
        if (!layer.repeats_across && !layer.repeats_down) return lines;
        // Far enough that no screen sees the end, even while the layer lags.
        constexpr int beyond = 4096;
        const Rect far = rect_at(frame().origin() - nearest(map_.look_of(layer).offset), frame().size()).grown(beyond);
        const Size size = layer.image->size;
        const Rect region{layer.repeats_across ? far.x : 0, layer.repeats_down ? far.y : 0,
                          layer.repeats_across ? far.width : size.width, layer.repeats_down ? far.height : size.height};
        return lines + "texture_repeat = 2\nregion_enabled = true\n" + line("region_rect", rect_of(region)) +
               line("offset", vector_of(spot_of(region.origin())));
    }

    const Map& map_;
    Resources resources_;
    Nodes nodes_{resources_};
    /// For each layer.
    std::vector<std::set<Gid>> used_;
    std::array<NamedTileSet, 2> tile_sets_;
    std::vector<Part> parts_;
};

}  // namespace
}  // namespace godot

void write_scene(Output& output, Map map, bool embed, const Referrer& refer, Host& host) {
    godot::add_walls(map);
    godot::SceneWriter(map, embed, refer).write(output, host);
}

}  // namespace gk
