#include <set>

#include "search/obstacle.hpp"
#include "search/pilot.hpp"

namespace gk::quest {
namespace {

/// A ledge is a trap if the hero can get there without some coins, of which each of its hauls lacks one. So each region
/// that lacks a whole haul suggests coins to watch, and a search that watches them shows whether he can.
class TrapSearch {
public:
    TrapSearch(Sky& sky, const Ledges& ledges, const Regions& regions, std::vector<Problem>& traps)
        : sky_(sky), ledges_(ledges), regions_(regions), traps_(traps) {}

    void run() {
        const Things& coins = sky_.course.coins;
        if (coins.empty()) return report(ledges_, {});
        for (const Region& region : regions_.all) {
            if (!region.hauls.empty()) {
                try_without({}, region);
                continue;
            }
            // Any coin keeps a goal on the way from ending the game.
            for (const int coin : coins) try_without({coin}, region);
        }
    }

private:
    static const Haul* haul_with(const Things& coins, const Region& region) {
        const auto found = std::ranges::find_if(
            region.hauls, [&](const Haul& haul) { return std::ranges::includes(haul.coins, coins); });
        return found == region.hauls.end() ? nullptr : &*found;
    }

    void try_without(const Things& coins, const Region& region) {
        if (trapping_.contains(&region)) return;
        sky_.budget.spend(1);
        if (const Haul* const haul = haul_with(coins, region)) {
            for (const int lacking : sky_.course.coins - haul->coins) try_without(coins | Things{lacking}, region);
        } else if (tried_.insert(coins).second) {
            sky_.budget.keep(100 + coins.size() * sizeof(int));
            report(Ledges(sky_, {.coins = coins, .can_win = true}, nullptr, &ledges_), coins);
        }
    }

    const Region& region_of(const Ledge& ledge) const {
        return ledge.band.motion.rests() ? regions_.of(ledges_.under(ledge.band)[0]) : regions_.all[0];
    }

    /// Names the first ledge of each trap.
    void report(const Ledges& found, const Things& watched) {
        std::vector<bool> is_trap(found.count());
        for (int i = 0; i < found.count(); ++i)
            is_trap[i] = haul_with(watched - sky_.things(found[i].band.held), region_of(found[i])) == nullptr;
        for (int from = 0; from < found.count(); ++from)
            for (const Ledge::Hop& hop : found[from].hops)
                if (!is_trap[from] && is_trap[hop.to] && trapping_.insert(&region_of(found[hop.to])).second)
                    add(trap_at(found, from, hop.to, watched));
        for (int i = 0; i < found.count(); ++i)
            if (is_trap[i]) trapping_.insert(&region_of(found[i]));
    }

    Problem trap_at(const Ledges& found, int from, int to, const Things& watched) const {
        const Course& course = sky_.course;
        const Things& held = sky_.things(found[to].band.held);
        if (!region_of(found[to]).hauls.empty()) {
            const Thing& coin = course.things[(watched - held)[0]];
            return {found.cell_of(to), fmt::format("a trap: one who comes here without the {} at {} can't win; add a "
                                                   "way back, or move it further on",
                                                   coin.kind->name, coin.cell())};
        }
        for (const int gained : held - sky_.things(found[from].band.held))
            if (const Thing& door = course.things[gained]; door.role() == Role::door)
                return {door.cell(), fmt::format("a trap: one who spends a key on this {} can't win; add a key behind "
                                                 "it, or give it a lock of its own",
                                                 door.kind->name)};
        return {found.cell_of(to),
                "a trap: one who comes here can't win any more; add a step or a ladder back, or make the fall deadly"};
    }

    void add(Problem trap) {
        if (std::ranges::count(traps_, trap.cell, &Problem::cell) == 0) traps_.push_back(std::move(trap));
    }

    Sky& sky_;
    const Ledges& ledges_;
    const Regions& regions_;
    std::vector<Problem>& traps_;
    std::set<Things> tried_;
    std::set<const Region*> trapping_;
};

Grid cells_stood_in(const Course& course, const Ledges& ledges) {
    Grid stood(course.size());
    for (int i = 1; i < ledges.count(); ++i) {
        const Band& band = ledges[i].band;
        const Rect cells =
            cells_of({band.span.low, band.motion.feet - 1, band.span.length() + course.physics->body.width, 1});
        for_each_point(cells, [&](Point p) {
            const bool is_held_up = course.is_floor(p + Point{0, 1}) || course.at(p).ground == Role::ladder;
            if (is_held_up) stood[course.size().nearest(p)] = 1;
        });
    }
    return stood;
}

Problem what_stops_the_hero(const Course& course, const Ledges& ledges, const Region& first, const Grid& reach) {
    const Grid stood = cells_stood_in(course, ledges);
    if (first.hauls.empty() && course.has_goal) return obstacle_before(course, reach, stood, goal_cells(course));
    for (const int coin : course.coins)
        if (const Point cell = course.things[coin].cell(); reach[cell] == 0)
            return obstacle_before(course, reach, stood, {cell});
    const Thing& coin = course.things[(first.hauls.empty() ? course.coins : course.coins - first.hauls[0].coins)[0]];
    return {coin.cell(), fmt::format("the {} at {} can be reached, but not on a way that takes all else and wins; add "
                                     "a way back from it, or move it",
                                     coin.kind->name, coin.cell())};
}

}  // namespace

void prove_platformer(const Course& course, Budget& budget, Proof& proof) {
    Sky sky(course, budget);
    const Ledges ledges(sky, {.can_win = course.coins.empty()}, &proof.reach);
    const Regions regions(sky, ledges);
    const std::vector<Haul>& hauls = regions.all[0].hauls;
    const auto whole = std::ranges::find(hauls, course.coins, &Haul::coins);
    if (whole == hauls.end()) {
        proof.problems = {what_stops_the_hero(course, ledges, regions.all[0], proof.reach)};
        return;
    }
    proof.route = route_for(*whole, sky, ledges, regions);
    TrapSearch(sky, ledges, regions, proof.problems).run();
}

}  // namespace gk::quest
