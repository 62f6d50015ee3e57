#include "imageio/aseprite_reader.hpp"

#include "base/text.hpp"

namespace gk::aseprite {
namespace {

Losses all_but_pictures(const File& file) {
    Losses unread = file.unread;
    unread.add_if(!file.tags.empty(), "tags");
    unread.add_if(!file.slices.empty(), "slices");
    return unread;
}

}  // namespace

RowSourcePtr open_rows(const InputPtr& input, std::string_view /*name*/, Indices indices, Host& /*host*/) {
    const File file = read_file(*input);
    const Picture first = std::move(draw_frames(file, 1)[0]);
    RowSourcePtr rows;
    if (indices == Indices::keep && first.indexed) {
        const ByteView values = first.indexed->indices.values();
        rows = memory_rows(file.where, {file.canvas, {.channels = 1}}, {values.begin(), values.end()});
        rows->palette = first.indexed->palette;
    } else if (file.mode == ColorMode::gray) {
        const Shape gray{file.canvas, {.channels = 2}};
        Bytes samples(gray.bytes());
        convert_pixels(view_as<uint8_t>(first.colors.values()), {}, samples, gray.format);
        rows = memory_rows(file.where, gray, std::move(samples));
    } else {
        rows = memory_rows(file.where, {file.canvas}, pixel_bytes(first.colors));
    }
    rows->color_space.custom_profile = file.custom_profile;
    rows->unread.add_if(file.frames.size() > 1, count_of(std::ssize(file.frames) - 1, "more frame"));
    rows->unread.add_if(indices == Indices::keep && file.mode == ColorMode::indexed && !first.indexed, lost_palette);
    rows->unread.add(all_but_pictures(file));
    return rows;
}

DecodedAnimation read_frames(const InputPtr& input, int most_frames, Host& /*host*/) {
    const File file = read_file(*input);
    check_frame_limits(file.where, std::ssize(file.frames), file.canvas, most_frames);
    DecodedAnimation animation{.unread = all_but_pictures(file)};
    animation.unread.add_if(file.custom_profile, "its color profile");
    for (Picture& picture : draw_frames(file, file.frames.size()))
        animation.shown.push_back({std::move(picture.colors), picture.milliseconds});
    return animation;
}

}  // namespace gk::aseprite
