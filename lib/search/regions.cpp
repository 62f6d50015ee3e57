#include "search/regions.hpp"

#include <set>

#include "search/components.hpp"

namespace gk::quest {
namespace {

/// Works out one region, after all those that it leads to.
struct RegionSurvey {
    Sky& sky;
    const Ledges& ledges;
    const Regions& regions;
    Region& region;
    Things errand_coins{};

    void find_errands() {
        for (const int from : region.ledges) {
            for (const int coin : ledges[from].coins) {
                if (region.errands.contains(coin)) continue;
                const Flights flights(sky, ledges[from].band, {{coin}});
                for (const Leg& leg : legs_into(region, from, flights, {coin}))
                    if (contains(sky.things(leg.held), coin)) region.errands.try_emplace(coin, leg);
            }
        }
        for (const auto& [coin, leg] : region.errands) errand_coins.push_back(coin);
    }

    std::vector<Leg> legs_into(const Region& target, int from, const Flights& flights, const Things& watched) const {
        std::vector<Leg> legs;
        for (const Flights::Ending& landing : flights.landings)
            for (const int to : ledges.under(landing.band))
                if (&regions.of(to) == &target) legs.push_back({from, to, watched, landing.band.held});
        return legs;
    }

    bool is_dominated(const Things& coins) const {
        sky.budget.spend(std::ssize(region.hauls) * (1 + std::ssize(coins) / 64));
        return std::ranges::any_of(region.hauls,
                                   [&](const Haul& haul) { return std::ranges::includes(haul.coins, coins); });
    }

    /// Adds the hauls that leave from a ledge for a later region, or with none for a goal.
    void leave(int from, const Region* target) {
        const std::vector<Haul> ending(1);
        const std::vector<Haul>& later = target == nullptr ? ending : target->hauls;
        const Things near = errand_coins | ledges[from].coins;
        Things watched;
        bool may_gain = false;
        for (const Haul& haul : later) {
            watched = watched | (ledges[from].coins - errand_coins - haul.coins);
            may_gain |= !is_dominated(near | haul.coins);
        }
        if (!may_gain) return;

        const Flights flights(sky, ledges[from].band, {watched});
        std::vector<Leg> exits = target == nullptr ? std::vector<Leg>() : legs_into(*target, from, flights, watched);
        if (target == nullptr)
            for (const auto& [held, touch] : flights.goals) exits.push_back({from, Leg::to_goal, watched, held});
        for (const Leg& exit : exits)
            for (int next = 0; next < std::ssize(later); ++next)
                add({errand_coins | sky.coins_in(exit.held) | later[next].coins, exit, next});
    }

    void add(Haul haul) {
        if (is_dominated(haul.coins)) return;
        sky.budget.keep(sizeof(Haul) + (haul.coins.size() + haul.exit.watched.size()) * sizeof(int));
        std::erase_if(region.hauls, [&](const Haul& old) { return std::ranges::includes(haul.coins, old.coins); });
        region.hauls.push_back(std::move(haul));
    }

    void find_hauls() {
        for (const int from : region.ledges)
            if (ledges[from].reaches_goal) leave(from, nullptr);
        for (const int from : region.ledges) {
            std::set<int, std::greater<>> targets;
            for (const Ledge::Hop& hop : ledges[from].hops) targets.insert(regions.index[hop.to]);
            targets.erase(regions.index[from]);
            for (const int target : targets) leave(from, &regions.all[target]);
        }
    }

    /// A haul that lacks a coin which no earlier region touches can't be part of a win. The best is kept all the same,
    /// to tell what is missing.
    void drop_hopeless(const Things& touched_earlier) {
        const Things due = sky.course.coins - touched_earlier;
        const Haul best = std::ranges::max(region.hauls, {}, [](const Haul& haul) { return haul.coins.size(); });
        std::erase_if(region.hauls, [&](const Haul& haul) { return !std::ranges::includes(haul.coins, due); });
        if (region.hauls.empty()) region.hauls = {best};
    }
};

/// The number of each ledge's region.
std::vector<int> region_numbers(const Ledges& ledges) {
    std::vector<std::vector<int>> sources(ledges.count());
    for (int from = 0; from < ledges.count(); ++from)
        for (const Ledge::Hop& hop : ledges[from].hops) sources[hop.to].push_back(from);
    std::vector<int> numbers = strongly_connected_components(
        ledges.count(), 0,
        [&](int from, std::vector<int>& into) {
            std::ranges::transform(ledges[from].hops, std::back_inserter(into), &Ledge::Hop::to);
        },
        [&](int to, std::vector<int>& into) { std::ranges::copy(sources[to], std::back_inserter(into)); });
    for (int& number : numbers) --number;
    return numbers;
}

}  // namespace

Regions::Regions(Sky& sky, const Ledges& ledges) : index(region_numbers(ledges)) {
    all.resize(std::ranges::max(index) + 1);
    std::map<int, int> first_touched_in;
    for (int ledge = 0; ledge < ledges.count(); ++ledge) {
        all[index[ledge]].ledges.push_back(ledge);
        for (const int coin : ledges[ledge].coins) {
            int& first = first_touched_in.try_emplace(coin, index[ledge]).first->second;
            first = std::min(first, index[ledge]);
        }
    }
    for (int number = static_cast<int>(all.size()) - 1; number >= 0; --number) {
        RegionSurvey survey{sky, ledges, *this, all[number]};
        survey.find_errands();
        survey.find_hauls();
        if (all[number].hauls.size() < 2) continue;
        Things earlier;
        for (const auto& [coin, first] : first_touched_in)
            if (first < number) earlier.push_back(coin);
        survey.drop_hopeless(earlier);
    }
}

}  // namespace gk::quest
