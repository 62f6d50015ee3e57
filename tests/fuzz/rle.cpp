// The library and the C header refuse the same bytes, and draw the same pixels from the rest.

#include "base/binary.hpp"
#include "render/stamp.hpp"
#include "runtime/gridkiln_rle.h"
#include "sprite/animation.hpp"
#include "sprite/sprite_file.hpp"

namespace gk {
namespace {

constexpr Size screen_size{37, 11};
constexpr int64_t most_pixels = 1 << 16;

void require(bool holds) {
    if (!holds) std::abort();
}

/// Otherwise nearly every mutation would stop at the checksum.
Bytes with_right_checksum(ByteView file) {
    FieldWriter fields;
    fields.raw(file.first(file.size() - std::min<size_t>(file.size(), 4)));
    fields.number(crc32(fields.bytes()), 4);
    return {fields.bytes().begin(), fields.bytes().end()};
}

/// Draws in every format for the sanitizers to watch, and returns the RGBA picture.
Image draw_with_header(const gk_rle& rle, int frame, Point feet, bool mirrored) {
    Image screen;
    for (const gk_rle_format format : {GK_RLE_INDEX8, GK_RLE_BGRX32, GK_RLE_RGBA32}) {
        screen = Image(screen_size, rgb(0x336699));
        const gk_rle_surface surface{screen.values().data(), screen.width(), screen.height(), 4 * screen.width(),
                                     format};
        gk_rle_draw(&rle, frame, &surface, feet.x, feet.y, mirrored);
    }
    return screen;
}

void compare_frame(const Sprites& sprites, const gk_rle& rle, int index, Point corner) {
    const Frame& frame = sprites.frames[index];
    Image image = sprites.image_of(index);
    for (const bool mirrored : {false, true}) {
        Image screen(screen_size, rgb(0x336699));
        Stamp(image).draw(screen, corner);
        const Point pivot{mirrored ? frame.size.width - frame.pivot.x : frame.pivot.x, frame.pivot.y};
        require(draw_with_header(rle, index, corner + pivot, mirrored) == screen);
        for (int y = 0; y < image.height(); ++y) std::ranges::reverse(image.row(y));
    }
}

void compare_animation(const Animation& expected, const gk_rle& rle, int index) {
    gk_rle_animation animation;
    require(gk_rle_get_animation(&rle, index, &animation) == 1 && animation.name == expected.name);
    uint64_t time = 0;
    for (const Step step : expected.steps) {
        require(gk_rle_frame_at(&animation, time) == step.frame);
        time += step.milliseconds;
    }
    require(time == animation.milliseconds && gk_rle_frame_once(&animation, time) == expected.steps.back().frame);
    require((gk_rle_loops(&rle, &animation) == 1) == expected.loops);
}

void compare_readers(const Bytes& file, Point corner) {
    gk_rle rle;
    const bool opened = gk_rle_open(&rle, file.data(), file.size()) == 1;
    Sprites sprites;
    try {
        sprites = read_sprites(*memory_input("fuzz.rle", file));
    } catch (const Error& error) {
        // The C header has no use for the sheet, and so doesn't check it.
        return require(!opened || std::string_view(error.what()).find("their sheet") != std::string_view::npos);
    }
    require(opened && rle.frame_count == std::ssize(sprites.frames));
    Bytes expanded(gk_rle_expand_size(&rle));
    if (corner.x % 2 == 0) gk_rle_expand(&rle, GK_RLE_RGBA32, expanded.data());
    Rect biggest;
    for (int i = 0; i < rle.frame_count; ++i) {
        biggest = unite(biggest, whole(sprites.frames[i].size));
        if (sprites.frames[i].size.area() <= most_pixels) compare_frame(sprites, rle, i, corner);
    }
    if (std::max(sprites.grid.sheet.area(), biggest.size().area() * rle.frame_count) <= most_pixels)
        sprites.whole_sheet("fuzz.rle");
    for (int i = 0; i < rle.animation_count; ++i) {
        compare_animation(sprites.animations[i], rle, i);
        require(find_pose(sprites, sprites.animations[i].name, i % 9 - 1, 250).frame < rle.frame_count);
    }
}

}  // namespace
}  // namespace gk

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    // The checksum's own bytes are free to choose where frames land.
    const gk::Point corner = size < 2 ? gk::Point{} : gk::Point{data[size - 1] % 64 - 24, data[size - 2] % 16 - 5};
    gk::compare_readers(gk::with_right_checksum({data, size}), corner);
    return 0;
}
