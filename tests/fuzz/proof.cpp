// Any bytes, as a legend, a form feed and a typed level, are refused with an Error or get a verdict within a small
// budget. Where the search says that a level can be won, its route must win.

#include "autotile/tile_codes.hpp"
#include "autotile/tile_roles.hpp"
#include "grids/grid_reader.hpp"
#include "grids/legend_file.hpp"
#include "search/quest_proof.hpp"
#include "support/host.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
    using namespace gk;
    const uint8_t* const feed = std::find(data, data + size, '\f');
    if (feed == data + size) return 0;
    TestHost host;
    host.add("game.json", {data, feed});
    host.add("level.txt", {feed + 1, data + size});
    const auto legend = std::make_shared<const Legend>(load_legend("game.json", host));
    if (!legend->movement) return 0;
    Map map = read_grid(*host.open("level.txt"), {*legend}, host);
    settle_game(map, legend);
    const quest::Course course(played_level(map), legend, 0);
    if (!course.faults.empty()) return 0;

    quest::Proof proof{.reach = Grid(course.size())};
    quest::Budget budget(100'000);
    (course.is_platformer() ? quest::prove_platformer : quest::prove_topdown)(course, budget, proof);
    if (!proof.route && proof.problems.empty()) std::abort();
    if (!proof.route) return 0;
    quest::Attempt attempt(course);
    for (ReplayCursor cursor(*proof.route); !cursor.ended();) attempt.step(cursor.next());
    if (attempt.outcome != Outcome::won) std::abort();
    return 0;
} catch (const gk::Error&) {
    return 0;
} catch (const gk::quest::Budget::Spent&) {
    return 0;
}
