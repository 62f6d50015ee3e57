#include "search/pilot.hpp"

#include <set>

namespace gk::quest {
namespace {

/// Plays as it plans, and so knows which coins it has taken on the way.
class Pilot {
public:
    Pilot(Sky& sky, const Ledges& ledges, const Regions& regions)
        : sky_(sky), ledges_(ledges), regions_(regions), attempt_(sky.course) {}

    std::vector<Hold> take(const Haul& first) {
        for (const Haul* haul = &first;; haul = &regions_.of(ledge_).hauls[haul->next]) {
            run_errands();
            go_to([&](int ledge) { return ledge == haul->exit.from; });
            fly(haul->exit);
            if (haul->exit.to == Leg::to_goal) return input_.input;
        }
    }

private:
    void run_errands() {
        const std::map<int, Leg>& errands = regions_.of(ledge_).errands;
        std::multimap<int, int> coins_by_ledge;
        for (const auto& [coin, leg] : errands) coins_by_ledge.emplace(leg.from, coin);
        const auto nearest_coin = [&](int ledge) {
            std::optional<int> nearest;
            const auto distance = [&](int coin) {
                return length_squared(sky_.course.things[coin].cell() - cell_of(attempt_.feet()));
            };
            for (auto [one, end] = coins_by_ledge.equal_range(ledge); one != end; ++one)
                if (!contains(attempt_.held, one->second) && (!nearest || distance(one->second) < distance(*nearest)))
                    nearest = one->second;
            return nearest;
        };
        while (attempt_.outcome == Outcome::playing &&
               go_to([&](int ledge) { return nearest_coin(ledge).has_value(); }))
            if (const auto coin = nearest_coin(ledge_)) fly(errands.at(*coin));
    }

    /// To the nearest such ledge of this region, by Dijkstra's algorithm. False if there is none.
    template <class IsTarget>
    bool go_to(IsTarget is_target) {
        std::map<int, int> came_from;
        std::set<std::tuple<int, int, int>> open{{0, ledge_, ledge_}};
        while (!open.empty()) {
            const auto [cost, ledge, before] = open.extract(open.begin()).value();
            if (!came_from.try_emplace(ledge, before).second) continue;
            if (is_target(ledge)) {
                std::vector<int> way;
                for (int at = ledge; at != ledge_; at = came_from[at]) way.push_back(at);
                std::ranges::reverse(way);
                for (const int to : way) fly({.from = ledge_, .to = to, .held = ledges_[to].band.held});
                return true;
            }
            for (const Ledge::Hop& hop : ledges_[ledge].hops)
                if (regions_.index[hop.to] == regions_.index[ledge_] && !came_from.contains(hop.to))
                    open.emplace(cost + hop.cost, hop.to, ledge);
        }
        return false;
    }

    /// The quickest ending with a cell's room, or else the roomiest.
    const Flights::Ending& ending_of(const Leg& leg, const Flights& flights) const {
        if (leg.to == Leg::to_goal) return flights.goals.at(leg.held);
        const Band& target = ledges_[leg.to].band;
        return *std::ranges::max_element(flights.landings, {}, [&](const Flights::Ending& landing) {
            const Span room = landing.band.span & target.span;
            const bool fits = landing.band.held == leg.held && landing.band.motion == target.motion && !room.empty();
            return std::tuple(fits, landing.ticks == 1 ? cell_unit : std::min(room.length(), cell_unit),
                              -landing.ticks);
        });
    }

    void fly(const Leg& leg) {
        const Flights flights(sky_, ledges_[leg.from].band, {leg.watched});
        const Flights::Ending& ending = ending_of(leg, flights);
        const Span room = leg.to == Leg::to_goal ? ending.band.span : ending.band.span & ledges_[leg.to].band.span;
        const Flights::Flight flight = flights.trace(ending, room.inset(cell_unit).nearest(attempt_.left));
        const Physics& physics = *sky_.course.physics;
        for (int distance = flight.takeoff - attempt_.left; distance != 0;) {
            const int step = std::clamp(distance, -physics.step, physics.step);
            press(moving_by(step, physics));
            distance -= step;
        }
        for (const Controls& controls : flight.input) press(controls);
        ledge_ = leg.to;
    }

    void press(const Controls& controls) {
        attempt_.step(controls);
        input_.add(controls);
    }

    Sky& sky_;
    const Ledges& ledges_;
    const Regions& regions_;
    Attempt attempt_;
    int ledge_ = 0;
    Replay input_;
};

}  // namespace

std::vector<Hold> route_for(const Haul& haul, Sky& sky, const Ledges& ledges, const Regions& regions) {
    return Pilot(sky, ledges, regions).take(haul);
}

}  // namespace gk::quest
