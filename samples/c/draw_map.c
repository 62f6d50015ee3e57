/* Draws a level of a version 2 pack with gridkiln_lvp.h, pixel for pixel as `lvlplay render` does, but for blend
 * modes and tiles that keep their proportions. With no name it draws the first. The tiles' images are read with
 * stb_image, from where the pack says they are.
 *
 *     worldgen island --tileset terrain.tsx --pack-version 2 -o island.lvp
 *     cc -Ilib/runtime samples/c/draw_map.c -lm -o draw_map && ./draw_map island.lvp island.png [LEVEL]
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include "gridkiln_lvp.h"

typedef struct {
    char path[1024];
    int width, height;
    uint8_t* rgba;
} image;
typedef struct {
    double x, y, opacity;
    int tint[4];
} style; /* what a group hands down */
typedef struct {
    double y, x;
    uint32_t tile;
    gk_lvp_value object;
} item;
/* Part of an image on a box, which lies at `left`, `top` from a pivot and turns about it. */
typedef struct {
    const image* from;
    int x, y, width, height;
    uint32_t flips;
    double left, top, across, down, degrees;
} sprite;

static gk_lvp_level level;
static image canvas, images[4096];
static const char* pack_path;

static void* needed(void* thing, const char* name) {
    if (!thing) fprintf(stderr, "draw_map: can't read %s\n", name), exit(1);
    return thing;
}
static double number(gk_lvp_value record, const char* key, double usual) {
    return gk_lvp_number(gk_lvp_get(record, key), usual);
}
static const char* text(gk_lvp_value record, const char* key) {
    return gk_lvp_text(gk_lvp_get(record, key), "");
}
static int is(gk_lvp_value record, const char* key, const char* value) {
    return strcmp(text(record, key), value) == 0;
}
static int times(int a, int b) {
    return (a * b + 127) / 255;
}
static double nearest(double value) {
    return floor(value + 0.5);
}

/* Of #rrggbb or #aarrggbb: 0 is red and 3 is alpha. */
static int channel(const char* color, int index) {
    const unsigned long bits = strtoul(color + 1, NULL, 16) | (strlen(color) < 9 ? 0xff000000 : 0);
    return (int)(bits >> (index == 3 ? 24 : 16 - 8 * index) & 255);
}

static const image* load(const char* folder, const char* name, const char* transparent) {
    char path[sizeof canvas.path];
    const char* const slash = strrchr(pack_path, '/');
    snprintf(path, sizeof path, "%.*s%s%s", slash ? (int)(slash + 1 - pack_path) : 0, pack_path, folder, name);
    image* one = images;
    while (one->rgba && strcmp(one->path, path) != 0) needed(++one < images + 4096 ? one : NULL, "so many images");
    if (one->rgba) return one;
    one->rgba = (uint8_t*)needed(stbi_load(strcpy(one->path, path), &one->width, &one->height, NULL, 4), path);
    for (uint8_t* p = one->rgba; *transparent && p < one->rgba + 4 * one->width * one->height; p += 4)
        if (p[0] == channel(transparent, 0) && p[1] == channel(transparent, 1) && p[2] == channel(transparent, 2) &&
            p[3] == 255)
            p[3] = 0;
    return one;
}

static void blend(const uint8_t* top, uint8_t* bottom, const style* with) {
    const int alpha = times(top[3], times(with->tint[3], (int)nearest(with->opacity * 255)));
    const int under = bottom[3] * (255 - alpha), total = alpha * 255 + under;
    const int is_tinted = (with->tint[0] & with->tint[1] & with->tint[2]) != 255;
    for (int i = 0; i < 3 && alpha > 0; ++i) {
        const int value = is_tinted ? times(times(top[i], top[3]) + 255 - top[3], with->tint[i]) : top[i];
        bottom[i] = (uint8_t)((value * alpha * 255 + bottom[i] * under + total / 2) / total);
    }
    bottom[3] = (uint8_t)((total + 127) / 255);
}

static int sample(double at, double length, int count, uint32_t flipped) {
    return (int)fmin(fmax(ceil((flipped ? length - at : at) * count / length) - 1, 0), count - 1);
}

