"""BMP, TGA, PSD and GIF files put together field by field, for the forms that no judge will write."""

import struct
from collections.abc import Sequence


def bmp(width: int, height: int, bits: int, pixels: bytes, *, header: int = 40, method: int = 0, colors: int = 0,
        masks: Sequence[int] = (), palette: bytes = b"", gap: int = 0) -> bytes:
    if header == 12:
        info = struct.pack("<IHHHH", header, width, height, 1, bits)
    else:
        info = struct.pack("<IiiHHIIiiII", header, width, height, 1, bits, method, len(pixels), 0, 0, colors, 0)
        info += struct.pack(f"<{len(masks)}I", *masks)
        info = info if header == 40 else info[:header].ljust(header, b"\0")
    start = 14 + len(info) + len(palette) + gap
    return b"BM" + struct.pack("<III", start + len(pixels), 0, start) + info + palette + b"\xaa" * gap + pixels


def tga(kind: int, width: int, height: int, bits: int, descriptor: int, pixels: bytes, *, label: bytes = b"",
        color_map: bytes = b"", map_bits: int = 0, first: int = 0, attribute: int | None = None) -> bytes:
    entries = len(color_map) // ((map_bits + 7) // 8) if color_map else 0
    body = struct.pack("<BBBHHBHHHHBB", len(label), bool(color_map), kind, first, entries, map_bits, 0, 0, width,
                       height, bits, descriptor) + label + color_map + pixels
    if attribute is None:
        return body
    extension = struct.pack("<H", 495).ljust(494, b"\0") + bytes([attribute])
    return body + extension + struct.pack("<II", len(body), 0) + b"TRUEVISION-XFILE.\0"


def psd_resource(number: int, data: bytes) -> bytes:
    return b"8BIM" + struct.pack(">HHI", number, 0, len(data)) + data + bytes(len(data) % 2)


def psd(mode: int, width: int, planes: Sequence[bytes], *, depth: int = 8, layers: int = 0, palette: bytes = b"",
        resources: bytes = b"", method: int = 0) -> bytes:
    """One row. Of the layers it has only the count, which is all that a reader of the merged picture needs."""
    def section(data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + data

    count = struct.pack(">hH", layers, 0)
    listed = section(count) + section(b"") if depth == 8 else section(b"") * 2 + b"8BIMLr16" + section(count)
    return (b"8BPS" + struct.pack(">H6xHIIHH", 1, len(planes), 1, width, depth, mode) + section(palette)
            + section(resources) + section(listed if layers else b"") + struct.pack(">H", method) + b"".join(planes))


def gif_frame(x: int, width: int, indices: Sequence[int], *, palette: bytes = b"", disposal: int = 0,
              transparent: int | None = None, delay: int | None = 5) -> bytes:
    """With no `delay` it has no control block. A palette has four colors."""
    control = b"" if delay is None else b"!\xf9\4" + struct.pack(
        "<BHBB", disposal << 2 | (transparent is not None), delay, transparent or 0, 0)
    # With a clear code before each index, every code stays 8 bits wide.
    codes = bytes(code for index in indices for code in (128, index)) + bytes([129])
    place = struct.pack("<HHHHB", x, 0, width, len(indices) // width, 0x81 if palette else 0)
    return control + b"," + place + palette + bytes([7, len(codes)]) + codes + b"\0"


def gif(width: int, height: int, palette: bytes, *blocks: bytes) -> bytes:
    screen = struct.pack("<HHBBB", width, height, 0x81 if palette else 0, 1, 0)
    return b"GIF89a" + screen + palette + b"".join(blocks) + b";"
