#include "image/indexing.hpp"

#include <bit>
#include <unordered_map>

#include "base/parallel.hpp"
#include "image/nearest_color.hpp"
#include "image/quantize.hpp"

namespace gk {
namespace {

/// Adds the colors that `palette` lacks, and gives nothing if that makes more than `most`.
std::optional<IndexedImage> index_exactly(const Image& image, std::vector<Color> palette, size_t most,
                                          bool keeps_hidden) {
    std::unordered_map<uint32_t, uint8_t> known;
    for (size_t i = 0; i < palette.size(); ++i)
        known.try_emplace(std::bit_cast<uint32_t>(palette[i]), static_cast<uint8_t>(i));
    Bytes indices;
    for (Color color : image.values()) {
        if (color.a == 0 && !keeps_hidden) color = {};
        if (!indices.empty() && palette[indices.back()] == color) {
            indices.push_back(indices.back());
            continue;
        }
        const auto [entry, is_new] =
            known.try_emplace(std::bit_cast<uint32_t>(color), static_cast<uint8_t>(palette.size()));
        if (is_new) palette.push_back(color);
        if (palette.size() > most) return std::nullopt;
        indices.push_back(entry->second);
    }
    return IndexedImage{{image.size(), std::move(indices)}, std::move(palette)};
}

Plane<uint8_t> nearest_indices(const Image& image, const NearestColor& nearest, int threads) {
    Plane<uint8_t> indices(image.size());
    constexpr int worth_a_thread = 1 << 16;
    parallel_for(image.size().area() < worth_a_thread ? 1 : threads, image.height(), [&](int y) {
        const std::span<const Color> colors = image.row(y);
        const std::span<uint8_t> row = indices.row(y);
        for (size_t x = 0; x < row.size(); ++x)
            row[x] = x > 0 && colors[x] == colors[x - 1] ? row[x - 1] : nearest.index_of(colors[x]);
    });
    return indices;
}

/// Floyd and Steinberg's, back and forth. A pixel that is transparent, or whose color is in the palette, takes no part,
/// so outlines and flat areas stay clean.
void diffuse_error(const Image& image, const NearestColor& nearest, IndexedImage& indexed) {
    // In sixteenths, with a spare pixel at each end.
    std::vector<Appearance> here(image.width() + 2);
    std::vector<Appearance> below = here;
    for (int y = 0; y < image.height(); ++y) {
        const int ahead = y % 2 == 0 ? 1 : -1;
        for (int x = ahead > 0 ? 0 : image.width() - 1; x >= 0 && x < image.width(); x += ahead) {
            const Color color = image[{x, y}];
            uint8_t& index = indexed.indices[{x, y}];
            if (color.a == 0 || color == indexed.palette[index]) continue;
            Appearance wanted = appearance_of(color);
            for (size_t axis = 0; axis < (color.a == 255 ? 3U : 4U); ++axis) wanted[axis] += here[x + 1][axis] / 16;
            wanted = clamped(wanted);
            index = nearest.index_of(wanted, color.a == 255);
            const Appearance got = appearance_of(indexed.palette[index]);
            for (size_t axis = 0; axis < got.size(); ++axis) {
                const int error = wanted[axis] - got[axis];
                here[x + 1 + ahead][axis] += 7 * error;
                below[x + 1 - ahead][axis] += 3 * error;
                below[x + 1][axis] += 5 * error;
                below[x + 1 + ahead][axis] += error;
            }
        }
        std::swap(here, below);
        std::ranges::fill(below, Appearance{});
    }
}

IndexedImage index_nearest(const Image& image, std::vector<Color> palette, Dither dither, int threads) {
    const NearestColor nearest(palette);
    IndexedImage indexed{nearest_indices(image, nearest, threads), std::move(palette)};
    if (dither == Dither::floyd_steinberg) diffuse_error(image, nearest, indexed);
    return indexed;
}

/// Drops unused entries and sorts the rest, the least opaque first, since a PNG stores alpha up to the last that has
/// any.
IndexedImage tidied(IndexedImage indexed) {
    std::array<bool, max_colors> used{};
    for (const uint8_t index : indexed.indices.values()) used[index] = true;
    std::vector<std::pair<uint32_t, size_t>> order;
    for (size_t i = 0; i < used.size(); ++i)
        if (used[i]) order.emplace_back(std::bit_cast<uint32_t>(indexed.palette[i]), i);
    std::ranges::sort(order);
    std::array<uint8_t, max_colors> moved{};
    indexed.palette.clear();
    for (const auto& [color, old_index] : order) {
        moved[old_index] = static_cast<uint8_t>(indexed.palette.size());
        indexed.palette.push_back(std::bit_cast<Color>(color));
    }
    for (uint8_t& index : indexed.indices.values()) index = moved[index];
    return indexed;
}

/// For each alpha, the nearest that is 0 or in the palette.
std::array<uint8_t, 256> nearest_alphas(std::span<const Color> palette) {
    std::array<uint8_t, 256> nearest{};
    for (int alpha = 0; alpha < std::ssize(nearest); ++alpha)
        for (const Color entry : palette)
            if (std::abs(entry.a - alpha) < std::abs(nearest[alpha] - alpha)) nearest[alpha] = entry.a;
    return nearest;
}

void add_transparent_entry(const Image& image, IndexedImage& indexed, const Location& where) {
    std::array<bool, max_colors> used{};
    for_each_point(image.bounds(), [&](Point p) { used[indexed.indices[p]] |= image[p].a != 0; });
    if (indexed.palette.size() < max_colors) indexed.palette.emplace_back();
    size_t spare = indexed.palette.size() - 1;
    while (spare > 0 && used[spare]) --spare;
    if (used[spare])
        fail(where, "all {} colors of the palette are used, and none is transparent; take one out", max_colors);
    indexed.palette[spare].a = 0;
    for_each_point(image.bounds(), [&](Point p) {
        if (image[p].a == 0) indexed.indices[p] = static_cast<uint8_t>(spare);
    });
}

}  // namespace

IndexedImage reduce_colors(const Image& image, size_t most, Dither dither, Host& host) {
    for (const bool keeps_hidden : {true, false})
        if (auto exact = index_exactly(image, {}, most, keeps_hidden)) return tidied(std::move(*exact));
    return tidied(index_nearest(image, choose_palette(image, most), dither, host.threads()));
}

IndexedImage index_in(const Image& image, std::vector<Color> palette) {
    return index_exactly(image, std::move(palette), max_colors, true).value();
}

IndexedImage fit_to_palette(Image image, std::vector<Color> palette, Dither dither, const Location& where, Host& host) {
    const std::array<uint8_t, 256> alphas = nearest_alphas(palette);
    const auto is_partial = [](Color color) { return color.a != 0 && color.a != 255; };
    Losses losses;
    losses.add_if(std::ranges::none_of(palette, is_partial) && std::ranges::any_of(image.values(), is_partial),
                  "its partial transparency");
    losses.warn(host, where, "no color of the palette is partly transparent");
    for (Color& color : image.values()) color.a = alphas[color.a];
    IndexedImage indexed = index_nearest(image, std::move(palette), dither, host.threads());
    if (std::ranges::count(indexed.palette, 0, &Color::a) == 0 && std::ranges::count(image.values(), 0, &Color::a) > 0)
        add_transparent_entry(image, indexed, where);
    return indexed;
}

}  // namespace gk
