#include "overworld/biomes.hpp"

#include <numeric>

namespace gk::overworld {
namespace {

/// In cells.
constexpr int knot_gap = 4;
/// A smaller world has all its cells counted.
constexpr int most_samples = 1 << 15;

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
    const std::vector<std::vector<int>> samples = sample_scores();
    const auto total = samples.empty() ? 0 : std::ssize(samples[0]);
    std::vector<int> left(total);
    std::iota(left.begin(), left.end(), 0);
    int shared = 0;
    for (size_t i = 0; i < samples.size(); ++i) {
        const std::vector<int>& score = samples[i];
        shared += claims_[i].biome->share;
        const auto kept = std::min(std::ssize(left), total - round_div<int64_t>(total * shared, whole_share));
        std::nth_element(left.begin(), left.begin() + kept, left.end(),
                         [&](int a, int b) { return std::pair(score[a], a) < std::pair(score[b], b); });
        claims_[i].least_score = kept == std::ssize(left) ? INT32_MAX : score[left[kept]];
        left.resize(kept);
    }
}

std::vector<std::vector<int>> Biomes::sample_scores() const {
    std::vector<std::vector<int>> samples(claims_.size() - 1);
    if (land_.size.area() <= most_samples) {
        const Patch land = land_.land(whole(land_.size));
        for (size_t i = 0; i < samples.size(); ++i) {
            const Plane<int> all = scores(claims_[i], land.area);
            for_each_point(land.area, [&](Point p) {
                if (land[p] != 0) samples[i].push_back(all[p]);
            });
        }
        return samples;
    }
    // The stride leaves about as many on the land however little of it there is.
    const int stride = std::max(1, land_.breadth / (knot_gap * isqrt(most_samples / 4)));
    for_each_point(whole({ceil_div(knots_.width, stride), ceil_div(knots_.height, stride)}), [&](Point p) {
        if (land_.inland(cell_of(p * stride)) <= 0) return;
        for (size_t i = 0; i < samples.size(); ++i) samples[i].push_back(score_at(claims_[i], p * stride));
    });
    return samples;
}

Point Biomes::cell_of(Point knot) const {
    return {scale(knot.x, land_.size.width, knots_.width), scale(knot.y, land_.size.height, knots_.height)};
}

int Biomes::score_at(const Claim& claim, Point knot) const {
    const Seed seed = seed_.derive(claim.code);
    const auto octave = [&](int wavelength) {
        const Size period{std::max(1, land_.size.width / wavelength), std::max(1, land_.size.height / wavelength)};
        return smooth_noise(seed.derive(wavelength), scale(int64_t{knot.x} * period.width, fixed_one, knots_.width),
                            scale(int64_t{knot.y} * period.height, fixed_one, knots_.height), period);
    };
    const int broad = std::max(14, land_.breadth / 4);
    int score = octave(broad) + octave(std::min(broad / 2, 48)) * 2 / 3 + signed_noise(seed, knot) / 7;
    if (broad > 40) score += octave(11) / 2;

    const Biome& biome = *claim.biome;
    const Point cell = cell_of(knot);
    const int inland = land_.inland(cell);
    if (biome.shore) {
        const int usual_width = std::max(subcell, scale(land_.breadth * subcell / 5, biome.share, whole_share));
        score -= scale(std::clamp(inland, -4 * usual_width, 64 * usual_width), fixed_one * 3 / 5, usual_width);
    }
    score += biome.high * 3 * land_.elevation(cell);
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
    std::vector<int> across(area.width);
    for (int x = 0; x < area.width; ++x) across[x] = along(area.x + x, land_.size.width, knots_.width);
    const auto down = [&](int y) { return along(y, land_.size.height, knots_.height); };
    const Point first{floor_div(across[0], one), floor_div(down(area.y), one)};
    const Size count{floor_div(across.back(), one) - first.x + 2,
                     floor_div(down(area.bottom() - 1), one) - first.y + 2};
    const Plane<int> known = make_plane(count, [&](Point p) {
        return score_at(claim, {wrap(first.x + p.x, knots_.width), wrap(first.y + p.y, knots_.height)});
    });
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

void Biomes::draw(Patch& patch) const {
    const Rect felt = patch.area.grown(edge_reach);
    Patch codes(felt, Grid(felt.size(), claims_.back().code));
    for (auto claim = claims_.rbegin() + 1; claim != claims_.rend(); ++claim) {
        const Plane<int> all = scores(*claim, felt);
        std::ranges::transform(
            all.values(), codes.cells.values(), codes.cells.values().begin(),
            [won = *claim](int score, uint8_t code) { return score >= won.least_score ? won.code : code; });
    }
    const Grid chosen = with_drawn_edges(std::move(codes), land_.size, seed_);
    std::ranges::transform(patch.cells.values(), chosen.values(), patch.cells.values().begin(),
                           [](uint8_t bits, uint8_t code) {
                               return static_cast<uint8_t>(cell::is_land(bits) ? (bits & ~cell::biome) | code : bits);
                           });
}

}  // namespace gk::overworld
