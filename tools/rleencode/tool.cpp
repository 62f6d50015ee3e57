#include "common/tool.hpp"

#include "base/paths.hpp"
#include "imageio/image_file.hpp"
#include "interop/c_header.hpp"
#include "rleencode/art_flags.hpp"
#include "rleencode/atlas.hpp"
#include "rleencode/info.hpp"
#include "sprite/sprite_file.hpp"

namespace gk {
namespace {

const FlagSpec raw{"--raw", "write only the rows of runs, for old engines"};
const Flag frame_index{"--index", value::integer(0, INT32_MAX), "only this frame, counting from 0"};

Sprites make_sprites(std::vector<Artwork> art, const std::vector<Color>& colors, const Arguments& arguments, Job& job) {
    const Location where = arguments.inputs.back();
    std::vector<int> durations;
    for (const Artwork& one : art)
        for (const Cut& cut : one.cuts) durations.push_back(cut.milliseconds);
    Sprites sprites = encode_sprites(std::move(art), colors, job);
    if (const auto feet = arguments[flag::pivot])
        for (Frame& one : sprites.frames) one.pivot = *feet;
    std::vector<NumberedFrame> frames(durations.size());
    for (int i = 0; i < std::ssize(frames); ++i) frames[i] = {{i, durations[i]}, sprites.frame_names[i]};
    for (const AnimRequest& request : arguments.all(flag::anim))
        add_animation(sprites.animations, request, frames, where);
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
    const ArtRequest request = art_request(arguments);
    if (arguments.has(raw))
        arguments.forbid({&flag::anim, &flag::pivot}, "can't be used with --raw, which holds only rows");
    const std::vector<Target> targets =
        job.targets(arguments.has(raw) ? Formats{"rle", "h", "raw", "bin"} : Formats{"rle", "h"});
    const std::vector<Color> colors = asked_palette(arguments, job);
    std::vector<Artwork> art = load_art(request, job);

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
    return {"rleencode",
            "turn sprite art into run-length encoded sprites or an atlas",
            {
                {"",
                 "SHEET...",
                 "encode sheets, loose frames or animations into one file",
                 Flags{&flag::outputs, &flag::format} + art_flags() + Flags{&raw},
                 {"hero.png --frame 16x16 --anim walk=0-3@120 -o hero.rle", "hero.png --sheet hero.json -o hero.h"},
                 run_encode},
                atlas_command(),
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