static void draw(sprite s, double x, double y, const style* with) {
    const double c = cos(s.degrees * acos(-1) / 180), n = sin(s.degrees * acos(-1) / 180);
    const double reach = hypot(fabs(s.left) + s.across, fabs(s.top) + s.down);
    const int transposed = (s.flips & GK_LVP_TRANSPOSE) != 0;
    if (s.x + s.width > s.from->width || s.y + s.height > s.from->height) needed(NULL, "all of a tile");
    for (int row = (int)fmax(0, y - reach); row < fmin(canvas.height, y + reach); ++row)
        for (int column = (int)fmax(0, x - reach); column < fmin(canvas.width, x + reach); ++column) {
            const double dx = column + 0.5 - x, dy = row + 0.5 - y, u = dx * c + dy * n - s.left,
                         v = dy * c - dx * n - s.top;
            if (u <= 0 || v <= 0 || u > s.across || v > s.down) continue;
            const int i = sample(u, s.across, transposed ? s.height : s.width, s.flips & GK_LVP_FLIP_ACROSS);
            const int j = sample(v, s.down, transposed ? s.width : s.height, s.flips & GK_LVP_FLIP_DOWN);
            blend(s.from->rgba + 4 * ((s.y + (transposed ? i : j)) * s.from->width + s.x + (transposed ? j : i)),
                  canvas.rgba + 4 * ((size_t)row * (size_t)canvas.width + (size_t)column), with);
        }
}

/* A tile at its own size, moved by its tileset's offset. An animated one shows its first step. */
static sprite sprite_of(uint32_t tile, gk_lvp_look* look) {
    needed(gk_lvp_get_look(&level, tile, look) ? look : NULL, "a tile");
    const int step = (int)number(gk_lvp_first(gk_lvp_get(look->tile, "animation")), "tileid", look->id);
    needed(gk_lvp_get_look(&level, tile + (uint32_t)(step - look->id), look) ? look : NULL, "a tile");
    const gk_lvp_value offset = gk_lvp_get(look->tileset, "tileoffset");
    const sprite s = {load(look->folder, look->image,
                           text(*text(look->tileset, "image") ? look->tileset : look->tile, "transparentcolor")),
                      look->x,
                      look->y,
                      look->width,
                      look->height,
                      tile,
                      number(offset, "x", 0),
                      number(offset, "y", 0),
                      (double)look->width,
                      (double)look->height,
                      0};
    return s;
}

static void draw_cell(item cell, const style* with) {
    gk_lvp_look look;
    sprite s = sprite_of(cell.tile, &look);
    if (is(level.map, "orientation", "hexagonal")) {
        s.degrees = (cell.tile & GK_LVP_TRANSPOSE ? 60 : 0) + (cell.tile & GK_LVP_TURN_120 ? 120 : 0);
        s.flips &= ~GK_LVP_TRANSPOSE;
    }
    if (s.flips & GK_LVP_TRANSPOSE) s.across = s.height, s.down = s.width;
    if (is(look.tileset, "tilerendersize", "grid"))
        s.across = number(level.map, "tilewidth", 0), s.down = number(level.map, "tileheight", 0);
    const double x = cell.x + nearest(with->x) + s.left + s.across / 2,
                 y = cell.y + nearest(with->y) + s.top - s.down / 2;
    s.left = -s.across / 2, s.top = -s.down / 2;
    draw(s, x, y, with);
}

static void draw_object(gk_lvp_value object, style with) {
    gk_lvp_look look;
    sprite s = sprite_of((uint32_t)number(object, "gid", 0), &look);
    const char* anchor = text(look.tileset, "objectalignment");
    if (!*anchor) anchor = is(level.map, "orientation", "isometric") ? "bottom" : "bottomleft";
    s.across = number(object, "width", 0), s.down = number(object, "height", 0),
    s.degrees = number(object, "rotation", 0);
    s.left = s.left * s.across / s.width - s.across * (strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5);
    s.top = s.top * s.down / s.height - s.down * (strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5);
    with.opacity *= number(object, "opacity", 1);
    const gk_lvp_point at = gk_lvp_place_object(&level, object);
    draw(s, at.x + with.x, at.y + with.y, &with);
}

static void draw_image(gk_lvp_value layer, const style* with) {
    const image* const from = load("", text(layer, "image"), text(layer, "transparentcolor"));
    const sprite s = {from, 0, 0, from->width, from->height, 0, 0, 0, (double)from->width, (double)from->height, 0};
    const double x = level.image_origin.x + nearest(with->x), y = level.image_origin.y + nearest(with->y);
    const int across = number(layer, "repeatx", 0) != 0, down = number(layer, "repeaty", 0) != 0;
    for (double top = down ? fmod(y, s.down) - s.down : y; top <= (down ? canvas.height : y); top += s.down)
        for (double left = across ? fmod(x, s.across) - s.across : x; left <= (across ? canvas.width : x);
             left += s.across)
            draw(s, left, top, with);
}

static int compare_items(const void* a, const void* b) {
    const item *one = (const item*)a, *other = (const item*)b;
    return one->y != other->y ? (one->y < other->y ? -1 : 1) : one->x < other->x ? -1 : one->x > other->x;
}

