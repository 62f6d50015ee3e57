/* gridkiln_rle.h: draws the .rle sprites that rleencode makes. C99 or C++; MIT license.
 *
 * Copy this file into a game. It allocates nothing and keeps no global state. gridkiln-rle(5) gives the format.
 *
 *     gk_rle hero;
 *     gk_rle_animation walk;
 *     gk_rle_surface screen = {pixels, 320, 200, 320 * 4, GK_RLE_RGBA32};
 *     if (!gk_rle_open(&hero, bytes, size) || !gk_rle_find(&hero, "walk", &walk)) return 1;
 *     gk_rle_draw(&hero, gk_rle_frame_at(&walk, milliseconds), &screen, x, y, facing_left);
 *
 * For an animation that may be meant to play once:
 *
 *     int frame = gk_rle_loops(&hero, &walk) ? gk_rle_frame_at(&walk, milliseconds)
 *                                            : gk_rle_frame_once(&walk, milliseconds);
 */
#ifndef GRIDKILN_RLE_H
#define GRIDKILN_RLE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The 32-bit formats are named by their bytes in memory, and have straight alpha. BGRX32 ignores a pixel's alpha. */
typedef enum { GK_RLE_INDEX8, GK_RLE_RGBA32, GK_RLE_BGRA32, GK_RLE_BGRX32 } gk_rle_format;

/* Drawing is clipped to the surface. To clip to a window, describe only that part of the screen. */
typedef struct {
    void* pixels;
    int width, height;
    int pitch; /* bytes from one row to the next */
    gk_rle_format format;
} gk_rle_surface;

typedef struct {
    int x, y, width, height;
} gk_rle_box;

typedef struct {
    int width, height;    /* before trimming */
    int pivot_x, pivot_y; /* from the untrimmed corner */
    gk_rle_box trim;      /* the part that has visible pixels */
    uint32_t first_row;
} gk_rle_frame;

typedef struct {
    const char* name;
    int step_count;
    uint64_t milliseconds; /* of one pass */
    const uint8_t* steps;
} gk_rle_animation;

/* An open file. It points into the file's bytes, which must outlive it. */
typedef struct {
    int frame_count, animation_count;
    int color_count;        /* 0 where pixels are RGBA */
    const uint8_t* palette; /* red, green, blue and alpha for each color */

    /* The rest is private. */
    int coordinate_bytes, offset_bytes, soft;
    const uint8_t *frames, *row_starts, *runs, *animations;
    uint8_t colors[2][256][4];  /* the palette as RGBA and as BGRA */
    const uint8_t* expanded[2]; /* the runs in those colors */
    size_t rows_end;            /* in the runs */
} gk_rle;

/* Checks every byte, so that nothing after it has to. Returns 0, and leaves no frames, if the file is not sound. */
static inline int gk_rle_open(gk_rle* rle, const void* bytes, size_t size);

/* All zeros for a frame that is not there. */
static inline gk_rle_frame gk_rle_get_frame(const gk_rle* rle, int frame);

/* By name, or by a number such as those in a generated header. Both return 0 if there is no such animation. */
static inline int gk_rle_find(const gk_rle* rle, const char* name, gk_rle_animation* animation);
static inline int gk_rle_get_animation(const gk_rle* rle, int index, gk_rle_animation* animation);

/* The frame to show at a time since the animation began. It loops. */
static inline int gk_rle_frame_at(const gk_rle_animation* animation, uint64_t milliseconds);

/* The same for one pass, which is over after animation->milliseconds and then stays on its last frame. */
static inline int gk_rle_frame_once(const gk_rle_animation* animation, uint64_t milliseconds);

/* 0 if the artist meant it to play once. */
static inline int gk_rle_loops(const gk_rle* rle, const gk_rle_animation* animation);

/* Draws a frame with its pivot at x,y, flipped about the pivot if `mirrored`. Soft alpha blends on 32-bit surfaces.
 * Returns 0 if there is no such frame, or if the sprite is RGBA and the surface is 8-bit. */
