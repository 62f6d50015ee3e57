#include "rleencode/art_flags.hpp"

#include "base/limits.hpp"
#include "imageio/palette_file.hpp"

namespace gk {

const Flag<AnimRequest> flag::anim{"--anim", anim_request(),
                                   "name an animation, such as walk=0-3@120 or hit=hit_*:once", Occurs::repeatedly};
const Flag<Point> flag::pivot{"--pivot", value::point(), "where the feet are in every frame"};

namespace {

const Flag frame_size{"--frame", value::size(limit::image.side), "cut each sheet into frames of this size"};
const Flag margin{"--margin", value::integer(0, limit::image.side), "pixels round the edge of the sheet"};
const Flag spacing{"--spacing", value::integer(0, limit::image.side), "pixels between the sheet's frames"};
const Flag sheet{"--sheet", value::path("DATA.json"), "Aseprite's or TexturePacker's data, once for each sheet",
                 Occurs::repeatedly};
const Flag layer{"--layer", value::text("NAME"), "draw only these layers or groups of an .aseprite file",
                 Occurs::repeatedly};
const Flag key{"--key", value::color(), "the color that stands for transparent"};
const Flag palette_path{"--palette", value::path(), "index into this image, palette file or list of hex colors"};

}  // namespace

Flags art_flags() {
    return {&frame_size, &margin, &spacing, &sheet, &layer, &key, &palette_path, &flag::anim, &flag::pivot};
}

ArtRequest art_request(const Arguments& arguments) {
    if (arguments.has(sheet))
        arguments.forbid({&frame_size}, "can't be used with --sheet, which says where the frames are");
    if (!arguments.has(frame_size)) arguments.forbid({&margin, &spacing}, "needs --frame");
    std::set<std::string> names;
    for (const AnimRequest& request : arguments.all(flag::anim))
        if (!names.insert(request.name).second) fail_usage("--anim '{}' is given twice", request.name);
    return {.images = arguments.inputs,
            .sheets = arguments.all(sheet),
            .frame = arguments[frame_size],
            .margin = arguments[margin].value_or(0),
            .spacing = arguments[spacing].value_or(0),
            .layers = arguments.all(layer),
            .key = arguments[key]};
}

std::vector<Color> asked_palette(const Arguments& arguments, Job& job) {
    const auto path = arguments[palette_path];
    return path ? load_palette(job.open(*path), job) : std::vector<Color>();
}

}  // namespace gk