/* Cells and objects are drawn from the top down, unless the map or the layer says otherwise. */
static void draw_items(gk_lvp_value layer, const style* with) {
    const int cells = (int)number(layer, "cells", -1);
    const char* const order = *text(level.map, "orientation") ? "" : text(level.map, "renderorder");
    const double rightward = strstr(order, "left") ? -1 : 1, downward = strstr(order, "up") ? -1 : 1;
    /* The boxes of staggered cells have an even height. */
    const double height = floor(number(level.map, "tileheight", 0) / (*text(level.map, "staggeraxis") ? 2 : 1)) *
                          (*text(level.map, "staggeraxis") ? 2 : 1);
    const int left = (int)number(layer, "x", 0), width = (int)number(layer, "width", level.width);
    const int top = (int)number(layer, "y", 0), rows = cells < 0 ? 0 : (int)number(layer, "height", level.height);
    size_t count = 1 + (size_t)width * (size_t)rows;
    for (gk_lvp_value object = gk_lvp_first(gk_lvp_get(layer, "objects")); object.type; object = gk_lvp_next(object))
        ++count;
    item* const items = (item*)needed(calloc(count, sizeof(item)), "so large a layer");
    item* end = items;
    for (int y = top; y < top + rows; ++y)
        for (int x = left; x < left + width; ++x)
            if ((end->tile = gk_lvp_tile(&level, cells, x, y)) != 0)
                end->x = gk_lvp_place_cell(&level, x, y).x * rightward,
                end->y = (gk_lvp_place_cell(&level, x, y).y + height) * downward, ++end;
    for (gk_lvp_value object = gk_lvp_first(gk_lvp_get(layer, "objects")); object.type; object = gk_lvp_next(object))
        if (number(object, "gid", 0) != 0 && number(object, "visible", 1) != 0)
            end->object = object, end->x = (double)(end - items),
            end->y = is(layer, "draworder", "index") ? 0 : number(object, "y", 0), ++end;
    qsort(items, (size_t)(end - items), sizeof(item), compare_items);
    for (item* one = items; one < end; ++one) {
        one->x *= rightward, one->y *= downward;
        one->object.type ? draw_object(one->object, *with) : draw_cell(*one, with);
    }
    free(items);
}

static void draw_layers(gk_lvp_value group, const style* above) {
    for (gk_lvp_value layer = gk_lvp_first(gk_lvp_get(group, "layers")); layer.type; layer = gk_lvp_next(layer)) {
        if (number(layer, "visible", 1) == 0) continue;
        style with = {above->x + number(layer, "offsetx", 0),
                      above->y + number(layer, "offsety", 0),
                      above->opacity * number(layer, "opacity", 1),
                      {0}};
        for (int i = 0; i < 4; ++i)
            with.tint[i] = times(above->tint[i], channel(gk_lvp_text(gk_lvp_get(layer, "tintcolor"), "#ffffff"), i));
        if (*text(layer, "image")) draw_image(layer, &with);
        draw_items(layer, &with);
        draw_layers(layer, &with);
    }
}

int main(int argc, char** argv) {
    static gk_lvp pack;
    if (argc < 3) return fputs("usage: draw_map PACK.lvp OUT.png [LEVEL]\n", stderr), 2;
    FILE* const file = (FILE*)needed(fopen(pack_path = argv[1], "rb"), argv[1]);
    const size_t size = fseek(file, 0, SEEK_END) == 0 ? (size_t)ftell(file) : 0;
    void* const bytes = needed(malloc(size + 1), argv[1]);
    rewind(file);
    if (!gk_lvp_open(&pack, bytes, fread(bytes, 1, size, file))) needed(NULL, "a damaged pack");
    if (!(argc > 3 ? gk_lvp_find(&pack, argv[3], &level) : gk_lvp_get_level(&pack, 0, &level)))
        needed(NULL, "a level that the pack lacks");
    if (!gk_lvp_get(level.map, "tilesets").type)
        needed(NULL, "tiles from a pack that has none; make it with --pack-version 2 and a tileset");

    canvas.width = (int)level.picture_size.x, canvas.height = (int)level.picture_size.y;
    canvas.rgba = (uint8_t*)needed(calloc((size_t)canvas.width * (size_t)canvas.height, 4), "so large a level");
    const style plain = {0, 0, 1, {255, 255, 255, 255}};
    draw_layers(level.map, &plain);
    return !stbi_write_png(argv[2], canvas.width, canvas.height, 4, canvas.rgba, 0);
}
