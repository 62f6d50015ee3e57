"""The published sheet layouts, and sheets as numpy arrays of tiles."""

from pathlib import Path
from xml.etree import ElementTree

from pictures import Pixels, load

PLAIN = -1


def table(text: str) -> list[int]:
    return [PLAIN if word == "-" else int(word) for word in text.split()]


def full256_mask(index: int) -> int:
    nw, ne, sw, se, w, e, n, s = (index >> bit & 1 for bit in range(8))
    return sum(on << bit for bit, on in enumerate([n, n & e & ne, e, s & e & se, s, s & w & sw, w, n & w & nw]))


# Blob masks, clockwise from N 1. For corners the bits are NE, SE, SW, NW, and for sides N, E, S, W.
TABLES = {
    "cr31": table("0 4 92 124 116 80 - 16 20 87 223 241 21 64 29 117 85 71 221 125 112 31 253 113 28 127 247 209 "
                  "23 199 213 95 255 245 81 5 84 93 119 215 193 17 - 1 7 197 69 68 65"),
    "godot": table("16 20 84 80 213 92 116 87 28 125 124 112 17 21 85 81 29 127 253 113 31 119 - 245 "
                   "1 5 69 65 23 223 247 209 95 255 221 241 0 4 68 64 117 71 197 93 7 199 215 193"),
    "gamemaker": table("- 255 127 253 125 247 119 245 117 223 95 221 93 215 87 213 85 31 29 23 21 124 116 92 84 241 "
                       "209 113 81 199 71 197 69 17 68 28 20 112 80 193 65 7 5 16 4 1 64 0"),
    "full256": [PLAIN, *map(full256_mask, range(256))],
    "corners": table("4 3 14 6 10 7 15 13 1 9 11 12 0 2 5 8"),
    "sides": table("4 6 14 12 5 7 15 13 1 3 11 9 0 2 10 8"),
}
COLUMNS = {"cr31": 7, "godot": 12, "gamemaker": 8, "full256": 16, "corners": 4, "sides": 4}
BLOB_LAYOUTS = ["cr31", "godot", "gamemaker", "full256"]


def tiles_of(path: str | Path, layout: str) -> Pixels:
    sheet = load(path)
    size = sheet.shape[1] // COLUMNS[layout]
    return sheet.reshape(-1, size, COLUMNS[layout], size, 4).swapaxes(1, 2).reshape(-1, size, size, 4)


def join_tiles(tiles: Pixels, columns: int) -> Pixels:
    size = tiles.shape[1]
    return tiles.reshape(-1, columns, size, size, 4).swapaxes(1, 2).reshape(-1, columns * size, 4)


def wang_ids(path: str) -> dict[int, list[int]]:
    return {int(tile.attrib["tileid"]): [int(terrain) for terrain in tile.attrib["wangid"].split(",")]
            for tile in ElementTree.parse(path).iter("wangtile")}
