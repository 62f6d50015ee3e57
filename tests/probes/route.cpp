// Prints where the hero is on each tick of the route through each level of a pack, for an engine to follow.
// A line is: the level's number, the middle of his feet in cells, whether he stands, and whether he jumps.

#include "autotile/tile_roles.hpp"
#include "base/text.hpp"
#include "common/input_file.hpp"
#include "pack/pack_file.hpp"
#include "search/quest_proof.hpp"
#include "support/host.hpp"

int main(int count, char** words) try {
    using namespace gk;
    if (count != 3) fail_usage("expected PACK MARGIN");
    TestHost host;
    const PackReader pack(open_input_file(words[1]), host);
    for (int index = 0; index < pack.count(); ++index) {
        const Map map = pack.level(index);
        const quest::Course course(played_level(map), map.legend, parse_number<int>(words[2]).value());
        quest::Attempt attempt(course);
        for (ReplayCursor cursor(quest::prove(course, quest::usual_budget).route.value()); !cursor.ended();) {
            const Controls controls = cursor.next();
            attempt.step(controls);
            const Spot feet = spot_of(attempt.feet()) * (1.0 / cell_unit);
            fmt::print("{} {} {} {:d} {:d}\n", index + 1, feet.x, feet.y, attempt.motion.rests(),
                       controls.has(Button::jump));
        }
    }
} catch (const std::exception& fault) {
    std::fputs(fault.what(), stderr);
    return 1;
}
