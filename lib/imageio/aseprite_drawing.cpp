#include "imageio/aseprite_drawing.hpp"

#include "image/indexing.hpp"
#include "imageio/image_bytes.hpp"

namespace gk::aseprite {
namespace {

/// Linked cels and tiles let a small file ask for any amount of work.
constexpr int64_t most_blended_pixels = int64_t{1} << 31;

std::vector<bool> shown_layers(const File& file, std::span<const std::string> names) {
    std::vector<bool> shown;
    shown.reserve(file.layers.size());
    for (int index = 0; index < std::ssize(file.layers); ++index) {
        const Layer& layer = file.layers[index];
        const bool in_view = layer.groups.empty() ? names.empty() : shown[layer.groups.back()];
        const bool named = std::ranges::any_of(names, [&](const auto& name) { return is_named(file, index, name); });
        shown.push_back(!layer.reference && (named || (layer.visible && in_view)));
    }
    return shown;
}

/// A cel, or a group that is blended as one.
struct RenderNode {
    int layer = 0;
    /// The part of the canvas that it covers.
    Rect area{};
    const Cel* cel = nullptr;
    std::vector<RenderNode> children{};

    int64_t work() const {
        int64_t pixels = area.size().area();
        for (const RenderNode& one : children) pixels += area.height + one.work();
        return pixels;
    }
};

Rect area_of(const File& file, const Cel& cel) {
    const Raster& raster = file.rasters[cel.raster];
    const Layer& layer = file.layers[cel.layer];
    Size unit{1, 1};
    if (raster.tiles) {
        const Tileset& tileset = file.tilesets.at(layer.tileset);
        if (!tileset.raster && tileset.count > 0)
            fail(file.where, "the tiles of the layer '{}' are in another file; hide the layer, or make it an image",
                 layer.name);
        unit = tileset.tile;
    }
    const auto length = [](int64_t count, int each) {
        return static_cast<int>(std::min<int64_t>(count * each, 1 << 20));
    };
    return intersect(whole(file.canvas), rect_at(cel.corner, {length(raster.size.width, unit.width),
                                                              length(raster.size.height, unit.height)}));
}

/// The background goes first. Then a z-index moves a cel by that many layers, and past the one that it lands on.
void put_in_order(const File& file, RenderNode& group) {
    std::ranges::sort(group.children, {}, [&](const RenderNode& node) {
        const int z_index = node.cel != nullptr ? node.cel->z_index : 0;
        return std::tuple(!file.layers[node.layer].background, node.layer + z_index, z_index);
    });
    for (RenderNode& node : group.children) put_in_order(file, node);
}

/// The whole canvas, as a group.
RenderNode render_tree(const File& file, const Frame& frame, const std::vector<bool>& shown) {
    RenderNode all{.area = whole(file.canvas)};
    for (const auto& [layer, cel] : frame.cels) {
        const Rect area = shown[layer] ? area_of(file, cel) : Rect{};
        if (area.empty()) continue;
        RenderNode* parent = &all;
        for (const int group : file.composes_groups ? file.layers[layer].groups : std::span<const int>()) {
            if (parent->children.empty() || parent->children.back().layer != group)
                parent->children.push_back({.layer = group});
            parent = &parent->children.back();
            parent->area = unite(parent->area, area);
        }
        parent->children.push_back({.layer = layer, .area = area, .cel = &cel});
    }
    put_in_order(file, all);
    return all;
}

/// Draws row by row, so that a group needs only one row of its own.
class FramePainter {
public:
    FramePainter(const File& file, const Frame& frame, bool has_background)
        : file_(file), palette_(file.palettes[frame.palette]), has_background_(has_background) {
        palette_.resize(std::max<size_t>(palette_.size(), file.transparent_index + 1));
        if (file.mode == ColorMode::indexed) indices_ = Plane<uint8_t>(file.canvas, file.transparent_index);
    }

    Picture draw(const RenderNode& all) && {
        const bool is_indexed = file_.mode == ColorMode::indexed;
        Image colors(file_.canvas, is_indexed && has_background_ ? palette_[file_.transparent_index] : Color{});
        for (int y = 0; y < colors.height(); ++y) draw_children(all, y, colors.row(y));
        if (!is_indexed) return {std::move(colors)};
        if (!has_background_) palette_[file_.transparent_index].a = 0;
        const auto is_entry = [&](Color color, uint8_t index) {
            return color.a == 0 ? palette_[index].a == 0 : color == palette_[index];
        };
        if (!std::ranges::equal(colors.values(), indices_.values(), is_entry)) return {std::move(colors)};
        return {colors_of(indices_, palette_), IndexedImage{std::move(indices_), std::move(palette_)}};
    }

private:
    /// `row` spans the group's area.
    void draw_children(const RenderNode& group, int y, std::span<Color> row) {
        std::vector<Color> source;
        for (const RenderNode& node : group.children) {
            if (y < node.area.y || y >= node.area.bottom()) continue;
            const Layer& layer = file_.layers[node.layer];
            const int opacity = times(layer.opacity, node.cel != nullptr ? node.cel->opacity : 255);
            if (opacity == 0) continue;
            source.assign(node.area.width, {});
            if (node.cel != nullptr)
                read_row(*node.cel, {node.area.x, y}, source);
            else
                draw_children(node, y, source);
            const bool lacks_color = !is_separable(layer.blend) && file_.mode == ColorMode::gray;
            blend_row(source, opacity, lacks_color ? Blend::normal : layer.blend,
                      row.subspan(node.area.x - group.area.x));
        }
    }

