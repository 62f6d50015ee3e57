#include "search/flights.hpp"

namespace gk::quest {
namespace {

/// The part of a span from the first ladder that the body is on or over to the last.
Span by_ladders(const Course& course, Span span, int feet) {
    Span near{INT_MAX, INT_MIN};
    if (!course.has_ladders) return near;
    const Size body = course.physics->body;
    for (int x = span.low - span.low % cell_unit; x < span.high + body.width; x += cell_unit)
        if (has_ladder(course, {x, feet - body.height, 1, body.height + 1}))
            near = {std::min(near.low, x - body.width + 1), x + cell_unit - 1};
    return near & span;
}

}  // namespace

Sky::Sky(const Course& played, Budget& states) : course(played), budget(states), next_change_(played.size()) {
    const int width = course.size().width;
    for (int y = 0; y < course.size().height; ++y)
        for (int x = width - 1; x >= 0; --x)
            next_change_[{x, y}] =
                course.at({x, y}) == course.at({x + 1, y}) && x + 1 < width ? next_change_[{x + 1, y}] : x + 1;
    number({});
}

int Sky::number(const Things& things) {
    if (const auto known = numbers_.find(things); known != numbers_.end()) return known->second;
    budget.keep(100 + things.size() * sizeof(int));
    Things rest = things;
    std::erase_if(rest, [&](int thing) { return course.things[thing].role() == Role::collect; });
    const int base = rest.size() == things.size() ? static_cast<int>(inventories_.size()) : number(rest);
    const auto added = numbers_.emplace(things, static_cast<int>(inventories_.size())).first;
    inventories_.push_back({&added->first, base});
    return added->second;
}

int Sky::end_of_part(const Band& band, Action action) const {
    const int left = band.span.low;
    const int width = course.physics->body.width;
    const int first = std::max(0, floor_div(left - 1, cell_unit));
    // The last column may be a goal.
    int change = course.size().width - 1;
    const auto [top, bottom] = rows_in_sight(course, band.motion, action);
    for (int y = std::max(0, top); y < std::min(bottom, course.size().height); ++y)
        change = std::min(change, next_change_[{first, y}]);
    if (left + width < change * cell_unit) return change * cell_unit - width - 1;

    // It ends before a side of the body, or the place just beyond that, comes into another column.
    int room = cell_unit;
    for (const int edge : {left - 1, left, left + width - 1, left + width})
        room = std::min(room, cell_unit - wrap(edge, cell_unit));
    return left + room - 1;
}

Sky::Part Sky::settle_first(const Band& band, Action action, const Watch& watch) {
    budget.spend(1);
    Part part{band, settle(course, things(band.held), band.span.low, band.motion, action)};
    part.band.motion = part.tick.motion;
    part.band.span.high = std::min(band.span.high, end_of_part(band, action));
    if (!part.tick.gained.empty()) {
        const Things after = things(band.held) | part.tick.gained;
        Things telling = part.tick.gained;
        std::erase_if(telling, [&](int index) {
            const Thing& thing = course.things[index];
            if (thing.role() == Role::door) return course.ring(thing.lock, after).opens_all;
            return thing.role() == Role::collect && !contains(watch.coins, index);
        });
        if (!telling.empty()) part.band.held = number(things(band.held) | telling);
    }
    part.has_won = watch.can_win && part.tick.at_goal && std::ranges::includes(things(part.band.held), watch.coins);
    return part;
}

Flights::Flights(Sky& sky, const Band& from, Watch watch, Grid* reach)
    : sky_(sky), watch_(std::move(watch)), reach_(reach) {
    arrivals_.push_back({from.held, from.span});
    spread({.band = from, .first = 0, .last = 1});
    while (!waiting_.empty()) {
        auto next = waiting_.extract(waiting_.begin());
        std::vector<Ending> bands = merge(next.key(), std::move(next.mapped()));
        if (!watch_.can_win && watch_.coins.size() > 1) drop_dominated(bands);
        for (const Ending& band : bands) {
            if (next.key().rests())
                landings.push_back(band);
            else
                spread(band);
        }
    }
}

void Flights::spread(const Ending& from) {
    const Course& course = sky_.course;
    const Motion& motion = from.band.motion;
    const Things& held = sky_.things(from.band.held);
    const Span widened{slide(course, held, from.band.span.low, motion.feet, -course.physics->step),
                       slide(course, held, from.band.span.high, motion.feet, course.physics->step)};
    const Span climbable =
        motion.phase >= course.physics->apex ? by_ladders(course, widened, motion.feet) : Span{0, -1};
    for (const Action action : {Action::none, Action::jump, Action::climb_up, Action::climb_down}) {
        if (action == Action::jump && !can_jump(course, motion)) continue;
        const bool climbs = action == Action::climb_up || action == Action::climb_down;
        for (Band rest{motion, from.band.held, climbs ? climbable : widened}; !rest.span.empty();) {
            const Sky::Part part = sky_.settle_first(rest, action, watch_);
            if (!part.tick.deadly) arrive(part, action, from);
            rest.span.low = part.band.span.high + 1;
        }
    }
}

void Flights::arrive(const Sky::Part& part, Action action, const Ending& from) {
    const Band& band = part.band;
    if (reach_ != nullptr) {
        const Rect last = cells_of(body_at(sky_.course, band.span.high, band.motion.feet));
        reach_->fill(unite(part.tick.swept, last), 1);
    }
    for (const int thing : part.tick.gained)
        if (sky_.course.things[thing].role() == Role::collect && !contains(touched, thing))
            touched = touched | Things{thing};

    const Arrival arrival{.held = band.held,
                          .span = band.span,
                          .action = action,
                          .ticks = from.ticks + 1,
                          .first = from.first,
                          .last = from.last};
    if (part.tick.at_goal && !goals.contains(band.held)) {
        const auto index = static_cast<int>(arrivals_.size());
        arrivals_.push_back(arrival);
        goals[band.held] = {.band = band, .ticks = arrival.ticks, .first = index, .last = index + 1};
    }
    if (part.has_won) return;
    std::vector<Arrival>& others = waiting_[band.motion];
    Arrival* const before = others.empty() ? nullptr : &others.back();
    if (before != nullptr && before->span.high + 1 == band.span.low && before->held == band.held &&
        before->action == action && before->first == from.first) {
        before->span.high = band.span.high;
        return;
    }
    others.push_back(arrival);
    kept_ += 2 * sizeof(Arrival);
    sky_.budget.keep(2 * sizeof(Arrival));
}

std::vector<Flights::Ending> Flights::merge(const Motion& motion, std::vector<Arrival> arrivals) {
    std::ranges::stable_sort(arrivals, {}, [](const Arrival& one) { return std::pair(one.held, one.span.low); });
    std::vector<Ending> bands;
    for (const Arrival& arrival : arrivals) {
        const auto index = static_cast<int>(arrivals_.size());
        arrivals_.push_back(arrival);
        if (bands.empty() || bands.back().band.held != arrival.held ||
            bands.back().band.span.high + 1 < arrival.span.low)
            bands.push_back({.band = {motion, arrival.held, arrival.span}, .ticks = arrival.ticks, .first = index});
        Ending& last = bands.back();
        last.band.span.high = std::max(last.band.span.high, arrival.span.high);
        last.ticks = std::min(last.ticks, arrival.ticks);
        last.last = index + 1;
    }
    return bands;
}

/// Cuts out the places where he can be with the same coins and more.
void Flights::drop_dominated(std::vector<Ending>& bands) const {
    sky_.budget.spend(std::ssize(bands) * std::ssize(bands) / 4);
    for (const Ending& richer : std::vector(bands)) {
        std::vector<Ending> kept;
        for (const Ending& one : bands) {
            const Span span = one.band.span;
            const bool is_poorer = one.band.held != richer.band.held &&
                                   sky_.without_coins(one.band.held) == sky_.without_coins(richer.band.held) &&
                                   std::ranges::includes(sky_.things(richer.band.held), sky_.things(one.band.held));
            const Span cut = is_poorer ? richer.band.span : Span{INT_MAX - 1, INT_MAX - 1};
            for (const Span side : {span & Span{INT_MIN, cut.low - 1}, span & Span{cut.high + 1, INT_MAX}})
                if (!side.empty()) kept.emplace_back(one).band.span = side;
        }
        bands = std::move(kept);
    }
}

Span Flights::span_before(const Arrival& arrival) const {
    Span before = arrivals_[arrival.first].span;
    for (int i = arrival.first; i < arrival.last; ++i) before.high = std::max(before.high, arrivals_[i].span.high);
    return before;
}

Flights::Flight Flights::trace(const Ending& ending, int place) const {
    return trace_toward(ending, place, trace_toward(ending, place, std::nullopt).takeoff);
}

/// With no `takeoff` he is moved only where he must be, which finds one. With it he is moved evenly, in an arc.
Flights::Flight Flights::trace_toward(const Ending& ending, int place, std::optional<int> takeoff) const {
    constexpr std::array<Button, 3> buttons{Button::jump, Button::up, Button::down};
    const Physics& physics = *sky_.course.physics;
    const int slack = physics.body.width;
    const auto ease = [&](const Arrival& arrival) {
        const Span before = span_before(arrival);
        return std::tuple(arrival.span.nearest(place) == place,
                          std::min({slack, place - before.low, before.high - place}), -arrival.ticks);
    };
    std::vector<Controls> input;
    for (int first = ending.first, last = ending.last; first != 0;) {
        const Arrival& arrival =
            *std::ranges::max_element(arrivals_.begin() + first, arrivals_.begin() + last, {}, ease);
        const Span before = span_before(arrival);
        const int wish = before.inset(slack).nearest(place + (takeoff.value_or(place) - place) / arrival.ticks);
        const int earlier = (before & Span{place - physics.step, place + physics.step}).nearest(wish);
        const Controls across = moving_by(place - earlier, physics);
        input.push_back(arrival.action == Action::none ? across
                                                       : across.with(buttons[static_cast<int>(arrival.action) - 1]));
        place = earlier;
        first = arrival.first;
        last = arrival.last;
    }
    std::ranges::reverse(input);
    return {place, input};
}

Controls moving_by(int distance, const Physics& physics) {
    if (distance == 0) return {};
    Controls controls = pressing(distance < 0 ? Button::left : Button::right);
    if (std::abs(distance) < physics.step) controls.aim.x = std::abs(distance);
    return controls;
}

}  // namespace gk::quest
