#include "common/tool.hpp"

#include "base/json_tree.hpp"
#include "common/map_flags.hpp"
#include "imageio/image_file.hpp"
#include "lvlplay/player.hpp"
#include "map/losses.hpp"
#include "render/map_picture.hpp"

namespace gk {
namespace {

const Flag mode{"--mode", value::choice<Mode>(mode_names), "what to do with the file (default: by its kind)"};
const Flag sprites{"--sprites", value::path(), "the hero's .rle, .aseprite file or atlas"};
const Flag window{"--window", value::size(max_window_side),
                  "in pixels, or a dense display's points (default 1280x800)"};
const FlagSpec fullscreen{"--fullscreen", "fill the screen"};
const FlagSpec mute{"--mute", "play no sound"};
const FlagSpec no_guards{"--no-guards", "play the runner with no guards"};
const Flag enemies{"--enemies", value::integer(0, max_enemies), "how many the arena starts with (default 500)"};
const Flag record{"--record", value::path(), "write a replay at the end"};
const Flag replay{"--replay", value::path(), "play a replay, with the options that it recorded"};
const FlagSpec headless{"--headless", "open no window; run the replay or --ticks, and report as JSON"};
const Flag ticks{"--ticks", value::integer(0, max_ticks), "stop after N ticks, of which there are 60 a second"};
const Flag screenshot{"--screenshot", value::path(), "write the last frame as an image"};
const Flag zoom{"--scale", value::millionths(0.000001, 256), "the size of a pixel (default 1)"};

constexpr Size usual_window{1280, 800};

Launch launch_of(const Arguments& arguments) {
    Launch launch{.mode = arguments[mode],
                  .tileset = arguments[flag::tileset],
                  .sprites = arguments[sprites],
                  .legend = arguments[flag::legend]};
    if (!arguments.inputs.empty()) launch.file = arguments.inputs[0];
    if (!launch.file) arguments.forbid({&flag::legend}, "needs a level to play");
    if (const auto level = arguments[flag::level]) launch.level = *level - 1;
    launch.setup = {.seed = arguments[flag::seed], .guards = !arguments.has(no_guards), .enemies = arguments[enemies]};
    return launch;
}

/// The replay's options take over. A flag may repeat one, but not differ from it.
void follow_replay(PlayOptions& options, Input& input) {
    Replay given = read_replay(input);
    const Setup& asked = options.launch.setup;
    const auto agree = [&](bool same, const FlagSpec& flag) {
        if (!same) fail(input.where(), "the replay was recorded with another {}; leave the flag out", flag.name);
    };
    agree(options.launch.mode.value_or(given.setup.mode) == given.setup.mode, mode);
    agree(!asked.seed || asked.seed == given.setup.seed.value_or("1"), flag::seed);
    agree(asked.guards || !given.setup.guards, no_guards);
    agree(!asked.enemies || asked.enemies == given.setup.enemies, enemies);
    options.launch.mode = given.setup.mode;
    options.launch.setup = given.setup;
    options.launch.replay = input.where();
    options.window = given.setup.window.value_or(options.window);
    options.input = std::move(given.input);
}

std::string report_of(const Played& played) {
    Json report{{"result", outcome_names[static_cast<int>(played.outcome)]},
                {"ticks", played.ticks},
                {"score", played.status.score}};
    for (const auto& [name, count] : played.status.counts) report[name] = count;
    return one_line(report);
}

void run_play(const Arguments& arguments, Job& job) {
    PlayOptions options{.launch = launch_of(arguments),
                        .window = arguments[window].value_or(usual_window),
                        .fullscreen = arguments.has(fullscreen),
                        .muted = arguments.has(mute),
                        .ticks = arguments[ticks],
                        .screenshot = arguments.has(screenshot)};
    if (const auto path = arguments[replay]) follow_replay(options, *job.open(*path));
    // Both are opened first, so that a game is not played to its end only to be lost.
    const Target picture =
        options.screenshot ? job.target(arguments.required(screenshot), image_extensions()) : Target{};
    Output* const picture_file = options.screenshot ? &job.create(picture) : nullptr;
    Output* const replay_file = arguments.has(record) ? &job.create({arguments.required(record), "replay"}) : nullptr;

    const Played played = (arguments.has(headless) ? play_headless : play_in_window)(options, job);
    if (replay_file != nullptr) replay_file->print(replay_text(played.recording));
    if (picture_file != nullptr) save_image(*picture_file, picture.format, played.screenshot, job);
    if (arguments.has(headless) && picture.path != "-" && arguments[record] != "-")
        job.console().report(report_of(played));
}

void run_render(const Arguments& arguments, Job& job) {
    const Target target = job.target(image_extensions());
    const Launch launch = launch_of(arguments);
    const Content content = open_content(launch, job);
    const std::vector<Map> maps = content.picture(launch.level);
    Losses losses;
    for (const Map& map : maps) losses.add(lost_as_picture(map));
    losses.add_if(content.level_count() > std::ssize(maps) && !arguments.has(flag::level),
                  count_of(content.level_count() - 1, "more level") + " (choose one with --level)");
    losses.warn(job, content.where(), "a picture shows the tiles and images of one level");
    const int scale = arguments[zoom].value_or(full_size);
    const Size size = map_picture_size(maps, scale, maps.size() > 1 ? content.where() : maps[0].where);
    write_map_picture(maps, scale, *create_image(job.create(target), target.format, {size}, job), job);
}

}  // namespace

Tool this_tool() {
    return {"lvlplay",
            "view and play maps, level packs and sprites",
            {
                {"",
                 "[FILE]",
                 "open a pack, a map or a sprite file, or else the menu of bundled games",
                 {&mode, &flag::legend, &flag::level, &flag::seed, &flag::tileset, &sprites, &window, &fullscreen,
                  &mute, &no_guards, &enemies, &record, &replay, &headless, &ticks, &screenshot},
                 {"island.tmx", "level1.txt --legend game.json", "--mode arena --seed 7",
                  "game.lvp --headless --replay level1.replay"},
                 run_play},
                {"render",
                 "MAP",
                 "draw a whole map, world or level as an image",
                 {&flag::output, &flag::format, &flag::level, &zoom, &flag::tileset, &flag::legend},
                 {"render island.tmx --scale 0.25 -o island.png"},
                 run_render},
            }};
}

}  // namespace gk
