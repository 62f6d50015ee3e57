"""Level packs built from gridkiln-lvp(5) alone, to judge the programs by."""

import struct
import zlib
from collections.abc import Sequence

Layer = Sequence[Sequence[int]]


def string(text: str) -> bytes:
    return text.encode() + b"\0"


def nibbles(cells: Sequence[int]) -> bytes:
    return bytes(low | high << 4 for low, high in zip(cells[::2], [*cells[1::2], 0]))


def level(name: str, layers: Sequence[Layer], properties: Sequence[tuple[str, str]] = (),
          objects: Sequence[tuple[str, int, int, int, int]] = ()) -> bytes:
    return b"".join([
        struct.pack("<IIB", len(layers[0][0]), len(layers[0]), len(layers)),
        *(nibbles(row) for layer in layers for row in layer),
        string(name),
        struct.pack("<I", len(properties)), *(string(key) + string(value) for key, value in properties),
        struct.pack("<I", len(objects)), *(struct.pack("<4I", *one[1:]) + string(one[0]) for one in objects)])


def pack(kinds: Sequence[tuple[int, str, str, str]], levels: Sequence[bytes]) -> bytes:
    """Each kind is a code, a symbol, a name and a color as rrggbb. The pack is for no game."""
    head = b"GKLP" + struct.pack("<HBB", 1, 0, len(kinds))
    for code, symbol, name, color in kinds:
        head += bytes([code]) + bytes.fromhex(color) + string(symbol) + string(name)
    body, index = head, b""
    for record in levels:
        index += struct.pack("<QI", len(body), zlib.crc32(record))
        body += record
    index += struct.pack("<I", len(levels))
    return body + index + struct.pack("<I", zlib.crc32(head + index))
