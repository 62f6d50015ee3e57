#pragma once

#include "autotile/tiler.hpp"
#include "base/limits.hpp"
#include "common/job.hpp"
#include "formats/map_writer.hpp"
#include "world/landscape.hpp"

namespace gk {

/// What a generator is asked for, beside its own flags.
struct Request {
    const Arguments& arguments;
    std::string seed;
    int terrains;
    /// Only a picture of the first level is wanted.
    bool glance = false;
    /// What the outputs can hold, for a generator that would work long before they are opened.
    SizeLimit most = limit::map;
    /// What will draw it, if that is known.
    const Tiler* tiler = nullptr;
    /// The user's own, which describes a game.
    std::optional<Legend> legend{};
    std::optional<std::string> recipe{};
    std::span<const Target> targets{};
};

struct Generated {
    Legend legend;
    std::vector<Map> levels;
    /// In the coordinates of its level.
    std::function<Heights(Rect)> heights{};
    /// Where the one level is only a picture of what was made: writes each target in its own form, given that level.
    std::function<void(const Map& level, MapWriter& writer)> write{};
};

struct Generator {
    std::string name;
    std::string summary;
    Game game;
    Flags flags;
    std::vector<std::string> examples;
    Generated (*generate)(const Request&, Host&);
    /// Whether it takes a recipe, and so reads its own art.
    bool has_recipe = false;
};

const std::vector<Generator>& generators();

/// That of `--legend`, or the crawler's for `--locks` with none.
std::optional<Legend> game_legend(const Arguments& arguments, Job& job);

namespace flag {
extern const Flag<int> land;
}

/// Out of `all_land`.
int land_of(const Arguments& arguments);
/// The property that records it, in percent.
Property land_setting(const Arguments& arguments);

}  // namespace gk
