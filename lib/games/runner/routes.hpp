#pragma once

#include "games/runner/field.hpp"

namespace gk::runner {

/// What a guard expects of a step, taking every hole for the brick that it was.
bool expects_to_step(const Grid& cells, Point from, Point step);

/// All that the guards' ways depend on, since they are blind to holes and gold is never in the way.
struct Quarry {
    Point cell;
    bool exits_shown = false;
    bool operator==(const Quarry&) const = default;
};

/// The guards' shortest ways through one level. Each is mapped when it is first asked for, and many are kept.
class Routes {
public:
    explicit Routes(const Grid& level);

    /// For each cell, one more than its steps to the quarry, or 0 where that is not known. Good until the next call.
    const Plane<uint16_t>& steps_to(const Quarry& quarry);

private:
    struct Mapped {
        std::optional<Quarry> quarry;
        Plane<uint16_t> steps;
        /// The cells whose steps are known.
        std::vector<Point> routed;
    };

    /// With the exits hidden, and shown.
    std::array<Grid, 2> cells_;
    std::vector<Mapped> kept_;
};

}  // namespace gk::runner
