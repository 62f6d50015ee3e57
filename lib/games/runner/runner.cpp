#include "games/runner/runner.hpp"

#include "level/flood.hpp"

namespace gk::runner {
namespace {

constexpr int gold_reach = cell_pixels / 4;

std::vector<Level> playable(std::vector<Level> levels) {
    for (const Level& level : levels)
        for (const Problem& problem : cast_problems(level.grid)) fail(level.where, "{}", problem.located());
    return levels;
}

}  // namespace

Attempt::Attempt(const Grid& level, bool with_guards)
    : cells(level),
      body{find_cells(level, hero).at(0) * cell_pixels},
      guards(level, with_guards ? find_cells(level, guard) : std::vector<Point>()),
      exits(find_cells(level, exit_ladder)),
      gold_left(static_cast<int>(std::ranges::count(level.values(), gold))) {
    for (uint8_t& cell : cells.values()) {
        if (cell == hero || cell == guard) cell = empty;
        if (cell == exit_ladder && gold_left == 0) cell = ladder;
    }
}

void Attempt::end(Outcome result) {
    if (outcome != Outcome::playing) return;
    outcome = result;
    digging.reset();
    body.gait = result == Outcome::won ? Gait::win : Gait::die;
    sounds.push_back(result == Outcome::won ? Sound::win : Sound::lose);
}

void Attempt::close_holes() {
    while (!holes.empty() && holes.front().closes <= tick) {
        const Point cell = holes.front().cell;
        holes.erase(holes.begin());
        guards.bury(cells, cell);
        cells[cell] = brick;
        if (body.cell() == cell) end(Outcome::lost);
    }
}

bool Attempt::start_digging(int direction) {
    if (!is_held(body, cells) || !can_dig(cells, body.cell(), direction)) return false;
    body = {body.cell() * cell_pixels, direction, Gait::dig};
    digging = body.cell() + Point{direction, 0} + below;
    dug_ticks = 0;
    sounds.push_back(Sound::dig);
    return true;
}

void Attempt::dig() {
    ++body.strides;
    if (++dug_ticks < dig_ticks) return;
    const Point cell = std::exchange(digging, std::nullopt).value();
    cells[cell] = hole;
    holes.push_back({cell, tick + 1 + hole_ticks});
}

void Attempt::take_gold() {
    const Point offset = body.offset();
    if (cells[body.cell()] != gold || std::abs(offset.x + offset.y) > gold_reach) return;
    cells[body.cell()] = empty;
    score += gold_points;
    --gold_left;
    sounds.push_back(gold_left == 0 && !exits.empty() ? Sound::exit : Sound::gold);
    if (gold_left > 0) return;
    for (const Point cell : exits) cells[cell] = ladder;
}

void Attempt::step(const Controls& controls) {
    sounds.clear();
    if (controls.has(Button::give_up)) end(Outcome::lost);
    if (outcome == Outcome::playing) close_holes();
    if (outcome != Outcome::playing) return;
    if (digging || (controls.has(Button::dig_left) && start_digging(-1)) ||
        (controls.has(Button::dig_right) && start_digging(1)))
        dig();
    else
        move(body, cells, controls.direction());
    take_gold();
    if (is_at_goal()) end(Outcome::won);
    guards.step(cells, {body.cell(), gold_left == 0}, tick);
    ++tick;
    if (guards.touch(body)) end(Outcome::lost);
}

bool wins(const Grid& level, bool with_guards, const std::vector<Hold>& input) {
    Attempt attempt(level, with_guards);
    for (ReplayCursor cursor(input); !cursor.ended() && attempt.outcome == Outcome::playing;)
        attempt.step(cursor.next());
    return attempt.outcome == Outcome::won;
}

Campaign::Campaign(std::vector<Level> all, bool with_guards)
    : levels(playable(std::move(all))), guards(with_guards), attempt(levels.at(0).grid, guards) {}

Outcome Campaign::outcome() const {
    if (attempt.outcome == Outcome::won && level + 1 == std::ssize(levels)) return Outcome::won;
    return lives == 0 ? Outcome::lost : Outcome::playing;
}

void Campaign::step(const Controls& controls) {
    const bool was_playing = attempt.outcome == Outcome::playing;
    attempt.step(controls);
    if (was_playing && attempt.outcome == Outcome::lost) --lives;
    if (was_playing || ++ticks_after < interlude_ticks || outcome() != Outcome::playing) return;
    if (attempt.outcome == Outcome::won) {
        banked += attempt.score;
        ++level;
        ++lives;
    }
    attempt = Attempt(levels[level].grid, guards);
    ticks_after = 0;
}

}  // namespace gk::runner
