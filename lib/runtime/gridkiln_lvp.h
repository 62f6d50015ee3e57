/* gridkiln_lvp.h: reads the .lvp level packs that lvlpack and worldgen make. C99 or C++; MIT license.
 *
 * Copy this file into a game. It allocates nothing and keeps no global state. It reads versions 1 and 2 of the format,
 * which gridkiln-lvp(5) gives.
 *
 *     gk_lvp pack;
 *     gk_lvp_level level;
 *     if (!gk_lvp_open(&pack, bytes, size) || !gk_lvp_get_level(&pack, 0, &level)) return 1;
 *     puts(pack.kinds[gk_lvp_cell(&level, 0, 3, 4)].name);
 */
#ifndef GRIDKILN_LVP_H
#define GRIDKILN_LVP_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum { GK_LVP_NO_GAME, GK_LVP_RUNNER, GK_LVP_DUNGEON, GK_LVP_TERRAIN } gk_lvp_game;

/* What a cell's code means. Both strings are null for a code that the pack doesn't use. */
typedef struct {
    const char* symbol; /* one UTF-8 character */
    const char* name;
    uint8_t red, green, blue;
} gk_lvp_kind;

typedef enum { GK_LVP_NOTHING, GK_LVP_BOOLEAN, GK_LVP_NUMBER, GK_LVP_TEXT, GK_LVP_LIST, GK_LVP_RECORD } gk_lvp_type;

/* A part of a map's description, which has the keys of Tiled's JSON and leaves out their usual values. Whatever is not
 * there has the type GK_LVP_NOTHING, and can be passed to every function. */
typedef struct {
    gk_lvp_type type;
    const char* key; /* of a record's member, or else null */

    /* The rest is private. */
    const uint8_t* at;
    uint64_t left;
} gk_lvp_value;

typedef struct {
    double x, y;
} gk_lvp_point;

typedef struct {
    const char* name;
    int width, height, layer_count; /* of the layers that have cells, bottom first */

    /* Only in version 2. */
    gk_lvp_value map;          /* its layers, groups, objects and typed properties */
    gk_lvp_point picture_size; /* in pixels, as `lvlplay render` frames it */
    gk_lvp_point image_origin; /* where image layers start in that picture */

    /* The rest is private. */
    uint32_t property_count;
    const uint8_t *cells, *properties, *objects, *end, *start;
    gk_lvp_value tilesets;
    gk_lvp_point lattice[8];
    int version, blank;
} gk_lvp_level;

typedef struct {
    const char* kind;
    int x, y, width, height; /* in cells, and inside the level */
} gk_lvp_object;

/* What a tile looks like. */
typedef struct {
    const char *folder, *image; /* together, the path from the pack's own folder */
    int x, y, width, height;    /* the part of that image */
    int id;                     /* in its tileset */
    gk_lvp_value tileset, tile; /* their descriptions; a tile with nothing to say has none */
} gk_lvp_look;

/* The top bits of a tile. On a hexagonal map the last two turn it clockwise by 60 and 120 degrees. */
#define GK_LVP_FLIP_ACROSS 0x80000000u
#define GK_LVP_FLIP_DOWN 0x40000000u
#define GK_LVP_TRANSPOSE 0x20000000u
#define GK_LVP_TURN_120 0x10000000u
#define GK_LVP_TILE_NUMBER 0x0fffffffu

/* An open pack. It and all that comes from it point into the file's bytes, which must outlive them. */
typedef struct {
    int level_count;
    gk_lvp_game game;
    gk_lvp_kind kinds[256]; /* by code */
    int version;
    gk_lvp_value rules; /* a legend that describes a game, with the keys of its file: "movement" and "kinds" */

    /* The rest is private. */
    const uint8_t *file, *index, *tilesets;
    int blank;
} gk_lvp;

/* Checks every byte, so that nothing after it has to. Returns 0, and leaves no levels, if the file is not sound. */
static inline int gk_lvp_open(gk_lvp* pack, const void* bytes, size_t size);

/* By name, or by a number from 0 such as those in a generated header. Both return 0 if there is no such level. */
static inline int gk_lvp_find(const gk_lvp* pack, const char* name, gk_lvp_level* level);
static inline int gk_lvp_get_level(const gk_lvp* pack, int index, gk_lvp_level* level);

/* A code that the pack's `kinds` describe, or -1 outside the level. */
static inline int gk_lvp_cell(const gk_lvp_level* level, int layer, int x, int y);

/* Null if the level has no such property. */
static inline const char* gk_lvp_property(const gk_lvp_level* level, const char* name);

