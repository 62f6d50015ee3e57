"""Writes .aseprite files, chunk by chunk."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

BLEND_MODES = ("normal multiply screen overlay darken lighten color_dodge color_burn hard_light soft_light difference "
               "exclusion hue saturation color luminosity addition subtract divide").split()
DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"]
HIDDEN, VISIBLE, BACKGROUND, REFERENCE = 2, 3, 11, 67
FLIP_X, FLIP_Y, FLIP_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29

Numbers = Sequence[int]


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(name: str | bytes) -> bytes:
    spelled = name.encode() if isinstance(name, str) else name
    return struct.pack("<H", len(spelled)) + spelled


def layer(name: str = "Layer", flags: int = VISIBLE, depth: int = 0, blend: str = "normal", opacity: int = 255,
          group: bool = False, tileset: int | None = None) -> bytes:
    kind = 1 if group else 0 if tileset is None else 2
    return chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, depth, BLEND_MODES.index(blend), opacity) + text(name) +
                 (b"" if tileset is None else struct.pack("<I", tileset)))


def any_cel(layer: int, kind: int, body: bytes, at: Numbers = (0, 0), opacity: int = 255, z: int = 0) -> bytes:
    return chunk(0x2005, struct.pack("<HhhBHh5x", layer, *at, opacity, kind, z) + body)


def cel(layer: int, pixels: ArrayLike, at: Numbers = (0, 0), opacity: int = 255, z: int = 0,
        raw: bool = False) -> bytes:
    rows = np.asarray(pixels, np.uint8)
    stored = rows.tobytes() if raw else zlib.compress(rows.tobytes())
    return any_cel(layer, 0 if raw else 2, struct.pack("<HH", rows.shape[1], len(rows)) + stored, at, opacity, z)


def link(layer: int, frame: int, at: Numbers = (0, 0)) -> bytes:
    return any_cel(layer, 1, struct.pack("<H", frame), at)


def tilemap(layer: int, tiles: ArrayLike, at: Numbers = (0, 0)) -> bytes:
    rows = np.asarray(tiles, "<u4")
    head = struct.pack("<HHH4I10x", rows.shape[1], len(rows), 32, FLIP_DIAGONALLY - 1, FLIP_X, FLIP_Y, FLIP_DIAGONALLY)
    return any_cel(layer, 3, head + zlib.compress(rows.tobytes()), at)


def tileset(number: int, tiles: ArrayLike) -> bytes:
    pixels = np.asarray(tiles, np.uint8)
    count, height, width = pixels.shape[:3]
    stored = zlib.compress(pixels.tobytes())
    return chunk(0x2023, struct.pack("<IIIHHh14x", number, 6, count, width, height, 1) + text("") +
                 struct.pack("<I", len(stored)) + stored)


def palette(colors: Sequence[Numbers], first: int = 0, size: int = 0) -> bytes:
    return chunk(0x2019, struct.pack("<III8x", size or len(colors), first, first + len(colors) - 1) +
                 b"".join(struct.pack("<H4B", 0, *color) for color in colors))


def tags(*listed: tuple[str | bytes, int, int, str, int]) -> bytes:
    """Each is a name, its first and last frames, a direction and a repeat count."""
    return chunk(0x2018, struct.pack("<H8x", len(listed)) + b"".join(
        struct.pack("<HHBH10x", first, last, DIRECTIONS.index(direction), repeat) + text(name)
        for name, first, last, direction, repeat in listed))


def slice_of(name: str, boxes: dict[int, Numbers], pivot: Numbers = ()) -> bytes:
    """`boxes` has x, y, width and height by frame."""
    return chunk(0x2022, struct.pack("<II4x", len(boxes), 2 if pivot else 0) + text(name) + b"".join(
        struct.pack(f"<{5 + len(pivot)}i", frame, *box, *pivot) for frame, box in boxes.items()))


def write(path: str | Path, size: Numbers, *frames: Sequence[bytes], bits: int = 32, flags: int = 1,
          transparent: int = 0, milliseconds: Numbers = ()) -> bytes:
    body = b"".join(
        struct.pack("<IHHH2xI", 16 + sum(map(len, chunks)), 0xf1fa, min(len(chunks), 0xffff),
                    milliseconds[index] if milliseconds else 100, len(chunks)) + b"".join(chunks)
        for index, chunks in enumerate(frames))
    head = struct.pack("<IHHHHHIH8xB3xHBBhhHH84x", 128 + len(body), 0xa5e0, len(frames), *size, bits, flags, 100,
                       transparent, 0, 1, 1, 0, 0, 16, 16)
    Path(path).write_bytes(head + body)
    return head + body
