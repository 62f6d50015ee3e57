/* Prints a level of a pack, and its objects, with gridkiln_lvp.h. With no argument it prints the first.
 *
 *     lvlpack pack samples/levels --legend samples/levels/legend.json -o game.h
 *     cc -I. -Ilib/runtime samples/c/print_level.c -o print_level && ./print_level 01-first-steps
 */
#include <stdio.h>

#include "game.h"
#include "gridkiln_lvp.h"

int main(int argc, char** argv) {
    gk_lvp pack;
    gk_lvp_level level;
    if (!gk_lvp_open(&pack, game_lvp, sizeof game_lvp)) {
        fputs("print_level: the pack is damaged\n", stderr);
        return 1;
    }
    if (!(argc > 1 ? gk_lvp_find(&pack, argv[1], &level) : gk_lvp_get_level(&pack, 0, &level))) {
        fputs("print_level: the pack has no such level\n", stderr);
        return 1;
    }

    for (int y = 0; y < level.height; ++y) {
        for (int x = 0; x < level.width; ++x) fputs(pack.kinds[gk_lvp_cell(&level, 0, x, y)].symbol, stdout);
        putchar('\n');
    }
    gk_lvp_object object = {NULL, 0, 0, 0, 0};
    while (gk_lvp_next_object(&level, &object)) printf("%s at %d,%d\n", object.kind, object.x, object.y);
    return fflush(stdout) != 0;
}
