#include "tileart/painter.hpp"

namespace gk {
namespace {

/// How many bands wider foam is at its widest.
constexpr int swell_bands = 2;

/// Weighted by alpha, so that the color under a transparent pixel doesn't tint the result.
Color fade(Color from, Color to, int weight) {
    if (weight == 0 || weight == 255) return weight == 0 ? from : to;
    const int share = to.a * weight;
    const int total = from.a * (255 - weight) + share;
    return total == 0 ? Color{} : mix(from, to, round_div(share * 255, total)).with_alpha(round_div(total, 255));
}

}  // namespace

Painter::Painter(const PaintOptions& options, int size, const CoastArt& art, const Slot& slot)
    : art_(art), edge_(options.edge), size_(size), pixel_(fixed_one / (size - 1) + 1) {
    constexpr std::array default_softness{fixed_one / 8, fixed_one, 0};
    if (art.cliff == nullptr) blend_ = options.softness.value_or(default_softness[static_cast<int>(edge_)]) / 4;
    int reach = std::max(1, blend_ / 2);
    band_ = std::max(pixel_, fixed_one / 24);
    const auto own_bands = static_cast<int>(art.outline.size());
    const int most_bands = art.shared_bands.value_or(own_bands);
    if (most_bands > 0) {
        // A rough coast's first band is up to twice as wide.
        const int roughness = edge_ == EdgeStyle::rough && !art.shared_bands ? 1 : 0;
        const int bands = most_bands + (art.laps ? swell_bands : roughness);
        band_ = std::min(band_, (max_reach - reach) / bands);
        reach += bands * band_;
    }
    // Side tiles can't know their corners, so to meet every neighbor they leave them open, like paths.
    const Mask mask = options.layout->type == SetType::edge ? slot.mask & Mask::sides : slot.mask;
    if (mask == Mask::all) return;
    const EdgeShape shape{.style = edge_,
                          .tile_size = size,
                          .reach = reach,
                          .seed = options.seed,
                          .transition = art.shared_bands ? 0 : slot.transition,
                          .variant = slot.variant,
                          .is_alike_in_all = art.shared_bands.has_value()};
    distances_ = art.cliff == nullptr ? coast_distances(mask, shape) : foot_distances(mask, shape);
    for (int& distance : distances_.values()) distance += (most_bands - own_bands) * band_;
    if (art.cliff != nullptr) cliff_.emplace(distances_, mask, *art.cliff);
}

Image Painter::paint(const Image& lower, const Image& upper, int time) const {
    if (distances_.values().empty()) return upper;
    return make_plane(lower.size(), [&](Point p) {
        const int distance = distances_[p];
        Color below = lower[p];
        if (!art_.outline.empty()) {
            int widened = distance + (art_.laps ? swell(p, time) : overhang(p));
            // With no overhang, a band of one pixel would break where the coast is steep.
            if (art_.shared_bands && touches_land(p)) widened = std::max(widened, -band_ / 2);
            for (int band = static_cast<int>(art_.outline.size()); band > 0; --band)
                below = fade(below, art_.outline[band - 1], coverage(widened + band * band_));
        }
        if (cliff_) return cliff_->color_at(p, below, upper[p]);
        // The middle of a strip one cell wide stays clear.
        const bool foams = art_.inner_foam && distance < std::min(band_ / 2 + swell(p, time), fixed_one / 6);
        return fade(below, foams ? art_.inner_foam->with_alpha(upper[p].a) : upper[p], coverage(distance));
    });
}

Grid Painter::cover(bool with_cliff_face) const {
    if (distances_.values().empty()) return Grid({size_, size_}, 1);
    return make_plane(distances_.size(), [&](Point p) -> uint8_t {
        return (cliff_ && !with_cliff_face ? cliff_->is_top(p) : distances_[p] >= 0) ? 1 : 0;
    });
}

/// How much wider the outline is where the coast faces down, which makes the upper terrain stand above the lower.
int Painter::overhang(Point p) const {
    if (edge_ != EdgeStyle::rough || cliff_ || art_.shared_bands || p.y == 0 || p.y == size_ - 1) return 0;
    return std::clamp(scale(distances_[{p.x, p.y - 1}] - distances_[{p.x, p.y + 1}], band_, int64_t{2} * pixel_), 0,
                      band_);
}

bool Painter::touches_land(Point p) const {
    return std::ranges::any_of(neighbors4, [&](Point step) { return distances_.value_or(p + step, -1) >= 0; });
}

/// How much wider foam is now. A wave comes a little later to the middle of a tile, and at once all along its border.
int Painter::swell(Point p, int time) const {
    const auto lag = [&](int along) { return fixed_one - icos(along * full_turn / (size_ - 1)); };
    return scale(fixed_one - icos(time - (lag(p.x) + lag(p.y)) / 16), int64_t{swell_bands} * band_,
                 int64_t{2} * fixed_one);
}

int Painter::coverage(int distance) const {
    if (2 * std::abs(distance) >= blend_) return distance >= 0 ? 255 : 0;
    return round_div((distance + blend_ / 2) * 255, blend_);
}

}  // namespace gk
