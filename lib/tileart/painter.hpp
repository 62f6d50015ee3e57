#pragma once

#include "tileart/cliff.hpp"
#include "tileart/paint.hpp"

namespace gk {

/// What is drawn along one transition's coast.
struct CoastArt {
    std::span<const Color> outline{};
    /// Whether the outline swells and ebbs, as foam on the lower terrain.
    bool laps = false;
    /// Foam on the upper terrain.
    std::optional<Color> inner_foam{};
    const Image* cliff = nullptr;
    /// Terrains that may lie one on another share a coast, outside the most bands that any of them has. Then nothing
    /// of the lower shows round the upper.
    std::optional<int> shared_bands{};
};

/// Draws one shaped tile, in any of its frames.
class Painter {
public:
    Painter(const PaintOptions& options, int size, const CoastArt& art, const Slot& slot);

    /// `time` is the fixed-point part of the animation that has passed.
    Image paint(const Image& lower, const Image& upper, int time) const;
    /// 1 where the upper terrain is.
    Grid cover(bool with_cliff_face) const;

private:
    int overhang(Point p) const;
    bool touches_land(Point p) const;
    int swell(Point p, int time) const;
    int coverage(int distance) const;

    const CoastArt& art_;
    EdgeStyle edge_;
    int size_;
    /// Widths, as fixed-point parts of a tile.
    int pixel_;
    int blend_ = 0;
    int band_ = 0;
    /// Empty for a full tile.
    Plane<int> distances_;
    std::optional<Cliff> cliff_;
};

}  // namespace gk
