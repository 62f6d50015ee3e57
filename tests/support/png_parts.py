"""PNG files taken apart and put together by hand, for what Pillow won't read or write."""

import struct
import zlib
from pathlib import Path

Chunk = tuple[bytes, bytes]


def chunks_of(path: str | Path) -> list[Chunk]:
    data = Path(path).read_bytes()[8:]
    chunks = []
    while data:
        length = int.from_bytes(data[:4], "big")
        chunks.append((data[4:8], data[8:8 + length]))
        data = data[12 + length:]
    return chunks


def header(width: int, height: int, depth: int = 8, color_type: int = 0, interlace: int = 0) -> Chunk:
    return b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlace)


def rows(stored: bytes) -> Chunk:
    return b"IDAT", zlib.compress(stored, 1)


def write_png(path: str | Path, *chunks: Chunk) -> None:
    """Adds the signature, the checksums and IEND."""
    framed = (struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
              for kind, data in (*chunks, (b"IEND", b"")))
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
