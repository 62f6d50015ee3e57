// Proofs that a runner level can be won, and that it can't.

#include "base/text.hpp"
#include "level/flood.hpp"
#include "search/guard_solver.hpp"
#include "search/runner_check.hpp"
#include "search/runner_proof.hpp"
#include "support/corpus.hpp"
#include "support/fields.hpp"
#include "support/host.hpp"

namespace gk::runner {
namespace {

std::string problems_of(const Rows& rows, decltype(&proven_problems) prove = proven_problems) {
    std::string text;
    for (const Problem& problem : prove(field(rows))) text += problem.located() + '\n';
    return text;
}

/// Plays a win with guards, and counts the ticks after which `holds(attempt)`.
template <class Holds>
int ticks_of_win_when(const Rows& rows, Holds holds) {
    const auto win = examine(field(rows), {.budget = 1'000'000, .with_guards = true}).win;
    REQUIRE(win);
    Attempt attempt(field(rows), true);
    int ticks = 0;
    for (ReplayCursor cursor(win.value()); !cursor.ended();) {
        attempt.step(cursor.next());
        ticks += holds(attempt) ? 1 : 0;
    }
    REQUIRE(attempt.outcome == Outcome::won);
    return ticks;
}

}  // namespace

TEST_CASE("each proof that a level is broken names its cell") {
    CHECK_THAT(problems_of({"..G"}), has("no hero"));
    CHECK_THAT(problems_of({"M.M"}), has("cell 2,0: another hero, after the one at cell 0,0"));
    CHECK_THAT(problems_of({"M.BGB"}), has("cell 3,0: this gold can't be reached; it is sealed"));
    CHECK_THAT(problems_of({"..G", "M.."}), has("cell 2,0: this gold can't be reached"));
    CHECK_THAT(problems_of({".M.", "GBG"}), has("no way from this gold to the gold at cell"));
    CHECK_THAT(problems_of({"..B", "MGX"}), has("cell 1,1: from this gold the top row can't be reached"));
}

TEST_CASE("a level is not broken where digging or a guard might win it") {
    CHECK(problems_of({"M..", "bbb", "BGB"}).empty());
    CHECK_FALSE(problems_of({"M.G", ".BB"}).empty());
    CHECK(problems_of({"EG.", "BB.", "M.."}).empty());
    CHECK_FALSE(problems_of({".G.", "BB.", "M.."}).empty());
    CHECK(problems_of({"M.G", "BEB"}).empty());
    CHECK_FALSE(problems_of({"M.G", "B.B"}).empty());
}

TEST_CASE("random play never wins a level that is called broken") {
    Random random(Seed{3});
    std::array<int, 2> tries{};
    std::array<int, 2> wins{};
    for (int round = 0; round < 3000; ++round) {
        const Grid level = random_field(random);
        for (const bool with_guards : {true, false}) {
            const size_t broken = (with_guards ? problems_with_guards : proven_problems)(level).empty() ? 0 : 1;
            Attempt attempt(level, with_guards);
            play_at_random(attempt, random, 600, [] {});
            ++tries[broken];
            wins[broken] += attempt.outcome == Outcome::won ? 1 : 0;
        }
    }
    CHECK(wins[1] == 0);
    CHECK(tries[1] > 1000);
    CHECK(wins[0] > tries[0] / 5);
}

TEST_CASE("any one gold of any real level, sealed in, is the first problem named", "[corpus]") {
    int sealings = 0;
    for (const std::string& path : corpus_files("runner/levels", ".txt")) {
        const std::string text = corpus_file(path)->read_text();
        const Grid level = field(split_lines(text));
        REQUIRE(proven_problems(level).empty());
        for (const Point cell : find_cells(level, gold)) {
            Grid sealed = level;
            for (const Point step : neighbors4)
                if (level.contains(cell + step)) sealed[cell + step] = solid;
            if (find_cells(sealed, hero).empty()) continue;
            // Walling one gold in may finish the walls round a neighbor.
            const std::vector<Problem> problems = proven_problems(sealed);
            const auto is_sealed = [](const Problem& problem) { return problem.text.ends_with("solid blocks"); };
            const auto is_it = [&](const Problem& problem) { return problem.cell == cell; };
            REQUIRE(std::any_of(problems.begin(), std::ranges::find_if_not(problems, is_sealed), is_it));
            ++sealings;
        }
    }
    CHECK(sealings >= 100);
}

TEST_CASE("with guards the proof looks closer") {
    const Rows no_footing{"BMB", "BbB", "BGB"};
    const Rows head_in_a_pit{"M.G", "BEB"};
    const Rows fetched_into_a_pit{"E..B", "BBGB", "M.BB"};
    const Rows caught_falling{"M.", "..", "EG"};
    for (const Rows& rows : {no_footing, head_in_a_pit, caught_falling}) CHECK(problems_of(rows).empty());
    CHECK_THAT(problems_of(no_footing, problems_with_guards), has("cell 1,2: this gold can't be reached; open"));
    CHECK_THAT(problems_of(head_in_a_pit, problems_with_guards), has("cell 2,0: this gold can't be reached"));
    CHECK_THAT(problems_of(fetched_into_a_pit, problems_with_guards), has("cell 2,1: this gold can't be reached"));
    CHECK_THAT(problems_of(caught_falling, problems_with_guards), has("cell 0,0: the hero falls into a guard"));
}

TEST_CASE("the search traps a guard and walks on his head") {
    const auto is_on_a_head = [](const Attempt& attempt) {
        return cell_at(attempt.cells, attempt.body.cell() + below) == filled_hole;
    };
    CHECK(ticks_of_win_when({"M........E.G", "BBBBbBBBBBBB"}, is_on_a_head) > 0);
}

TEST_CASE("the search takes gold that only a guard can fetch") {
    const auto is_carried = [](const Attempt& attempt) { return attempt.guards.all()[0].gold.has_value(); };
    CHECK(ticks_of_win_when({"E.G..", "BBB..", "....M", "bbbbb", "BBBBB"}, is_carried) > 0);
}

TEST_CASE("the search wins nearly all that random play does, and never a level that is called broken") {
    Random random(Seed{5});
    int by_luck = 0;
    int missed = 0;
    int by_search_alone = 0;
    for (int round = 0; round < 400; ++round) {
        const Grid level = random_field(random);
        Attempt attempt(level, true);
        play_at_random(attempt, random, 600, [] {});
        const bool is_won = solve_with_guards(level, find_route(level, 1000), 1000).has_value();
        REQUIRE((!is_won || problems_with_guards(level).empty()));
        by_luck += attempt.outcome == Outcome::won ? 1 : 0;
        missed += attempt.outcome == Outcome::won && !is_won ? 1 : 0;
        by_search_alone += attempt.outcome != Outcome::won && is_won ? 1 : 0;
    }
    CHECK(missed <= by_luck / 20);
    CHECK(by_search_alone > 10);
}

TEST_CASE("a win with any wait cut short is lost") {
    const Rows hole_in_the_way{"#M..G", "#bBBB", "#G..B", "BBBBB"};
    const Rows guard_in_the_way{"M........E.G", "BBBbBBBBBBBB"};
    const Rows vault{"M....", "#bBBB", "#b.GB", "#BBBB", ".BBBB", "GBBBB"};
    int waits = 0;
    for (const Rows& rows : {hole_in_the_way, guard_in_the_way, vault})
        for (const bool with_guards : {false, true}) {
            const auto win = examine(field(rows), {100'000, with_guards}).win;
            REQUIRE(win);
            std::vector<Hold> input = win.value();
            REQUIRE(wins(field(rows), with_guards, input));
            for (Hold& hold : input) {
                if (hold.controls != Controls{}) continue;
                ++waits;
                const int needed = hold.ticks;
                for (hold.ticks = 1; hold.ticks < needed; ++hold.ticks)
                    CHECK_FALSE(wins(field(rows), with_guards, input));
            }
        }
    CHECK(waits > 0);
}

}  // namespace gk::runner
