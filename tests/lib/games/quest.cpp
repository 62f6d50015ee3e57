#include <unordered_map>

#include "base/noise.hpp"
#include "base/text.hpp"
#include "search/quest_proof.hpp"
#include "support/catch.hpp"
#include "support/corpus.hpp"

namespace gk::quest {
namespace {

const std::vector<Kind> quest_kinds{
    {0, ".", "air", {}},
    {1, "#", "wall", {}, Role::solid},
    {2, "^", "spikes", {}, Role::hazard},
    {3, "-", "plank", {}, Role::platform},
    {4, "H", "ladder", {}, Role::ladder},
    {5, "@", "player", {}, Role::start},
    {6, "!", "exit", {}, Role::goal},
    {7, "o", "coin", {}, Role::collect},
    {8, "k", "red key", {}, Role::key, "red", true},
    {9, "K", "red door", {}, Role::door, "red"},
    {10, "m", "master key", {}, Role::key, "red"},
    {11, "b", "blue key", {}, Role::key, "blue"},
    {12, "B", "blue door", {}, Role::door, "blue"},
};
constexpr Movement topdown_movement{.type = Movement::topdown};
constexpr Movement usual_movement{
    .type = Movement::platformer, .speed = 9, .jump = 4.5, .gravity = 60, .body = {0.75, 0.9}};
constexpr int64_t ample = 10'000'000;
// The plain search is slow, and under a sanitizer far slower.
#ifdef NDEBUG
constexpr int random_platformers = 3000;
#else
constexpr int random_platformers = 200;
#endif

Course course_of(const Movement& movement, std::string_view text, int margin = 0) {
    const auto legend = std::make_shared<const Legend>(Legend{Game::none, quest_kinds, movement});
    const std::vector<std::string_view> rows = split_lines(trim(text));
    const Grid grid = make_plane({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())},
                                 [&](Point p) { return legend->find(rows[p.y].substr(p.x, 1))->code; });
    return {{"level", grid}, legend, margin};
}

Attempt played(const Course& course, const std::vector<Hold>& input) {
    Attempt attempt(course);
    for (ReplayCursor cursor(input); !cursor.ended();) attempt.step(cursor.next());
    return attempt;
}

std::string problems_of(const Proof& proof) {
    std::string text;
    for (const Problem& problem : proof.problems) text += problem.text + '\n';
    return text;
}

/// Tries every input in every state, and knows nothing of spans, rooms or regions.
///
/// A platformer's hero can stop anywhere. But where his step and his width are whole quarters of a cell, all that can
/// tell two places apart is which quarter they are in, so it tries each quarter's edge and a unit to either side.
class PlainSearch {
public:
    explicit PlainSearch(const Course& course) {
        reach(Attempt(course), false, 0);
        for (size_t from = 0; from < states_.size(); ++from) {
            if (!course.is_platformer())
                press_each({Button::left, Button::right, Button::up, Button::down}, ticks_per_stride, from);
            else if (!states_[from].has_slid)
                slide_everywhere(from);
            else if (course.has_ladders)
                press_each({Button::talk, Button::jump, Button::up, Button::down}, 1, from);
            else
                press_each({Button::talk, Button::jump}, 1, from);
        }
        while (!winning_.empty()) {
            State& state = states_[winning_.back()];
            winning_.pop_back();
            if (!state.can_win) winning_.insert(winning_.end(), state.sources.begin(), state.sources.end());
            state.can_win = true;
        }
        is_winnable = states_[0].can_win;
        for (const State& state : states_)
            has_trap |= is_winnable && !state.can_win && !state.has_slid && state.attempt.motion.rests();
    }

    bool is_winnable = false;
    bool has_trap = false;

private:
    struct State {
        Attempt attempt;
        /// The tick's move across has been made, and the rest of it has not.
        bool has_slid;
        std::vector<size_t> sources{};
        bool can_win = false;
    };

    void slide_everywhere(size_t from) {
        constexpr int quarter = cell_unit / 4;
        Attempt next = states_[from].attempt;
        const int step = next.course->physics.value().step;
        const int least = slide(*next.course, next.held, next.left, next.motion.feet, -step);
        const int most = slide(*next.course, next.held, next.left, next.motion.feet, step);
        for (int edge = least / quarter * quarter; edge <= most + 1; edge += quarter)
            for (next.left = std::max(least, edge - 1); next.left <= std::min(most, edge + 1); ++next.left)
                reach(next, true, from);
    }

    /// Talking does nothing.
    void press_each(std::initializer_list<Button> buttons, int ticks, size_t from) {
        for (const Button button : buttons) {
            Attempt next = states_[from].attempt;
            for (int tick = 0; tick < ticks; ++tick) next.step(pressing(button));
            if (next.outcome == Outcome::won) winning_.push_back(from);
            if (next.outcome == Outcome::playing) reach(next, false, from);
        }
    }

