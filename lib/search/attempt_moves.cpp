#include "search/attempt_moves.hpp"

namespace gk::runner {

bool can_try(const Attempt& attempt, Move move) {
    const auto at = [&](Point step) { return cell_at(attempt.cells, attempt.body.cell() + step); };
    const Point side = side_of(move);
    switch (move) {
    case Move::left:
    case Move::right: return can_enter(at(side));
    case Move::up: return at({}) == ladder && can_enter(at(above));
    case Move::down: return can_fall_into(at(below));
    case Move::dig_left:
    case Move::dig_right: return can_dig(attempt.cells, attempt.body.cell(), side.x);
    case Move::wait: break;
    }
    return true;
}

void play(Attempt& attempt, const Step& step) {
    const int until = attempt.tick + step.ticks;
    const Controls controls = controls_of(step.move);
    for (bool goes_on = true; goes_on && attempt.outcome == Outcome::playing;) {
        const Point before = attempt.body.pixel;
        attempt.step(controls);
        const Body& body = attempt.body;
        goes_on = attempt.tick < until || attempt.digging || (body.pixel != before && body.offset() != Point{}) ||
                  !is_held(body, attempt.cells);
    }
}

Attempt after_landing(const Grid& level) {
    Attempt attempt(level, true);
    // A level that is won from the start takes a tick to say so.
    if (attempt.is_at_goal() || !is_held(attempt.body, attempt.cells)) play(attempt, {});
    return attempt;
}

uint64_t fingerprint(const Attempt& attempt) {
    constexpr int alike_ticks = 40;
    uint64_t hash = hashed(mix64(attempt.gold_left), attempt.body.cell(), std::min(attempt.tick, waking_ticks));
    hash += attempt.guards.luck().below(INT32_MAX);
    for (const Guard& one : attempt.guards.all()) {
        const Point cell{one.body.pixel.x / cell_pixels, one.body.pixel.y / cell_pixels};
        hash = hashed(hash, cell, one.wait / alike_ticks * 2 + (one.gold ? 1 : 0));
    }
    for (const Hole& one : attempt.holes) hash = hashed(hash, one.cell, (one.closes - attempt.tick) / alike_ticks);
    return hash;
}

int64_t bytes_of(const Attempt& attempt) {
    const int64_t guards = std::ssize(attempt.guards.all());
    const int64_t per_cell = guards > few_guards ? 5 : 1;
    return 512 + 64 * guards + 8 * std::ssize(attempt.exits) + per_cell * attempt.cells.size().area();
}

}  // namespace gk::runner