    /// `start` is on the canvas.
    void read_row(const Cel& cel, Point start, std::span<Color> row) {
        const Raster& raster = file_.rasters[cel.raster];
        const Layer& layer = file_.layers[cel.layer];
        const Tileset* const tileset = raster.tiles ? &file_.tilesets.at(layer.tileset) : nullptr;
        for (int x = 0; x < std::ssize(row); ++x) {
            const Point at = start + Point{x, 0};
            const uint8_t* const pixel =
                tileset != nullptr ? tile_pixel(raster, *tileset, at - cel.corner) : pixel_of(raster, at - cel.corner);
            if (pixel == nullptr) continue;
            if (file_.mode == ColorMode::rgba) {
                row[x] = {pixel[0], pixel[1], pixel[2], pixel[3]};
            } else if (file_.mode == ColorMode::gray) {
                row[x] = {pixel[0], pixel[0], pixel[0], pixel[1]};
            } else if (*pixel < palette_.size() && (*pixel != file_.transparent_index || layer.background)) {
                row[x] = palette_[*pixel];
                if (row[x].a != 0) indices_[at] = *pixel;
            }
        }
    }

    const uint8_t* pixel_of(const Raster& raster, Point p) const {
        return &raster.values[(static_cast<size_t>(p.y) * raster.size.width + p.x) * static_cast<size_t>(file_.mode)];
    }

    /// Null where there is no tile.
    const uint8_t* tile_pixel(const Raster& map, const Tileset& tileset, Point p) const {
        const TileBits& bits = *map.tiles;  // NOLINT(bugprone-unchecked-optional-access)
        const Size tile = tileset.tile;
        const size_t cell = static_cast<size_t>(p.y / tile.height) * map.size.width + p.x / tile.width;
        const uint32_t number = ImageBytes::load_little(ByteView(map.values).subspan(cell * bits.bytes, bits.bytes));
        const uint32_t index = number & bits.index;
        if (!tileset.raster || index >= tileset.count || (index == 0 && tileset.first_is_empty)) return nullptr;
        Point within{p.x % tile.width, p.y % tile.height};
        if ((number & bits.flip_x) != 0) within.x = tile.width - 1 - within.x;
        if ((number & bits.flip_y) != 0) within.y = tile.height - 1 - within.y;
        if ((number & bits.flip_diagonally) != 0) std::swap(within.x, within.y);
        if (!tile.contains(within)) return nullptr;
        return pixel_of(file_.rasters[*tileset.raster], within + Point{0, static_cast<int>(index) * tile.height});
    }

    const File& file_;
    std::vector<Color> palette_;
    bool has_background_;
    /// Of the topmost pixel drawn at each place.
    Plane<uint8_t> indices_;
};

}  // namespace

std::string path_of(const File& file, int layer) {
    std::string path;
    for (const int group : file.layers[layer].groups) path += file.layers[group].name + '/';
    return path + file.layers[layer].name;
}

bool is_named(const File& file, int layer, std::string_view name) {
    const Layer& own = file.layers[layer];
    if (!name.ends_with(own.name)) return false;
    name.remove_suffix(own.name.size());
    return name.empty() || (name.ends_with('/') && !own.groups.empty() &&
                            is_named(file, own.groups.back(), name.substr(0, name.size() - 1)));
}

std::vector<Picture> draw_frames(const File& file, size_t count, std::span<const std::string> names) {
    const std::vector<bool> shown = shown_layers(file, names);
    const bool has_background = !shown.empty() && shown[0] && file.layers[0].background;
    const std::span<const Frame> frames = std::span(file.frames).first(count);
    int64_t work = 0;
    for (const Frame& frame : frames) {
        work += render_tree(file, frame, shown).work();
        if (work > most_blended_pixels)
            fail(file.where, "the layers of all the frames are past the limit of {} pixels to blend; merge some",
                 most_blended_pixels);
    }
    std::vector<Picture> pictures;
    pictures.reserve(count);
    for (const Frame& frame : frames) {
        pictures.push_back(FramePainter(file, frame, has_background).draw(render_tree(file, frame, shown)));
        pictures.back().milliseconds = frame.milliseconds;
    }
    return pictures;
}

}  // namespace gk::aseprite