    void reach(const Attempt& next, bool has_slid, size_t from) {
        const Motion& motion = next.motion;
        uint64_t key = 0;
        const auto mix_in = [&](int64_t number) { key = mix64(key + number + 1); };
        mix_in(next.left + next.cell.x);
        mix_in(motion.feet + next.cell.y);
        mix_in(int64_t{motion.phase} * 16 + motion.air_jumps_used * 4 + (motion.jump_held ? 2 : 0) +
               (has_slid ? 1 : 0));
        std::ranges::for_each(next.held, mix_in);
        const auto [found, added] = numbers_.try_emplace(key, states_.size());
        if (added) states_.push_back({next, has_slid});
        states_[found->second].sources.push_back(from);
    }

    std::unordered_map<uint64_t, size_t> numbers_;
    std::vector<State> states_;
    std::vector<size_t> winning_;
};

std::string random_level(Random& random, Size size, std::string_view ground, std::string_view things, int most_things) {
    Plane<char> cells = make_plane(size, [&](Point /*p*/) { return random.pick(ground); });
    for (int x = 0; x < size.width; ++x)
        if (random.percent(60)) cells[{x, size.height - 1}] = '#';
    for (int count = random.between(1, most_things); count > 0; --count) {
        const Point p = random.point_in(cells.bounds());
        cells[p] = random.pick(things);
    }
    if (random.percent(85)) cells[random.point_in(cells.bounds())] = '!';
    cells[random.point_in(cells.bounds())] = '@';
    std::string text;
    for (int y = 0; y < size.height; ++y) text += std::string(cells.row(y).begin(), cells.row(y).end()) + '\n';
    return text;
}

struct Tally {
    int broken = 0;
    int clean = 0;
    int trapping = 0;