/* Steps `object` to the level's next one, or to the first if its `kind` is null. Returns 0 after the last. */
static inline int gk_lvp_next_object(const gk_lvp_level* level, gk_lvp_object* object);

/* ---- What version 2 adds. In a version 1 pack these find nothing. ---- */

/* The number of the layer of cells that has this name, or -1. */
static inline int gk_lvp_find_layer(const gk_lvp_level* level, const char* name);

/* The tile on a cell, as Tiled numbers it, with its flips. 0 is no tile. */
static inline uint32_t gk_lvp_tile(const gk_lvp_level* level, int layer, int x, int y);

/* Returns 0 if the level has no picture for such a tile. It takes a search, so a game keeps what it gets. */
static inline int gk_lvp_get_look(const gk_lvp_level* level, uint32_t tile, gk_lvp_look* look);

/* In the level's picture, whatever its orientation: the top left corner of a cell's box, and an object's x and y. */
static inline gk_lvp_point gk_lvp_place_cell(const gk_lvp_level* level, int x, int y);
static inline gk_lvp_point gk_lvp_place_object(const gk_lvp_level* level, gk_lvp_value object);

/* A record's member. */
static inline gk_lvp_value gk_lvp_get(gk_lvp_value record, const char* key);
/* The items of a list, or the members of a record, in turn. */
static inline gk_lvp_value gk_lvp_first(gk_lvp_value holder);
static inline gk_lvp_value gk_lvp_next(gk_lvp_value item);
/* The first of a list of layers, objects or properties that has this name. */
static inline gk_lvp_value gk_lvp_named(gk_lvp_value list, const char* name);
/* Both give `usual` for a value of another type. A boolean is 0 or 1. */
static inline double gk_lvp_number(gk_lvp_value value, double usual);
static inline const char* gk_lvp_text(gk_lvp_value value, const char* usual);

/* ---- Fields. Names that end in an underscore are private. ---- */

/* `at` becomes null, and stays so, once a field runs past `end`. */
typedef struct {
    const uint8_t *at, *end;
} gk_lvp_fields_;

static inline const uint8_t* gk_lvp_take_(gk_lvp_fields_* fields, uint64_t bytes) {
    const uint8_t* const start = fields->at;
    fields->at = start && bytes <= (uint64_t)(fields->end - start) ? start + bytes : NULL;
    return fields->at ? start : NULL;
}

static inline uint64_t gk_lvp_number_(const uint8_t* at, int bytes) {
    uint64_t value = 0;
    while (at && bytes-- > 0) value = value << 8 | at[bytes];
    return value;
}

static inline uint32_t gk_lvp_take_number_(gk_lvp_fields_* fields, int bytes) {
    return (uint32_t)gk_lvp_number_(gk_lvp_take_(fields, (uint64_t)bytes), bytes);
}

static inline const char* gk_lvp_take_string_(gk_lvp_fields_* fields) {
    const uint8_t* const start = fields->at;
    const uint8_t* const last = start ? (const uint8_t*)memchr(start, 0, (size_t)(fields->end - start)) : NULL;
    fields->at = last ? last + 1 : NULL;
    return last ? (const char*)start : NULL;
}

