#include "overworld/props.hpp"

#include "level/flood.hpp"

namespace gk::overworld {
namespace {

/// What a cell is kept for.
constexpr uint8_t kept_for_building = 1;
constexpr uint8_t kept_in_view = 2;
constexpr uint8_t kept_for_prop = 4;
/// The front wall of a building, by whose ends things are put down.
constexpr uint8_t kept_for_wall = 8;

/// Clumps are decided for squares of this side.
constexpr int plot_side = 4;

Grid grown_by_one(const Grid& marks) {
    Grid wide = marks;
    const std::span<const uint8_t> from = marks.values();
    const std::span<uint8_t> to = wide.values();
    // What spills from the end of a row into the next stays in the margin.
    for (size_t i = 1; i + 1 < from.size(); ++i) to[i] = from[i - 1] | from[i] | from[i + 1];
    Grid tall = wide;
    const std::span<uint8_t> result = tall.values();
    const auto row = static_cast<size_t>(marks.width());
    for (size_t i = row; i + row < from.size(); ++i) result[i] = to[i - row] | to[i] | to[i + row];
    return tall;
}

bool keeps_near(const PropKind& kind, Feature feature) {
    return std::ranges::count(kind.near, feature_names[static_cast<int>(feature)]) > 0;
}

class Scatterer {
public:
    Scatterer(Rect chunk, Patch& ground, const Reserved& reserved, Size world, const Recipe& recipe)
        : chunk_(chunk), ground_(ground), kept_(ground.area), world_(world), recipe_(recipe) {
        for (const Rect building : reserved.buildings) {
            kept_.mark(building, kept_for_building);
            kept_.mark({building.x, building.bottom() - 1, building.width, 1}, kept_for_wall);
        }
        for (const Rect view : reserved.views) kept_.mark(view, kept_in_view);
    }

    void scatter(const PropKind& kind, Seed seed) {
        const std::optional<Patch> near = surroundings_for(kind);
        const auto suits = [&](Point p) { return (!near || (*near)[p] != 0) && is_its_ground(kind, ground_[p]); };
        int64_t cells = 0;
        for (const int cutout : kind.cutouts) cells += recipe_.cutouts[cutout].footprint.area();
        // The fuller the ground, the more darts miss.
        const int64_t cover = int64_t{kind.density} * (fixed_one + 2 * kind.density) >> 16;
        const int64_t usual_darts =
            cover * plot_side * plot_side * std::ssize(kind.cutouts) / std::max<int64_t>(1, cells);
        const Point first{chunk_.x / plot_side, chunk_.y / plot_side};
        const Size plots{ceil_div(chunk_.width, plot_side), ceil_div(chunk_.height, plot_side)};
        const Plane<int> clumps = clumping(kind, seed, rect_at(first, plots));
        Random random(seed.derive(white_noise(seed, first)));
        for_each_point(clumps.bounds(), [&](Point plot) {
            const Rect square = rect_at((first + plot) * plot_side, {plot_side, plot_side});
            for (int darts = (fixed_mul(usual_darts, clumps[plot]) + random.below(fixed_one)) >> 16; darts > 0; --darts)
                if (const Point p = random.point_in(square); suits(p)) try_prop(p, kind, random);
        });
    }

    std::vector<Placed> props;

private:
    /// For each plot, how many times the usual number grow there. Rare kinds gather in smaller and fewer clumps.
    static Plane<int> clumping(const PropKind& kind, Seed seed, Rect plots) {
        const bool is_dense = kind.density > fixed_one / 6;
        const int wavelength = is_dense ? 3 : 2;
        const Point first{plots.x / wavelength, plots.y / wavelength};
        const Plane<int> knots = make_plane({plots.width / wavelength + 3, plots.height / wavelength + 3},
                                            [&](Point p) { return signed_noise(seed, first + p); });
        const auto places = [&](int from, int count) {
            return tabulated(count, [&](int i) { return (from % wavelength + i) * fixed_one / wavelength; });
        };
        Plane<int> clumps = interpolate_all(places(plots.x, plots.width), places(plots.y, plots.height),
                                            [&](Point p) { return knots[p]; });
        std::ranges::transform(clumps.values(), clumps.values().begin(), [&](int noise) {
            if (!kind.near.empty()) return fixed_one + noise;
            return is_dense ? std::clamp(fixed_one + 2 * noise, fixed_one / 5, 2 * fixed_one)
                            : std::max(fixed_one / 5, 11 * noise - fixed_one * 8 / 3);
        });
        return clumps;
    }

