#include "common/tool.hpp"

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "common/job.hpp"
#include "formats/sprite_art.hpp"
#include "imageio/image_file.hpp"
#include "imageio/palette_file.hpp"
#include "interop/c_header.hpp"
#include "rleencode/anim_flag.hpp"
#include "rleencode/info.hpp"
#include "rleencode/sheet_files.hpp"
#include "sprite/encode.hpp"
#include "sprite/sprite_file.hpp"

namespace gk {
namespace {

const Flag frame{"--frame", value::size(limit::image.side), "cut each sheet into frames of this size"};
const Flag margin{"--margin", value::integer(0, limit::image.side), "pixels round the edge of the sheet"};
const Flag spacing{"--spacing", value::integer(0, limit::image.side), "pixels between frames"};
const Flag sheet{"--sheet", value::text("DATA.json"), "Aseprite's or TexturePacker's data, once for each sheet",
                 Occurs::repeatedly};
const Flag key{"--key", value::color(), "the color that stands for transparent"};
const Flag palette{"--palette", value::text("FILE"), "index into this image, palette file or list of hex colors"};
const Flag anim{"--anim", anim_request(), "name an animation, such as walk=0-3@120", Occurs::repeatedly};
const Flag pivot{"--pivot", value::point(), "where the feet are in every frame (default: the bottom center)"};
const FlagSpec raw{"--raw", "write only the rows of runs, for old engines"};
const Flag frame_index{"--index", value::integer(0, INT32_MAX), "only this frame, counting from 0"};

void check_usage(const Arguments& arguments) {
    if (arguments.has(sheet)) arguments.forbid({&frame}, "can't be used with --sheet, which says where the frames are");
    if (!arguments.has(frame)) arguments.forbid({&margin, &spacing}, "needs --frame");
    if (arguments.has(raw)) arguments.forbid({&anim, &pivot}, "can't be used with --raw, which holds only rows");
    std::set<std::string> names;
    for (const AnimRequest& request : arguments.all(anim))
        if (!names.insert(request.name).second) fail_usage("--anim '{}' is given twice", request.name);
}

/// The pictures of every input, cut into frames.
std::vector<Artwork> load_inputs(const Arguments& arguments, Job& job) {
    SheetFiles sheets(arguments.all(sheet), arguments.inputs, job);
    FrameBudget budget;
    std::vector<Artwork> all;
    for (size_t input = 0; input < arguments.inputs.size(); ++input) {
        const std::string& path = arguments.inputs[input];
        const size_t first = all.size();
        Animation timed{path == "-" ? "default" : stem_of(path), {}};
        for (auto& [art, milliseconds] : load_pictures(job.open(path), budget, job)) {
            if (arguments.has(sheet))
                sheets.cut(art, input, all.size(), timed.name);
            else
                cut_grid(art, arguments[frame].value_or(art.colors.size()), arguments[margin].value_or(0),
                         arguments[spacing].value_or(0));
            budget.spend(art);
            if (milliseconds > 0 && art.cuts.size() == 1) {
                art.cuts[0].milliseconds = milliseconds;
                timed.steps.push_back({static_cast<int>(all.size() - first), milliseconds});
            } else if (milliseconds > 0) {
                job.warn(path, "each of its pictures is cut into several frames; left out: its animation");
            }
            all.push_back(std::move(art));
        }
        if (!timed.steps.empty()) all[first].animations.push_back(timed);
    }
    sheets.finish(all);
    return all;
}

Sprites make_sprites(std::vector<Artwork> art, const std::vector<Color>& colors, const Arguments& arguments, Job& job) {
    const Location where = arguments.inputs.back();
    std::vector<int> durations;
    for (const Artwork& one : art)
        for (const Cut& cut : one.cuts) durations.push_back(cut.milliseconds);
    Sprites sprites = encode_sprites(std::move(art), colors, job);
    if (const auto feet = arguments[pivot])
        for (Frame& one : sprites.frames) one.pivot = *feet;
    for (const AnimRequest& request : arguments.all(anim)) add_animation(sprites, request, durations, where);
    if (sprites.animations.size() > max_animations)
        fail(where, "the animations are past the limit of {}", max_animations);
    std::set<std::string_view> names;
    for (const Animation& animation : sprites.animations)
        if (!names.insert(animation.name).second)
            job.warn(where,
                     fmt::format("two animations are named '{}', and a game finds only the first", animation.name));
    return sprites;
}

void run_encode(const Arguments& arguments, Job& job) {
    check_usage(arguments);
    const std::vector<Target> targets =
        job.targets(arguments.has(raw) ? Formats{"rle", "h", "raw", "bin"} : Formats{"rle", "h"});
    std::vector<Color> colors;
    if (const auto path = arguments[palette]) colors = load_palette(job.open(*path), job);
    std::vector<Artwork> art = load_inputs(arguments, job);
    if (const auto color = arguments[key]; color && !apply_key(art, *color))
        job.warn(arguments.inputs[0], fmt::format("no pixel has the --key color {}", *color));
    for (const Artwork& one : art) warn_of_gaps(one, job);

    Bytes bytes;
    std::vector<std::string> names;
    if (arguments.has(raw)) {
        bytes = encode_raw(std::move(art), colors, job);
    } else {
        const Sprites sprites = make_sprites(std::move(art), colors, arguments, job);
        bytes = sprite_file_bytes(sprites, targets[0].path);
        for (const Animation& animation : sprites.animations) names.push_back(animation.name);
    }
    for (const Target& target : targets) {
        if (target.format == "h")
            write_c_header(job.create(target), {stem_of(target.path), "rle", bytes, "anim", names});
        else
            job.create(target).write(bytes);
    }
}

void run_decode(const Arguments& arguments, Job& job) {
    const Target target = job.target(image_extensions());
    const InputPtr input = job.open(arguments.inputs[0]);
    const Sprites sprites = read_sprites(*input);
    const auto index = arguments[frame_index];
    if (index && *index >= std::ssize(sprites.frames))
        fail(input->where(), "there is no frame {}; the file has {}, counting from 0", *index,
             count_of(std::ssize(sprites.frames), "frame"));
    save_image(job.create(target), target.format,
               index ? sprites.image_of(*index) : sprites.whole_sheet(input->where()), job);
}

void run_info(const Arguments& arguments, Job& job) {
    const InputPtr input = job.open(arguments.inputs[0]);
    const Sprites sprites = read_sprites(*input);
    job.console().report((arguments.has(flag::json) ? info_json : info_text)(sprites, input->size()));
}

}  // namespace

Tool this_tool() {
    return {
        "rleencode",
        "turn sprite sheets into run-length encoded sprites",
        {
            {"",
             "SHEET...",
             "encode sheets, loose frames or animations into one file",
             {&flag::outputs, &flag::format, &frame, &margin, &spacing, &sheet, &key, &palette, &anim, &pivot, &raw},
             {"hero.png --frame 16x16 --anim walk=0-3@120 -o hero.rle", "hero.png --sheet hero.json -o hero.h"},
             run_encode},
            {"decode",
             "IN.rle",
             "give back the sheet, or one frame",
             {&flag::output, &flag::format, &frame_index},
             {"decode hero.rle --index 2 -o frame.png"},
             run_decode},
            {"info", "IN.rle", "list the frames and animations", {&flag::json}, {"info hero.rle"}, run_info},
        }};
}

}  // namespace gk
