// The tuned blitter and the C header against drawing pixel by pixel.

#include "render/stamp.hpp"

#include "image/kernels.hpp"
#include "runtime/gridkiln_rle.h"
#include "sprite/encode.hpp"
#include "sprite/sprite_file.hpp"
#include "support/catch.hpp"
#include "support/host.hpp"
#include "support/random_bytes.hpp"
#include "support/simd.hpp"

namespace gk {
namespace {

struct Look {
    Size size;
    int holes_percent = 0;
    bool soft = false;
    /// 0 for any color.
    int colors = 16;
    int longest_run = 9;
};

const std::vector<Look> looks{
    {{1, 1}},
    {{5, 3}, 100},
    {{7, 4}, 40},
    {{16, 3}},
    {{13, 5}, 30, true},
    {{31, 3}, 30},
    {{70, 3}, 30},
    {{300, 3}},
    {{300, 4}, 50, false, 16, 200},
    {{290, 3}, 20, false, 256},
    {{150, 4}, 30, false, 0, 40},
    {{150, 4}, 30, true, 0},
};

Artwork paint(const Look& look) {
    Random random(Seed{static_cast<uint64_t>(look.size.area())});
    const auto any_color = [&] {
        return rgb(random.below(1 << 24)).with_alpha(look.soft && random.percent(50) ? random.between(1, 254) : 255);
    };
    Artwork art{"test", Image(look.size), Plane<uint8_t>(look.size), std::vector<Color>(look.colors)};
    std::ranges::generate(art.palette, any_color);
    int left = 0;
    int painted = 0;
    bool hole = false;
    for_each_point(whole(look.size), [&](Point p) {
        if (--left <= 0) {
            left = random.between(1, look.longest_run);
            hole = random.percent(look.holes_percent);
        }
        if (look.colors > 0 && !hole) art.indices[p] = static_cast<uint8_t>(painted++ % look.colors);
        art.colors[p] = hole ? Color{9, 9, 9, 0} : look.colors > 0 ? art.palette[art.indices[p]] : any_color();
    });
    art.cuts = {{whole(look.size), look.size, {}, false, Point{2, -1}}};
    return art;
}

Bytes file_of(const Artwork& art) {
    TestHost host;
    return sprite_file_bytes(encode_sprites({art}, {}, host), "test.rle");
}

/// Counts the corners at which `draw` differs from the reference, on a window in a larger plane so that stray writes
/// show. Every clipping of the sides is tried, and every clipping of the top and bottom.
template <class Pixel, class Draw>
int wrong_corners(const Artwork& art, bool mirrored, Draw draw) {
    const Size size = art.colors.size();
    const Rect window{2, 1, size.width + 3, size.height + 1};
    Plane<Pixel> background({window.width + 4, window.height + 2});
    const auto bytes = view_as<uint8_t>(background.values());
    std::ranges::copy(random_bytes(bytes.size()), bytes.begin());
    if constexpr (sizeof(Pixel) > 1)
        for_each_point(background.bounds(), [&](Point p) {
            if (p.y % 3 != 0) background[p].a = p.y % 3 == 1 ? 255 : 0;
        });
    int wrong = 0;
    for_each_point(
        unite(whole(window.size()).grown(1), rect_at({-size.width, -size.height}, {1, 1})), [&](Point corner) {
            if (size.width > 40 && corner.y != 0 && corner.x % 32 != 1) return;
            Plane<Pixel> expected = background;
            for_each_point(whole(size), [&](Point p) {
                const Point to = window.origin() + corner + Point{mirrored ? size.width - 1 - p.x : p.x, p.y};
                if (!window.contains(to) || art.colors[p].a == 0) return;
                if constexpr (sizeof(Pixel) == 1)
                    expected[to] = art.indices[p];
                else
                    expected[to] = over(art.colors[p], expected[to]);
            });
            Plane<Pixel> drawn = background;
            draw(Surface<Pixel>(&drawn[window.origin()], window.size(), drawn.width()), corner);
            wrong += std::memcmp(drawn.values().data(), expected.values().data(), bytes.size()) == 0 ? 0 : 1;
        });
    return wrong;
}

template <class Pixel>
gk_rle_surface c_surface(Surface<Pixel> surface, gk_rle_format format) {
    return {surface.at({}), surface.size().width, surface.size().height,
            static_cast<int>(surface.pitch() * sizeof(Pixel)), format};
}

void swap_red_and_blue(Canvas canvas) {
    for_each_point(canvas.bounds(), [&](Point p) { std::swap(canvas.at(p)->r, canvas.at(p)->b); });
}

TEST_CASE("a stamp draws what a loop over its pixels draws, however it is clipped") {
    for (const Look& look : looks) {
        CAPTURE(look.size, look.colors, look.soft);
        const Artwork art = paint(look);
        const Stamp stamp(art.colors);
        const IndexStamp index_stamp(art.colors, art.indices);
        CHECK(stamp.size() == look.size);
        for_each_simd_target([&] {
            CHECK(wrong_corners<Color>(art, false, [&](Canvas to, Point at) { stamp.draw(to, at); }) == 0);
            CHECK(wrong_corners<uint8_t>(art, false, [&](auto to, Point at) { index_stamp.draw(to, at); }) == 0);
        });
    }
}

TEST_CASE("a stamp of nothing draws nothing") {
    Image canvas({2, 2}, rgb(0x123456));
    Stamp().draw(canvas, {});
    Stamp(Image()).draw(canvas, {});
    CHECK(canvas == Image({2, 2}, rgb(0x123456)));
}

TEST_CASE("the C header draws what a loop over the pixels draws, clipped, mirrored and in every format") {
    for (const Look& look : looks) {
        const Artwork art = paint(look);
        const Bytes file = file_of(art);
        for (const bool mirrored : {false, true}) {
            CAPTURE(look.size, look.colors, look.soft, mirrored);
            gk_rle rle;
            REQUIRE(gk_rle_open(&rle, file.data(), file.size()) == 1);
            REQUIRE(rle.color_count == look.colors);
            const auto draw = [&](gk_rle_surface to, Point corner) {
                gk_rle_draw(&rle, 0, &to, corner.x + (mirrored ? look.size.width - 2 : 2), corner.y - 1, mirrored);
            };
            const auto rgba = [&](Canvas to, Point at) { draw(c_surface(to, GK_RLE_RGBA32), at); };
            const auto bgra = [&](Canvas to, Point at) {
                swap_red_and_blue(to);
                draw(c_surface(to, GK_RLE_BGRA32), at);
                swap_red_and_blue(to);
            };
            const auto indexed = [&](Surface<uint8_t> to, Point at) { draw(c_surface(to, GK_RLE_INDEX8), at); };
            if (look.colors > 0) CHECK(wrong_corners<uint8_t>(art, mirrored, indexed) == 0);
            Bytes memory(gk_rle_expand_size(&rle));
            for (const gk_rle_format expanded : {GK_RLE_RGBA32, GK_RLE_BGRA32}) {
                gk_rle_expand(&rle, expanded, memory.data());
                CHECK(wrong_corners<Color>(art, mirrored, rgba) == 0);
                CHECK(wrong_corners<Color>(art, mirrored, bgra) == 0);
            }
        }
    }
}

TEST_CASE("the C header flips either way about the pivot, and its bounds hold what it drew") {
    const Artwork art = paint({{7, 4}, 40});
    const Bytes file = file_of(art);
    gk_rle rle;
    REQUIRE(gk_rle_open(&rle, file.data(), file.size()) == 1);
    for (int flips = 0; flips < 4; ++flips) {
        CAPTURE(flips);
        const bool upside_down = (flips & GK_RLE_FLIP_Y) != 0;
        const bool mirrored = (flips & GK_RLE_FLIP_X) != 0;
        Artwork shown = art;
        if (upside_down) shown.colors = make_plane({7, 4}, [&](Point p) { return art.colors[{p.x, 3 - p.y}]; });
        const auto draw = [&](Canvas to, Point corner) {
            const gk_rle_surface surface = c_surface(to, GK_RLE_RGBA32);
            const Point feet = corner + Point{mirrored ? 5 : 2, upside_down ? 5 : -1};
            const gk_rle_box box = gk_rle_bounds_flipped(&rle, 0, &surface, feet.x, feet.y, flips);
            const gk_rle_surface within = c_surface(to.part({box.x, box.y, box.width, box.height}), GK_RLE_RGBA32);
            gk_rle_draw_flipped(&rle, 0, &within, feet.x - box.x, feet.y - box.y, flips);
            gk_rle_draw_flipped(&rle, 0, &surface, feet.x, INT32_MIN, flips);
        };
        CHECK(wrong_corners<Color>(shown, mirrored, draw) == 0);
    }
}

TEST_CASE("the C header takes a BGRX pixel as opaque, and draws no RGBA sprite on 8 bits") {
    Artwork art = paint(looks.back());
    art.colors[{0, 0}] = {255, 0, 0, 51};
    const Bytes file = file_of(art);
    gk_rle rle;
    REQUIRE(gk_rle_open(&rle, file.data(), file.size()) == 1);
    Image pixel({1, 1}, {100, 100, 100, 0});
    gk_rle_surface surface = c_surface(Canvas(pixel), GK_RLE_BGRX32);
    CHECK(gk_rle_draw(&rle, 0, &surface, 2, -1, 0) == 1);
    CHECK(gk_rle_draw(&rle, 1, &surface, 2, -1, 0) == 0);
    surface.format = GK_RLE_INDEX8;
    CHECK(gk_rle_draw(&rle, 0, &surface, 2, -1, 0) == 0);
    CHECK(pixel[{0, 0}] == Color{80, 80, 131, 255});
}

TEST_CASE("the C header restores what a sprite covered, wherever it was") {
    const Bytes file = file_of(paint({{7, 4}}));
    gk_rle rle;
    REQUIRE(gk_rle_open(&rle, file.data(), file.size()) == 1);
    const Image background = make_plane({9, 6}, [](Point p) { return rgb(p.x * 256 + p.y); });
    Image screen = background;
    const gk_rle_surface surface = c_surface(Canvas(screen), GK_RLE_RGBA32);
    for (const Point p : {Point{3, 0}, {0, -3}, {8, 3}, {INT32_MAX, 0}, {INT32_MIN, INT32_MIN}}) {
        for (const int mirrored : {0, 1}) {
            std::vector<Color> saved(7 * 4);
            const gk_rle_box box = gk_rle_bounds(&rle, 0, &surface, p.x, p.y, mirrored);
            gk_rle_save(&surface, box, saved.data());
            gk_rle_draw(&rle, 0, &surface, p.x, p.y, mirrored);
            CHECK((screen != background) == (p.x >= 0 && p.x < 9));
            gk_rle_restore(&surface, box, saved.data());
            CHECK(screen == background);
        }
    }
}

}  // namespace
}  // namespace gk
