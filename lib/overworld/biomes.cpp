#include "overworld/biomes.hpp"

#include <numeric>

#include "level/flood.hpp"

namespace gk::overworld {
namespace {

/// In cells.
constexpr int knot_gap = 4;
/// A smaller world has all its cells counted.
constexpr int64_t most_counted = 1 << 18;

/// The choosiest go first.
int choosiness(const Biome& biome) {
    return 4 * int{biome.shore} + 2 * int{biome.high != 0} + int{biome.wet != 0};
}

}  // namespace

Biomes::Biomes(const Topography& topography, const Rivers& rivers, const Recipe& recipe, Seed seed)
    : land_(topography),
      rivers_(rivers),
      seed_(seed),
      knots_{ceil_div(land_.size.width, knot_gap), ceil_div(land_.size.height, knot_gap)} {
    for (const Biome& biome : recipe.biomes) claims_.push_back({&biome, static_cast<uint8_t>(claims_.size() + 1)});
    std::ranges::stable_sort(claims_, {},
                             [](const Claim& one) { return std::pair(-choosiness(*one.biome), one.biome->share); });
    std::vector<int> shares(claims_.size() - 1);
    for (size_t i = 0; i < shares.size(); ++i) shares[i] = claims_[i].biome->share;
    const bool is_mostly_coast = land_.breadth <= 256 && land_.size.area() <= 8 * most_counted;
    if (land_.size.area() <= most_counted || is_mostly_coast)
        share_by_count(shares);
    else
        share_by_sample(shares);
}

void Biomes::set_least_scores(const std::vector<std::vector<int>>& samples, const std::vector<int>& shares) {
    const auto total = samples.empty() ? 0 : std::ssize(samples[0]);
    std::vector<int> left(total);
    std::iota(left.begin(), left.end(), 0);
    for (size_t i = 0; i < samples.size(); ++i) {
        const std::vector<int>& score = samples[i];
        const int64_t taken = round_div<int64_t>(total * std::max(0, shares[i]), whole_share);
        const int64_t kept = std::max<int64_t>(0, std::ssize(left) - taken);
        std::nth_element(left.begin(), left.begin() + kept, left.end(),
                         [&](int a, int b) { return score[a] != score[b] ? score[a] < score[b] : a < b; });
        claims_[i].least_score = kept == std::ssize(left) ? INT32_MAX : score[left[kept]];
        left.resize(kept);
    }
}

void Biomes::share_by_sample(const std::vector<int>& shares) {
    constexpr int samples_across = 72;
    std::vector<std::vector<int>> samples(shares.size());
    const int stride = std::max(1, land_.breadth / samples_across);
    const Size count{ceil_div(land_.size.width, stride), ceil_div(land_.size.height, stride)};
    const auto knots_along = [&](int length, int cells, int knots) {
        return tabulated(length, [&](int i) { return scale(int64_t{i} * stride, knots, cells); });
    };
    const std::vector<int> columns = knots_along(count.width, land_.size.width, knots_.width);
    const std::vector<int> rows = knots_along(count.height, land_.size.height, knots_.height);
    std::vector<Point> on_land;
    for_each_point(whole(count), [&](Point p) {
        if (land_.inland(p * stride) > 0) on_land.push_back(p);
    });
    for (size_t i = 0; i < samples.size(); ++i) {
        if (stride > 8 * knot_gap) {
            // Where the land is wide, the knots are as good a sample as the cells between, for less work.
            const Plane<int> at_knots = knot_scores(claims_[i], columns, rows);
            for (const Point p : on_land) samples[i].push_back(at_knots[p]);
        } else {
            for (const Point p : on_land) samples[i].push_back(scores(claims_[i], rect_at(p * stride, {1, 1}))[{0, 0}]);
        }
    }
    set_least_scores(samples, shares);
}

/// Drawing the edges gains or loses a few cells, so the aim is corrected by what came of it.
void Biomes::share_by_count(const std::vector<int>& shares) {
    const Rect felt = whole(land_.size).grown(edge_reach);
    const std::vector<Plane<int>> scored = all_scores(felt);
    const std::vector<Point> cells = find_cells(land_.land(whole(land_.size)).cells, 1);
    std::vector<std::vector<int>> samples(shares.size());
    for (size_t i = 0; i < samples.size(); ++i)
        for (const Point p : cells) samples[i].push_back(scored[i][p - felt.origin()]);

    constexpr int most_tries = 24;
    constexpr int close_enough = whole_share / 100;
    std::vector<int> aims = shares;
    std::pair<int, std::vector<Claim>> best{INT32_MAX, claims_};
    for (int tries = 0; tries < most_tries && best.first > close_enough && !cells.empty(); ++tries) {
        set_least_scores(samples, aims);
        const Grid codes = codes_for(felt, scored);
        std::array<int, max_biomes + 1> counts{};
        for (const Point p : cells) ++counts[codes[p]];
        int worst = 0;
        for (size_t i = 0; i < claims_.size(); ++i) {
            const int excess = scale(counts[claims_[i].code], whole_share, std::ssize(cells)) - claims_[i].biome->share;
            worst = std::max(worst, std::abs(excess));
            if (i < aims.size()) aims[i] -= excess * 2 / 3;
        }
        if (worst < best.first) best = {worst, claims_};
    }
    claims_ = best.second;
}

Point Biomes::cell_of(Point knot) const {
    return {scale(knot.x, land_.size.width, knots_.width), scale(knot.y, land_.size.height, knots_.height)};
}

Plane<int> Biomes::knot_scores(const Claim& claim, const std::vector<int>& columns,
                               const std::vector<int>& rows) const {
    const Seed seed = seed_.derive(claim.code);
    const auto octave = [&](int wavelength) {
        const Size period{std::max(1, land_.size.width / wavelength), std::max(1, land_.size.height / wavelength)};
        const auto places = [](const std::vector<int>& knots, int64_t swells, int count) {
            return tabulated(std::ssize(knots), [&](int i) { return scale(knots[i] * swells, fixed_one, count); });
        };
        return interpolate_all(places(columns, period.width, knots_.width), places(rows, period.height, knots_.height),
                               [period, own = seed.derive(wavelength)](Point p) {
                                   return signed_noise(own, {wrap(p.x, period.width), wrap(p.y, period.height)});
                               });
    };
    const int broad = std::max(14, land_.breadth / 4);
    const Plane<int> coarse = octave(broad);
    const Plane<int> medium = octave(std::min(broad / 2, 48));
    const Plane<int> fine = broad > 40 ? octave(11) : Plane<int>(coarse.size());
    return make_plane(coarse.size(), [&](Point p) {
        const Point knot{columns[p.x], rows[p.y]};
        return coarse[p] + medium[p] * 2 / 3 + fine[p] / 2 + signed_noise(seed, knot) / 7 + liking(*claim.biome, knot);
    });
}

int Biomes::liking(const Biome& biome, Point knot) const {
    if (choosiness(biome) == 0) return 0;
    const Point cell = cell_of(knot);
    int score = biome.high == 0 ? 0 : biome.high * 3 * land_.elevation(cell);
    if (biome.shore) {
        const int usual_width = std::max(subcell, scale(land_.breadth * subcell / 5, biome.share, whole_share));
        score -=
            scale(std::clamp(land_.inland(cell), -4 * usual_width, 64 * usual_width), fixed_one * 3 / 5, usual_width);
    }
    if (biome.wet != 0) {
        const int far = std::clamp(land_.breadth / 5, 8, 300) * subcell;
        score -= biome.wet * scale(std::min(rivers_.distances()[land_.node_of(cell)], far), fixed_one * 2 / 3, far);
    }
    return score;
}

Plane<int> Biomes::scores(const Claim& claim, Rect area) const {
    constexpr int one = 256;
    const auto along = [](int cell, int cells, int knots) {
        return static_cast<int>(floor_div(int64_t{cell} * knots * one, int64_t{cells}));
    };
    std::vector<int> across =
        tabulated(area.width, [&](int x) { return along(area.x + x, land_.size.width, knots_.width); });
    const auto down = [&](int y) { return along(y, land_.size.height, knots_.height); };
    const Point first{floor_div(across[0], one), floor_div(down(area.y), one)};
    const Size count{floor_div(across.back(), one) - first.x + 2,
                     floor_div(down(area.bottom() - 1), one) - first.y + 2};
    const Plane<int> known =
        knot_scores(claim, tabulated(count.width, [&](int x) { return wrap(first.x + x, knots_.width); }),
                    tabulated(count.height, [&](int y) { return wrap(first.y + y, knots_.height); }));
    for (int& x : across) x -= first.x * one;

    const auto between = [](int from, int to, int at) {
        return from + static_cast<int>((int64_t{to} - from) * (at % one) >> 8);
    };
    Plane<int> all(area.size());
    std::vector<int> row(count.width);
    for (int y = 0; y < area.height; ++y) {
        const int at = down(area.y + y) - first.y * one;
        for (int x = 0; x < count.width; ++x) row[x] = between(known[{x, at / one}], known[{x, at / one + 1}], at);
        std::ranges::transform(across, all.row(y).begin(),
                               [&](int x) { return between(row[x / one], row[x / one + 1], x); });
    }
    return all;
}

std::vector<Plane<int>> Biomes::all_scores(Rect area) const {
    std::vector<Plane<int>> all(claims_.size() - 1);
    for (size_t i = 0; i < all.size(); ++i) all[i] = scores(claims_[i], area);
    return all;
}

Grid Biomes::codes_for(Rect area, const std::vector<Plane<int>>& scored) const {
    Patch codes(area, Grid(area.size(), claims_.back().code));
    for (size_t i = scored.size(); i-- > 0;)
        std::ranges::transform(
            scored[i].values(), codes.cells.values(), codes.cells.values().begin(),
            [won = claims_[i]](int score, uint8_t code) { return score >= won.least_score ? won.code : code; });
    return with_drawn_edges(std::move(codes), land_.size, seed_);
}

void Biomes::draw(Patch& patch) const {
    const Rect felt = patch.area.grown(edge_reach);
    const Grid chosen = codes_for(felt, all_scores(felt));
    std::ranges::transform(patch.cells.values(), chosen.values(), patch.cells.values().begin(),
                           [](uint8_t bits, uint8_t code) {
                               return static_cast<uint8_t>(cell::is_land(bits) ? (bits & ~cell::biome) | code : bits);
                           });
}

}  // namespace gk::overworld
