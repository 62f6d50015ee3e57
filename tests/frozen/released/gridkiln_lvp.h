/* gridkiln_lvp.h: reads the .lvp level packs that lvlpack and worldgen make. C99 or C++; MIT license.
 *
 * Copy this file into a game. It allocates nothing and keeps no global state. gridkiln-lvp(5) gives the format.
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

typedef struct {
    const char* name;
    int width, height, layer_count;

    /* The rest is private. */
    uint32_t property_count;
    const uint8_t *cells, *properties, *objects, *end;
} gk_lvp_level;

typedef struct {
    const char* kind;
    int x, y, width, height; /* in cells, and inside the level */
} gk_lvp_object;

/* An open pack. It and all that comes from it point into the file's bytes, which must outlive them. */
typedef struct {
    int level_count;
    gk_lvp_game game;
    gk_lvp_kind kinds[16]; /* by code */

    /* The rest is private. */
    const uint8_t *file, *index;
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

/* ---- Levels ---- */

/* Where a level starts. The one after the last is the index itself. */
static inline uint64_t gk_lvp_offset_(const gk_lvp* pack, int index) {
    if (index == pack->level_count) return (uint64_t)(pack->index - pack->file);
    return gk_lvp_number_(pack->index + 12 * (size_t)index, 8);
}

static inline int gk_lvp_get_level(const gk_lvp* pack, int index, gk_lvp_level* level) {
    memset(level, 0, sizeof *level);
    if (index < 0 || index >= pack->level_count) return 0;
    gk_lvp_fields_ fields = {pack->file + gk_lvp_offset_(pack, index), pack->file + gk_lvp_offset_(pack, index + 1)};
    const uint32_t width = gk_lvp_take_number_(&fields, 4);
    const uint32_t height = gk_lvp_take_number_(&fields, 4);
    const uint32_t layers = gk_lvp_take_number_(&fields, 1);
    if (width < 1 || height < 1 || width > 65536 || height > 65536 || layers < 1) return 0;
    level->width = (int)width;
    level->height = (int)height;
    level->layer_count = (int)layers;
    level->cells = gk_lvp_take_(&fields, (uint64_t)((width + 1) / 2) * height * layers);
    level->name = gk_lvp_take_string_(&fields);
    level->property_count = gk_lvp_take_number_(&fields, 4);
    level->properties = fields.at;
    for (uint64_t i = 0; i < 2 * (uint64_t)level->property_count && fields.at; ++i) gk_lvp_take_string_(&fields);
    gk_lvp_take_(&fields, 4);
    level->objects = fields.at;
    level->end = fields.end;
    return fields.at != NULL;
}

static inline int gk_lvp_find(const gk_lvp* pack, const char* name, gk_lvp_level* level) {
    for (int index = 0; gk_lvp_get_level(pack, index, level); ++index)
        if (strcmp(level->name, name) == 0) return 1;
    return 0;
}

static inline int gk_lvp_cell(const gk_lvp_level* level, int layer, int x, int y) {
    if (layer < 0 || x < 0 || y < 0 || layer >= level->layer_count || x >= level->width || y >= level->height)
        return -1;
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
    const uint32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    return code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

static inline int gk_lvp_read_legend_(gk_lvp* pack, const uint8_t* end) {
    gk_lvp_fields_ fields = {pack->file + 8, end};
    if (pack->file[6] > GK_LVP_TERRAIN || pack->file[7] == 0) return 0;
    pack->game = (gk_lvp_game)pack->file[6];
    for (int i = 0, least = 0; i < pack->file[7]; ++i) {
        const uint8_t* const fixed = gk_lvp_take_(&fields, 4);
        if (!fixed || fixed[0] < least || fixed[0] > 15) return 0;
        gk_lvp_kind* const kind = &pack->kinds[fixed[0]];
        least = fixed[0] + 1;
        kind->red = fixed[1];
        kind->green = fixed[2];
        kind->blue = fixed[3];
        kind->symbol = gk_lvp_take_string_(&fields);
        kind->name = gk_lvp_take_string_(&fields);
        if (!kind->name || !gk_lvp_is_character_(kind->symbol)) return 0;
    }
    return fields.at == end;
}

static inline int gk_lvp_check_level_(const gk_lvp* pack, int index) {
    gk_lvp_level level;
    gk_lvp_object object;
    if (!gk_lvp_get_level(pack, index, &level)) return 0;
    const uint32_t checksum = gk_lvp_checksum_(pack->file + gk_lvp_offset_(pack, index), level.end, 0);
    if (checksum != gk_lvp_number_(pack->index + 12 * (size_t)index + 8, 4)) return 0;
    for (int layer = 0; layer < level.layer_count; ++layer)
        for (int y = 0; y < level.height; ++y)
            for (int x = 0; x < level.width; ++x)
                if (!pack->kinds[gk_lvp_cell(&level, layer, x, y)].name) return 0;
    gk_lvp_fields_ fields = {level.objects, level.end};
    for (uint64_t left = gk_lvp_number_(level.objects - 4, 4); left > 0; --left)
        if (!gk_lvp_take_object_(&fields, &level, &object)) return 0;
    return fields.at == level.end;
}

static inline int gk_lvp_read_(gk_lvp* pack, const uint8_t* file, size_t size) {
    if (size < 16 || memcmp(file, "GKLP\1\0", 6) != 0) return 0;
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