    Patch marks_of(const std::string& name) const {
        const auto where = [&](const Patch& patch, auto test) {
            return Patch(patch.area, where_cells(patch.cells, test));
        };
        switch (static_cast<Feature>(std::ranges::find(feature_names, name) - feature_names.begin())) {
        case Feature::water: return where(ground_, [](uint8_t bits) { return !cell::is_dry(bits); });
        case Feature::road: return where(ground_, [](uint8_t bits) { return (bits & cell::road) != 0; });
        case Feature::house: return where(kept_, [](uint8_t bits) { return (bits & kept_for_wall) != 0; });
        case Feature::cliff: return where(ground_, [](uint8_t bits) { return (bits & cell::plateau) != 0; });
        }
        Patch marks(ground_.area);
        for (const Placed& prop : props)
            if (const Cutout& cutout = recipe_.cutouts[prop.cutout]; cutout.kind == name)
                marks.mark(rect_at(prop.cell(), cutout.footprint), 1);
        return marks;
    }

    /// Not 0 beside what this kind keeps near to. Nothing if it grows anywhere.
    std::optional<Patch> surroundings_for(const PropKind& kind) const {
        if (kind.near.empty()) return std::nullopt;
        Grid near(ground_.area.size());
        for (const std::string& name : kind.near) {
            Grid marks = marks_of(name).cells;
            for (int step = name == house_kind ? 1 : near_reach; step > 0; --step) marks = grown_by_one(marks);
            std::ranges::transform(near.values(), marks.values(), near.values().begin(), std::bit_or<>());
        }
        return Patch(ground_.area, std::move(near));
    }

    static bool is_its_ground(const PropKind& kind, uint8_t bits) {
        const int place = (bits & cell::plateau) != 0 ? 0 : bits & cell::biome;
        return cell::is_dry(bits) && (bits & (cell::road | cell::solid)) == 0 && (kind.on >> place & 1) != 0;
    }

    bool fits(const Placed& prop, const PropKind& kind) const {
        const Cutout& cutout = recipe_.cutouts[prop.cutout];
        const Rect picture = cells_of_picture(prop, recipe_);
        const Rect base =
            unite(rect_at(prop.cell(), cutout.footprint), {picture.x, picture.bottom() - 1, picture.width, 1});
        // A bank's tile may be mostly water.
        const int margin = keeps_near(kind, Feature::water) && !recipe_.has_wide_banks ? 0 : 1;
        // Only the top of a crown may hang over a road.
        const Rect lower = unite(base, {picture.x, picture.y + 1, picture.width, picture.height - 1});
        return ground_.lacks(lower, cell::road) && ground_.all(base.grown(margin), cell::is_dry) &&
               intersect(picture, whole(world_)) == picture && kept_.lacks(picture, kept_for_building | kept_in_view);
    }

    void try_prop(Point p, const PropKind& kind, Random& random) {
        if (kept_[p] != 0) return;
        Placed prop = Placed::at(p, random.pick(kind.cutouts));
        const Cutout& cutout = recipe_.cutouts[prop.cutout];
        const Rect footprint = rect_at(p, cutout.footprint);
        if (intersect(footprint, chunk_) != footprint || !kept_.lacks(footprint, kept_for_prop) ||
            !ground_.lacks(footprint, cell::solid))
            return;
        prop.stray_x = static_cast<int8_t>(random.between(-cutout.slack.x, cutout.slack.x));
        prop.stray_y = static_cast<int8_t>(random.between(-cutout.slack.y, cutout.slack.y));
        // What people have put down stands square.
        if (keeps_near(kind, Feature::house) || !fits(prop, kind)) {
            prop.stray_x = 0;
            prop.stray_y = static_cast<int8_t>(cutout.slack.y);
            if (!fits(prop, kind)) return;
        }
        kept_.mark(footprint, kept_for_prop);
        if (cutout.solid) ground_.mark(footprint, cell::solid);
        props.push_back(prop);
    }

    Rect chunk_;
    Patch& ground_;
    Patch kept_;
    Size world_;
    const Recipe& recipe_;
};

}  // namespace

std::vector<Placed> scatter_props(Rect chunk, Patch& ground, const Reserved& reserved, Size world, const Recipe& recipe,
                                  Seed seed) {
    Scatterer scatterer(chunk, ground, reserved, world, recipe);
    // A kind's clumps follow its class, so that they stay put when another is added to the recipe.
    std::map<std::string, uint64_t> namesakes;
    for (const PropKind& kind : recipe.props)
        scatterer.scatter(kind, seed.derive(kind.name).derive(namesakes[kind.name]++));
    scatterer.props.shrink_to_fit();
    return std::move(scatterer.props);
}

}  // namespace gk::overworld
