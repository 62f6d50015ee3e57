#include "godot/atlas.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "render/tile_pose.hpp"

namespace gk::godot {
namespace {

/// The tiles of a set of tilegen's that are worth a place in the editor. The rest are frames, copies and gaps.
std::set<int> labelled_tiles(const Tileset& tileset) {
    std::set<int> ids;
    for (const TerrainSet& set : tileset.terrain_sets)
        for (const WangTile& tile : set.tiles)
            if (terrains_on(tile, set.type) != std::set{number_of_nothing(set)}) ids.insert(tile.tile);
    for (const auto& [id, tile] : tileset.tiles) {
        if (!tile.properties.empty() || !tile.kind.empty()) ids.insert(id);
        if (const auto twin = parse_number<int>(property(tile.properties, buried_property))) ids.insert(*twin);
    }
    return ids;
}

std::vector<int> durations_of(const std::vector<AnimationStep>& frames) {
    std::vector<int> milliseconds(frames.size() > 1 ? frames.size() : 0);
    for (size_t i = 0; i < milliseconds.size(); ++i) milliseconds[i] = frames[i].milliseconds;
    return milliseconds;
}

/// Godot centers a tile on its cell and moves it by whole pixels, so their sizes must differ by an even number.
Size padded_size(const Map& map, Gid tile) {
    const Size own = TilePose(map, tile).picture_size();
    const Size cell = map.projection().box_of({}).size();
    return {own.width + (own.width + cell.width) % 2, own.height + (own.height + cell.height) % 2};
}

class AtlasMaker {
public:
    AtlasMaker(const Map& map, const MapTileset& entry, const std::set<Gid>& used, bool may_draw, Losses& lost)
        : map_(map),
          entry_(entry),
          tileset_(*entry.tileset),
          first_(entry.first_gid),
          may_draw_(may_draw),
          lost_(lost) {
        for (const Gid tile : used) {
            if (is_shown_as_it_is(map, tile))
                used_.insert(id_of(tile));
            else
                to_draw_.insert(tile);
        }
    }

    std::vector<Atlas> run() {
        if (tileset_.sheet) add_sheet();
        for (const auto& [id, tile] : tileset_.tiles)
            if (!tileset_.sheet && tileset_.has_pixels(id) && map_.has_number(entry_, id) && !is_drawn_anew(id))
                atlases_.push_back({tile.image, tile.area.size(), tile.area.origin(), 0, {{first_ + id, {}}}});
        std::map<std::pair<int, int>, std::vector<Gid>> by_size;
        for (const Gid tile : to_draw_) {
            const Size size = padded_size(map_, tile);
            by_size[{size.width, size.height}].push_back(tile);
        }
        for (const auto& [size, tiles] : by_size) draw({size.first, size.second}, tiles);
        std::erase_if(atlases_, [](const Atlas& atlas) { return atlas.tiles.empty(); });
        return std::move(atlases_);
    }

private:
    int id_of(Gid tile) const { return static_cast<int>((tile & gid::number) - first_); }
    Point place_of(int id) const { return {id % tileset_.grid().width, id / tileset_.grid().width}; }

    void add_sheet() {
        if (!tileset_.has_pixels(0)) return;
        Atlas sheet{tileset_.sheet, tileset_.tile_size, {tileset_.margin, tileset_.margin}, tileset_.spacing};
        // A place holds a tile or another's frame, so a frame that is also used by itself needs the sheet again.
        Atlas stills = sheet;
        const std::set<int> labelled = labelled_tiles(tileset_);
        std::vector<bool> is_frame(tileset_.id_count());
        for (int id = 0; id < tileset_.id_count() && map_.has_number(entry_, id); ++id) {
            const bool is_wanted = !is_frame[id] && (!is_from_tilegen(tileset_) || labelled.contains(id));
            if (!is_wanted && !used_.contains(id)) continue;
            if (const std::optional<AtlasTile> animated = animate_in_place(id, is_frame))
                sheet.tiles.push_back(*animated);
            else if (!is_drawn_anew(id))
                (is_frame[id] ? stills : sheet).tiles.push_back({first_ + id, place_of(id)});
        }
        atlases_ = {std::move(sheet), std::move(stills)};
    }

