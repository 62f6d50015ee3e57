#include "rleencode/art_files.hpp"

#include "imageio/image_file.hpp"
#include "imageio/stb_files.hpp"
#include "sprite/palette.hpp"

namespace gk {
namespace {

Artwork load_still(const InputPtr& input, FrameBudget& budget, Host& host) {
    const RowSourcePtr rows = open_image(input, Indices::keep);
    budget.hold(input->where(), rows->shape.size);
    if (rows->shape.format.depth > 8) host.warn(input->where(), "16-bit samples are rounded to 8 bits");
    if (rows->palette.empty()) return {input->where(), read_image(*rows)};
    Plane<uint8_t> indices(rows->shape.size, read_all_rows(*rows, rows->shape.format));
    Image colors = make_plane(indices.size(), [&](Point p) { return rows->palette[indices[p]]; });
    return {input->where(), std::move(colors), std::move(indices), rows->palette};
}

}  // namespace

std::vector<TimedArtwork> load_pictures(const InputPtr& input, FrameBudget& budget, Host& host) {
    std::vector<TimedArtwork> pictures;
    if (input->peek(4) != "GIF8") {
        pictures.push_back({load_still(input, budget, host)});
        return pictures;
    }
    for (TimedImage& frame : read_gif_frames(*input, max_frames))
        pictures.push_back({{input->where().part(fmt::format("frame {}", pictures.size())), std::move(frame.image)},
                            frame.milliseconds > 0 ? frame.milliseconds : default_milliseconds});
    if (pictures.size() == 1) pictures[0] = {{input->where(), std::move(pictures[0].art.colors)}};
    return pictures;
}

std::vector<Color> load_palette(const InputPtr& input, Host& host) {
    FrameBudget budget;
    return is_image(*input) ? palette_of(load_still(input, budget, host)) : read_palette_text(*input);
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
