#include "world/loot.hpp"

#include "autotile/tile_roles.hpp"
#include "level/flood.hpp"

namespace gk {
namespace {

/// In steps from the start.
constexpr int safe_distance = 5;

Role role_in(const Legend& legend, const Kind& kind) {
    return legend.game == Game::dungeon ? dungeon::role_of(kind.code) : kind.role;
}

const Kind* kind_ordered(const Legend& legend, const std::string& name) {
    if (!legend.describes_game()) return nullptr;
    const auto found = std::ranges::find(legend.kinds, folded(name), [](const Kind& one) { return folded(one.name); });
    const Kind* const kind = found != legend.kinds.end() ? &*found : legend.find(name);
    if (kind != nullptr && is_thing(kind->role) && kind->role != Role::collect)
        fail_usage(
            "--scatter {}: a {} is not scattered; each floor has its start and goal, and --locks places keys and doors",
            name, name_of(kind->role));
    return kind;
}

}  // namespace

std::vector<Footprint> scatter_loot(Grid& floor, const Legend& legend, std::span<const ScatterOrder> orders,
                                    Seed seed) {
    std::array<Role, max_kinds> roles{};
    for (const Kind& kind : legend.kinds) roles[kind.code] = role_in(legend, kind);
    Grid open = where_cells(floor, [&](uint8_t code) { return roles[code] != Role::solid; });
    std::vector<Point> starts =
        find_cells(where_cells(floor, [&](uint8_t code) { return roles[code] == Role::start; }), 1);
    if (starts.empty()) starts = {find_cells(open, 1).at(0)};
    const Plane<int> steps = walking_distances(open, starts);
    const int nearest = std::min(safe_distance, std::ranges::max(steps.values()) / 2);
    std::vector<Point> free = find_cells(
        make_plane(floor.size(),
                   [&](Point p) -> uint8_t { return roles[floor[p]] == Role::none && steps[p] > nearest ? 1 : 0; }),
        1);

    Random random(seed);
    const auto is_clear_round = [&](Point p) {
        return std::ranges::all_of(neighbors8, [&](Point step) { return open.value_or(p + step, 0) != 0; });
    };
    std::vector<Footprint> others;
    for (const auto& [name, count] : orders) {
        const Kind* const kind = kind_ordered(legend, name);
        const bool is_in_the_way = kind != nullptr && (kind->role == Role::solid || kind->role == Role::hazard);
        std::vector<Point> unfit;
        for (int placed = 0; placed < count;) {
            if (free.empty())
                fail("--scatter", "a floor has room for only {} of the {} '{}'; ask for fewer, or raise --size", placed,
                     count, name);
            // Of two places, one in the open wins, and then the further.
            const int one = random.below(std::ssize(free));
            const int other = random.below(std::ssize(free));
            const auto merit = [&](int index) { return std::pair(is_clear_round(free[index]), steps[free[index]]); };
            const int chosen = merit(other) > merit(one) ? other : one;
            const Point place = std::exchange(free[chosen], free.back());
            free.pop_back();
            if (is_in_the_way && !is_clear_round(place)) {
                unfit.push_back(place);
                continue;
            }
            ++placed;
            if (is_in_the_way) open[place] = 0;
            if (kind != nullptr)
                floor[place] = kind->code;
            else
                others.push_back({name, rect_at(place, {1, 1})});
        }
        free.insert(free.end(), unfit.begin(), unfit.end());
    }
    return others;
}

}  // namespace gk
