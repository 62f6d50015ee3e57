#include "lvlpack/check.hpp"

#include "autotile/int_grid.hpp"
#include "autotile/overworld_rules.hpp"
#include "autotile/tile_codes.hpp"
#include "autotile/tile_roles.hpp"
#include "base/json_tree.hpp"
#include "base/paths.hpp"
#include "imageio/image_file.hpp"
#include "lvlpack/level_files.hpp"
#include "map/flaw.hpp"
#include "scenes/proof_picture.hpp"
#include "scenes/runner_picture.hpp"
#include "search/check.hpp"
#include "search/quest_proof.hpp"
#include "search/solver.hpp"

namespace gk {
namespace {

const FlagSpec solve{"--solve", "prove that each level can be won, and look for traps"};
const FlagSpec guards{"--guards", "solve runner levels with their guards on"};
const Flag budget{"--budget", value::integer(1, 100'000'000, "STATES"), "how far the solver searches in each level"};
const Flag margin{"--margin", value::integer(0, max_margin, "PERCENT"),
                  "solve a platformer with a lower speed and jump"};
const FlagSpec strict{"--strict", "fail on a trap, a doubtful map, or a level neither won nor proved broken"};
const Flag replays{"--replays", value::path("DIR"), "write a winning replay for each winnable level"};
const Flag pictures{"--pictures", value::path("DIR"), "draw each level with its route, its reach and its problems"};

struct Checked {
    Legend legend;
    std::vector<Map> levels;
};

Checked read_checked(const Arguments& arguments, Job& job) {
    const std::optional<Legend> legend = legend_of(arguments, job);
    const std::string& first = arguments.inputs[0];
    const InputPtr only = arguments.inputs.size() == 1 && !is_folder(first) ? job.open(first) : nullptr;
    if (only && format_of(*only).holds == MapFormat::levels) {
        std::vector<Map> levels = maps_in(read_map_file(only, MapReading(job, {legend}), job), std::nullopt, first);
        return {legend.value_or(*levels[0].legend), std::move(levels)};
    }
    std::vector<Map> levels = read_level_files(legend, arguments, job);
    check_flaws(levels, Use::tiles, job);
    refuse_shared_names(levels);
    if (!legend && std::ranges::all_of(levels, is_overworld)) return {{}, std::move(levels)};
    std::ranges::for_each(levels, keep_int_grids);
    settle_codes(levels, legend, max_kinds, job);
    return {*levels[0].legend, std::move(levels)};
}

/// What a verdict leaves out, if anything.
std::string note_on(const Legend& legend, const CheckOptions& options) {
    if (!options.solve) return "";
    if (!legend.movement)
        return legend.game == Game::runner && !options.guards ? "the solver plays with guards off" : "";
    const bool is_lowered = options.margin > 0 && legend.movement->type == Movement::platformer;
    return fmt::format("a verdict is for the legend's rules{}, with no enemies or moving platforms",
                       is_lowered ? fmt::format(" less a margin of {}%", options.margin) : "");
}

std::string_view verdict_of(const Finding& finding) {
    return verdict_names[static_cast<int>(finding.verdict)];
}

std::vector<std::string> listed_problems(const Finding& finding) {
    std::vector<std::string> lines;
    for (size_t i = 0; i < std::min(finding.problems.size(), most_listed_problems); ++i)
        lines.push_back(finding.problems[i].located());
    if (lines.size() < finding.problems.size()) lines.emplace_back("there are more problems than these");
    return lines;
}

std::string text_report(std::span<const Map> levels, std::span<const Finding> findings, const std::string& note) {
    std::string text;
    for (size_t i = 0; i < findings.size(); ++i) {
        text += fmt::format("{}: {}\n", printable(levels[i].name), verdict_of(findings[i]));
        for (const std::string& problem : listed_problems(findings[i]))
            text += fmt::format("    {}\n", printable(problem));
    }
    std::vector<std::string> counts;
    for (const std::string_view verdict : verdict_names)
        if (const auto count = std::ranges::count(findings, verdict, verdict_of); count > 0)
            counts.push_back(fmt::format("{} {}", count, verdict));
    return text + join(counts) + (note.empty() ? "\n" : fmt::format("; {}\n", note));
}

std::string json_report(std::span<const Map> levels, std::span<const Finding> findings, const std::string& note) {
    Json report{{"levels", Json::array()}};
    for (size_t i = 0; i < findings.size(); ++i)
        report["levels"].push_back({{"name", levels[i].name},
                                    {"verdict", verdict_of(findings[i])},
                                    {"problems", listed_problems(findings[i])}});
    if (!note.empty()) report["note"] = note;
    return one_line(report);
}

void require_rules(const Legend& legend, std::span<const Map> levels, const Arguments& arguments, Job& job) {
    if (!has_rules(legend) && !std::ranges::all_of(levels, is_overworld)) {
        const std::string_view advice =
            legend.describes_game()
                ? R"(the legend doesn't say how the hero moves; add "movement": {"type": "topdown"}, or a platformer's)"
                : "no game's rules apply to these levels; name the game with --legend";
        if (arguments.has(solve) || arguments.has(strict)) fail(arguments.inputs[0], "{}", advice);
        job.warn(arguments.inputs[0], advice);
    }
    if (legend.game != Game::runner) arguments.forbid({&guards}, "is for runner levels");
    if (legend.movement) return;
    arguments.forbid({&margin}, R"(is for a legend with roles and a "movement")");
    if (legend.game != Game::runner)
        arguments.forbid({&pictures}, R"(is for a legend with roles and a "movement", or for runner levels)");
}

Image picture_of(const Map& map, const Finding& finding, int percent) {
    if (!map.legend->movement) return runner_picture(level_of(map).grid, finding.replay, finding.problems);
    const Level level = played_level(map);
    return proof_picture(level, {level, map.legend, percent}, finding);
}

/// They are kept even if the check fails, which is when they are needed.
void write_pictures(const std::string& folder, const Legend& legend, std::span<const Map> levels,
                    std::span<const Finding> findings, int percent, Job& job) {
    for (size_t i = 0; i < levels.size(); ++i) {
        if (is_overworld(levels[i]) && !legend.movement) continue;
        save_image(job.create({fmt::format("{}/{}.png", folder, safe_file_name(levels[i].name)), "png"}), "png",
                   picture_of(levels[i], findings[i], percent), job);
        job.commit_newest();
    }
}

void write_replay(const std::string& folder, const Map& level, const Replay& replay, Job& job) {
    if (const int ticks = replay.ticks(); ticks > max_ticks)
        return job.warn(
            level.where,
            fmt::format("it can be won, but in {} ticks and a replay holds {}, a day of play; left out: its replay",
                        ticks, max_ticks));
    OutputFile& file = job.create({fmt::format("{}/{}.replay", folder, safe_file_name(level.name)), "replay"});
    file.print(replay_text(replay));
    file.close();
}

/// What `--strict` fails on, and are otherwise warnings.
std::vector<std::string> doubts_of(const Finding& finding) {
    std::vector<std::string> doubts = finding.doubts;
    if (finding.verdict == Verdict::winnable && !finding.problems.empty())
        doubts.push_back(finding.problems[0].located());
    if (finding.verdict == Verdict::unknown) doubts.push_back("neither won nor proved broken; " + finding.advice);
    return doubts;
}

void run_check(const Arguments& arguments, Job& job) {
    if (!arguments.has(solve)) arguments.forbid({&guards, &budget, &replays, &margin}, "needs --solve");
    const auto [legend, levels] = read_checked(arguments, job);
    require_rules(legend, levels, arguments, job);
    const CheckOptions options{
        .solve = arguments.has(solve),
        .budget = arguments[budget].value_or(legend.movement ? quest::usual_budget : runner::usual_budget),
        .margin = arguments[margin].value_or(0),
        .keeps_reach = arguments.has(pictures),
        .guards = arguments.has(guards)};
    const std::vector<Finding> findings = check_levels(legend, levels, options, job);
    job.console().report(
        (arguments.has(flag::json) ? json_report : text_report)(levels, findings, note_on(legend, options)));
    if (const auto folder = arguments[pictures]) write_pictures(*folder, legend, levels, findings, options.margin, job);

    std::vector<std::string> failures;
    for (size_t i = 0; i < findings.size(); ++i) {
        const Finding& finding = findings[i];
        const Location& where = levels[i].where;
        const bool goes_by_codes = legend.game != Game::none && !is_overworld(levels[i]);
        if (goes_by_codes && levels[i].coarse)
            job.warn(where, "a tile that the legend doesn't name is taken for its first kind");
        if (const size_t layers = levels[i].cell_layers().size(); goes_by_codes && layers > 1)
            job.warn(where, fmt::format("only the first of its {} layers is checked", layers));
        if (finding.verdict == Verdict::broken) failures.push_back(where.part(finding.problems[0].located()).text());
        for (const std::string& doubt : doubts_of(finding)) {
            if (arguments.has(strict))
                failures.push_back(where.part(doubt).text());
            else
                job.warn(where, doubt);
        }
        if (const auto folder = arguments[replays]; folder && finding.replay)
            write_replay(*folder, levels[i], *finding.replay, job);
    }
    for (size_t i = 0; i + 1 < failures.size(); ++i) job.console().error(failures[i]);
    if (!failures.empty()) fail({}, "{}", failures.back());
}

}  // namespace

Command check_command() {
    return {"check",
            "LEVEL...",
            "check a pack or loose levels by their game's rules",
            level_file_flags + Flags{&solve, &guards, &budget, &margin, &strict, &replays, &pictures, &flag::json},
            {"check game.lvp --solve --guards --strict --replays replays",
             "check levels --legend game.json --solve --margin 10 --pictures proofs"},
            run_check};
}

}  // namespace gk