    void compare(const Movement& movement, const std::string& text) {
        const Course course = course_of(movement, text);
        if (!course.faults.empty()) return;
        const Proof proof = prove(course, ample);
        const PlainSearch plain(course);
        INFO(fmt::format("speed {}, jump {}, gravity {}, body {} by {}, {} in the air\n", movement.speed, movement.jump,
                         movement.gravity, movement.body.x, movement.body.y, movement.air_jumps)
             << text << problems_of(proof));
        REQUIRE(proof.route.has_value() == plain.is_winnable);
        REQUIRE(proof.problems.empty() == (plain.is_winnable && !plain.has_trap));
        if (proof.route) REQUIRE(played(course, *proof.route).outcome == Outcome::won);
        if (plain.has_trap) REQUIRE_THAT(proof.problems[0].text, has("a trap:"));
        ++(!plain.is_winnable ? broken : plain.has_trap ? trapping : clean);
    }
};

TEST_CASE("Top-down verdicts and traps agree with a plain search on random levels") {
    Random random(Seed{1});
    Tally tally;
    for (int i = 0; i < 6000; ++i) {
        const int width = random.between(3, 8);
        tally.compare(topdown_movement, random_level(random, {width, 24 / width}, ".......###KK^", "kkkkkkooKBbm", 6));
    }
    CHECK(std::min(tally.broken, tally.clean) > 1000);
    CHECK(tally.trapping > 100);
}

TEST_CASE("Platformer verdicts and traps agree with a plain search on random levels") {
    constexpr std::array<std::string_view, 4> grounds{".....##", "......###-^", "........####-H^", "......###K"};
    Random random(Seed{2});
    Tally tally;
    for (int i = 0; i < random_platformers; ++i) {
        const Movement movement{
            .type = Movement::platformer,
            .speed = random.pick(std::array{15.0, 30.0, 30.0}),
            .jump = random.pick(std::array{0.5, 1.0, 1.1, 1.25, 2.0}),
            .gravity = random.pick(std::array{900.0, 2000.0, 3600.0}),
            .body = {random.pick(std::array{0.5, 0.5, 1.0}), random.pick(std::array{0.5, 0.9, 1.0, 1.5})},
            .air_jumps = i % 8 == 0 ? 1 + i / 8 % 2 : 0,
            .ends_right = random.percent(10)};
        const int columns = random.between(3, 7);
        const std::string_view ground = random.pick(grounds);
        tally.compare(movement, random_level(random, {columns, 28 / columns}, ground, "oooookkKBbm", 3));
    }
    CHECK(std::min({tally.broken, tally.clean, tally.trapping}) > random_platformers / 50);
    CHECK(tally.broken + tally.clean + tally.trapping > random_platformers * 2 / 3);
}

TEST_CASE("A jump rises as high as the legend says, and stays up as long as gravity lets it") {
    const Course course = course_of(usual_movement, "@.!\n###");
    Attempt attempt = played(course, {{{}, 1}});
    int highest = 0;
    int ticks = 0;
    for (attempt.step(pressing(Button::jump)); !attempt.motion.rests(); attempt.step(pressing(Button::jump))) {
        highest = std::max(highest, cell_unit - attempt.motion.feet);
        ++ticks;
    }
    CHECK(highest == cell_unit * 9 / 2);
    // Twice the root of 2 * 4.5 / 60 is 0.775 seconds, or 46.5 ticks.
    CHECK(ticks + 1 == 47);
    attempt.step(pressing(Button::jump));
    CHECK(attempt.motion.rests());
}

TEST_CASE("The widest gap that a message gives is the widest that can be jumped") {
    for (const int rise : {0, 2, 4}) {
        const int widest = course_of(usual_movement, "@!\n##").physics.value().widest_gap(rise);
        for (const int gap : {widest, widest + 1}) {
            std::string text = "..." + std::string(gap, '.') + "..!\n";
            for (int y = 1; y <= rise + 1; ++y) text += (y > rise ? "###" : "...") + std::string(gap, '.') + "###\n";
            text[rise * (gap + 7)] = '@';
            const Proof proof = prove(course_of(usual_movement, text), ample);
            INFO(text);
            CHECK(proof.route.has_value() == (gap == widest));
            if (gap > widest) CHECK_THAT(problems_of(proof), has(fmt::format("the jump clears {},", widest)));
        }
    }
}

TEST_CASE("The highest wall that a message gives is the highest that jumps in the air clear") {
    for (const double jump : {0.2, 1.0, 1.6, 2.45}) {
        Movement movement = usual_movement;
        movement.jump = jump;
        movement.air_jumps = 2;
        movement.ends_right = true;
        const int highest = Physics(movement).highest_wall();
        CHECK(highest >= static_cast<int>(3 * jump - 0.5));
        for (const int wall : {highest, highest + 1}) {
            std::string text = "..\n";
            for (int y = 0; y < wall; ++y) text += ".#\n";
            text[3 * static_cast<size_t>(wall)] = '@';
            INFO(jump << '\n' << text);
            CHECK(prove(course_of(movement, text + "##"), ample).route.has_value() == (wall == highest));
        }
    }
}

TEST_CASE("Where jumps in the air are too many to search, a level is won with fewer") {
    Movement movement = usual_movement;
    movement.air_jumps = 9;
    const Course course = course_of(movement, "@.....!\n##..###");
    const Proof proof = prove(course, 20'000);
    CHECK(played(course, proof.route.value()).outcome == Outcome::won);
    CHECK_THAT(problems_of(proof), has("the search for a trap ran out"));
}

TEST_CASE("Many coins before a drop need no state for each set of them") {
    const std::string coins(60, 'o');
    const std::string air(60, '.');
    const std::string rock(60, '#');
    std::string text = '@' + coins + "...\n";
    for (int y = 0; y < 30; ++y) text += '#' + rock + ".o.\n";
    text += '!' + coins + "...\n#" + rock + "###";
    const Proof proof = prove(course_of(usual_movement, text), ample);
    CHECK(proof.route);
    CHECK_THAT(problems_of(proof), has("a trap: one who comes here without the coin at"));
}

TEST_CASE("Every real platform level can be won from left to right, and few with a low jump", "[corpus]") {
    Movement movement = usual_movement;
    movement.starts_left = movement.ends_right = true;
    Movement low = movement;
    low.jump = 2.5;
    int broken = 0;
    for (const std::string& path : corpus_files("platformer/levels", ".txt")) {
        std::string text = corpus_file(path)->read_text();
        for (char& symbol : text) {
            if (std::string_view("XS?Q<>[]Bb").find(symbol) != std::string_view::npos)
                symbol = '#';
            else if (symbol > ' ')
                symbol = '.';
        }
        const Course course = course_of(movement, text);
        INFO(path);
        CHECK(played(course, prove(course, ample).route.value()).outcome == Outcome::won);
        const Proof proof = prove(course_of(low, text), ample);
        broken += !proof.route && !proof.problems.empty() ? 1 : 0;
    }
    CHECK(broken == 14);
}

TEST_CASE("A search that is past its budget gives no verdict") {
    for (const Movement& movement : {topdown_movement, usual_movement}) {
        const Proof proof = prove(course_of(movement, "@k.K.!\n######"), 3);
        CHECK(!proof.route);
        CHECK(proof.problems.empty());
    }
}

}  // namespace
}  // namespace gk::quest
