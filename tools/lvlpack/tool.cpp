#include "common/tool.hpp"

#include <unordered_map>

#include "base/paths.hpp"
#include "common/level_output.hpp"
#include "grids/grid_writer.hpp"
#include "lvlpack/check.hpp"
#include "lvlpack/info.hpp"
#include "lvlpack/level_files.hpp"

namespace gk {
namespace {

const FlagSpec raw{"--raw", "write one level's bare nibbles"};

const Formats level_formats{"txt", "csv", "lvl", "tmx", "tmj"};

LevelSet read_levels_to_pack(const Arguments& arguments, Job& job) {
    const std::optional<Legend> legend = legend_of(arguments, job);
    std::vector<DraftLevel> drafts = read_level_files(legend, arguments, job);
    for (const DraftLevel& draft : drafts) draft.warn_of_losses(job);
    return resolve_levels(std::move(drafts), legend);
}

void write_raw(const Arguments& arguments, Job& job) {
    const std::string path = arguments.required(flag::outputs);
    if (arguments.all(flag::outputs).size() > 1) fail_usage("--raw writes one file; give one -o");
    LevelSet set = read_levels_to_pack(arguments, job);
    if (set.levels.size() > 1) fail_usage("--raw holds one level, but {} were given", set.levels.size());
    if (set.levels[0].layers.size() > 1) fail(set.levels[0].where, "--raw holds one layer, but the level has more");
    beyond_cells(set.levels[0]).warn(job, set.levels[0].where, "--raw holds only cells");
    write_nibble_grid(job.create({path, "raw"}), as_lazy(std::move(set.levels[0])), nibble_order_of(arguments), job);
}

void run_pack(const Arguments& arguments, Job& job) {
    if (arguments.has(raw)) return write_raw(arguments, job);
    const std::vector<Target> targets = job.targets({"lvp", "h"});
    LevelSet set = read_levels_to_pack(arguments, job);
    refuse_shared_names(set.levels);
    std::vector<LazyLevel> levels;
    levels.reserve(set.levels.size());
    for (Level& level : set.levels) levels.push_back(as_lazy(std::move(level)));
    LevelWriter writer(set.legend, std::nullopt, job);
    for (const Target& target : targets) writer.write_all(levels, target);
}

void run_unpack(const Arguments& arguments, Job& job) {
    const std::string path = arguments.required(flag::output);
    const std::string format = job.target("-", level_formats).format;
    const PackReader pack(job.open(arguments.inputs[0]));
    LevelWriter writer(pack.legend(), std::nullopt, job);
    if (const auto number = arguments[flag::level]) {
        writer.write_one(pack.level(*number - 1), job.target(level_formats), path);
        return writer.warn_of_losses(path);
    }
    if (path == "-" && pack.count() > 1)
        fail_usage("the pack has {} levels; choose one with --level, or name a folder", pack.count());
    if (path == "-" || (std::ranges::count(level_formats, extension_of(path)) > 0 && !is_folder(path)))
        return writer.write_all(pack.levels(), job.target(level_formats));
    std::unordered_map<std::string, int> files;
    for (int index = 0; index < pack.count(); ++index) {
        const LazyLevel level = pack.level(index);
        const auto [file, added] =
            files.try_emplace(fmt::format("{}/{}.{}", path, safe_file_name(level.name), format), index);
        if (!added)
            fail(level.where, "it and level {} would both be {}; unpack them with --level", file->second + 1,
                 file->first);
        writer.write_one(level, {file->first, format}, path + "/cells");
        job.progress(index + 1, pack.count());
    }
    writer.warn_of_losses(path);
}

void run_info(const Arguments& arguments, Job& job) {
    const PackReader pack(job.open(arguments.inputs[0]));
    job.console().report(arguments.has(flag::json) ? pack_info_json(pack) : pack_info_text(pack));
}

}  // namespace

Tool this_tool() {
    return {"lvlpack",
            "pack levels two cells a byte, and prove that they can be won",
            {
                {"pack",
                 "LEVEL...",
                 "pack text, CSV, binary and Tiled levels, or folders of them",
                 Flags{&flag::outputs, &flag::format, &raw} + level_file_flags,
                 {"pack levels --legend runner -o game.lvp"},
                 run_pack},
                {"unpack",
                 "PACK",
                 "write a pack's levels into a folder, or one of them to a file",
                 {&flag::output, &flag::format, &flag::level},
                 {"unpack game.lvp -o maps --format tmx", "unpack game.lvp --level 2 -o second.csv"},
                 run_unpack},
                {"info", "PACK", "list a pack's legend and levels", {&flag::json}, {"info game.lvp"}, run_info},
                check_command(),
            }};
}

}  // namespace gk
