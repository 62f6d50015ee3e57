// Biomes. Each has a score everywhere, and in turn takes the best-scoring share of the land that is still left.
#pragma once

#include "overworld/rivers.hpp"

namespace gk::overworld {

class Biomes {
public:
    /// All but the seed must outlive it.
    Biomes(const Topography& topography, const Rivers& rivers, const Recipe& recipe, Seed seed);

    /// Gives each cell of land its biome.
    void draw(Patch& patch) const;

private:
    struct Claim {
        const Biome* biome;
        uint8_t code;
        int least_score = 0;
    };

    /// Scores are worked out on a lattice that repeats with the world, and interpolated between.
    int score_at(const Claim& claim, Point knot) const;
    Plane<int> scores(const Claim& claim, Rect area) const;
    Point cell_of(Point knot) const;
    /// For each claim, its scores at the same fair sample of the land.
    std::vector<std::vector<int>> sample_scores() const;

    const Topography& land_;
    const Rivers& rivers_;
    Seed seed_;
    Size knots_;
    /// The last takes what is left.
    std::vector<Claim> claims_;
};

}  // namespace gk::overworld
