"""TIFF files put together from the specification, for forms that ImageMagick and Pillow won't write."""

import struct


def tiff(width: int, height: int, bits: int, samples: int, photometric: int, pixels: bytes,
         more: dict[int, list[int]] | None = None) -> bytes:
    """One strip, after the directory. `more` adds or replaces tags."""
    tags = {256: [width], 257: [height], 258: [bits] * samples, 259: [1], 262: [photometric], 273: [0], 277: [samples],
            279: [len(pixels)]} | (more or {})
    lists_at = 8 + 2 + 12 * len(tags) + 4
    tags[273] = [lists_at + sum(4 * len(values) for values in tags.values() if len(values) > 1)]
    entries = lists = b""
    for tag, values in sorted(tags.items()):
        entries += struct.pack("<HHII", tag, 4, len(values), values[0] if len(values) == 1 else lists_at + len(lists))
        lists += struct.pack(f"<{len(values)}I", *values) if len(values) > 1 else b""
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4) + lists + pixels
