// What a user asks of an overworld, as gridkiln-recipe(5) describes it.
#pragma once

#include "overworld/cutout.hpp"

namespace gk::overworld {

/// With the sea, the river, the road, the cliff and the collision, they fit in four bits.
inline constexpr int max_biomes = 11;
/// Shares are counted in hundredths of a percent.
inline constexpr int whole_share = 10'000;

/// A terrain to draw with.
struct Surface {
    std::string name;
    /// None for a flat color.
    TilesetPtr tileset{};
    Color color{};
    Location where{};

    bool is(const Surface& other) const { return name == other.name && tileset == other.tileset; }
};

/// This seed's land can't hold what was asked for, though another's might.
class NoRoom : public Error {
public:
    using Error::Error;
};

/// How many of something there are to be.
struct Count {
    /// Without it, as many as suit the land, or as fit.
    std::optional<int> asked = 0;
    Location where{};

    int or_usual(int usual) const { return asked.value_or(usual); }
    /// Throws `NoRoom` if fewer were made than were asked for.
    void check(int made, std::string_view noun) const;
};

struct Biome {
    std::string name;
    Surface surface;
    int share = 0;
    bool shore = false;
    /// 1 if it seeks such ground, and -1 if it shuns it.
    int wet = 0;
    int high = 0;
};

/// What props may be asked to stand near, beside other props.
enum class Feature : uint8_t { water, road, house, cliff };
inline constexpr std::array<std::string_view, 4> feature_names{"water", "road", "house", "cliff"};

struct PropKind {
    std::string name;
    /// Indices into the recipe's.
    std::vector<int> cutouts{};
    /// A bit for each biome's code, where bit 0 is the top of a plateau.
    unsigned on = ~0U;
    /// Features, or the classes of earlier kinds, of which it stays near any one.
    std::vector<std::string> near{};
    /// The share of its ground that it takes, in fixed point.
    int density = 0;
};

struct Recipe {
    Size tile{16, 16};
    std::vector<TilesetPtr> tilesets{};
    std::vector<Cutout> cutouts{};
    /// Whether any of the art is the user's.
    bool has_art = false;
    /// Whether the land's last cell is drawn as half water, as corner tiles have it.
    bool has_wide_banks = false;

    Surface sea{};
    std::vector<Biome> biomes{};
    struct {
        Count count;
        Count lakes;
        Surface surface;
        int width = 2;
    } rivers{};
    struct {
        Count count;
        Surface surface;
        Image stairs;
    } plateaus{};
    struct {
        Surface surface;
        int width = 2;
        int lane_width = 1;
        /// One that runs across the map, and one that runs down it.
        std::array<Image, 2> bridges;
    } roads{};
    struct {
        Count count;
        int size = 8;
        std::vector<int> houses;
        std::vector<int> landmarks;
    } villages{};
    std::vector<PropKind> props{};
};

/// The cells that its picture touches.
inline Rect cells_of_picture(const Placed& placed, const Recipe& recipe) {
    return cells_touched(recipe.cutouts[placed.cutout].picture_at(placed.cell(), recipe.tile).moved(placed.stray()),
                         recipe.tile);
}

/// `tileset` takes the place of those that the file names.
Recipe read_recipe(Input& input, const std::optional<std::string>& tileset, Host& host);
Recipe builtin_recipe(const std::optional<std::string>& tileset, Host& host);

}  // namespace gk::overworld