static inline int gk_rle_draw(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x, int y, int mirrored);

/* The part of the surface that the same call to gk_rle_draw may change. It is never larger than the frame's trim. */
static inline gk_rle_box gk_rle_bounds(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x, int y,
                                       int mirrored);

/* The same two, flipped about the pivot in either direction or both. */
enum { GK_RLE_FLIP_X = 1, GK_RLE_FLIP_Y = 2 };
static inline int gk_rle_draw_flipped(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x, int y,
                                      int flips);
static inline gk_rle_box gk_rle_bounds_flipped(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x,
                                               int y, int flips);

/* Copy a box from gk_rle_bounds to and from `saved`, which must have room for its width times its height in pixels. */
static inline void gk_rle_save(const gk_rle_surface* surface, gk_rle_box box, void* saved);
static inline void gk_rle_restore(const gk_rle_surface* surface, gk_rle_box box, const void* saved);

/* Optional: looks up an indexed sprite's colors once, for a 32-bit format, so that unmirrored drawing only copies.
 * `memory` must hold gk_rle_expand_size bytes, which may be 0, and outlive `rle`. */
static inline size_t gk_rle_expand_size(const gk_rle* rle);
static inline void gk_rle_expand(gk_rle* rle, gk_rle_format format, void* memory);

/* ---- Reading. Names that end in an underscore are private. ---- */

