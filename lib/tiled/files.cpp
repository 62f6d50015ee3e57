#include "base/limits.hpp"
#include "base/paths.hpp"
#include "imageio/image_file.hpp"
#include "tiled/parts.hpp"

namespace gk {
namespace {

/// The bytes of an image that is stored inside the Tiled file.
std::optional<Bytes> stored_image(const TiledNode& node, const std::string& source) {
    if (source.starts_with("data:")) return decode_base64(std::string_view(source).substr(source.find(',') + 1), node);
    const std::optional<TiledNode> data = source.empty() && !node.is_json() ? node.child("data") : std::nullopt;
    return data ? std::optional(decode_base64(data->xml().text().get(), node)) : std::nullopt;
}

}  // namespace

TilesetPtr TiledFiles::tileset(const TiledNode& node) {
    const std::optional<std::string> source = node.find("source");
    if (!source) return std::make_shared<const Tileset>(parse_tileset(node, *this));
    const std::string path = resolve_reference(node.file(), *source);
    const std::lock_guard lock(mutex_);
    if (tilesets_.contains(path)) return tilesets_[path];
    Tileset tileset{stem_of(path), {}};
    try {
        if (path.starts_with(":/")) fail(node.where(), "{} is built into Tiled, so its tiles can't be read", path);
        const TiledNode root = follow(node, [&] { return TiledNode::read(*host_.open(path)); });
        if (root.tag() != "tileset" && !root.tag().empty())
            fail(root.where(), "expected a tileset but found '{}'", root.tag());
        tileset = parse_tileset(root, *this);
    } catch (const Error& fault) {
        tileset.flaws = {{fault.what(), Use::tiles}};
    }
    tileset.path = path;
    TilesetPtr shared = std::make_shared<const Tileset>(std::move(tileset));
    // The fault names the place that refers to the file, which is another in each map.
    if (!shared->is_missing()) tilesets_[path] = shared;
    return shared;
}

PicturePtr TiledFiles::picture(const TiledNode& owner, std::vector<Flaw>& flaws, const std::string& folder,
                               Size usual) {
    const bool json = owner.is_json();
    const std::optional<TiledNode> node = json ? owner : owner.child("image");
    if (!node) return nullptr;
    const std::string source = node->text(json ? "image" : "source");
    const std::optional<Bytes> stored = stored_image(*node, source);
    if (source.empty() && !stored) return nullptr;
    const std::string path = stored ? "" : resolve_reference(owner.file(), folder + source);
    const std::optional<Color> transparent = node->color(json ? "transparentcolor" : "trans");
    const std::string key = fmt::format("{}{}", transparent.value_or(Color{}), transparent ? '+' : '-') + path;
    const std::lock_guard lock(mutex_);
    if (!stored && pictures_.contains(key)) return pictures_[key];

    const auto open = [&host = host_, path, input = stored ? memory_input(owner.file(), *stored) : nullptr] {
        return open_image(input ? input : host.open(path), host, as_stored);
    };
    Size size{node->integer(json ? "imagewidth" : "width", 0, INT32_MAX, usual.width),
              node->integer(json ? "imageheight" : "height", 0, INT32_MAX, usual.height)};
    if (size.area() == 0 || std::max(size.width, size.height) > limit::image.side) size = {};
    try {
        if (measures_) size = follow(*node, open)->shape.size;
    } catch (const Error& fault) {
        flaws.push_back({fault.what(), Use::pictures});
        return std::make_shared<const Picture>(path, size, transparent, [fault]() -> Image { throw fault; });
    }
    return pictures_[key] =
               std::make_shared<const Picture>(path, size, transparent, [=, user = Location(owner.file())] {
                   return follow(user, [&] {
                       const RowSourcePtr rows = open();
                       if (rows->shape.size != size)
                           fail(rows->where, "the image is {} now, and was {}; build the pack again", rows->shape.size,
                                size);
                       return read_image(*rows);
                   });
               });
}

}  // namespace gk
