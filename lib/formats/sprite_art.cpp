#include "formats/sprite_art.hpp"

#include "image/indexing.hpp"
#include "imageio/image_file.hpp"

namespace gk {
namespace {

Artwork load_still(const InputPtr& input, FrameBudget& budget, Host& host) {
    const RowSourcePtr rows = open_image(input, host, {.indices = Indices::keep});
    budget.hold(input->where(), rows->shape.size);
    if (rows->palette.empty()) return {input->where(), read_image(*rows)};
    Plane<uint8_t> indices(rows->shape.size, read_all_rows(*rows, rows->shape.format));
    Image colors = colors_of(indices, rows->palette);
    return {input->where(), std::move(colors), std::move(indices), rows->palette};
}

std::vector<TimedArtwork> read_still(const InputPtr& input, FrameBudget& budget, Host& host) {
    std::vector<TimedArtwork> pictures;
    pictures.push_back({load_still(input, budget, host)});
    return pictures;
}

std::vector<TimedArtwork> read_animated(const InputPtr& input, FrameBudget& /*budget*/, Host& host) {
    std::vector<TimedArtwork> pictures;
    for (TimedImage& frame : load_frames(input, max_frames, host))
        pictures.push_back({{input->where().part(fmt::format("frame {}", pictures.size())), std::move(frame.image)},
                            frame.milliseconds > 0 ? frame.milliseconds : default_milliseconds});
    if (pictures.size() == 1) pictures[0] = {{input->where(), std::move(pictures[0].art.colors)}};
    return pictures;
}

struct ArtFormat {
    bool (*recognizes)(Input&);
    std::vector<TimedArtwork> (*read)(const InputPtr&, FrameBudget&, Host&);
};

/// The first that recognizes a file reads it. The last takes any image as one picture.
constexpr std::array<ArtFormat, 2> art_formats{{
    {may_be_animated, read_animated},
    {[](Input& /*input*/) { return true; }, read_still},
}};

}  // namespace

std::vector<TimedArtwork> load_pictures(const InputPtr& input, FrameBudget& budget, Host& host) {
    return std::ranges::find_if(art_formats, [&](const ArtFormat& format) { return format.recognizes(*input); })
        ->read(input, budget, host);
}

bool apply_key(std::span<Artwork> art, Color key) {
    bool found = false;
    for (Artwork& one : art) {
        for (Color& color : one.colors.values()) {
            if (!color.same_rgb(key)) continue;
            color = {};
            found = true;
        }
    }
    return found;
}

}  // namespace gk
