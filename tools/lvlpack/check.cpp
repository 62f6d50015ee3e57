#include "lvlpack/check.hpp"

#include "autotile/int_grid.hpp"
#include "autotile/tile_codes.hpp"
#include "base/json_tree.hpp"
#include "base/paths.hpp"
#include "lvlpack/level_files.hpp"
#include "map/flaw.hpp"
#include "search/check.hpp"
#include "search/solver.hpp"

namespace gk {
namespace {

const FlagSpec solve{"--solve", "prove that each level can be won, playing with guards off"};
const Flag budget{"--budget", value::integer(1, 100'000'000, "STATES"), "how far the solver searches in each level"};
const FlagSpec strict{"--strict", "fail on a level that is neither won nor proved broken"};
const Flag replays{"--replays", value::text("DIR"), "write a winning replay for each winnable level"};

constexpr std::string_view solver_note = "the solver plays with guards off";

struct Checked {
    Game game = Game::none;
    std::vector<Map> levels;
};

Checked read_checked(const Arguments& arguments, Job& job) {
    const std::optional<Legend> legend = legend_of(arguments, job);
    const std::string& first = arguments.inputs[0];
    const InputPtr only = arguments.inputs.size() == 1 && !is_folder(first) ? job.open(first) : nullptr;
    if (only && format_of(*only).holds == MapFormat::levels) {
        std::vector<Map> levels = maps_in(format_of(*only).read(only, MapReading(job), job), std::nullopt, first);
        return {legend.value_or(*levels[0].legend).game, std::move(levels)};
    }
    std::vector<Map> levels = read_level_files(legend, arguments, job);
    check_flaws(levels, Use::tiles, job);
    std::ranges::for_each(levels, keep_int_grids);
    settle_codes(levels, legend, max_kinds, job);
    refuse_shared_names(levels);
    return {levels[0].legend->game, std::move(levels)};
}

std::string_view verdict_of(const Finding& finding) {
    return verdict_names[static_cast<int>(finding.verdict)];
}

std::string text_report(const Checked& checked, const std::vector<Finding>& findings, bool solved) {
    std::string text;
    for (size_t i = 0; i < findings.size(); ++i) {
        text += fmt::format("{}: {}\n", printable(checked.levels[i].name), verdict_of(findings[i]));
        for (const std::string& problem : findings[i].problems) text += fmt::format("    {}\n", printable(problem));
    }
    std::vector<std::string> counts;
    for (const std::string_view verdict : verdict_names)
        if (const auto count = std::ranges::count(findings, verdict, verdict_of); count > 0)
            counts.push_back(fmt::format("{} {}", count, verdict));
    return text + join(counts) + (solved ? fmt::format("; {}\n", solver_note) : "\n");
}

std::string json_report(const Checked& checked, const std::vector<Finding>& findings, bool solved) {
    Json report{{"levels", Json::array()}};
    for (size_t i = 0; i < findings.size(); ++i)
        report["levels"].push_back({{"name", checked.levels[i].name},
                                    {"verdict", verdict_of(findings[i])},
                                    {"problems", findings[i].problems}});
    if (solved) report["note"] = solver_note;
    return one_line(report);
}

void run_check(const Arguments& arguments, Job& job) {
    if (!arguments.has(solve)) arguments.forbid({&budget, &replays}, "needs --solve");
    const Checked checked = read_checked(arguments, job);
    if (checked.game == Game::none) {
        const std::string_view advice = "no game's rules apply to these levels; name the game with --legend";
        if (arguments.has(solve) || arguments.has(strict)) fail(arguments.inputs[0], "{}", advice);
        job.warn(arguments.inputs[0], advice);
    }
    const std::vector<Finding> findings = check_levels(
        checked.game, checked.levels, {arguments.has(solve), arguments[budget].value_or(runner::usual_budget)}, job);
    const bool solved = arguments.has(solve) && checked.game == Game::runner;
    job.console().report((arguments.has(flag::json) ? json_report : text_report)(checked, findings, solved));
    std::vector<std::string> failures;
    for (size_t i = 0; i < findings.size(); ++i) {
        const Finding& finding = findings[i];
        const Location& where = checked.levels[i].where;
        const std::string_view undecided =
            "neither won nor proved broken; it may need a guard's help, or a larger --budget";
        if (checked.game != Game::none && checked.levels[i].coarse)
            job.warn(where, "a tile that the legend doesn't name is taken for its first kind");
        if (const size_t layers = checked.levels[i].cell_layers().size(); checked.game != Game::none && layers > 1)
            job.warn(where, fmt::format("only the first of its {} layers is checked", layers));
        if (finding.verdict == Verdict::broken) failures.push_back(where.part(finding.problems[0]).text());
        if (finding.verdict == Verdict::unknown && arguments.has(strict))
            failures.push_back(where.part(undecided).text());
        if (finding.verdict == Verdict::unknown && !arguments.has(strict)) job.warn(where, undecided);
        if (!finding.replay || !arguments.has(replays)) continue;
        if (const int ticks = finding.replay->ticks(); ticks > max_ticks) {
            job.warn(
                where,
                fmt::format("it can be won, but in {} ticks and a replay holds {}, a day of play; left out: its replay",
                            ticks, max_ticks));
            continue;
        }
        OutputFile& file = job.create(
            {fmt::format("{}/{}.replay", arguments.required(replays), safe_file_name(checked.levels[i].name)),
             "replay"});
        file.print(replay_text(*finding.replay));
        file.close();
    }
    for (size_t i = 0; i + 1 < failures.size(); ++i) job.console().error(failures[i]);
    if (!failures.empty()) fail({}, "{}", failures.back());
}

}  // namespace

Command check_command() {
    return {"check",
            "LEVEL...",
            "check a pack or loose levels by their game's rules",
            level_file_flags + Flags{&solve, &budget, &strict, &replays, &flag::json},
            {"check game.lvp --solve --strict --replays replays"},
            run_check};
}

}  // namespace gk
