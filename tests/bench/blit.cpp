// Times our blitters beside SDL's on each .rle named, after checking that all of them draw the same pixels.
// Prints one JSON object a line, with each entrant's nanoseconds a sprite.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <hwy/targets.h>

#include <chrono>
#include <cstring>
#include <functional>

#include "base/json_tree.hpp"
#include "base/limits.hpp"
#include "base/noise.hpp"
#include "common/input_file.hpp"
#include "image/bounds.hpp"
#include "render/stamp.hpp"
#include "runtime/gridkiln_rle.h"
#include "sprite/sprite_file.hpp"

namespace gk {
namespace {

constexpr Size screen_size{640, 480};
constexpr int draws = 4000;
constexpr int rounds = 15;

struct Placement {
    int frame;
    Point corner;
};

struct Entrant {
    std::string name;
    /// The Highway targets that it may use, or 0 for all.
    int64_t targets;
    std::function<void()> draw_all;
    bool draws_pixels = true;
    std::vector<double> times{};
};

using SdlSurface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

template <class Pixel>
SdlSurface sdl_view(Plane<Pixel>& plane) {
    return {SDL_CreateRGBSurfaceWithFormatFrom(plane.values().data(), plane.width(), plane.height(), 8 * sizeof(Pixel),
                                               static_cast<int>(plane.row(0).size_bytes()),
                                               sizeof(Pixel) == 1 ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_RGBA32),
            SDL_FreeSurface};
}

/// A color key, one format and one palette: the case in which SDL only copies runs.
template <class Pixel>
SdlSurface sdl_sprite(Plane<Pixel>& plane, SDL_Surface& screen) {
    SdlSurface sprite = sdl_view(plane);
    if (screen.format->palette != nullptr) SDL_SetSurfacePalette(sprite.get(), screen.format->palette);
    SDL_SetSurfaceBlendMode(sprite.get(), SDL_BLENDMODE_NONE);
    SDL_SetColorKey(sprite.get(), SDL_TRUE, sizeof(Pixel) == 1 ? 255 : 0);
    SDL_SetSurfaceRLE(sprite.get(), 1);
    SDL_BlitSurface(sprite.get(), nullptr, &screen, nullptr);
    if ((sprite->flags & SDL_RLEACCEL) == 0) fail("SDL", "the sprite is not accelerated");
    return sprite;
}

/// Centers fall anywhere on the screen, so those near an edge are clipped.
std::vector<Placement> scatter(const Sprites& sprites) {
    Random random(Seed{});
    std::vector<Placement> placements(draws);
    for (Placement& one : placements) {
        one.frame = random.below(std::ssize(sprites.frames));
        const Size size = sprites.frames[one.frame].size;
        one.corner = random.point_in(whole(screen_size)) - Point{size.width / 2, size.height / 2};
    }
    return placements;
}

/// Each row of each frame, from its first visible pixel to its last.
std::vector<std::vector<Rect>> visible_rows(const Sprites& sprites) {
    std::vector<std::vector<Rect>> rows(sprites.frames.size());
    for (int frame = 0; frame < std::ssize(rows); ++frame) {
        const Image image = sprites.image_of(frame);
        for (int y = 0; y < image.height(); ++y)
            if (const Rect row = visible_bounds(image.crop({0, y, image.width(), 1})); !row.empty())
                rows[frame].push_back(row.moved({0, y}));
    }
    return rows;
}

template <class Pixel>
Json race(std::vector<Entrant> entrants, Plane<Pixel>& screen) {
    Plane<Pixel> expected;
    for (int round = 0; round < rounds; ++round) {
        for (Entrant& entrant : entrants) {
            hwy::SetSupportedTargetsForTest(entrant.targets);
            screen.fill(screen.bounds(), {});
            const auto start = std::chrono::steady_clock::now();
            entrant.draw_all();
            const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
            entrant.times.push_back(time.count() / draws);
            if (expected.values().empty()) expected = screen;
            if (entrant.draws_pixels && screen != expected) fail(entrant.name, "its pixels differ from SDL's");
        }
    }
    Json medians;
    for (Entrant& entrant : entrants) {
        std::ranges::sort(entrant.times);
        medians[entrant.name] = entrant.times[rounds / 2];
    }
    return medians;
}

template <class Pixel, class Tuned>
Json race(const Sprites& sprites, const gk_rle& rle, std::vector<Plane<Pixel>> frames,
          const std::vector<Tuned>& stamps) {
    Plane<Pixel> screen(screen_size);
    const SdlSurface sdl_screen = sdl_view(screen);
    std::vector<SdlSurface> sdl_frames;
    sdl_frames.reserve(frames.size());
    for (Plane<Pixel>& frame : frames) sdl_frames.push_back(sdl_sprite(frame, *sdl_screen));
    const gk_rle_surface surface{screen.values().data(), screen.width(), screen.height(), sdl_screen->pitch,
                                 sizeof(Pixel) == 1 ? GK_RLE_INDEX8 : GK_RLE_RGBA32};
    const std::vector<Placement> placements = scatter(sprites);
    const auto sdl = [&] {
        for (const Placement& one : placements) {
            SDL_Rect at{one.corner.x, one.corner.y, 0, 0};
            SDL_BlitSurface(sdl_frames[one.frame].get(), nullptr, sdl_screen.get(), &at);
        }
    };
    const auto tuned = [&] {
        for (const Placement& one : placements) stamps[one.frame].draw(screen, one.corner);
    };
    const auto header = [&](const gk_rle* file) {
        for (const Placement& one : placements) {
            const Point feet = one.corner + sprites.frames[one.frame].pivot;
            gk_rle_draw(file, one.frame, &surface, feet.x, feet.y, 0);
        }
    };
    hwy::SetSupportedTargetsForTest(0);
    const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
    std::vector<Entrant> entrants{{"SDL", 0, sdl}, {hwy::TargetName(targets[0]), targets[0], tuned}};
    if (std::count(targets.begin() + 1, targets.end(), HWY_AVX2) > 0) entrants.push_back({"AVX2", HWY_AVX2, tuned});
    entrants.push_back({"C header", 0, [&] { header(&rle); }});
    gk_rle expanded = rle;
    Bytes memory(gk_rle_expand_size(&rle));
    gk_rle_expand(&expanded, GK_RLE_RGBA32, memory.data());
    if (sizeof(Pixel) > 1) entrants.push_back({"C header, expanded", 0, [&] { header(&expanded); }});
    const auto only_store = [&, rows = visible_rows(sprites)] {
        for (const Placement& one : placements)
            for (const Rect row : rows[one.frame])
                if (const Rect shown = intersect(row.moved(one.corner), screen.bounds()); !shown.empty())
                    std::memset(static_cast<void*>(&screen[shown.origin()]), 1, shown.width * sizeof(Pixel));
    };
    entrants.push_back({"Only storing", 0, only_store, /*draws_pixels=*/false});
    return race(entrants, screen);
}

Json race_file(Input& input) {
    const Sprites sprites = read_sprites(input);
    const Bytes bytes = input.read_all(limit::file_bytes);
    gk_rle rle;
    if (gk_rle_open(&rle, bytes.data(), bytes.size()) == 0) fail(input.where(), "the C header refuses it");
    std::vector<Image> images;
    std::vector<Plane<uint8_t>> indices;
    std::vector<Stamp> stamps;
    std::vector<IndexStamp> index_stamps;
    for (int i = 0; i < std::ssize(sprites.frames); ++i) {
        const Image& image = images.emplace_back(sprites.image_of(i));
        indices.push_back(make_plane(image.size(), [&](Point p) {
            const auto index = std::ranges::find(sprites.palette, image[p]) - sprites.palette.begin();
            return static_cast<uint8_t>(image[p].a == 0 ? 255 : index);
        }));
        stamps.emplace_back(image);
        index_stamps.emplace_back(image, indices.back());
    }
    return {{"32", race(sprites, rle, images, stamps)}, {"8", race(sprites, rle, indices, index_stamps)}};
}

}  // namespace
}  // namespace gk

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) fmt::print("{}", gk::one_line(gk::race_file(*gk::open_input_file(argv[i]))));
}
