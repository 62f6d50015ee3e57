"""Every limit just past its edge, and large work inside them, with little memory."""

import base64
import json
import os
import resource
import struct
import zlib
from pathlib import Path

import aseprite_files as ase
import numpy as np
import pytest
from png_parts import header, rows, write_png
from programs import run, shell, words
from tiff_parts import tiff

pytestmark = pytest.mark.unsanitized

MIB = 1 << 20
FRAME = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}


def cap(megabytes, kind=resource.RLIMIT_AS):
    return lambda: resource.setrlimit(kind, (megabytes * MIB,) * 2)


def text(content):
    return lambda name: Path(name).write_text(content() if callable(content) else content)


def claim(*size, **more):
    """A PNG with no pixels behind its header: reading on would be another error."""
    return lambda name: write_png(name, header(*size, **more), rows(b""))


def black(width, height):
    return lambda name: write_png(name, header(width, height, 1), rows(bytes((1 + (width + 7) // 8) * height)))


def sparse(size, start=""):
    return lambda name: (Path(name).write_text(start), os.truncate(name, size))


def tmx(width, height, body=""):
    return f'<map width="{width}" height="{height}" tilewidth="8" tileheight="8">{body}</map>'


def layer(width, height, method="zlib", data=None):
    data = data or zlib.compress(bytes(4 * width * height), 1)
    return (f'<layer width="{width}" height="{height}"><data encoding="base64" compression="{method}">'
            f"{base64.b64encode(data).decode()}</data></layer>")


def swelling(method):
    """Two gibibytes of zeros, in one block that is repeated."""
    if method == "zstd":
        block = ((128 << 10) << 3 | 2).to_bytes(3, "little") + b"\0"
        return b"\x28\xb5\x2f\xfd\x00\x38" + block * (1 << 14) + b"\1\0\0"
    packer = zlib.compressobj(9, wbits=15 if method == "zlib" else 31)
    first, block = (packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + block * 2047 + packer.flush()


def tsx(body="", side=8):
    return f'<tileset tilewidth="{side}" tileheight="{side}"><image source="a.png"/>{body}</tileset>'


def sheet(frames, **meta):
    return json.dumps({"frames": {f"hero {i}.png": FRAME for i in range(frames)}, "meta": meta})


def recipe(**parts):
    return text(lambda: json.dumps({"biomes": {"terrain": "grass"}} | parts))


def tga(*size):
    return lambda name: Path(name).write_bytes(struct.pack("<3B9x2H2B", 0, 0, 10, *size, 32, 0) + b"\xff" * 6 * MIB)


def gif(side, frames):
    frame = b"," + struct.pack("<4HB", 0, 0, 1, 1, 0) + b"\2\2\x44\1\0"
    start = b"GIF89a" + struct.pack("<2H3B", side, side, 0x80, 0, 0) + bytes(6)
    return lambda name: Path(name).write_bytes(start + frame * frames + b";")


def jpeg(scans):
    """One gray block, whose first coefficient is sent again and again."""
    def part(marker, body):
        return bytes([0xff, marker]) + struct.pack(">H", len(body) + 2) + body

    start = (b"\xff\xd8" + part(0xdb, b"\0" + b"\1" * 64) + part(0xc2, bytes([8, 0, 8, 0, 8, 1, 1, 0x11, 0])) +
             part(0xc4, b"\0\1" + bytes(16)))
    scan = part(0xda, bytes([1, 1, 0, 0, 0, 0])) + b"\x7f"
    return lambda name: Path(name).write_bytes(start + scan * scans + b"\xff\xd9")


def cels(name):
    """Two of the largest cels and one more pixel. Only their lengths are looked at."""
    largest = struct.pack("<HH", 16384, 8192) + bytes(MIB)
    ase.write(name, (8, 8), [*[ase.layer()] * 3, ase.any_cel(0, 2, largest), ase.any_cel(1, 2, largest),
                             ase.cel(2, np.zeros((1, 1, 4)))])


def coats(name):
    """33 layers of 2^26 pixels."""
    ase.write(name, (8192, 8192), [ase.tileset(0, np.zeros((2, 256, 256, 4))), *[ase.layer(tileset=0)] * 33,
                                   *(ase.tilemap(index, np.ones((32, 32))) for index in range(33))])


def platformer(*kinds, **movement):
    usual = {"type": "platformer", "speed": 9, "jump": 4, "gravity": 60, "body": [1, 1]}
    return text(json.dumps({"movement": usual | movement, "kinds": [
        {"symbol": "0"}, {"symbol": "#", "role": "solid"}, {"symbol": "@", "role": "start"},
        {"symbol": "!", "role": "goal"}, *kinds]}))


def replay(line):
    return text(f"gridkiln replay 1\nrules 1\nmode platformer\n{line}\nend\n")


FILES = {
    "a.png": black(8, 8),
    "wide.png": claim(32769, 1),
    "big.png": claim(16384, 8193),
    "edge.png": claim(16384, 8192),
    "woven.png": claim(16384, 8193, interlace=1),
    "cells.png": claim(8192, 8193),
    "256.png": black(256, 256),
    "513.png": black(513, 513),
    "swelling.png": lambda name: write_png(name, header(8, 8), (b"IDAT", swelling("zlib"))),
    "profile.png": lambda name: write_png(name, header(1, 1), (b"iCCP", bytes(8 * MIB + 1)), rows(b"\0\0")),
    "big.tga": tga(16384, 8193),
    "edge.tga": tga(16384, 8192),
    "long.bmp": sparse(512 * MIB + 1, "BM"),
    "long.rle": sparse(512 * MIB + 1, "GKRL\1"),
    "big.gif": gif(1024, 129),
    "edge.gif": gif(1024, 128),
    "many.gif": gif(32, 65536),
    **{f"long.{kind}": sparse(256 * MIB + 1, "{")
       for kind in "txt csv tmx tmj tsx json replay gpl ldtk world".split()},
    "wide.txt": text("0" * 65537),
    "tall.txt": text("0\n" * 65537),
    "wide.csv": text("0," * 65536 + "0"),
    "tall.csv": text("0\n" * 65537),
    "a.txt": text("0"),
    "257.txt": text("".join(chr(0x4e00 + n) for n in range(257))),
    "257.gpl": text("GIMP Palette\n" + "1 2 3\n" * 257),
    "deep.tmj": text(lambda: '{"layers":' + "[" * MIB + "]" * MIB + "}"),
    "deep.tmx": text(lambda: tmx(1, 1, "<group>" * 200_000 + "</group>" * 200_000)),
    "deep.tsx": text(tsx("<a>" * 100 + "</a>" * 100)),
    "wide.tmx": text(tmx(65537, 1)),
    "big.tmx": text(tmx(8192, 8193)),
    "edge.tmx": text(tmx(4097, 1, layer(4097, 1))),
    "layers.tmx": text(lambda: tmx(1, 1, tsx().replace(" ", ' firstgid="1" ', 1) + layer(1, 1) * 65536)),
    "vast.tmx": text(tmx(8192, 8192, layer(8192, 8192, data=b"unread") * 3)),
    **{f"{method}.tmx": text(lambda method=method: tmx(8, 8, layer(8, 8, method, swelling(method))))
       for method in ("zlib", "gzip", "zstd")},
    "crowded.tmx": text(lambda: tmx(1, 1, "<a/>" * 2 * MIB)),
    "tile.tsx": text(tsx(side=8193)),
    "terrains.tsx": text(tsx("<wangsets><wangset>" + "<wangcolor/>" * 256 + "</wangset></wangsets>")),
    "frames.json": text(lambda: sheet(65536)),
    "steps.json": text(sheet(256, frameTags=[{"name": "a", "from": 0, "to": 255}] * 256)),
    "padded.json": text(json.dumps({"frames": [FRAME | {"sourceSize": {"w": 8192, "h": 8192}}] * 3})),
    **{f"deep.{kind}": text('{"a":' * 101 + "1" + "}" * 101) for kind in ("json", "ldtk", "world")},
    "game.json": text('{"movement": {"type": "topdown"}, "kinds": [{"symbol": "0"}, {"symbol": "@", "role": "start"},'
                      '{"symbol": ">", "role": "goal"}]}'),
    "biomes.json": recipe(biomes=[{"terrain": "grass", "name": f"b{i}"} for i in range(12)]),
    "props.json": recipe(props=[{"class": "tree"}] * 257),
    "rivers.json": recipe(rivers={"count": 100001}),
    "pictures.json": recipe(props=[{"class": "a", "image": [f"a.png@{i % 8},0,1x1" for i in range(4097)]}]),
    "lakes.json": recipe(rivers={"lakes": 100001}),
    "river.json": recipe(rivers={"width": 9}),
    "road.json": recipe(roads={"width": 5}),
    "village.json": recipe(villages={"size": 65}),
    "tree.json": lambda name: (black(528, 8)("tree.png"), recipe(props=[{"class": "a", "image": "tree.png"}])(name)),
    "jumper.json": platformer(),
    "speed.json": platformer(speed=60.1),
    "jump.json": platformer(jump=64.1),
    "gravity.json": platformer(gravity=3601),
    "body.json": platformer(body=[1, 8.1]),
    "air.json": platformer(air_jumps=10),
    "flier.json": platformer(air_jumps=3),
    "kinds.json": platformer(*({"name": f"k{i}"} for i in range(253))),
    "id.json": platformer({"name": "a", "tile": 1 << 22}),
    "id.tsx": text(tsx(f'<tile id="{(1 << 22) + 1}"/>')),
    "margin.replay": replay("margin 91"),
    "aim.replay": replay("1 aim 1048577,0"),
    "8193.png": black(1, 8193),
    "16384.png": black(16384, 1),
    "grids.png": black(32, 32 * 241),
    "scans.jpg": jpeg(201),
    "channels.tif": lambda name: Path(name).write_bytes(tiff(1, 1, 8, 57, 1, bytes(57))),
    "samples.tif": lambda name: Path(name).write_bytes(tiff(8192, 8193, 8, 16, 1, bytes(9))),
    "cels.ase": cels,
    "coats.ase": coats,
    "numbers.json": text(lambda: '{"frames": [' + "[0]," * 4 * MIB + "0]}"),
}


def prepared(command):
    for name in {"a.png", *words(command)} & FILES.keys():
        FILES[name](name)
    return command


def refused(command, status=1, megabytes=1024):
    """The message of a command that must fail and leave nothing behind."""
    prepared(command)
    before = sorted(os.listdir())

    def restrict():
        cap(megabytes)()
        # Not a measure of speed: these take milliseconds, and the work that they refuse takes far longer.
        resource.setrlimit(resource.RLIMIT_CPU, (3, 3))

    message = run(command, status=status, preexec_fn=restrict).stderr
    assert sorted(os.listdir()) == before
    return message


IMAGE_READERS = ["alphamerge {} a.png -o x.png", "tilegen {} a.png -o x.png", "tilegen check {} --layout cr31",
                 "rleencode {} -o x.rle", "rleencode atlas {} -o x.png", "worldgen autotile {} -o x.lvp"]
LEVEL_READERS = ["lvlpack pack {} -o x.lvp", "worldgen autotile {} -o x.lvp"]
MAP_READERS = [*LEVEL_READERS, "lvlplay render {} -o x.png"]
TILESET_READERS = ["tilegen check {}", "worldgen island --tileset {} -o x.tmx"]
JSON_READERS = ["rleencode a.png --sheet {} -o x.rle", "lvlpack pack a.txt --legend {} -o x.lvp",
                "worldgen overworld {} -o x.tmx"]
SIXTEEN = " ".join(f"t{i}=a.png" for i in range(16))


def each(readers, names, limit):
    return [(reader.format(name), limit) for reader in readers for name in names.split()]


@pytest.mark.parametrize("command, limit", [
    *each(IMAGE_READERS, "wide.png", "32768 pixels a side"),
    *each(IMAGE_READERS, "woven.png big.tga", "134217728 pixels"),
    *each(IMAGE_READERS, "long.bmp", "512 MiB"),
    *each(IMAGE_READERS, "profile.png", "8388608 bytes"),
    *each(IMAGE_READERS, "scans.jpg", "200 scans"),
    *each(IMAGE_READERS, "channels.tif", "56 channels"),
    *each(IMAGE_READERS, "samples.tif", "1073741824 samples"),
    *each(IMAGE_READERS, "cels.ase", "268435456 for them all"),
    *each(IMAGE_READERS, "coats.ase", "2147483648 pixels to blend"),
    *each(["alphamerge convert {} -o x.webp", "rleencode atlas {} --no-trim --max-size 16384x8 -o x.webp"],
          "16384.png", "16383"),
    *each(["alphamerge key {} --color 000000 -o x.png"], "swelling.png", "far more pixel data"),
    *each(["alphamerge key {} --color 000000 --bleed -o x.png", "alphamerge key {} --color 000000 -o x.tga",
           "alphamerge key {} --color 000000 --compression best -o x.png", "tilegen {} a.png -o x.png",
           "tilegen convert {} --from cr31 -o x.png", "rleencode {} -o x.rle"], "big.png", "134217728 pixels"),
    *each(LEVEL_READERS, "long.txt long.csv", "256 MiB"),
    *each(LEVEL_READERS, "wide.txt tall.txt wide.csv tall.csv", "65536 cells a side"),
    *each(LEVEL_READERS, "257.txt", "256 kinds"),
    *each(["lvlpack pack {} -o x.lvp"], "layers.tmx", "65535 tile layers"),
    *each(MAP_READERS, "long.tmx long.tmj", "256 MiB"),
    *each(MAP_READERS, "deep.tmx deep.tmj", "100 levels"),
    *each(MAP_READERS, "wide.tmx", "65536"),
    *each(MAP_READERS, "big.tmx", "67108864 cells"),
    *each(MAP_READERS, "vast.tmx", "134217728 cells"),
    *each(MAP_READERS, "zlib.tmx gzip.tmx zstd.tmx", "64 cells"),
    *each(TILESET_READERS, "long.tsx", "256 MiB"),
    *each(TILESET_READERS, "deep.tsx", "100 levels"),
    *each(TILESET_READERS, "tile.tsx", "8192"),
    *each(TILESET_READERS, "terrains.tsx", "255 terrains"),
    *each(TILESET_READERS, "id.tsx", "4194304"),
    *each(JSON_READERS, "long.json", "256 MiB"),
    *each(JSON_READERS, "deep.json", "100 levels"),
    *each(["lvlpack convert {} -o x.lvp"], "long.ldtk long.world", "256 MiB"),
    *each(["lvlpack convert {} -o x.lvp"], "deep.ldtk deep.world", "100 levels"),
    ("worldgen overworld biomes.json -o x.tmx", "limit of 11"),
    ("worldgen overworld props.json -o x.tmx", "256 kinds of prop"),
    ("worldgen overworld rivers.json -o x.tmx", "0 to 100000"),
    ("worldgen overworld pictures.json -o x.tmx", "4096 pictures"),
    ("worldgen overworld lakes.json -o x.tmx", "0 to 100000"),
    ("worldgen overworld river.json -o x.tmx", "2 to 8"),
    ("worldgen overworld road.json -o x.tmx", "1 to 4"),
    ("worldgen overworld village.json -o x.tmx", "1 to 64"),
    ("worldgen overworld tree.json -o x.tmx", "32 tiles a side"),
    ("worldgen overworld --size 16385x8 -o x.lvp", "16384 cells a side"),
    ("worldgen overworld --size 4096x4097 -o x.tmx", "16777216 cells"),
    ("worldgen platformer --legend jumper.json --size 4097x20 -o x.lvp", "4096 cells a side"),
    ("worldgen platformer --legend jumper.json --size 4096x65 -o x.lvp", "262144 cells"),
    ("worldgen platformer --legend flier.json -o x.lvp", "at most 2 air_jumps"),
    ("lvlpack check a.txt --legend speed.json", "0.1 to 60"),
    ("lvlpack check a.txt --legend jump.json", "0 to 64"),
    ("lvlpack check a.txt --legend gravity.json", "1 to 3600"),
    ("lvlpack check a.txt --legend body.json", "0.1 to 8"),
    ("lvlpack check a.txt --legend air.json", "0 to 9"),
    ("lvlpack check a.txt --legend kinds.json", "256 kinds"),
    ("lvlpack check a.txt --legend id.json", "4194303"),
    ("lvlplay --headless --replay margin.replay", "90"),
    ("lvlplay --headless --replay aim.replay", "1048576"),
    ("tilegen convert grids.png --from corners -o x.png", "limit of 240"),
    ("lvlpack check a.txt --size 4096x4097 --legend game.json", "16777216 cells"),
    ("alphamerge convert 256.png --scale 46 -o x.png", "134217728 pixels"),
    ("rleencode atlas 256.png --frame 1x1 -o x.png", "65535 frames"),
    ("rleencode atlas big.gif -o x.png", "134217728 pixels"),
    ("rleencode atlas big.png -o x.png", "134217728 pixels"),
    ("rleencode atlas 16384.png 8193.png --max-size 16384x16384 -o x.png", "134217728 pixels"),
    ("tilegen a.png big.gif -o x.png", "limit of 64"),
    ("tilegen texture water --size 2048 --frames 33 -o x.gif", "134217728 pixels"),
    ("tilegen 513.png a.png -o x.png", "512 pixels"),
    (f"tilegen {SIXTEEN} --tile 512 --variants 16 -o x.png", "32768 pixels a side"),
    ("tilegen a.png b=a.png --tile 512 --variants 11 -o x.png", "32768 pixels a side"),
    ("tilegen a.png b=a.png --tile 512 --variants 9 --extrude 64 -o x.png", "32768 pixels a side"),
    ("rleencode 256.png --frame 1x1 -o x.rle", "65535 frames"),
    ("rleencode a.png edge.png -o x.rle", "134217728 pixels"),
    ("rleencode big.gif -o x.rle", "134217728 pixels"),
    ("rleencode many.gif -o x.rle", "65535"),
    ("rleencode a.png --sheet frames.json -o x.rle", "65535"),
    ("rleencode a.png --sheet steps.json -o x.rle", "65535 steps"),
    ("rleencode a.png --sheet padded.json -o x.rle", "134217728 pixels"),
    ("rleencode 256.png --frame 2x2 --anim a=0-16383,0-16383,0-16383,0-16383 -o x.rle", "65535 steps"),
    ("rleencode a.png --palette 257.gpl -o x.rle", "256 colors"),
    ("rleencode a.png --palette long.gpl -o x.rle", "256 MiB"),
    ("rleencode info long.rle", "512 MiB"),
    ("worldgen autotile cells.png -o x.lvp", "67108864 cells"),
    ("worldgen autotile cells.png --heights -o x.lvp", "67108864 cells"),
    ("worldgen island --size 32769x8 -o x.png", "32768 pixels a side"),
    ("worldgen island --size 32769x8 --heightmap x.png", "32768 pixels a side"),
    ("worldgen island --scatter a=1000000 --scatter b=1 -o x.lvp", "1000000"),
    ("worldgen dungeon --size 4097x8 -o x.lvp", "4096 cells a side"),
    ("worldgen dungeon --size 1022x1022 --floors 65 -o x.lvp", "67108864 cells"),
    ("lvlpack pack a.txt --size 8192x8193 -o x.lvp", "67108864 cells"),
    ("lvlplay render edge.tmx -o x.png", "32768 pixels a side"),
    ("lvlplay --headless --replay long.replay", "256 MiB"),
], ids=lambda text: text[:70])
def test_an_input_just_past_a_limit_is_refused_at_once_with_the_limit(command, limit):
    assert limit in refused(command)


@pytest.mark.parametrize("command, limit", [
    (f"tilegen {SIXTEEN} a.png -o x.png", 16),
    ("tilegen a.png a.png -o x.png --tile 513", 512),
    ("tilegen a.png a.png -o x.png --variants 17", 16),
    ("tilegen a.png a.png -o x.png --extrude 65", 64),
    ("tilegen a.png a.png -o x.png --outline " + ",".join(["000000"] * 7), 6),
    ("tilegen texture lava -o x.png --size 2049", 2048),
    ("tilegen texture lava -o x.gif --frames 65", 64),
    ("alphamerge convert a.png -o x.png --colors 257", 256),
    ("alphamerge convert a.png -o x.png --scale 1000.1", 1000),
    ("rleencode atlas a.png -o x.png --max-size 32769x1", 32768),
    ("worldgen dungeon -o x.lvp --border 1025", 1024),
    ("worldgen dungeon -o x.lvp --locks 1001", 1000),
    ("lvlpack check a.txt --solve --margin 91", 90),
    ("rleencode a.png -o x.rle --frame 32769x1", 32768),
    ("rleencode a.png -o x.rle --anim a=0@1000001", 1000000),
    ("rleencode a.png -o x.rle --pivot 32768,0", 32767),
    ("worldgen island -o x.lvp --size 65537x1", 65536),
    ("worldgen island -o x.lvp --scatter a=1000001", 1000000),
    ("worldgen dungeon -o x.lvp --floors 10001", 10000),
    ("worldgen runner -o x.lvp --count 10001", 10000),
    ("worldgen platformer --legend jumper.json -o x.lvp --count 10001", 10000),
    ("worldgen platformer --legend jumper.json -o x.lvp --difficulty 6", 5),
    ("worldgen survey island -o x.png --seeds 1-1025", 1024),
    ("lvlpack pack a.txt -o x.lvp --size 65537x1", 65536),
    ("lvlpack check a.txt --solve --budget 100000001", 100000000),
    ("lvlplay --headless --window 8193x1", 8192),
    ("lvlplay --headless --enemies 100001", 100000),
    ("lvlplay --headless --ticks 5184001", 5184000),
    ("lvlplay render a.png -o x.png --scale 256.1", 256),
], ids=lambda text: str(text)[-40:])
def test_a_flag_just_past_its_range_is_wrong_usage_that_gives_the_range(command, limit):
    assert f" {limit}" in refused(command, status=2).partition("expected")[2]


@pytest.mark.parametrize("command", [
    "rleencode edge.png -o x.rle",
    "rleencode a.png --sheet numbers.json -o x.rle",
    "alphamerge key edge.tga --color 000000 -o x.png",
    "rleencode edge.gif -o x.rle",
    "lvlpack pack crowded.tmx -o x.lvp",
])
def test_running_out_of_memory_inside_the_limits_is_said_to_be_that(command):
    assert "out of memory" in refused(command, megabytes=100)


def test_work_goes_on_with_the_threads_that_can_be_started():
    def starve():
        # Each new thread asks for a stack of this size.
        cap(2048, resource.RLIMIT_STACK)()
        cap(1024)()

    command = prepared("tilegen a.png b=a.png -j 8 -o")
    run(command, "free.png")
    run(command, "starved.png", preexec_fn=starve)
    shell("cmp free.png starved.png")
