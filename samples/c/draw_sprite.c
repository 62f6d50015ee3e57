/* Walks a sprite across a field and back with gridkiln_rle.h, and writes the picture as a PPM.
 *
 *     rleencode samples/art/walker.png --sheet samples/art/walker.json -o walker.h
 *     cc -I. -Ilib/runtime samples/c/draw_sprite.c -o draw_sprite && ./draw_sprite >walk.ppm
 */
#include <stdio.h>

#include "gridkiln_rle.h"
#include "walker.h"

enum { width = 240, height = 120 };

static uint8_t pixels[height][width][4];
static uint8_t under[height][width][4];

int main(void) {
    const gk_rle_surface screen = {pixels, width, height, (int)sizeof pixels[0], GK_RLE_RGBA32};
    const uint8_t grass[4] = {92, 148, 76, 255};
    gk_rle walker;
    gk_rle_animation walk;
    if (!gk_rle_open(&walker, walker_rle, sizeof walker_rle) || !gk_rle_find(&walker, "walk_e", &walk)) return 1;
    for (int i = 0; i < width * height; ++i) memcpy(pixels[i / width][i % width], grass, 4);

    /* East along the top, then west, mirrored, along the bottom. Every tenth pose is left standing. */
    for (int tick = 0; tick < 140; ++tick) {
        const int west = tick >= 70, x = west ? width - 4 * (tick - 70) : 4 * tick, y = west ? 112 : 56;
        const int frame = gk_rle_frame_at(&walk, (uint64_t)tick * 77);
        const gk_rle_box box = gk_rle_bounds(&walker, frame, &screen, x, y, west);
        gk_rle_save(&screen, box, under);
        gk_rle_draw(&walker, frame, &screen, x, y, west);
        if (tick % 10 != 0) gk_rle_restore(&screen, box, under);
    }

    printf("P6 %d %d 255\n", width, height);
    for (int i = 0; i < width * height; ++i) fwrite(pixels[i / width][i % width], 1, 3, stdout);
    return fflush(stdout) != 0;
}
