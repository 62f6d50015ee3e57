#include "image/quantize.hpp"

#include <bit>

#include "base/math.hpp"
#include "image/nearest_color.hpp"

namespace gk {
namespace {

/// Some pixels, summed.
struct Mass {
    int64_t weight = 0;
    std::array<int64_t, 4> sums{};
    bool has_opaque = false;

    void add(const Mass& more) {
        weight += more.weight;
        for (size_t axis = 0; axis < sums.size(); ++axis) sums[axis] += more.sums[axis];
        has_opaque = has_opaque || more.has_opaque;
    }
    Appearance mean() const {
        Appearance mean{};
        for (size_t axis = 0; axis < sums.size(); ++axis)
            mean[axis] = static_cast<int32_t>(floor_div(2 * sums[axis] + weight, 2 * weight));
        return mean;
    }
    Color color() const { return color_of(mean(), has_opaque ? 255 : alpha_of(mean())); }
};

struct Bin {
    uint32_t key = 0;
    Mass mass{};
    Appearance mean{};
};

/// Starts with a bin for each color, and drops a low bit of one channel whenever there are too many.
class Histogram {
public:
    void add(uint32_t key, const Mass& mass) {
        bin_of(key).add(mass);
        while (bins_.size() > most_bins) coarsen();
    }

    std::vector<Bin> take_bins() {
        for (Bin& bin : bins_) bin.mean = bin.mass.mean();
        return std::move(bins_);
    }

private:
    static constexpr size_t most_bins = 1 << 15;
    static constexpr int slot_bits = 17;
    static constexpr uint32_t opaque_bits = 0xff000000;

    Mass& bin_of(uint32_t color) {
        const uint32_t key = color & (color >= opaque_bits ? kept_ | opaque_bits : kept_);
        size_t slot = key * 0x9e3779b1U >> (32 - slot_bits);
        while (slots_[slot] != 0 && bins_[slots_[slot] - 1].key != key) slot = (slot + 1) % slots_.size();
        if (slots_[slot] == 0) {
            bins_.push_back({.key = key});
            slots_[slot] = static_cast<uint16_t>(bins_.size());
        }
        return bins_[slots_[slot] - 1].mass;
    }

    void coarsen() {
        kept_ &= ~(1U << (dropped_ % 4 * 8 + dropped_ / 4));
        ++dropped_;
        std::ranges::fill(slots_, 0);
        for (const Bin& bin : std::exchange(bins_, {})) bin_of(bin.key).add(bin.mass);
    }

    std::vector<Bin> bins_;
    /// Each is 0, or one more than the index of a bin.
    std::vector<uint16_t> slots_ = std::vector<uint16_t>(size_t{1} << slot_bits);
    uint32_t kept_ = UINT32_MAX;
    int dropped_ = 0;
};

std::vector<Bin> visible_bins(std::span<const Color> pixels) {
    Histogram histogram;
    for (size_t at = 0; at < pixels.size();) {
        const Color color = pixels[at];
        int64_t run = 0;
        for (; at < pixels.size() && pixels[at] == color; ++at) ++run;
        if (color.a == 0) continue;
        const auto [r, g, b, a] = appearance_of(color);
        histogram.add(std::bit_cast<uint32_t>(color), {run, {run * r, run * g, run * b, run * a}, color.a == 255});
    }
    return histogram.take_bins();
}

/// Some bins, and the best way to cut them in two at their mean.
struct Cluster {
    explicit Cluster(std::span<Bin> members) : bins(members) {
        for (const Bin& bin : bins) mass.add(bin.mass);
        for (size_t tried = 0; tried < mass.sums.size(); ++tried) {
            std::array<Mass, 2> halves{};
            for (const Bin& bin : bins) halves[is_above(bin, tried) ? 1 : 0].add(bin.mass);
            const int64_t found = spread_of(halves[0]) + spread_of(halves[1]);
            if (found <= gain) continue;
            gain = found;
            axis = tried;
        }
    }

    bool is_above(const Bin& bin, size_t along) const { return bin.mean[along] * mass.weight > mass.sums[along]; }

    int64_t spread_of(const Mass& half) const {
        if (half.weight == 0) return 0;
        const Appearance from = mass.mean();
        const Appearance to = half.mean();
        int64_t squares = 0;
        for (size_t i = 0; i < from.size(); ++i) squares += int64_t{to[i] - from[i]} * (to[i] - from[i]);
        return half.weight * squares;
    }

    std::span<Bin> bins;
    Mass mass;
    size_t axis = 0;
    /// By how much the cut lowers the squared error.
    int64_t gain = 0;
};

std::vector<Cluster> split_clusters(std::span<Bin> bins, size_t most) {
    std::vector<Cluster> clusters{Cluster(bins)};
    const auto split = [&](Cluster& cluster, auto goes_first) {
        const std::span<Bin> all = cluster.bins;
        const size_t count = std::partition(all.begin(), all.end(), goes_first) - all.begin();
        if (count == 0 || count == all.size()) return;
        cluster = Cluster(all.first(count));
        clusters.emplace_back(all.subspan(count));
    };
    if (most > 1) split(clusters[0], [](const Bin& bin) { return bin.mass.has_opaque; });
    while (clusters.size() < most) {
        Cluster& widest = *std::ranges::max_element(clusters, {}, &Cluster::gain);
        if (widest.gain == 0) break;
        split(widest, [&](const Bin& bin) { return widest.is_above(bin, widest.axis); });
    }
    return clusters;
}

/// One round of Lloyd's algorithm, in which a transparent entry stays as it is.
std::vector<Color> refined(std::vector<Color> palette, std::span<const Bin> bins) {
    const NearestColor nearest(palette);
    std::vector<Mass> masses(palette.size());
    for (const Bin& bin : bins) masses[nearest.index_of(bin.mean, bin.mass.has_opaque)].add(bin.mass);
    for (size_t i = 0; i < palette.size(); ++i)
        if (masses[i].weight > 0 && palette[i].a != 0) palette[i] = masses[i].color();
    return palette;
}

}  // namespace

std::vector<Color> choose_palette(const Image& image, size_t most) {
    std::vector<Color> palette;
    if (std::ranges::count(image.values(), 0, &Color::a) > 0) palette.emplace_back();
    std::vector<Bin> bins = visible_bins(image.values());
    if (bins.empty()) return palette;
    for (const Cluster& cluster : split_clusters(bins, most - palette.size())) palette.push_back(cluster.mass.color());
    constexpr int rounds = 8;
    for (int round = 0; round < rounds; ++round) palette = refined(std::move(palette), bins);
    return palette;
}

}  // namespace gk