    /// Nothing unless its frames start at the tile, lie at even steps, and are no other tile's.
    std::optional<AtlasTile> animate_in_place(int id, std::vector<bool>& is_frame) const {
        const std::vector<AnimationStep> frames = frames_of(tileset_, id);
        const auto count = static_cast<int>(frames.size());
        if (count < 2) return std::nullopt;
        const auto from_first = [&](int frame) { return place_of(frames[frame].tile) - place_of(id); };
        int columns = 1;
        while (columns < count && from_first(columns).y == 0) ++columns;
        const Point step{columns > 1 ? from_first(1).x : 1, columns < count ? from_first(columns).y : 1};
        for (int frame = 0; frame < count; ++frame)
            if (step.x < 1 || step.y < 1 || is_frame[frames[frame].tile] ||
                from_first(frame) != Point{frame % columns * step.x, frame / columns * step.y})
                return std::nullopt;
        for (const AnimationStep& frame : frames) is_frame[frame.tile] = true;
        return AtlasTile{first_ + id, place_of(id), durations_of(frames), columns, step - Point{1, 1}};
    }

    bool is_drawn_anew(int id) {
        if (frames_of(tileset_, id).empty()) return false;
        lost_.add_if(!may_draw_, "animations of tiles that lie apart");
        if (may_draw_) to_draw_.insert(first_ + id);
        return may_draw_;
    }

    void draw(Size size, const std::vector<Gid>& tiles) {
        constexpr int widest = 4096;
        const int columns = std::max(1, widest / size.width);
        Atlas atlas{.tile_size = size};
        Rect filled;
        Point next;
        for (const Gid tile : tiles) {
            const std::vector<int> milliseconds = durations_of(frames_of(tileset_, id_of(tile)));
            const int count = std::max(1, static_cast<int>(milliseconds.size()));
            if (next.x + count > columns) next = {0, filled.bottom()};
            atlas.tiles.push_back({tile, next, milliseconds, columns});
            filled = unite(filled, rect_at(next, {std::min(count, columns), ceil_div(count, columns)}));
            next.x += count;
        }
        Image image(limit::whole_image.check(tileset_.where.part("its animations and turned tiles"),
                                             int64_t{filled.width} * size.width, int64_t{filled.height} * size.height));
        for (const AtlasTile& tile : atlas.tiles) {
            std::vector<AnimationStep> frames = frames_of(tileset_, id_of(tile.tile));
            if (frames.empty()) frames = {{id_of(tile.tile)}};
            for (int i = 0; i < std::ssize(frames); ++i)
                image.paste(TilePose(map_, tile.tile).picture(frames[i].tile),
                            {(tile.place.x + i % columns) * size.width, (tile.place.y + i / columns) * size.height});
        }
        atlas.picture = std::make_shared<const Picture>(std::move(image));
        atlases_.push_back(std::move(atlas));
    }

    const Map& map_;
    const MapTileset& entry_;
    const Tileset& tileset_;
    Gid first_;
    bool may_draw_;
    Losses& lost_;
    std::set<int> used_;
    std::set<Gid> to_draw_;
    std::vector<Atlas> atlases_;
};

}  // namespace

bool is_shown_as_it_is(const Map& map, Gid tile) {
    return std::ranges::all_of(std::array{tile, tile & gid::number}, [&](Gid one) {
        const TilePose pose(map, one);
        return pose.is_plain() && pose.size == padded_size(map, one);
    });
}

std::vector<AnimationStep> frames_of(const Tileset& tileset, int id) {
    std::vector<AnimationStep> frames = tileset.info(id).animation;
    for (AnimationStep& frame : frames)
        if (!tileset.has_pixels(frame.tile)) frame.tile = id;
    const auto is_instant = [](const AnimationStep& frame) { return frame.milliseconds <= 0; };
    if (std::ranges::all_of(frames, is_instant))
        frames.resize(std::min<size_t>(frames.size(), 1));
    else
        std::erase_if(frames, is_instant);
    if (std::ranges::all_of(frames, [&](const AnimationStep& frame) { return frame.tile == id; })) frames.clear();
    return frames;
}

std::vector<Atlas> atlases_of(const Map& map, const MapTileset& entry, const std::set<Gid>& used, bool may_draw,
                              Losses& lost) {
    return AtlasMaker(map, entry, used, may_draw, lost).run();
}

}  // namespace gk::godot
