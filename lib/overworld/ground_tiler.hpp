// From an overworld's cells to its tile layers: the sea, the river, one for each terrain of the land, the cliffs and
// the road.
#pragma once

#include "overworld/coats.hpp"
#include "overworld/overworld.hpp"

namespace gk::overworld {

class GroundTiler {
public:
    /// `map` has the user's tilesets. What they lack is added to `own`.
    GroundTiler(std::shared_ptr<const Overworld> world, const Map& map, OwnTiles& own, Host& host);

    /// Bottom first.
    std::vector<std::string> layer_names() const;
    /// `area` is in the map's cells.
    Plane<Gid> tiles(int layer, Rect area) const;

private:
    static constexpr int sea = 0;
    static constexpr int river = 1;
    static constexpr int first_land = 2;

    /// What a cell shows on each layer, and how the next one may be drawn on that.
    struct Stack {
        /// The land has a coat for each biome at most, and one for its shore.
        std::array<const Choices*, max_biomes + 6> shown{};
        int top = sea;
        /// Whether all that shows is a plain tile of `top`.
        bool is_plain = true;
    };

    void add_crossings(OwnTiles& own);
    int coat_at(Point p) const { return coat_of_bits_[world_->cells[p]]; }
    Stack ground_at(Point p) const;
    Stack stack_at(Point p) const;
    /// Returns whether its tile hides what is under it.
    bool lay(Stack& stack, int index, Mask mask) const;

    std::shared_ptr<const Overworld> world_;
    Seed seed_;
    /// One for each layer, but that the road has two.
    std::vector<Coat> coats_;
    int cliff_ = -1;
    int road_ = 0;
    std::array<uint8_t, 256> coat_of_bits_{};
    std::map<Gid, Gid> twins_;
    /// For a road that corner tiles can't show.
    Choices blank_;
    /// By row and column of the world.
    std::map<std::pair<int, int>, Choices> crossings_;
};

}  // namespace gk::overworld
