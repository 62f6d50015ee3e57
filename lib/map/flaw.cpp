#include "map/flaw.hpp"

namespace gk {
namespace {

class FlawFinder {
public:
    FlawFinder(const Map& map, Use use, Host& host) : map_(map), use_(use), host_(host) {}

    void run() {
        for (const Flaw& flaw : map_.flaws) report(flaw);
        for (const bool visible : {true, false})
            for (const Layer& layer : map_.layers)
                if (map_.look_of(layer).visible == visible) check_layer(layer, visible);
        for (const MapTileset& entry : map_.tilesets)
            for (const Flaw& flaw : entry.tileset->flaws) host_.warn({}, flaw.text);
    }

private:
    void report(const Flaw& flaw) {
        if (use_ >= flaw.spoils) throw Error({}, flaw.text);
        host_.warn({}, flaw.text);
    }

    void check_layer(const Layer& layer, bool visible) {
        const Location where = map_.where.part(fmt::format("layer '{}'", layer.name));
        for (const Flaw& flaw : layer.flaws) report({flaw.text, visible ? flaw.spoils : Use::none_so_far});
        if (layer.image && visible) check_picture(*layer.image);
        for (const MapObject& object : layer.objects)
            if (object.tile != 0)
                check_tile(object.tile & gid::number, where.part(fmt::format("object {}", object.id)),
                           visible && object.visible);
        // A pack's cells were checked when it was made, and are read only when they are needed.
        if (!layer.tiles.is_held()) return;
        const Point first = map_.infinite ? map_.infinite->first_cell : Point{};
        layer.tiles.for_each_row(layer.tiles.area(), [&](Point start, std::span<const Gid> row) {
            for (int x = 0; x < std::ssize(row); ++x) {
                const Gid number = row[x] & gid::number;
                const size_t slot = std::min<Gid>(number, 2 * gid::limit);
                if (slot >= seen_.size()) seen_.resize(slot + 1);
                if (std::exchange(seen_[slot], 1) != 0) continue;
                check_tile(number, where.cell(first + start + Point{x, 0}), visible);
            }
        });
    }

    void check_tile(Gid number, const Location& where, bool visible) {
        const MapTileset* const owner = map_.owner_of(number);
        if (owner != nullptr && owner->tileset->is_unmeasured()) {
            const Flaw& flaw = owner->tileset->flaws[0];
            return report({flaw.text, visible ? flaw.spoils : Use::none_so_far});
        }
        const TileRef tile = map_.find(number);
        if (tile.tileset == nullptr) return report_stray(number, where, visible);
        if (!visible) return;
        check_picture(tile.tileset->picture_of(tile.id));
        for (const AnimationStep& step : tile.tileset->info(tile.id).animation)
            if (tile.tileset->has_tile(step.tile)) check_picture(tile.tileset->picture_of(step.tile));
    }

    void report_stray(Gid number, const Location& where, bool visible) {
        if (has_warned_ && (!visible || use_ < Use::tiles)) return;
        const int last = map_.next_gid() - 1;
        report({where
                    .part(fmt::format(
                        "tile id {} is in no tileset (the last id is {}); repaint it, or restore the tileset's image",
                        number, last))
                    .text(),
                visible ? Use::tiles : Use::none_so_far});
        has_warned_ = true;
    }

    void check_picture(const Picture& picture) {
        if (use_ == Use::pictures && !picture.fault().empty()) report({picture.fault(), Use::pictures});
    }

    const Map& map_;
    Use use_;
    Host& host_;
    /// By tile number.
    Bytes seen_{1};
    bool has_warned_ = false;
};

}  // namespace

void check_flaws(const Map& map, Use use, Host& host) {
    FlawFinder(map, use, host).run();
}

}  // namespace gk
