#include "search/ledges.hpp"

namespace gk::quest {
namespace {

/// A ledge is cut at every multiple of this, so that the flights from one stay cheap on a long floor.
constexpr int longest_ledge = 32 * cell_unit;

}  // namespace

Ledges::Ledges(Sky& sky, Watch watch, Grid* reach, const Ledges* plain)
    : sky_(sky), watch_(std::move(watch)), plain_(plain) {
    const int left = fit(sky.course, sky.course.start).value();
    all_.push_back({.band = {.motion = first_motion(sky.course), .span = {left, left}}});
    for (int index = 0; index < count(); ++index) explore(index, reach);
}

std::optional<int> Ledges::find(int held, int feet, int left) const {
    const auto found = indices_.lower_bound({held, feet, left});
    if (found == indices_.end()) return std::nullopt;
    const Band& band = all_[found->second].band;
    return band.held == held && band.motion.feet == feet && band.span.low <= left ? std::optional(found->second)
                                                                                  : std::nullopt;
}

std::vector<int> Ledges::under(const Band& band) const {
    std::vector<int> found;
    for (int left = band.span.low; left <= band.span.high; left = all_[found.back()].band.span.high + 1)
        found.push_back(find(sky_.without_coins(band.held), band.motion.feet, left).value());
    return found;
}

Point Ledges::cell_of(int index) const {
    const Band& band = all_[index].band;
    const int middle = band.span.low + (band.span.length() + sky_.course.physics->body.width) / 2;
    return sky_.course.size().nearest(gk::cell_of({middle, band.motion.feet - 1}));
}

/// The ledge round the left end of `place`.
int Ledges::add(const Band& place) {
    const int left = place.span.low;
    const int start = left - left % longest_ledge;
    const auto slide_to = [&](int end) {
        return slide(sky_.course, sky_.things(place.held), left, place.motion.feet, end - left);
    };
    Band ledge = place;
    ledge.span = {slide_to(start), slide_to(start + longest_ledge - 1)};
    for (Band rest = ledge; !rest.span.empty();) {
        const Sky::Part part = sky_.settle_first(rest, Action::none, watch_);
        rest.span.low = part.band.span.high + 1;
        if (part.band.motion == place.motion && part.band.held == place.held && !part.tick.deadly && !part.has_won)
            continue;
        if (part.band.span.high >= left) {
            ledge.span.high = std::max(left, part.band.span.low - 1);
            break;
        }
        ledge.span.low = rest.span.low;
    }
    all_.push_back({ledge});
    indices_[{ledge.held, ledge.motion.feet, ledge.span.high}] = count() - 1;
    return count() - 1;
}

/// The plain ledge whose flights are the same, if there is one.
const Ledge* Ledges::twin_of(const Band& band) const {
    if (plain_ == nullptr || !band.motion.rests()) return nullptr;
    const Ledge& twin = (*plain_)[plain_->under(band)[0]];
    const bool is_same = twin.band.span.low == band.span.low && twin.band.span.high == band.span.high;
    const Things sought = watch_.coins - sky_.things(band.held);
    return is_same && sought - twin.coins == sought && !(twin.reaches_goal && sought.empty()) ? &twin : nullptr;
}

void Ledges::fly_from(Ledge& ledge, Grid* reach) {
    if (const Ledge* const twin = twin_of(ledge.band)) {
        sky_.budget.spend(std::ssize(twin->landings));
        ledge.landings = twin->landings;
        for (Flights::Ending& landing : ledge.landings)
            landing.band.held = sky_.number(sky_.things(landing.band.held) | sky_.coins_in(ledge.band.held));
        return;
    }
    const Flights flights(sky_, ledge.band, watch_, reach);
    ledge.landings = flights.landings;
    ledge.coins = flights.touched;
    ledge.reaches_goal = !flights.goals.empty();
}

void Ledges::explore(int index, Grid* reach) {
    Ledge& ledge = all_[index];
    fly_from(ledge, reach);
    std::map<int, int> costs;
    for (const Flights::Ending& landing : ledge.landings) {
        for (Band rest = landing.band; !rest.span.empty();) {
            const auto known = find(rest.held, rest.motion.feet, rest.span.low);
            const int to = known ? *known : add(rest);
            const int room = (rest.span & all_[to].band.span).length();
            const int cost = landing.ticks + (landing.ticks > 1 ? std::max(0, 200 - 200 * room / cell_unit) : 0);
            int& least = costs.try_emplace(to, cost).first->second;
            least = std::min(least, cost);
            rest.span.low = all_[to].band.span.high + 1;
        }
    }
    for (const auto& [to, cost] : costs) ledge.hops.push_back({to, cost});
    // Only the trap search's twins need them later.
    if (plain_ != nullptr || sky_.course.coins.empty()) ledge.landings = std::vector<Flights::Ending>();
    const size_t bytes = 256 + ledge.hops.size() * 2 * sizeof(Ledge::Hop) + ledge.coins.size() * sizeof(int) +
                         ledge.landings.size() * sizeof(Flights::Ending);
    kept_ += bytes;
    sky_.budget.keep(bytes);
}

}  // namespace gk::quest
