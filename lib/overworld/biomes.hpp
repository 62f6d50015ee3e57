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
    Plane<int> knot_scores(const Claim& claim, const std::vector<int>& columns, const std::vector<int>& rows) const;
    /// What the shore, the height and the rivers add to a score.
    int liking(const Biome& biome, Point knot) const;
    Plane<int> scores(const Claim& claim, Rect area) const;
    Point cell_of(Point knot) const;
    /// Of `area` less `edge_reach`, given the scores that each claim but the last has there.
    Grid codes_for(Rect area, const std::vector<Plane<int>>& scored) const;
    std::vector<Plane<int>> all_scores(Rect area) const;

    /// `samples` has those scores at the same cells of land, and `shares` what each claim is to take of them.
    void set_least_scores(const std::vector<std::vector<int>>& samples, const std::vector<int>& shares);
    void share_by_sample(const std::vector<int>& shares);
    void share_by_count(const std::vector<int>& shares);

    const Topography& land_;
    const Rivers& rivers_;
    Seed seed_;
    Size knots_;
    /// The last takes what is left.
    std::vector<Claim> claims_;
};

}  // namespace gk::overworld
