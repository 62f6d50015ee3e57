/* Prints all that gridkiln_lvp.h tells of a pack, for tests/tools/test_frozen.py to hold. */
#include <stdio.h>

#include "gridkiln_lvp.h"

static void print_value(gk_lvp_value value) {
    if (value.key) printf("%s:", value.key);
    if (value.type == GK_LVP_BOOLEAN) printf("%s", gk_lvp_number(value, 0) != 0 ? "true" : "false");
    if (value.type == GK_LVP_NUMBER) printf("%.17g", gk_lvp_number(value, 0));
    if (value.type == GK_LVP_TEXT) printf("\"%s\"", gk_lvp_text(value, ""));
    if (value.type >= GK_LVP_LIST) {
        putchar(value.type == GK_LVP_LIST ? '[' : '{');
        for (gk_lvp_value item = gk_lvp_first(value); item.type; item = gk_lvp_next(item)) print_value(item);
        putchar(value.type == GK_LVP_LIST ? ']' : '}');
    }
    putchar(' ');
}

static void print_point(gk_lvp_point point) {
    printf("%g,%g ", point.x, point.y);
}

static void print_cell(const gk_lvp_level* level, int layer, int x, int y) {
    const uint32_t tile = gk_lvp_tile(level, layer, x, y);
    gk_lvp_look look;
    printf("%d %lx ", gk_lvp_cell(level, layer, x, y), (unsigned long)tile);
    print_point(gk_lvp_place_cell(level, x, y));
    if (gk_lvp_get_look(level, tile, &look)) {
        printf("%s%s@%d,%d,%dx%d ", look.folder, look.image, look.x, look.y, look.width, look.height);
        print_value(look.tile);
    }
    putchar('\n');
}

static void print_level(const gk_lvp_level* level) {
    printf("level %s %dx%d ", level->name, level->width, level->height);
    print_point(level->picture_size);
    print_point(level->image_origin);
    print_value(level->map);
    for (gk_lvp_value use = gk_lvp_first(gk_lvp_get(level->map, "tilesets")); use.type; use = gk_lvp_next(use)) {
        gk_lvp_look look;
        gk_lvp_get_look(level, (uint32_t)gk_lvp_number(gk_lvp_get(use, "firstgid"), 0), &look);
        print_value(look.tileset);
    }
    for (gk_lvp_value layer = gk_lvp_first(gk_lvp_get(level->map, "layers")); layer.type; layer = gk_lvp_next(layer))
        for (gk_lvp_value one = gk_lvp_first(gk_lvp_get(layer, "objects")); one.type; one = gk_lvp_next(one))
            print_point(gk_lvp_place_object(level, one));
    for (gk_lvp_object one = {NULL, 0, 0, 0, 0}; gk_lvp_next_object(level, &one);)
        printf("%s@%d,%d,%dx%d ", one.kind, one.x, one.y, one.width, one.height);
    putchar('\n');
    for (int layer = 0; layer < level->layer_count; ++layer)
        for (int y = 0; y < level->height; ++y)
            for (int x = 0; x < level->width; ++x) print_cell(level, layer, x, y);
}

int main(void) {
    static unsigned char bytes[1 << 16];
    gk_lvp pack;
    gk_lvp_level level;
    if (!gk_lvp_open(&pack, bytes, fread(bytes, 1, sizeof bytes, stdin))) return 1;
    printf("version %d game %d ", pack.version, (int)pack.game);
    print_value(pack.rules);
    for (int code = 0; code < 256; ++code) {
        const gk_lvp_kind kind = pack.kinds[code];
        if (kind.name) printf("%d %s %s %d,%d,%d\n", code, kind.symbol, kind.name, kind.red, kind.green, kind.blue);
    }
    for (int index = 0; gk_lvp_get_level(&pack, index, &level); ++index) print_level(&level);
    return 0;
}