static inline uint32_t gk_lvp_checksum_(const uint8_t* at, const uint8_t* end, uint32_t before) {
    uint32_t crc = ~before;
    for (; at < end; ++at) {
        crc ^= *at;
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

/* ---- Descriptions ---- */

/* The low three bits of a value's head. */
enum {
    GK_LVP_WHOLE_,
    GK_LVP_DECIMAL_,
    GK_LVP_SPECIAL_,
    GK_LVP_WORD_,
    GK_LVP_BYTES_,
    GK_LVP_REPEAT_,
    GK_LVP_ITEMS_,
    GK_LVP_MEMBERS_
};
enum {
    GK_LVP_FALSE_ = GK_LVP_SPECIAL_,
    GK_LVP_TRUE_ = GK_LVP_SPECIAL_ + 8,
    GK_LVP_DOUBLE_ = GK_LVP_SPECIAL_ + 16,
    GK_LVP_REPEAT_LIMIT_ = 255
};

/* Null past the last. */
static inline const char* gk_lvp_word_(uint64_t number) {
    /* clang-format off */
    static const char* const words[] = {
        "id", "name", "x", "y", "width", "height", "type", "image", "objects", "objectgroup", "properties", "value", "gid",
        "tileid", "wangid", "draworder", "index", "polygon", "polyline", "ellipse", "point", "rotation", "visible",
        "opacity", "text", "layers", "tilelayer", "imagelayer", "group", "cells", "offsetx", "offsety", "parallaxx",
        "parallaxy", "tintcolor", "repeatx", "repeaty", "class", "tilesets", "tileset", "firstgid", "tilewidth",
        "tileheight", "imagewidth", "imageheight", "folder", "columns", "margin", "spacing", "tileoffset", "grid", "tiles",
        "tile", "probability", "animation", "duration", "wangsets", "wangtiles", "colors", "color", "orientation",
        "orthogonal", "isometric", "staggered", "hexagonal", "hexsidelength", "staggeraxis", "staggerindex", "infinite",
        "version", "nextlayerid", "nextobjectid", "propertytype", "string", "int", "float", "bool", "file", "object",
        "packed", "place", "first", "filled", "coarse", "compression", "zlib", "collision", "ground",
        "Tile Layer 1", "Tile Layer 2", "Object Layer 1", "1.10"};
    /* clang-format on */
    return number < sizeof words / sizeof words[0] ? words[number] : NULL;
}

static inline uint64_t gk_lvp_take_head_(const uint8_t** at) {
    uint64_t head = 0;
    for (int shift = 0;; shift += 7) {
        head |= (uint64_t)(**at & 127) << shift;
        if (*(*at)++ < 128) return head;
    }
}

/* The head of the value at `*at`, or of the one that it repeats. `*at` moves to what follows that head. */
static inline uint64_t gk_lvp_open_value_(const uint8_t** at) {
    const uint8_t* const start = *at;
    const uint64_t head = gk_lvp_take_head_(at);
    if (head % 8 != GK_LVP_REPEAT_) return head;
    *at = start - head / 8;
    return gk_lvp_take_head_(at);
}

static inline uint64_t gk_lvp_bytes_after_(uint64_t head) {
    if (head % 8 == GK_LVP_BYTES_) return head / 8 + 1;
    return head == GK_LVP_DOUBLE_ ? 8 : 0;
}

static inline uint64_t gk_lvp_values_after_(uint64_t head) {
    if (head % 8 == GK_LVP_ITEMS_) return head / 8;
    return head % 8 == GK_LVP_MEMBERS_ ? head / 8 * 2 : 0;
}

static inline const uint8_t* gk_lvp_skip_(const uint8_t* at) {
    for (uint64_t left = 1; left > 0; --left) {
        const uint64_t head = gk_lvp_take_head_(&at);
        at += gk_lvp_bytes_after_(head);
        left += gk_lvp_values_after_(head);
    }
    return at;
}

/* The end of the value at `at` in the tree that begins at `tree`, or null if it is not sound. What a repeat stands for
 * is paid for out of `budget`, so that a small file can't stand for a vast one. */
static inline const uint8_t* gk_lvp_check_value_(const uint8_t* tree, const uint8_t* at, const uint8_t* end,
                                                 uint64_t* budget) {
    for (uint64_t left = 1; left > 0; --left) {
        const uint8_t* const start = at;
        while (at < end && *at >= 128) ++at;
        if (at == end || at - start > 8) return NULL;
        at = start;
        const uint64_t head = gk_lvp_take_head_(&at);
        const uint64_t bytes = gk_lvp_bytes_after_(head);
        uint64_t own = GK_LVP_REPEAT_LIMIT_;
        if (head % 8 == GK_LVP_REPEAT_) {
            if (head / 8 < 1 || head / 8 > (uint64_t)(start - tree) || *(start - head / 8) % 8 == GK_LVP_REPEAT_)
                return NULL;
            if (!gk_lvp_check_value_(tree, start - head / 8, start, budget ? budget : &own)) return NULL;
            continue;
        }
        if (bytes + gk_lvp_values_after_(head) > (uint64_t)(end - at) || (budget && bytes >= *budget)) return NULL;
        if (head % 8 == GK_LVP_BYTES_ && at[bytes - 1] != 0) return NULL;
        if (head % 8 == GK_LVP_WORD_ && !gk_lvp_word_(head / 8)) return NULL;
        if (head % 8 == GK_LVP_SPECIAL_ && head > GK_LVP_DOUBLE_) return NULL;
        if (budget) *budget -= bytes + 1;
        at += bytes;
        left += gk_lvp_values_after_(head);
    }
    return at;
}

/* `left` counts it and those after it. With `keyed`, its key is at `at`. */
static inline gk_lvp_value gk_lvp_value_(const uint8_t* at, uint64_t left, int keyed) {
    static const gk_lvp_type types[] = {GK_LVP_NUMBER, GK_LVP_NUMBER,  GK_LVP_BOOLEAN, GK_LVP_TEXT,
                                        GK_LVP_TEXT,   GK_LVP_NOTHING, GK_LVP_LIST,    GK_LVP_RECORD};
    gk_lvp_value value = {GK_LVP_NOTHING, NULL, NULL, 0};
    if (!at || left == 0) return value;
    if (keyed) {
        value.key = gk_lvp_text(gk_lvp_value_(at, 1, 0), "");
        at = gk_lvp_skip_(at);
    }
    value.at = at;
    value.left = left;
    const uint64_t head = gk_lvp_open_value_(&at);
    value.type = head == GK_LVP_DOUBLE_ ? GK_LVP_NUMBER : types[head % 8];
    return value;
}

static inline gk_lvp_value gk_lvp_first(gk_lvp_value holder) {
    const uint64_t count = holder.type >= GK_LVP_LIST ? gk_lvp_open_value_(&holder.at) / 8 : 0;
    return gk_lvp_value_(holder.at, count, holder.type == GK_LVP_RECORD);
}

static inline gk_lvp_value gk_lvp_next(gk_lvp_value item) {
    return gk_lvp_value_(item.left > 1 ? gk_lvp_skip_(item.at) : NULL, item.left - 1, item.key != NULL);
}

static inline gk_lvp_value gk_lvp_get(gk_lvp_value record, const char* key) {
    gk_lvp_value member = gk_lvp_first(record);
    while (member.type && !(member.key && strcmp(member.key, key) == 0)) member = gk_lvp_next(member);
    return member;
}

static inline gk_lvp_value gk_lvp_named(gk_lvp_value list, const char* name) {
    gk_lvp_value item = gk_lvp_first(list);
    while (item.type && strcmp(gk_lvp_text(gk_lvp_get(item, "name"), ""), name) != 0) item = gk_lvp_next(item);
    return item;
}

static inline double gk_lvp_number(gk_lvp_value value, double usual) {
    static const double tens[] = {1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
    if (value.type != GK_LVP_NUMBER && value.type != GK_LVP_BOOLEAN) return usual;
    const uint64_t head = gk_lvp_open_value_(&value.at);
    if (value.type == GK_LVP_BOOLEAN) return head == GK_LVP_TRUE_;
    if (head == GK_LVP_DOUBLE_) {
        const uint64_t bits = gk_lvp_number_(value.at, 8);
        memcpy(&usual, &bits, sizeof usual);
        return usual;
    }
    const uint64_t digits = head % 8 == GK_LVP_WHOLE_ ? head / 8 : head / 64;
    const double whole = (double)(digits >> 1) * (digits % 2 ? -1 : 1);
    return head % 8 == GK_LVP_WHOLE_ ? whole : whole / tens[head / 8 % 8];
}

static inline const char* gk_lvp_text(gk_lvp_value value, const char* usual) {
    if (value.type != GK_LVP_TEXT) return usual;
    const uint64_t head = gk_lvp_open_value_(&value.at);
    return head % 8 == GK_LVP_WORD_ ? gk_lvp_word_(head / 8) : (const char*)value.at;
}

/* A member that should be a whole number of a map's size. */
static inline int gk_lvp_int_(gk_lvp_value record, const char* key, int usual) {
    const double number = gk_lvp_number(gk_lvp_get(record, key), usual);
    return number >= 0 && number <= 1 << 22 ? (int)number : usual;
}

/* ---- The layers of version 2 ---- */

enum { GK_LVP_LAYER_BYTES_ = 28, GK_LVP_ENTRY_BYTES_ = 5 };

typedef struct {
    int64_t x, y;
    uint64_t width, height, entries, offset, bits, row_bytes, bytes;
} gk_lvp_layer_;

static inline gk_lvp_layer_ gk_lvp_read_layer_(const uint8_t* at) {
    gk_lvp_layer_ layer;
    layer.x = (int64_t)(gk_lvp_number_(at, 4) ^ 0x80000000u) - 0x80000000;
    layer.y = (int64_t)(gk_lvp_number_(at + 4, 4) ^ 0x80000000u) - 0x80000000;
    layer.width = gk_lvp_number_(at + 8, 4);
    layer.height = gk_lvp_number_(at + 12, 4);
    layer.entries = gk_lvp_number_(at + 16, 4);
    layer.offset = gk_lvp_number_(at + 20, 8);
    for (layer.bits = 4; (uint64_t)1 << layer.bits < layer.entries;) ++layer.bits;
    layer.row_bytes = (layer.width * layer.bits + 7) / 8;
    layer.bytes = layer.entries * GK_LVP_ENTRY_BYTES_ + layer.row_bytes * layer.height;
    return layer;
}

/* The index among its layer's entries of a row's cell. */
static inline uint64_t gk_lvp_index_(const uint8_t* row, uint64_t bits, uint64_t x) {
    const uint64_t skipped = x * bits % 8;
    return gk_lvp_number_(row + x * bits / 8, (int)((skipped + bits + 7) / 8)) >> skipped & (((uint64_t)1 << bits) - 1);
}

/* A cell's code and then its tile, or null where the layer doesn't reach. */
static inline const uint8_t* gk_lvp_entry_(const gk_lvp_level* level, int number, int x, int y) {
    if (level->version < 2 || number < 0 || number >= level->layer_count) return NULL;
    const gk_lvp_layer_ layer = gk_lvp_read_layer_(level->cells + GK_LVP_LAYER_BYTES_ * (size_t)number);
    if ((uint64_t)(x - layer.x) >= layer.width || (uint64_t)(y - layer.y) >= layer.height) return NULL;
    const uint8_t* const entries = level->start + layer.offset;
    const uint8_t* const row =
        entries + layer.entries * GK_LVP_ENTRY_BYTES_ + (uint64_t)(y - layer.y) * layer.row_bytes;
    return entries + GK_LVP_ENTRY_BYTES_ * gk_lvp_index_(row, layer.bits, (uint64_t)(x - layer.x));
}

static inline uint32_t gk_lvp_tile(const gk_lvp_level* level, int layer, int x, int y) {
    const uint8_t* const entry = gk_lvp_entry_(level, layer, x, y);
    return entry ? (uint32_t)gk_lvp_number_(entry + 1, 4) : 0;
}

static inline int gk_lvp_find_layer_in_(gk_lvp_value group, const char* name, int depth) {
    int found = -1;
    for (gk_lvp_value layer = gk_lvp_first(gk_lvp_get(group, "layers")); layer.type && found < 0;
         layer = gk_lvp_next(layer)) {
        if (strcmp(gk_lvp_text(gk_lvp_get(layer, "name"), ""), name) == 0) found = gk_lvp_int_(layer, "cells", -1);
        if (found < 0 && depth < 100) found = gk_lvp_find_layer_in_(layer, name, depth + 1);
    }
    return found;
}

static inline int gk_lvp_find_layer(const gk_lvp_level* level, const char* name) {
    return gk_lvp_find_layer_in_(level->map, name, 0);
}

static inline int gk_lvp_get_look(const gk_lvp_level* level, uint32_t tile, gk_lvp_look* look) {
    int index = -1;
    memset(look, 0, sizeof *look);
    for (gk_lvp_value use = gk_lvp_first(gk_lvp_get(level->map, "tilesets")); use.type; use = gk_lvp_next(use)) {
        const int id = (int)(tile & GK_LVP_TILE_NUMBER) - gk_lvp_int_(use, "firstgid", 1);
        if (id < 0) continue;
        look->id = id;
        index = gk_lvp_int_(use, "tileset", -1);
    }
    if (index < 0) return 0;
    for (look->tileset = gk_lvp_first(level->tilesets); index > 0 && look->tileset.type; --index)
        look->tileset = gk_lvp_next(look->tileset);
    look->tile = gk_lvp_first(gk_lvp_get(look->tileset, "tiles"));
    for (int id = 0; look->tile.type; ++id) {
        id = gk_lvp_int_(look->tile, "id", id);
        if (id == look->id) break;
        look->tile = gk_lvp_next(look->tile);
    }

    const int columns = gk_lvp_int_(look->tileset, "columns", 0);
    const int64_t margin = gk_lvp_int_(look->tileset, "margin", 0), spacing = gk_lvp_int_(look->tileset, "spacing", 0);
    look->width = gk_lvp_int_(look->tileset, "tilewidth", 0);
    look->height = gk_lvp_int_(look->tileset, "tileheight", 0);
    look->folder = gk_lvp_text(gk_lvp_get(look->tileset, "folder"), "");
    look->image = gk_lvp_text(gk_lvp_get(look->tileset, "image"), NULL);
    if (look->image) {
        if (columns == 0) return 0;
        look->x = (int)(margin + look->id % columns * (look->width + spacing));
        const int64_t top = margin + look->id / columns * (look->height + spacing);
        look->y = (int)top;
        return top + look->height <= gk_lvp_int_(look->tileset, "imageheight", 0);
    }
    look->x = gk_lvp_int_(look->tile, "x", 0);
    look->y = gk_lvp_int_(look->tile, "y", 0);
    look->width = gk_lvp_int_(look->tile, "width", gk_lvp_int_(look->tile, "imagewidth", look->width));
    look->height = gk_lvp_int_(look->tile, "height", gk_lvp_int_(look->tile, "imageheight", look->height));
    look->image = gk_lvp_text(gk_lvp_get(look->tile, "image"), NULL);
    return look->image != NULL;
}

static inline gk_lvp_point gk_lvp_place_cell(const gk_lvp_level* level, int x, int y) {
    const int odd_x = x % 2 != 0, odd_y = y % 2 != 0;
    gk_lvp_point place = level->lattice[odd_x + 2 * odd_y];
    place.x += (x - odd_x) / 2.0 * level->lattice[4].x + (y - odd_y) / 2.0 * level->lattice[5].x;
    place.y += (x - odd_x) / 2.0 * level->lattice[4].y + (y - odd_y) / 2.0 * level->lattice[5].y;
    return place;
}

static inline gk_lvp_point gk_lvp_place_object(const gk_lvp_level* level, gk_lvp_value object) {
    const double x = gk_lvp_number(gk_lvp_get(object, "x"), 0), y = gk_lvp_number(gk_lvp_get(object, "y"), 0);
    const gk_lvp_point diamond = level->lattice[7];
    gk_lvp_point place = level->lattice[6];
    place.x += diamond.y > 0 ? (x / diamond.y - y / diamond.y) * diamond.x / 2 : x;
    place.y += diamond.y > 0 ? (x / diamond.y + y / diamond.y) * diamond.y / 2 : y;
    return place;
}

/* The next two numbers of a list, or `point` where it has none. */
static inline gk_lvp_point gk_lvp_take_point_(gk_lvp_value* number, gk_lvp_point point) {
    const gk_lvp_value second = gk_lvp_next(*number);
    point.x = gk_lvp_number(*number, point.x);
    point.y = gk_lvp_number(second, point.y);
    *number = gk_lvp_next(second);
    return point;
}

/* Passes the table of layers, the two trees and the cells. With `checking` it relies on none of them. */
static inline int gk_lvp_take_layers_(gk_lvp_fields_* fields, gk_lvp_level* level, int checking) {
    level->cells = gk_lvp_take_(fields, (uint64_t)GK_LVP_LAYER_BYTES_ * (uint64_t)level->layer_count);
    const uint8_t* const geometry = fields->at;
    for (int i = 0; i < 2 && checking && fields->at; ++i)
        fields->at = gk_lvp_check_value_(fields->at, fields->at, fields->end, NULL);
    if (!fields->at) return 0;
    if (!checking) fields->at = level->start + gk_lvp_read_layer_(level->cells).offset;
    for (int i = 0; i < level->layer_count; ++i) {
        const gk_lvp_layer_ layer = gk_lvp_read_layer_(level->cells + GK_LVP_LAYER_BYTES_ * (size_t)i);
        if (layer.width > 65536 || layer.height > 65536 || layer.offset != (uint64_t)(fields->at - level->start) ||
            !gk_lvp_take_(fields, layer.bytes))
            return 0;
    }
    level->map = gk_lvp_value_(gk_lvp_skip_(geometry), 1, 0);
    gk_lvp_value number = gk_lvp_first(gk_lvp_value_(geometry, 1, 0));
    const double across = gk_lvp_int_(level->map, "tilewidth", 0), down = gk_lvp_int_(level->map, "tileheight", 0);
    const gk_lvp_point plain[] = {{across * level->width, down * level->height},
                                  {0, 0},
                                  {0, 0},
                                  {across, 0},
                                  {0, down},
                                  {across, down},
                                  {2 * across, 0},
                                  {0, 2 * down},
                                  {0, 0},
                                  {0, 0}};
    level->picture_size = gk_lvp_take_point_(&number, plain[0]);
    level->image_origin = gk_lvp_take_point_(&number, plain[1]);
    for (int i = 0; i < 8; ++i) level->lattice[i] = gk_lvp_take_point_(&number, plain[2 + i]);
    return 1;
}

/* ---- Levels ---- */

/* Where a level starts. The one after the last is the index itself. */
static inline uint64_t gk_lvp_offset_(const gk_lvp* pack, int index) {
    if (index == pack->level_count) return (uint64_t)(pack->index - pack->file);
    return gk_lvp_number_(pack->index + 12 * (size_t)index, 8);
}

static inline int gk_lvp_read_level_(const gk_lvp* pack, int index, gk_lvp_level* level, int checking) {
    memset(level, 0, sizeof *level);
    if (index < 0 || index >= pack->level_count) return 0;
    gk_lvp_fields_ fields = {pack->file + gk_lvp_offset_(pack, index), pack->file + gk_lvp_offset_(pack, index + 1)};
    level->start = fields.at;
    level->version = pack->version;
    level->blank = pack->blank;
    level->tilesets = gk_lvp_value_(pack->tilesets, 1, 0);
    const uint32_t width = gk_lvp_take_number_(&fields, 4);
    const uint32_t height = gk_lvp_take_number_(&fields, 4);
    const uint32_t layers = gk_lvp_take_number_(&fields, pack->version == 1 ? 1 : 2);
    if (width < 1 || height < 1 || width > 65536 || height > 65536 || layers < 1) return 0;
    level->width = (int)width;
    level->height = (int)height;
    level->layer_count = (int)layers;
    if (pack->version == 1)
        level->cells = gk_lvp_take_(&fields, (uint64_t)((width + 1) / 2) * height * layers);
    else if (!gk_lvp_take_layers_(&fields, level, checking))
        return 0;
    level->name = gk_lvp_take_string_(&fields);
    level->property_count = gk_lvp_take_number_(&fields, 4);
    level->properties = fields.at;
    for (uint64_t i = 0; i < 2 * (uint64_t)level->property_count && fields.at; ++i) gk_lvp_take_string_(&fields);
    gk_lvp_take_(&fields, 4);
    level->objects = fields.at;
    level->end = fields.end;
    return fields.at != NULL;
}

static inline int gk_lvp_get_level(const gk_lvp* pack, int index, gk_lvp_level* level) {
    return gk_lvp_read_level_(pack, index, level, 0);
}

static inline int gk_lvp_find(const gk_lvp* pack, const char* name, gk_lvp_level* level) {
    for (int index = 0; gk_lvp_get_level(pack, index, level); ++index)
        if (strcmp(level->name, name) == 0) return 1;
    return 0;
}

static inline int gk_lvp_cell(const gk_lvp_level* level, int layer, int x, int y) {
    if (layer < 0 || x < 0 || y < 0 || layer >= level->layer_count || x >= level->width || y >= level->height)
        return -1;
    if (level->version > 1) {
        const uint8_t* const entry = gk_lvp_entry_(level, layer, x, y);
        return entry ? entry[0] : level->blank;
    }
    const size_t row = (size_t)layer * (size_t)level->height + (size_t)y;
    return level->cells[row * (((size_t)level->width + 1) / 2) + (size_t)x / 2] >> (x % 2 * 4) & 15;
}

static inline const char* gk_lvp_property(const gk_lvp_level* level, const char* name) {
    const char* at = (const char*)level->properties;
    for (uint32_t i = 0; i < level->property_count; ++i) {
        const char* const value = at + strlen(at) + 1;
        if (strcmp(at, name) == 0) return value;
        at = value + strlen(value) + 1;
    }
    return NULL;
}

static inline int gk_lvp_take_object_(gk_lvp_fields_* fields, const gk_lvp_level* level, gk_lvp_object* object) {
    uint64_t box[4];
    for (int i = 0; i < 4; ++i) box[i] = gk_lvp_take_number_(fields, 4);
    const char* const kind = gk_lvp_take_string_(fields);
    if (!kind || box[2] < 1 || box[3] < 1) return 0;
    if (box[0] + box[2] > (uint64_t)level->width || box[1] + box[3] > (uint64_t)level->height) return 0;
    object->kind = kind;
    object->x = (int)box[0];
    object->y = (int)box[1];
    object->width = (int)box[2];
    object->height = (int)box[3];
    return 1;
}

static inline int gk_lvp_next_object(const gk_lvp_level* level, gk_lvp_object* object) {
    gk_lvp_fields_ fields = {level->objects, level->end};
    if (object->kind) fields.at = (const uint8_t*)object->kind + strlen(object->kind) + 1;
    return gk_lvp_take_object_(&fields, level, object);
}

/* ---- Checking ---- */

static inline int gk_lvp_is_character_(const char* text) {
    const uint8_t* const bytes = (const uint8_t*)text;
    const size_t length = strlen(text);
    if (length < 2 || length > 4) return length == 1 && bytes[0] < 0x80;
    uint32_t code = bytes[0] ^ (0xff00u >> length & 0xff);
    if (code > 0x7fu >> length) return 0;
    for (size_t i = 1; i < length; ++i) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    static const uint32_t least[] = {0x80, 0x800, 0x10000};
    return code >= least[length - 2] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

static inline int gk_lvp_read_legend_(gk_lvp* pack, const uint8_t* end) {
    gk_lvp_fields_ fields = {pack->file + 8, end};
    if (pack->file[6] > GK_LVP_TERRAIN || (pack->file[7] == 0 && pack->version == 1)) return 0;
    pack->game = (gk_lvp_game)pack->file[6];
    for (int i = 0, least = 0; i < (pack->file[7] ? pack->file[7] : 256); ++i) {
        const uint8_t* const fixed = gk_lvp_take_(&fields, 4);
        if (!fixed || fixed[0] < least || (fixed[0] > 15 && pack->version == 1)) return 0;
        if (i == 0) pack->blank = fixed[0];
        gk_lvp_kind* const kind = &pack->kinds[fixed[0]];
        least = fixed[0] + 1;
        kind->red = fixed[1];
        kind->green = fixed[2];
        kind->blue = fixed[3];
        kind->symbol = gk_lvp_take_string_(&fields);
        kind->name = gk_lvp_take_string_(&fields);
        if (!kind->name || !gk_lvp_is_character_(kind->symbol)) return 0;
    }
    if (pack->version == 1) return fields.at == end;
    pack->tilesets = fields.at;
    const uint8_t* const rules = gk_lvp_check_value_(fields.at, fields.at, end, NULL);
    if (!rules || rules == end) return rules == end;
    if (gk_lvp_check_value_(rules, rules, end, NULL) != end) return 0;
    pack->rules = gk_lvp_value_(rules, 1, 0);
    return 1;
}

static inline int gk_lvp_check_cells_(const gk_lvp* pack, const gk_lvp_level* level, int number) {
    if (pack->version == 1) {
        for (int y = 0; y < level->height; ++y)
            for (int x = 0; x < level->width; ++x)
                if (!pack->kinds[gk_lvp_cell(level, number, x, y)].name) return 0;
        return 1;
    }
    const gk_lvp_layer_ layer = gk_lvp_read_layer_(level->cells + GK_LVP_LAYER_BYTES_ * (size_t)number);
    const uint8_t* at = level->start + layer.offset;
    for (uint64_t i = 0; i < layer.entries; ++i, at += GK_LVP_ENTRY_BYTES_)
        if (!pack->kinds[*at].name) return 0;
    for (uint64_t y = 0; y < layer.height && layer.width > 0; ++y, at += layer.row_bytes)
        for (uint64_t x = 0; x < layer.width; ++x)
            if (gk_lvp_index_(at, layer.bits, x) >= layer.entries) return 0;
    return 1;
}

static inline int gk_lvp_check_level_(const gk_lvp* pack, int index) {
    gk_lvp_level level;
    gk_lvp_object object;
    if (!gk_lvp_read_level_(pack, index, &level, 1)) return 0;
    const uint32_t checksum = gk_lvp_checksum_(pack->file + gk_lvp_offset_(pack, index), level.end, 0);
    if (checksum != gk_lvp_number_(pack->index + 12 * (size_t)index + 8, 4)) return 0;
    for (int layer = 0; layer < level.layer_count; ++layer)
        if (!gk_lvp_check_cells_(pack, &level, layer)) return 0;
    gk_lvp_fields_ fields = {level.objects, level.end};
    for (uint64_t left = gk_lvp_number_(level.objects - 4, 4); left > 0; --left)
        if (!gk_lvp_take_object_(&fields, &level, &object)) return 0;
    return fields.at == level.end;
}

static inline int gk_lvp_read_(gk_lvp* pack, const uint8_t* file, size_t size) {
    if (size < 16 || memcmp(file, "GKLP", 4) != 0) return 0;
    pack->version = (int)gk_lvp_number_(file + 4, 2);
    if (pack->version < 1 || pack->version > 2) return 0;
    const uint64_t count = gk_lvp_number_(file + size - 8, 4);
    if (count < 1 || count > 1000000 || 12 * count > size - 8) return 0;
    pack->level_count = (int)count;
    pack->file = file;
    pack->index = file + size - 8 - 12 * count;
    if (gk_lvp_offset_(pack, 0) < 8) return 0;
    for (int i = 0; i < pack->level_count; ++i)
        if (gk_lvp_offset_(pack, i) > gk_lvp_offset_(pack, i + 1)) return 0;
    const uint8_t* const levels = file + gk_lvp_offset_(pack, 0);
    const uint32_t checksum = gk_lvp_checksum_(pack->index, file + size - 4, gk_lvp_checksum_(file, levels, 0));
    if (checksum != gk_lvp_number_(file + size - 4, 4) || !gk_lvp_read_legend_(pack, levels)) return 0;
    for (int i = 0; i < pack->level_count; ++i)
        if (!gk_lvp_check_level_(pack, i)) return 0;
    return 1;
}

static inline int gk_lvp_open(gk_lvp* pack, const void* bytes, size_t size) {
    memset(pack, 0, sizeof *pack);
    if (gk_lvp_read_(pack, (const uint8_t*)bytes, size)) return 1;
    memset(pack, 0, sizeof *pack);
    return 0;
}

#endif
