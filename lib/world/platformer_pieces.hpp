// The stretches that a platformer's level is made of. Each starts and ends on the ground, and is sized to the jump.
#pragma once

#include "base/noise.hpp"
#include "games/quest/physics.hpp"
#include "level/level.hpp"

namespace gk::platformer {

/// The codes of a sketch, which a legend's kinds then stand in for.
enum Part : uint8_t { air, earth, block, plank, spikes, rungs, coin, entrance, finish, part_count };

/// What the hero can do, in whole cells.
struct Stride {
    explicit Stride(const Movement& movement);

    quest::Physics physics;
    Size body;
    /// The tallest step that a level has.
    int high;
};

/// A stretch, drawn from left to right.
class Sketch {
public:
    /// `floor` is the top row of the ground. `pressure` is how hard to make it, from 0 to 100.
    Sketch(const Stride& stride, int height, int floor, int pressure, Random& random);

    /// Level ground, with something to look at on the longer ones.
    void rest();
    void gaps();
    void terraces();
    void pillars();
    void pyramids();
    void islands();
    void spike_beds();
    void high_route();
    void cliff();
    void tower();
    /// Stairs to leap from, before the goal.
    void finale();
    void ground(int width);

    Grid cells() const { return cells_.crop({0, 0, x_, cells_.height()}); }
    int floor() const { return floor_; }

private:
    /// From `easy` to `hard` as the pressure rises.
    int by_pressure(int easy, int hard) const { return round_div(easy * (100 - pressure_) + hard * pressure_, 100); }
    int gap_for(int rise) const;
    int footing() const { return by_pressure(5, 2) + stride_.body.width - 1; }
    /// How far the ground may still rise, and sink.
    int room_above() const;
    int room_below() const;
    /// `width` cells from `x`, whose top is `rise` above the floor.
    void lay(Part part, int x, int width, int rise, int thickness = 1);
    void coins_over(int x, int width, int rise);
    void coin_arc(int x, int width, int rise);
    void stairs(int steps, bool up);

    const Stride& stride_;
    Grid cells_;
    int x_ = 0;
    int floor_;
    int pressure_;
    Random& random_;
};

}  // namespace gk::platformer
