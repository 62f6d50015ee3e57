#include "search/check.hpp"

#include "autotile/overworld_rules.hpp"
#include "autotile/role_doubts.hpp"
#include "autotile/tile_roles.hpp"
#include "base/item_host.hpp"
#include "games/dungeon/dungeon.hpp"
#include "search/doors.hpp"
#include "search/guard_solver.hpp"
#include "search/quest_proof.hpp"
#include "search/runner_check.hpp"
#include "search/runner_proof.hpp"

namespace gk {
namespace {

Finding finding_of(std::vector<Problem> problems) {
    return {.verdict = problems.empty() ? Verdict::ok : Verdict::broken, .problems = std::move(problems)};
}

/// A terrain set has tiles only between each terrain and the next, unless it is an overlay.
std::vector<Problem> terrain_problems(const Map& level) {
    constexpr int strip_rows = 64;
    std::vector<Problem> problems;
    if (find_property(level.properties, overlay_property) != nullptr) return problems;
    for (int top = 0; top < level.size.height && problems.size() <= most_listed_problems; top += strip_rows) {
        const Rect strip = intersect(whole(level.size), {0, top, level.size.width, strip_rows});
        const Grid cells = with_border(level.codes(), strip);
        for_each_point(cells.bounds().grown(-1), [&](Point p) {
            uint8_t lowest = cells[p];
            for (const Point step : neighbors8) lowest = std::min(lowest, cells[p + step]);
            if (cells[p] > lowest + 1 && problems.size() <= most_listed_problems)
                problems.push_back(
                    {p + Point{-1, top - 1},
                     fmt::format("terrain {} touches terrain {}, and no tile joins them; put terrain {} between",
                                 cells[p], lowest, lowest + 1)});
        });
    }
    return problems;
}

Finding check_floor(std::span<const Level> floors, size_t index, const CheckOptions& options) {
    Finding finding = finding_of(dungeon::floor_problems(floors, index));
    if (!options.solve || finding.verdict == Verdict::broken) return finding;
    const auto played = floors.subspan(index, std::min<size_t>(2, floors.size() - index));
    Replay replay{setup_for(Mode::dungeon, played), dungeon::way_down(floors[index])};
    dungeon::Descent descent({played.begin(), played.end()});
    for (ReplayCursor cursor(replay.input); !cursor.ended();) descent.step(cursor.next());
    if (descent.outcome() != Outcome::won)
        return {.verdict = Verdict::unknown, .advice = "the walk to its stairs failed"};
    return {.verdict = Verdict::winnable, .replay = std::move(replay)};
}

/// Why the search with guards may have failed.
std::string guarded_advice(const Grid& level, const runner::Examination& found) {
    if (level.size().area() > runner::most_guarded_cells && std::ranges::count(level.values(), runner::guard) > 0)
        return fmt::format("it has {} cells, and the search with guards takes up to {}", level.size().area(),
                           runner::most_guarded_cells);
    return fmt::format("{}, or try a larger --budget", found.has_guard_free_route
                                                           ? "it can be won with guards off; move a guard"
                                                           : "no win was found with guards off either; open a way");
}

Finding check_runner(const Level& level, const CheckOptions& options) {
    runner::Examination found =
        options.solve ? runner::examine(level.grid, {.budget = options.budget, .with_guards = options.guards})
                      : runner::Examination{runner::proven_problems(level.grid)};
    Finding finding = finding_of(found.problems);
    if (found.win) {
        finding.verdict = Verdict::winnable;
        finding.replay = {setup_for(Mode::runner, {&level, 1}), std::move(*found.win)};
        finding.replay->setup.guards = options.guards;
    } else if (options.solve && finding.verdict != Verdict::broken) {
        finding.verdict = Verdict::unknown;
        finding.advice =
            options.guards ? guarded_advice(level.grid, found) : "it may need a guard's help, or a larger --budget";
    }
    return finding;
}

/// The first wall or shut door in the top row that the hero passes above.
std::optional<Point> wall_passed_over(const quest::Course& course, const std::vector<Hold>& route) {
    quest::Attempt attempt(course);
    for (ReplayCursor cursor(route); course.is_platformer() && !cursor.ended();) {
        attempt.step(cursor.next());
        const Point top{cell_of(attempt.feet()).x, 0};
        if (attempt.feet().y <= 0 && course.blocks(top, attempt.held)) return top;
    }
    return std::nullopt;
}

Finding check_course(const Map& map, const CheckOptions& options, Host& host) {
    const Level level = played_level(map);
    const quest::Course course(level, map.legend, options.margin);
    const bool is_searched = options.solve && course.faults.empty();
    quest::Proof proof = is_searched ? quest::prove(course, options.budget) : quest::Proof{.problems = course.faults};
    Finding finding = finding_of(proof.problems);
    if (is_searched && proof.problems.empty()) finding.verdict = Verdict::unknown;
    finding.advice = "pass a larger --budget, or split the level";
    finding.doubts = doubts_about(map, level);
    if (is_searched && finding.verdict == Verdict::broken && course.is_platformer() && options.margin > 0)
        finding.problems[0].text += fmt::format(" (with a margin of {}%)", options.margin);
    if (proof.route) {
        if (const auto wall = wall_passed_over(course, *proof.route))
            host.warn(map.where.cell(*wall),
                      "the route goes over this cell, above the map; if your game has a ceiling there, "
                      "add a solid row on top");
        finding.verdict = Verdict::winnable;
        finding.replay = {quest::setup_for({&course, 1}, options.margin), *proof.route};
    }
    if (options.keeps_reach) finding.reach = std::move(proof.reach);
    return finding;
}

}  // namespace

std::vector<Finding> check_levels(const Legend& legend, std::span<const Map> levels, const CheckOptions& options,
                                  Host& host) {
    const Game game = legend.game;
    std::vector<Level> floors;
    if (game == Game::dungeon) std::ranges::transform(levels, std::back_inserter(floors), level_of);
    std::vector<Finding> findings(levels.size());
    for_each_item(host, static_cast<int>(levels.size()), [&](int item, Host& item_host) {
        if (is_overworld(levels[item]) && !legend.movement) {
            findings[item] = finding_of(door_problems(levels[item]));
            findings[item].doubts = house_doubts(levels[item]);
            return;
        }
        if (legend.movement) findings[item] = check_course(levels[item], options, item_host);
        if (game == Game::runner) findings[item] = check_runner(level_of(levels[item]), options);
        if (game == Game::dungeon) findings[item] = check_floor(floors, item, options);
        if (game == Game::terrain) findings[item] = finding_of(terrain_problems(levels[item]));
    });
    return findings;
}

}  // namespace gk
