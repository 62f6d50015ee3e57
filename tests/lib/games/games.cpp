// The runner, the dungeon and replays, by the numbers in lvlplay(1).

#include "base/text.hpp"
#include "games/dungeon/dungeon.hpp"
#include "games/runner/runner.hpp"
#include "level/flood.hpp"
#include "search/check.hpp"
#include "support/corpus.hpp"
#include "support/fields.hpp"
#include "support/host.hpp"

namespace gk {
namespace {

Replay replay_of(std::string_view text) {
    return read_replay(*text_input("a.replay", text));
}

/// Plays a replay's input lines, with commas between them.
template <class Game>
void play(Game& game, std::string lines) {
    std::ranges::replace(lines, ',', '\n');
    const Replay replay = replay_of("gridkiln replay 1\nrules 1\nmode runner\n" + lines + "\nend");
    for (ReplayCursor cursor(replay.input); !cursor.ended();) game.step(cursor.next());
}

}  // namespace

namespace runner {
namespace {

Attempt after(const Rows& rows, const std::string& lines) {
    Attempt attempt(field(rows), true);
    play(attempt, lines);
    return attempt;
}

Point pixel_after(const Rows& rows, const std::string& lines) {
    return after(rows, lines).body.pixel;
}

/// Waits until `done()`, and returns for how many ticks.
template <class Done>
int wait_until(Attempt& attempt, Done done) {
    int ticks = 0;
    for (; !done() && ticks < 3000; ++ticks) attempt.step({});
    REQUIRE(done());
    return ticks;
}

}  // namespace

TEST_CASE("a cell takes 8 ticks to run and 16 to climb or fall") {
    CHECK(pixel_after({"M..G"}, "8 right") == Point{16, 0});
    CHECK(pixel_after({".#G", ".#B", "M#B"}, "8 right, 16 up") == Point{16, 16});
    CHECK(pixel_after({"MBG", "#BB", "#BB"}, "16 down") == Point{0, 16});
    CHECK(pixel_after({"MBG", ".BB", ".BB"}, "16 wait") == Point{0, 16});
}

TEST_CASE("a fall can't be steered, and ends on the bottom edge") {
    CHECK(pixel_after({"M.G", "...", "..."}, "32 right") == Point{0, 32});
    CHECK(pixel_after({"M.G", "...", "..."}, "99 down") == Point{0, 32});
}

TEST_CASE("bricks, solid blocks, false bricks and the level's sides stop a run") {
    for (const std::string_view row : {"MbG", "MBG", "M~G"}) CHECK(pixel_after({row}, "20 right") == Point{0, 0});
    CHECK(pixel_after({"M.G"}, "20 left") == Point{0, 0});
}

TEST_CASE("one falls through a false brick") {
    CHECK(pixel_after({"MG", "~B", ".B"}, "32 wait") == Point{0, 32});
}

TEST_CASE("a ladder's top can be stood on, and is as far as it can be climbed") {
    CHECK(pixel_after({"M..G", "B#BB", "B#BB"}, "8 right, 30 wait") == Point{16, 0});
    CHECK(pixel_after({"...G", "....", "M#.."}, "8 right, 99 up") == Point{16, 16});
}

TEST_CASE("a rope holds whoever is level with it, until down lets go") {
    const Rows rows{"M--G", "B..B", "B..B"};
    CHECK(pixel_after(rows, "8 right, 30 wait") == Point{16, 0});
    CHECK(pixel_after(rows, "8 right, 1 down, 31 wait") == Point{16, 32});
    CHECK(pixel_after({"MG", "-B", ".B"}, "99 wait") == Point{0, 16});
}

TEST_CASE("up or down within a quarter of a cell of a ladder snaps onto it") {
    const Rows rows{".#.G", "M#..", "B#BB"};
    CHECK(pixel_after(rows, "6 right, 1 up") == Point{16, 15});
    CHECK(pixel_after(rows, "10 right, 1 down") == Point{16, 17});
    CHECK(pixel_after(rows, "5 right, 1 up") == Point{10, 16});
    CHECK(pixel_after(rows, "11 right, 1 down") == Point{22, 16});
}

TEST_CASE("sideways within half a cell of a rope snaps onto it") {
    const Rows rows{".#BG", ".#-.", "M#B."};
    CHECK(pixel_after(rows, "8 right, 9 up, 1 right") == Point{18, 16});
    CHECK(pixel_after(rows, "8 right, 24 up, 1 right") == Point{18, 16});
    CHECK(pixel_after(rows, "8 right, 8 up, 1 right") == Point{16, 24});
}

TEST_CASE("on a ladder up beats sideways") {
    CHECK(pixel_after({".#.G", "M#.."}, "8 right, 4 up right") == Point{16, 12});
}

TEST_CASE("gold is 250 points, and with no exit ladder the last one wins") {
    Attempt attempt = after({"MGG"}, "8 right");
    CHECK(attempt.score == 250);
    CHECK(attempt.outcome == Outcome::playing);
    play(attempt, "6 right");
    CHECK(attempt.score == 500);
    CHECK(attempt.outcome == Outcome::won);
    CHECK(attempt.sounds == Sounds{Sound::gold, Sound::win});
}

TEST_CASE("an exit ladder is empty until the last gold, and then the top row wins") {
    Attempt attempt = after({".X.", "MXG"}, "8 right, 20 up");
    CHECK(attempt.body.pixel == Point{16, 16});
    play(attempt, "6 right");
    CHECK(attempt.sounds == Sounds{Sound::exit});
    play(attempt, "6 left, 15 up");
    CHECK(attempt.outcome == Outcome::playing);
    play(attempt, "1 up");
    CHECK(attempt.outcome == Outcome::won);
}

TEST_CASE("digging takes 20 ticks, and the brick returns after 8 seconds") {
    Attempt attempt = after({".M.G", "bbbb"}, "1 dig-left, 18 right");
    CHECK(attempt.cells[{0, 1}] == brick);
    play(attempt, "1 right");
    CHECK(attempt.body.pixel == Point{16, 0});
    CHECK(attempt.cells[{0, 1}] == hole);
    play(attempt, "480 wait");
    CHECK(attempt.cells[{0, 1}] == hole);
    play(attempt, "1 wait");
    CHECK(attempt.cells[{0, 1}] == brick);
    CHECK(attempt.outcome == Outcome::playing);
}

TEST_CASE("only a brick with an empty cell above it can be dug") {
    for (const Rows& rows : {Rows{"M.G", "bBb"},
                             {"M.G", "b~b"},
                             {"M#G", "bbb"},
                             {"M-G", "bbb"},
                             {"MbG", "bbb"},
                             {"MGG", "bbb"},
                             {"M.G", ".bb"}})
        CHECK(after(rows, "20 dig-right").holes.empty());
}

TEST_CASE("a returning brick kills whoever is inside") {
    Attempt attempt = after({"M.G", "bbb"}, "20 dig-right, 8 right, 472 wait");
    CHECK(attempt.outcome == Outcome::playing);
    play(attempt, "1 wait");
    CHECK(attempt.outcome == Outcome::lost);
}

TEST_CASE("a guard runs at half the hero's speed, and kills by touch") {
    Attempt attempt = after({"M.........EBG"}, "70 wait");
    const int before = attempt.guards.all()[0].body.pixel.x;
    play(attempt, "32 wait");
    CHECK(before - attempt.guards.all()[0].body.pixel.x == 32);
    wait_until(attempt, [&] { return attempt.outcome == Outcome::lost; });
    CHECK(attempt.guards.all()[0].body.pixel.x < 16);
}

TEST_CASE("with guards off their cells are empty") {
    Attempt attempt(field({"MEG"}), false);
    play(attempt, "16 right");
    CHECK(attempt.outcome == Outcome::won);
}

TEST_CASE("a guard goes the long way by ladder and rope, and never digs") {
    Attempt attempt(field({"M.--.#", "bb..b#", "GbE..#"}), true);
    wait_until(attempt, [&] { return attempt.outcome == Outcome::lost; });
    Attempt walled = after({"E..", "bbb", "MBG"}, "2000 wait");
    CHECK(walled.outcome == Outcome::playing);
}

TEST_CASE("a guard stays trapped in a hole, where it can be walked over, and then climbs out") {
    Attempt attempt = after({"M..E..BG", "bbbbbbbb"}, "20 dig-right");
    const Guard& trapped = attempt.guards.all()[0];
    wait_until(attempt, [&] { return trapped.body.gait == Gait::trapped; });
    CHECK(trapped.body.pixel == Point{16, 16});
    play(attempt, "40 right");
    CHECK(attempt.body.pixel == Point{80, 0});
    CHECK(attempt.outcome == Outcome::playing);
    CHECK(40 + wait_until(attempt, [&] { return trapped.body.pixel.y < 16; }) >= 3 * 60);
    wait_until(attempt, [&] { return attempt.outcome == Outcome::lost; });
}

TEST_CASE("a buried guard comes back at the top") {
    Attempt attempt =
        after({"BBBBBBBBBBBBBBBBBBBBBBB.", "M.....................EB", "bbbbbbbbbbbbbbbbbbbbbbBG"}, "20 dig-right");
    const Guard& buried = attempt.guards.all()[0];
    wait_until(attempt, [&] { return buried.body.gait == Gait::die; });
    CHECK(attempt.cells[{1, 2}] == brick);
    wait_until(attempt, [&] { return buried.body.gait != Gait::die; });
    CHECK(buried.body.cell() == Point{23, 0});
}

TEST_CASE("a guard carries one gold, and gives it up when it is trapped") {
    Attempt attempt = after({"M.GGGGGGGGGE", "bbbbbbbbbbbb"}, "20 dig-right");
    const Guard& carrier = attempt.guards.all()[0];
    wait_until(attempt, [&] { return carrier.gold.has_value(); });
    wait_until(attempt, [&] { return carrier.body.cell().x == 1; });
    CHECK(find_cells(attempt.cells, gold).size() == 8);
    wait_until(attempt, [&] { return carrier.body.gait == Gait::trapped; });
    CHECK(attempt.cells[{1, 0}] == gold);
    play(attempt, "8 right");
    CHECK(attempt.score == 250);
}

TEST_CASE("a guard on the run drops its gold in time") {
    const std::string row = "M" + std::string(120, '.') + "GGGGGGGGGE";
    Attempt attempt(field({row}), true);
    wait_until(attempt, [&] { return find_cells(attempt.cells, gold)[0].x <= 120; });
    CHECK(find_cells(attempt.cells, gold).size() == 9);
}

TEST_CASE("two guards that meet head on at a ladder don't stand there for good") {
    CHECK(after({"E...EBG", "BB#BBBB", "BB#BBBB", "BB#MBBB"}, "600 wait").outcome == Outcome::lost);
}

TEST_CASE("in random play no gold is lost and nobody lives inside a wall") {
    Random random(Seed{2});
    int faults = 0;
    int trappings = 0;
    for (int round = 0; round < 1000; ++round) {
        Attempt attempt(random_field(random), true);
        play_at_random(attempt, random, 700, [&] {
            auto golds = std::ranges::count(attempt.cells.values(), gold);
            for (const Guard& one : attempt.guards.all()) {
                golds += one.gold ? 1 : 0;
                trappings += one.wait == trapped_ticks ? 1 : 0;
                const uint8_t cell = cell_at(attempt.cells, one.body.cell());
                faults += one.body.gait != Gait::die && (cell == brick || cell == solid) ? 1 : 0;
            }
            faults += golds != attempt.gold_left ? 1 : 0;
            faults += attempt.outcome == Outcome::playing && !can_fall_into(attempt.cells[attempt.body.cell()]) ? 1 : 0;
        });
    }
    CHECK(faults == 0);
    CHECK(trappings > 0);
}

TEST_CASE("a copy of an attempt plays on as the original would, whatever the original does meanwhile") {
    Random random(Seed{4});
    for (int round = 0; round < 300; ++round) {
        const Grid level = random_field(random);
        Attempt original(level, true);
        Attempt copy = original;
        Attempt alone(level, true);
        Random same = random;
        play_at_random(alone, same, 400, [] {});
        play_at_random(copy, random, 400, [&] { original.step(pressing(Button::left)); });
        REQUIRE(copy.cells == alone.cells);
        REQUIRE(std::ranges::equal(copy.guards.all(), alone.guards.all(),
                                   [](const Guard& a, const Guard& b) { return a.body.pixel == b.body.pixel; }));
    }
}

TEST_CASE("a win leads to the next level and a life, and the last level wins the game") {
    Campaign game({Level{"a", field({"MG"})}, Level{"b", field({"GM"})}}, true);
    play(game, "8 right, 100 wait");
    CHECK(game.level == 1);
    CHECK(game.lives == 6);
    CHECK(game.outcome() == Outcome::playing);
    play(game, "8 left");
    CHECK(game.outcome() == Outcome::won);
    CHECK(game.score() == 500);
}

TEST_CASE("a death costs one of five lives and starts the level again") {
    Campaign game({Level{"a", field({"MG.G"})}}, true);
    for (int lives = 5; lives > 0; --lives) {
        CHECK(game.lives == lives);
        CHECK(game.score() == 0);
        CHECK(game.outcome() == Outcome::playing);
        play(game, "8 right, 1 give-up, 100 wait");
    }
    CHECK(game.outcome() == Outcome::lost);
}

}  // namespace runner

namespace dungeon {
namespace {

std::vector<Level> floors_of(const std::vector<Rows>& floors) {
    std::vector<Level> levels;
    levels.reserve(floors.size());
    for (const Rows& rows : floors)
        levels.push_back(Level{fmt::format("floor {}", levels.size() + 1), grid_of(rows, " \".<>T#")});
    return levels;
}

std::vector<Finding> findings_of(const std::vector<Rows>& floors) {
    std::vector<Map> levels;
    for (const Level& level : floors_of(floors)) levels.push_back(map_of(level));
    TestHost host;
    return check_levels(builtin_legend("dungeon").value(), levels, {true}, host);
}

}  // namespace

TEST_CASE("in the dungeon a key is a step, and trees and stone are in the way") {
    Descent game(floors_of({{"#<\".>", "#T###"}, {"....<"}}));
    play(game, "1 left, 1 down, 1 up");
    CHECK(game.hero == Point{1, 0});
    play(game, "5 right, 1 wait, 1 right");
    CHECK(game.hero == Point{3, 0});
    CHECK(game.steps == 2);
}

TEST_CASE("stairs lead both ways, a floor remembers what was seen, and the last floor wins") {
    Descent game(floors_of({{"<>#."}, {"><.."}, {"<..."}}));
    const Grid seen_at_first({4, 1}, {1, 1, 1, 0});
    CHECK(game.seen[0] == seen_at_first);
    CHECK(game.seen[1] == Grid({4, 1}));
    play(game, "1 right");
    CHECK(game.floor == 1);
    play(game, "1 wait, 1 right, 1 left");
    CHECK(game.floor == 0);
    CHECK(game.seen[1] == Grid({4, 1}, 1));
    play(game, "1 wait, 1 left, 1 right");
    CHECK(game.outcome() == Outcome::playing);
    play(game, "1 left");
    CHECK(game.outcome() == Outcome::won);
    CHECK(game.steps == 6);
}

TEST_CASE("a dungeon's check names cut-off cells and stairs that don't match") {
    const auto problems = [](const std::vector<Rows>& floors, int floor) {
        const Finding finding = findings_of(floors)[floor];
        std::string text;
        for (const Problem& problem : finding.problems) text += problem.located() + '\n';
        return text;
    };
    CHECK_THAT(problems({{"<.T.."}}, 0), has("cell 3,0: an area of 2 cells is cut off"));
    CHECK_THAT(problems({{"<T", "T."}}, 0), has("cell 1,1: an area of 1 cell is cut off"));
    CHECK_THAT(problems({{"<.>"}, {".<."}}, 0), has("cell 2,0: these stairs down have no stairs up"));
    CHECK_THAT(problems({{"<.>"}, {".<."}}, 1), has("cell 1,0: these stairs up have no stairs down"));
    CHECK_THAT(problems({{"<.."}, {"..<"}}, 0), has("no stairs down to 'floor 2'"));
    CHECK_THAT(problems({{"T#"}}, 0), has("no cell that can be walked on"));
}

TEST_CASE("a sound floor is winnable, by a replay that walks to its stairs") {
    const std::vector<Rows> floors{{"<T>", "..."}, {"..<", "..."}};
    const Finding finding = findings_of(floors)[0];
    REQUIRE(finding.verdict == Verdict::winnable);
    Descent game(floors_of(floors));
    for (ReplayCursor cursor(finding.replay.value().input); !cursor.ended();) game.step(cursor.next());
    CHECK(game.outcome() == Outcome::won);
    CHECK(game.steps == 4);
}

}  // namespace dungeon

TEST_CASE("a version 1 replay still opens whole, and again once it is written") {
    const std::string text = source_file("tests/frozen/version-1.replay")->read_text();
    const Replay expected{
        {Mode::arena, "café #2", 3, 0x00c0ffee, "100% a", false, 40, Size{640, 480}},
        {{{}, 12}, {pressing(Button::left).with(Button::dig_right), 8}, {{(1U << 25) - 1, {-3, 40}, -2}, 1}}};
    CHECK(replay_of(text) == expected);
    CHECK(replay_of(replay_text(expected)) == expected);
}

TEST_CASE("a replay may have a byte-order mark, CRLF, capitals, comments and blank lines") {
    CHECK(replay_of(
              "\xef\xbb\xbf# mine\r\nGridkiln Replay 1\r\n\r\nMODE Runner\r\nrules\t1\r\n 2 Up # go\r\n1 up\r\nEnd") ==
          Replay{{Mode::runner}, {{pressing(Button::up), 3}}});
}

TEST_CASE("a bad replay is refused with its line, column and cause") {
    const auto refusal = [](const std::string& lines) {
        return error_of([&] { replay_of("gridkiln replay 1\nrules 1\nmode runner\n" + lines); });
    };
    CHECK_THAT(refusal("3 leap\nend"), has("a.replay:4:3: expected one of left, right"));
    CHECK_THAT(refusal("0 left\nend"), has("a.replay:4:1: expected a number from 1"));
    CHECK_THAT(refusal("5184000 left\n1 right\nend"), has("a.replay:5:1: past the limit"));
    CHECK_THAT(refusal("mode walk\nend"), has("a.replay:4:1: 'mode' is given twice"));
    CHECK_THAT(refusal("level a%2\nend"), has("a.replay:4:7: expected two hexadecimal digits"));
    CHECK_THAT(refusal("level a b\nend"), has("a.replay:4:9: expected the end of the line"));
    CHECK_THAT(refusal("1 aim 3\nend"), has("a.replay:4:7: expected two numbers"));
    CHECK_THAT(refusal("end\n1 up"), has("a.replay:5:1: expected nothing after 'end'"));
    CHECK_THAT(error_of([] { replay_of("gridkiln replay 2\n"); }), has("upgrade gridkiln"));
    CHECK_THAT(error_of([] { replay_of("gridkiln replay 1\nrules 5\n"); }), has("upgrade gridkiln"));
    CHECK_THAT(error_of([] { replay_of("gridkiln replay 1\nrules 1\nend"); }), has("no 'mode' line"));
    CHECK_THAT(error_of([] { replay_of("..G.\n"); }), has("not a replay"));
}

TEST_CASE("a replay cut off anywhere is refused") {
    const std::string text = source_file("tests/frozen/version-1.replay")->read_text();
    for (size_t length = 0; length + 1 < text.size(); ++length)
        REQUIRE_THAT(error_of([&] { replay_of(text.substr(0, length)); }), has("a.replay"));
}

}  // namespace gk