static inline uint32_t gk_rle_number_(const uint8_t* at, int bytes) {
    if (bytes == 1) return at[0];
    if (bytes == 2) return at[0] | (uint32_t)at[1] << 8;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline int gk_rle_take_(const uint8_t** at, int bytes) {
    *at += bytes;
    return (int)gk_rle_number_(*at - bytes, bytes);
}

static inline uint32_t gk_rle_checksum_(const uint8_t* bytes, size_t size) {
    uint32_t crc = 0xffffffff;
    for (size_t i = 0; i < size; ++i) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

static inline int gk_rle_entry_bytes_(const gk_rle* rle) {
    return 6 * rle->coordinate_bytes + 4 + rle->offset_bytes;
}

static inline gk_rle_frame gk_rle_get_frame(const gk_rle* rle, int frame) {
    gk_rle_frame f = {0, 0, 0, 0, {0, 0, 0, 0}, 0};
    if (frame < 0 || frame >= rle->frame_count) return f;
    const uint8_t* at = rle->frames + frame * gk_rle_entry_bytes_(rle);
    f.width = gk_rle_take_(&at, rle->coordinate_bytes);
    f.height = gk_rle_take_(&at, rle->coordinate_bytes);
    f.pivot_x = (gk_rle_take_(&at, 2) ^ 0x8000) - 0x8000;
    f.pivot_y = (gk_rle_take_(&at, 2) ^ 0x8000) - 0x8000;
    f.trim.x = gk_rle_take_(&at, rle->coordinate_bytes);
    f.trim.y = gk_rle_take_(&at, rle->coordinate_bytes);
    f.trim.width = gk_rle_take_(&at, rle->coordinate_bytes);
    f.trim.height = gk_rle_take_(&at, rle->coordinate_bytes);
    f.first_row = gk_rle_number_(at, rle->offset_bytes);
    return f;
}

/* Also notes whether any pixel needs blending, and where the last row ends. */
static inline int gk_rle_check_row_(gk_rle* rle, size_t at, int width) {
    const size_t end = (size_t)(rle->animations - rle->runs), pixel_bytes = rle->color_count ? 1 : 4;
    while (width > 0) {
        if (at >= end) return 0;
        const int control = rle->runs[at++], length = control & 127;
        if (length == 0 || length > width) return 0;
        width -= length;
        if (control & 128) continue;
        if ((size_t)length * pixel_bytes > end - at) return 0;
        for (int i = 0; i < length; ++i, at += pixel_bytes) {
            if (rle->color_count && rle->runs[at] >= rle->color_count) return 0;
            rle->soft |= (rle->color_count ? rle->palette[4 * rle->runs[at] + 3] : rle->runs[at + 3]) != 255;
        }
    }
    if (at > rle->rows_end) rle->rows_end = at;
    return 1;
}

static inline int gk_rle_check_frames_(gk_rle* rle, uint32_t rows) {
    int64_t area = 0;
    for (int i = 0; i < rle->frame_count; ++i) {
        const gk_rle_frame f = gk_rle_get_frame(rle, i);
        area += (int64_t)f.width * f.height;
        if (f.width < 1 || f.height < 1 || f.width > 32768 || f.height > 32768 || area > 1 << 27) return 0;
        if (f.trim.x + f.trim.width > f.width || f.trim.y + f.trim.height > f.height) return 0;
        if ((f.trim.width == 0) != (f.trim.height == 0)) return 0;
        if ((uint64_t)f.first_row + (uint64_t)f.trim.height > rows) return 0;
        const uint8_t* start = rle->row_starts + f.first_row * (size_t)rle->offset_bytes;
        for (int y = 0; y < f.trim.height; ++y, start += rle->offset_bytes)
            if (!gk_rle_check_row_(rle, gk_rle_number_(start, rle->offset_bytes), f.trim.width)) return 0;
    }
    return 1;
}

static inline int gk_rle_check_animations_(const gk_rle* rle, const uint8_t* end) {
    const uint8_t* at = rle->animations;
    for (int i = 0; i < rle->animation_count; ++i) {
        at = (const uint8_t*)memchr(at, 0, (size_t)(end - at));
        if (!at || end - at < 3) return 0;
        ++at;
        const int steps = gk_rle_take_(&at, 2);
        if (steps == 0 || end - at < 6 * steps) return 0;
        for (int step = 0; step < steps; ++step, at += 6)
            if ((int)gk_rle_number_(at, 2) >= rle->frame_count || gk_rle_number_(at + 2, 4) - 1 >= 1000000) return 0;
    }
    return at == end;
}

static inline int gk_rle_read_(gk_rle* rle, const uint8_t* file, size_t size) {
    if (size < 34 || size > 1 << 29 || memcmp(file, "GKRL\1", 5) != 0) return 0;
    if (gk_rle_number_(file + size - 4, 4) != gk_rle_checksum_(file, size - 4)) return 0;
    rle->coordinate_bytes = file[6];
    rle->offset_bytes = file[7];
    rle->color_count = (int)gk_rle_number_(file + 8, 2);
    rle->frame_count = (int)gk_rle_number_(file + 10, 2);
    rle->animation_count = (int)gk_rle_number_(file + 12, 2);
    if (file[5] != (rle->color_count ? 1 : 4) || rle->color_count > 256 || rle->frame_count == 0) return 0;
    if ((file[6] != 1 && file[6] != 2) || (file[7] != 2 && file[7] != 4)) return 0;

    const uint32_t rows = gk_rle_number_(file + 14, 4);
    const int frames = 30 + 4 * rle->color_count, row_starts = frames + rle->frame_count * gk_rle_entry_bytes_(rle);
    const uint64_t runs = (uint64_t)row_starts + (uint64_t)rows * file[7];
    const uint64_t animations = runs + gk_rle_number_(file + 18, 4);
    if (animations > size - 4) return 0;
    rle->palette = file + 30;
    rle->frames = file + frames;
    rle->row_starts = file + row_starts;
    rle->runs = file + runs;
    rle->animations = file + animations;
    for (int i = 0; i < 4 * rle->color_count; ++i) {
        rle->colors[0][i / 4][i % 4] = rle->palette[i];
        rle->colors[1][i / 4][i % 4] = rle->palette[i % 2 ? i : i ^ 2];
    }
    return gk_rle_check_frames_(rle, rows) && gk_rle_check_animations_(rle, file + size - 4);
}

static inline int gk_rle_open(gk_rle* rle, const void* bytes, size_t size) {
    memset(rle, 0, sizeof *rle);
    if (gk_rle_read_(rle, (const uint8_t*)bytes, size)) return 1;
    memset(rle, 0, sizeof *rle);
    return 0;
}

/* ---- Animations ---- */

/* Finds the animation with this name or, with no name, this index. */
static inline int gk_rle_seek_(const gk_rle* rle, const char* name, int index, gk_rle_animation* animation) {
    const uint8_t* at = rle->animations;
    memset(animation, 0, sizeof *animation);
    for (int i = 0; i < rle->animation_count; ++i) {
        const char* here = (const char*)at;
        at += strlen(here) + 1;
        const int steps = gk_rle_take_(&at, 2);
        if (name ? strcmp(name, here) == 0 : i == index) {
            animation->name = here;
            animation->step_count = steps;
            animation->steps = at;
            for (int step = 0; step < steps; ++step) animation->milliseconds += gk_rle_number_(at + 6 * step + 2, 4);
            return 1;
        }
        at += 6 * steps;
    }
    return 0;
}

static inline int gk_rle_find(const gk_rle* rle, const char* name, gk_rle_animation* animation) {
    return gk_rle_seek_(rle, name, -1, animation);
}

static inline int gk_rle_get_animation(const gk_rle* rle, int index, gk_rle_animation* animation) {
    return gk_rle_seek_(rle, NULL, index, animation);
}

static inline int gk_rle_frame_at(const gk_rle_animation* animation, uint64_t milliseconds) {
    const uint8_t* step = animation->steps;
    if (animation->milliseconds == 0) return 0;
    for (milliseconds %= animation->milliseconds; milliseconds >= gk_rle_number_(step + 2, 4); step += 6)
        milliseconds -= gk_rle_number_(step + 2, 4);
    return (int)gk_rle_number_(step, 2);
}

static inline int gk_rle_frame_once(const gk_rle_animation* animation, uint64_t milliseconds) {
    return gk_rle_frame_at(animation,
                           milliseconds < animation->milliseconds ? milliseconds : animation->milliseconds - 1);
}

static inline int gk_rle_loops(const gk_rle* rle, const gk_rle_animation* animation) {
    const uint8_t* at = rle->animations;
    if (rle->animation_count == 0 || at - (rle->runs + rle->rows_end) != rle->animation_count) return 1;
    for (int i = 0; i < rle->animation_count; ++i) {
        if ((const char*)at == animation->name) return rle->runs[rle->rows_end + (size_t)i] != 1;
        at += strlen((const char*)at) + 1;
        at += 2 + 6 * (size_t)gk_rle_number_(at, 2);
    }
    return 1;
}

/* ---- Drawing ---- */

static inline int gk_rle_pixel_bytes_(const gk_rle_surface* surface) {
    return surface->format == GK_RLE_INDEX8 ? 1 : 4;
}

static inline uint8_t* gk_rle_pixel_(const gk_rle_surface* surface, int x, int y) {
    return (uint8_t*)surface->pixels + (ptrdiff_t)y * surface->pitch + (ptrdiff_t)x * gk_rle_pixel_bytes_(surface);
}

/* Where the frame lands on the surface. `part` gets the same pixels within the frame's trim. */
static inline gk_rle_box gk_rle_clip_(const gk_rle_frame* f, const gk_rle_surface* surface, int x, int y, int mirrored,
                                      gk_rle_box* part) {
    const int64_t left = (int64_t)x + (mirrored ? f->pivot_x - f->trim.x - f->trim.width : f->trim.x - f->pivot_x);
    const int64_t top = (int64_t)y + f->trim.y - f->pivot_y;
    const int64_t right = left + f->trim.width, bottom = top + f->trim.height;
    const int64_t x0 = left < 0 ? 0 : left, x1 = right < surface->width ? right : surface->width;
    const int64_t y0 = top < 0 ? 0 : top, y1 = bottom < surface->height ? bottom : surface->height;
    gk_rle_box box = {0, 0, 0, 0};
    *part = box;
    if (x0 >= x1 || y0 >= y1) return box;
    box.x = (int)x0;
    box.y = (int)y0;
    part->x = (int)(mirrored ? right - x1 : x0 - left);
    part->y = (int)(y0 - top);
    part->width = box.width = (int)(x1 - x0);
    part->height = box.height = (int)(y1 - y0);
    return box;
}

static inline gk_rle_box gk_rle_bounds(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x, int y,
                                       int mirrored) {
    const gk_rle_frame f = gk_rle_get_frame(rle, frame);
    gk_rle_box part;
    return gk_rle_clip_(&f, surface, x, y, mirrored, &part);
}

/* Copies one to four units with no branch, by letting the moves overlap. */
static inline void gk_rle_copy_few_(uint8_t* to, const uint8_t* from, size_t bytes, size_t unit) {
    const size_t last = bytes - unit, second = bytes > 2 * unit ? unit : 0;
    memcpy(to, from, unit);
    memcpy(to + second, from + second, unit);
    memcpy(to + last - second, from + last - second, unit);
    memcpy(to + last, from + last, unit);
}

/* Most runs are too short to repay a call to memcpy. */
static inline void gk_rle_copy_(uint8_t* to, const uint8_t* from, ptrdiff_t count, size_t pixel_bytes) {
    const size_t bytes = (size_t)count * pixel_bytes;
    if (count <= 4)
        gk_rle_copy_few_(to, from, bytes, pixel_bytes);
    else if (count <= 16)
        gk_rle_copy_few_(to, from, bytes, 4 * pixel_bytes);
    else {
        for (size_t done = 0; done + 16 * pixel_bytes < bytes; done += 16 * pixel_bytes)
            memcpy(to + done, from + done, 16 * pixel_bytes);
        memcpy(to + bytes - 16 * pixel_bytes, from + bytes - 16 * pixel_bytes, 16 * pixel_bytes);
    }
}

static inline void gk_rle_look_up_(uint8_t* to, ptrdiff_t step, const uint8_t* from, ptrdiff_t count,
                                   const uint8_t (*colors)[4]) {
    for (; count > 4; count -= 4, from += 4, to += 4 * step) {
        memcpy(to, colors[from[0]], 4);
        memcpy(to + step, colors[from[1]], 4);
        memcpy(to + 2 * step, colors[from[2]], 4);
        memcpy(to + 3 * step, colors[from[3]], 4);
    }
    /* The last one to four, with some drawn twice. */
    const ptrdiff_t second = (count - 1) >> 1, third = count >> 1, last = count - 1;
    memcpy(to, colors[from[0]], 4);
    memcpy(to + second * step, colors[from[second]], 4);
    memcpy(to + third * step, colors[from[third]], 4);
    memcpy(to + last * step, colors[from[last]], 4);
}

/* Puts RGBA colors, or indices into `palette`, over 32-bit pixels, to the nearest integer. */
static inline void gk_rle_blend_run_(uint8_t* line, ptrdiff_t step, const uint8_t* from, ptrdiff_t count,
                                     const uint8_t* palette, gk_rle_format format) {
    const int red = format == GK_RLE_RGBA32 ? 0 : 2;
    for (int x = 0; x < count; ++x) {
        const uint8_t* const color = palette ? palette + 4 * from[x] : from + 4 * x;
        const uint8_t top[4] = {color[red], color[1], color[2 - red], color[3]};
        uint8_t* const to = line + x * step;
        if (top[3] == 255) {
            memcpy(to, top, 4);
        } else if (top[3] != 0) {
            const int over = top[3] * 255, under = (format == GK_RLE_BGRX32 ? 255 : to[3]) * (255 - top[3]);
            const int total = over + under;
            for (int i = 0; i < 3; ++i) to[i] = (uint8_t)((top[i] * over + to[i] * under + total / 2) / total);
            to[3] = (uint8_t)((total + 127) / 255);
        }
    }
}

/* Runs `PUT` for each visible run of `part`, with `count` pixels at `from` that go to `to`, `STEP` bytes apart. Macros
 * give each kind of pixel a loop of its own, and one with no clipping, whatever the compiler chooses to inline. */
#define GK_RLE_WALK_(CLIPPED, PIXEL_BYTES, STEP, PUT)                         \
    for (; starts < starts_end; starts += offset_bytes, line += pitch) {      \
        const uint8_t* at = runs + (gk_rle_number_(starts, 4) & offset_mask); \
        ptrdiff_t end = (CLIPPED) ? -part.x : 0;                              \
        do {                                                                  \
            const ptrdiff_t control = *at++;                                  \
            const uint8_t* from = at;                                         \
            ptrdiff_t start = end, count = control;                           \
            end += control & 127;                                             \
            if (control & 128) continue;                                      \
            at += control * (PIXEL_BYTES);                                    \
            if (CLIPPED) {                                                    \
                start = start < 0 ? 0 : start;                                \
                count = (end < width ? end : width) - start;                  \
                if (count <= 0) continue;                                     \
                from = at - (end - start) * (PIXEL_BYTES);                    \
            }                                                                 \
            uint8_t* const to = corner + (line + start * (STEP));             \
            PUT;                                                              \
        } while (end < width);                                                \
    }
#define GK_RLE_EACH_RUN_(PIXEL_BYTES, STEP, PUT) \
    if (width == f.trim.width) {                 \
        GK_RLE_WALK_(0, PIXEL_BYTES, STEP, PUT)  \
    } else {                                     \
        GK_RLE_WALK_(1, PIXEL_BYTES, STEP, PUT)  \
    }

static inline int gk_rle_draw(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x, int y, int mirrored) {
    const gk_rle_format format = surface->format;
    const gk_rle_frame f = gk_rle_get_frame(rle, frame);
    if (f.width == 0 || (format == GK_RLE_INDEX8 && !rle->color_count)) return 0;
    gk_rle_box part;
    const gk_rle_box box = gk_rle_clip_(&f, surface, x, y, mirrored, &part);
    if (box.width == 0) return 1;
    uint8_t* const corner = gk_rle_pixel_(surface, mirrored ? box.x + box.width - 1 : box.x, box.y);
    const ptrdiff_t pitch = surface->pitch, step = (mirrored ? -1 : 1) * gk_rle_pixel_bytes_(surface);
    const int order = format != GK_RLE_RGBA32;
    const ptrdiff_t width = part.width, offset_bytes = rle->offset_bytes;
    /* Four bytes can always be read: runs and a checksum follow the row starts. */
    const uint32_t offset_mask = offset_bytes == 2 ? 0xffff : 0xffffffff;
    const uint8_t* starts = rle->row_starts + ((ptrdiff_t)f.first_row + part.y) * offset_bytes;
    const uint8_t* const starts_end = starts + part.height * offset_bytes;
    ptrdiff_t line = 0;
    const uint8_t *const runs = rle->runs, *const expanded = rle->expanded[order];
    const uint8_t(*const colors)[4] = rle->colors[order];

    if (format == GK_RLE_INDEX8 && !mirrored) {
        GK_RLE_EACH_RUN_(1, 1, gk_rle_copy_(to, from, count, 1))
    } else if (format == GK_RLE_INDEX8) {
        GK_RLE_EACH_RUN_(1, -1, for (int i = 0; i < count; ++i) to[-i] = from[i])
    } else if (!rle->color_count && (rle->soft || mirrored || format != GK_RLE_RGBA32)) {
        GK_RLE_EACH_RUN_(4, step, gk_rle_blend_run_(to, step, from, count, NULL, format))
    } else if (!rle->color_count) {
        GK_RLE_EACH_RUN_(4, 4, gk_rle_copy_(to, from, count, 4))
    } else if (rle->soft) {
        GK_RLE_EACH_RUN_(1, step, gk_rle_blend_run_(to, step, from, count, rle->palette, format))
    } else if (mirrored) {
        GK_RLE_EACH_RUN_(1, -4, gk_rle_look_up_(to, -4, from, count, colors))
    } else if (expanded) {
        GK_RLE_EACH_RUN_(1, 4, gk_rle_copy_(to, expanded + 4 * (from - runs), count, 4))
    } else {
        GK_RLE_EACH_RUN_(1, 4, gk_rle_look_up_(to, 4, from, count, colors))
    }
    return 1;
}

#undef GK_RLE_WALK_
#undef GK_RLE_EACH_RUN_

/* To draw upside down is to draw on a surface whose rows run the other way. Gives the same y on that one. */
static inline int gk_rle_from_bottom_(const gk_rle_surface* surface, int y) {
    const int64_t turned = (int64_t)surface->height - y;
    if (turned > INT32_MAX) return INT32_MAX;
    return turned < INT32_MIN ? INT32_MIN : (int)turned;
}

static inline int gk_rle_draw_flipped(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x, int y,
                                      int flips) {
    gk_rle_surface turned = *surface;
    if ((flips & GK_RLE_FLIP_Y) && surface->width > 0 && surface->height > 0) {
        turned.pixels = gk_rle_pixel_(surface, 0, surface->height - 1);
        turned.pitch = -surface->pitch;
        y = gk_rle_from_bottom_(surface, y);
    }
    return gk_rle_draw(rle, frame, &turned, x, y, flips & GK_RLE_FLIP_X);
}

static inline gk_rle_box gk_rle_bounds_flipped(const gk_rle* rle, int frame, const gk_rle_surface* surface, int x,
                                               int y, int flips) {
    const int turned = flips & GK_RLE_FLIP_Y;
    gk_rle_box box =
        gk_rle_bounds(rle, frame, surface, x, turned ? gk_rle_from_bottom_(surface, y) : y, flips & GK_RLE_FLIP_X);
    if (turned && box.height > 0) box.y = surface->height - box.y - box.height;
    return box;
}

static inline size_t gk_rle_expand_size(const gk_rle* rle) {
    return rle->color_count && !rle->soft ? 4 * (size_t)(rle->animations - rle->runs) : 0;
}

static inline void gk_rle_expand(gk_rle* rle, gk_rle_format format, void* memory) {
    const int order = format != GK_RLE_RGBA32;
    const size_t size = gk_rle_expand_size(rle);
    for (size_t i = 0; i < size; i += 4) memcpy((uint8_t*)memory + i, rle->colors[order][rle->runs[i / 4]], 4);
    rle->expanded[!order] = NULL;
    rle->expanded[order] = (const uint8_t*)memory;
}

static inline void gk_rle_save(const gk_rle_surface* surface, gk_rle_box box, void* saved) {
    const size_t bytes = (size_t)box.width * (size_t)gk_rle_pixel_bytes_(surface);
    for (int y = 0; y < box.height; ++y)
        memcpy((uint8_t*)saved + (size_t)y * bytes, gk_rle_pixel_(surface, box.x, box.y + y), bytes);
}

static inline void gk_rle_restore(const gk_rle_surface* surface, gk_rle_box box, const void* saved) {
    const size_t bytes = (size_t)box.width * (size_t)gk_rle_pixel_bytes_(surface);
    for (int y = 0; y < box.height; ++y)
        memcpy(gk_rle_pixel_(surface, box.x, box.y + y), (const uint8_t*)saved + (size_t)y * bytes, bytes);
}

#endif
