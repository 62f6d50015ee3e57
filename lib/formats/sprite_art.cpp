#include "formats/sprite_art.hpp"

#include "base/text.hpp"
#include "image/indexing.hpp"
#include "imageio/aseprite_reader.hpp"
#include "imageio/image_file.hpp"
#include "sprite/tags.hpp"

namespace gk {
namespace {

using LayerNames = std::span<const std::string>;

Artwork load_still(const InputPtr& input, FrameBudget& budget, Host& host) {
    const RowSourcePtr rows = open_image(input, host, {.indices = Indices::keep});
    budget.hold(input->where(), rows->shape.size);
    if (rows->palette.empty()) return {input->where(), read_image(*rows)};
    Plane<uint8_t> indices(rows->shape.size, read_all_rows(*rows, rows->shape.format));
    Image colors = colors_of(indices, rows->palette);
    return {input->where(), std::move(colors), std::move(indices), rows->palette};
}

ArtFile read_still(const InputPtr& input, LayerNames /*layers*/, FrameBudget& budget, Host& host) {
    ArtFile file;
    file.pictures.push_back({load_still(input, budget, host)});
    return file;
}

/// The next picture of `file`, which will have `count`.
Artwork& add_frame(ArtFile& file, size_t count, const Location& where, Image image, int milliseconds) {
    const Location frame = count > 1 ? where.part(fmt::format("frame {}", file.pictures.size())) : where;
    const int time = milliseconds > 0 ? milliseconds : default_milliseconds;
    file.pictures.push_back({{frame, std::move(image)}, time});
    return file.pictures.back().art;
}

ArtFile read_animated(const InputPtr& input, LayerNames /*layers*/, FrameBudget& /*budget*/, Host& host) {
    std::vector<TimedImage> frames = load_frames(input, max_frames, host);
    ArtFile file;
    for (TimedImage& frame : frames)
        add_frame(file, frames.size(), input->where(), std::move(frame.image), frame.milliseconds);
    if (frames.size() == 1) file.pictures[0].milliseconds = 0;
    return file;
}

std::vector<std::string> layers_found(const aseprite::File& source, LayerNames wanted) {
    std::vector<int> drawable;
    for (int layer = 0; layer < std::ssize(source.layers); ++layer)
        if (!source.layers[layer].reference) drawable.push_back(layer);
    std::vector<std::string> found;
    for (const std::string& name : wanted)
        if (std::ranges::any_of(drawable, [&](int layer) { return is_named(source, layer, name); }))
            found.push_back(name);
    if (wanted.empty() || !found.empty()) return found;
    std::vector<std::string> paths(std::min<size_t>(drawable.size(), 50));
    for (size_t i = 0; i < paths.size(); ++i) paths[i] = fmt::format("'{:.80}'", path_of(source, drawable[i]));
    fail(source.where, "it has no layer '{}'; its layers are {}", join(wanted, "' or '"), join(paths));
}

void add_tags(ArtFile& file, const aseprite::File& source) {
    TagPlayer player;
    for (const aseprite::Tag& tag : source.tags) {
        std::vector<Step> steps;
        for (int frame = tag.from; frame <= tag.to && frame < std::ssize(file.pictures); ++frame)
            steps.push_back({frame, file.pictures[frame].milliseconds});
        file.unread.add_if(tag.to >= std::ssize(file.pictures),
                           fmt::format("what the tag '{:.40}' has past the last frame", tag.name));
        if (!steps.empty())
            file.tags.push_back(
                player.play(tag.name, std::move(steps), {tag.reverse, tag.pingpong, tag.repeat}, source.where));
    }
    file.unread.add(player.unplayed());
}

ArtFile read_aseprite(const InputPtr& input, LayerNames layers, FrameBudget& budget, Host& /*host*/) {
    aseprite::File source = aseprite::read_file(*input);
    const size_t count = source.frames.size();
    check_frame_limits(source.where, std::ssize(source.frames), source.canvas, max_frames);
    for (size_t i = 0; i < count; ++i) budget.hold(source.where, source.canvas);
    const Rect part = input->part().value_or(whole(source.canvas));
    check_part(source.where, source.canvas, part);

    ArtFile file{.slices = std::move(source.slices), .layers = layers_found(source, layers), .unread = source.unread};
    file.unread.add_if(source.custom_profile, "its color profile");
    for (aseprite::Picture& drawn : draw_frames(source, count, layers)) {
        Artwork& art =
            add_frame(file, count, source.where, std::exchange(drawn.colors, {}).crop(part), drawn.milliseconds);
        file.unread.add_if(source.mode == aseprite::ColorMode::indexed && !drawn.indexed, aseprite::lost_palette);
        if (!drawn.indexed) continue;
        art.indices = drawn.indexed->indices.crop(part);
        art.palette = drawn.indexed->palette;
        file.unread.add_if(art.palette != file.pictures[0].art.palette, "its palette, as not every frame has the same");
    }
    add_tags(file, source);
    for (Slice& slice : file.slices) {
        for (SliceKey& key : slice.keys) {
            if (key.bounds.empty())
                key = {key.frame};
            else
                key.bounds = key.bounds.moved(Point{} - part.origin());
        }
    }
    return file;
}

struct ArtFormat {
    bool (*recognizes)(Input&);
    decltype(&read_still) read;
};

/// The first that recognizes a file reads it. The last takes any image as one picture.
constexpr std::array<ArtFormat, 3> art_formats{{
    {is_aseprite, read_aseprite},
    {may_be_animated, read_animated},
    {[](Input& /*input*/) { return true; }, read_still},
}};

}  // namespace

ArtFile read_art_file(const InputPtr& input, std::span<const std::string> layers, FrameBudget& budget, Host& host) {
    return std::ranges::find_if(art_formats, [&](const ArtFormat& format) { return format.recognizes(*input); })
        ->read(input, layers, budget, host);
}

}  // namespace gk
