"""Tiled maps for the tests, one for each of its features."""

import base64
import gzip
import io
import itertools
import re
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image
from pictures import load, noise, save

ACROSS, DOWN, TRANSPOSE, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
FLIPS = [sum(bits) for bits in itertools.product((0, ACROSS), (0, DOWN), (0, TRANSPOSE))]
CELLS = [1 + (7 * index + index // 6) % 12 for index in range(30)]
SPARSE = [tile if index % 3 else 0 for index, tile in enumerate(reversed(CELLS))]
FLIPPED = [tile | FLIPS[index % 8] for index, tile in enumerate(CELLS)]
ODD_TEXTS = ['say "hi" \\ \\n', "] [node name=\"x\"] {a: 1}; #", "two\nlines\r\n\tand a tab", "森の中 é Ж 😀",
             "a/b:c.d@e%f",
             "</script><!-- ${x} & '"]


def make_pictures():
    """Noise, so that a pixel out of place shows."""
    save("sheet.png", noise(24, 32, 3))
    save("big.png", noise(60, 48, 3, seed=2))
    save("soft.png", noise(24, 32, 4, seed=3))
    save("small.png", noise(5, 7, 3, seed=4))
    keyed = noise(24, 32, 3, seed=5)
    keyed[::2, ::3] = (255, 0, 255)
    save("keyed.png", keyed)


def element(tag, *children, **attributes):
    return f"<{tag}" + "".join(f' {name}="{value}"' for name, value in attributes.items()) + \
        f">{''.join(children)}</{tag}>\n"


def image(source, **attributes):
    return element("image", source=source, **attributes)


def tileset(*children, **attributes):
    return element("tileset", *(children or [image("sheet.png")]),
                   **{"firstgid": 1, "name": "set", "tilewidth": 8, "tileheight": 8} | attributes)


def zstd(data):
    """A frame of one block that is stored as it is."""
    return b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data)) + struct.pack("<I", len(data) << 3 | 1)[:3] + data


COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd}


def packed(cells, compression):
    return base64.b64encode(COMPRESSORS[compression](struct.pack(f"<{len(cells)}I", *cells))).decode()


def csv(cells):
    return ",".join(map(str, cells))


def layer(cells=CELLS, data=None, **attributes):
    return element("layer", data or element("data", csv(cells), encoding="csv"),
                   **{"name": "ground", "width": 6, "height": 5} | attributes)


def chunks(*places, **attributes):
    parts = [element("chunk", packed((FLIPPED * 9)[:256], "zlib"), x=x, y=y, width=16, height=16) for x, y in places]
    return layer(data=element("data", *parts, encoding="base64", compression="zlib"), **attributes)


def objects(*each, **attributes):
    return element("objectgroup", *(element("object", id=number + 1, **one) for number, one in enumerate(each)),
                   name="things", **attributes)


def tmx(*children, **attributes):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + element("map", *children, **{
        "version": "1.8", "orientation": "orthogonal", "width": 6, "height": 5, "tilewidth": 8, "tileheight": 8,
    } | attributes)


def animation(*steps, tile=0):
    return element("tile", element("animation", *(element("frame", tileid=shown, duration=ms) for shown, ms in steps)),
                   id=tile)


def stored_picture():
    file = io.BytesIO()
    Image.fromarray(noise(24, 32, 3, seed=6)).save(file, "png")
    return base64.b64encode(file.getvalue()).decode()


LARGE = tileset(image("big.png"), tilewidth=12, tileheight=20)
COLLECTION = tileset(element("tile", image("small.png"), id=0), element("tile", image("sheet.png"), id=4),
                     tilewidth=32, tileheight=24, columns=0)
MAPS = {
    "csv": tmx(tileset(), layer()),
    "an element a tile": tmx(tileset(), layer(data=element(
        "data", *(element("tile", gid=tile) if tile else "<tile/>" for tile in SPARSE)))),
    **{f"base64 {name}": tmx(tileset(), layer(data=element(
        "data", f"\n   {packed(FLIPPED, name)}\n  ", encoding="base64", **({"compression": name} if name else {}))))
       for name in COMPRESSORS},
    "infinite": tmx(tileset(), chunks((-16, -32), (16, 0)), chunks((0, -16)), objects({"gid": 3, "x": -9, "y": 5}),
                    element("imagelayer", image("small.png"), offsetx=3), infinite=1),
    "several tilesets": tmx(tileset(), tileset(image("keyed.png"), firstgid=13), layer(),
                            layer([tile and tile + 12 for tile in SPARSE])),
    "collection": tmx(COLLECTION, layer([(0, 1, 0, 0, 5, 1 | TRANSPOSE, 0)[index % 7] for index in range(30)])),
    "margin and spacing": tmx(tileset(image("big.png"), margin=3, spacing=2), layer()),
    "margin on two sides only": tmx(tileset(image("big.png"), margin=8), layer()),
    "tile offset": tmx(tileset(element("tileoffset", x=3, y=-5), image("sheet.png")), layer(FLIPPED)),
    "layer offsets": tmx(tileset(), layer(offsetx=-5, offsety=3), layer(SPARSE, offsetx=11, offsety=-2)),
    "fractional offsets": tmx(tileset(), layer(offsetx=2.3, offsety=-1.2), layer(SPARSE, offsetx=-3.7, offsety=4.4)),
    "transparent color": tmx(tileset(), tileset(image("keyed.png", trans="ff00ff"), firstgid=13), layer(),
                             layer([tile + 12 for tile in CELLS])),
    "old positions": tmx(tileset(), layer(SPARSE, x=1, y=2), element("imagelayer", image("small.png"), x=3, y=4)),
    "cells of two pixels": tmx(tileset(tilewidth=2, tileheight=2), layer(FLIPPED), tilewidth=2, tileheight=2),
    "flips": tmx(tileset(), layer(FLIPPED)),
    "large tiles": tmx(LARGE, layer(SPARSE)),
    "large flipped tiles": tmx(LARGE, layer(FLIPPED)),
    "small tiles": tmx(tileset(tilewidth=4, tileheight=6), layer(FLIPPED)),
    "oblong cells": tmx(tileset(tileheight=6), layer(FLIPPED), tileheight=6),
    **{order: tmx(LARGE, layer(), renderorder=order) for order in ("right-up", "left-down", "left-up")},
    "groups": tmx(tileset(), layer(), element("group", element("group", layer(SPARSE, offsetx=1), offsety=3),
                                              offsetx=4), element("group", layer(FLIPPED), visible=0)),
    "hidden layer": tmx(tileset(), layer(SPARSE), layer(visible=0, offsetx=9)),
    "background": tmx(tileset(), layer(SPARSE), backgroundcolor="#204060"),
    "image layers": tmx(tileset(), layer(), element("imagelayer", image("keyed.png", trans="ff00ff"), offsetx=9,
                                                    offsety=7), element("imagelayer")),
    "large image layer": tmx(element("imagelayer", image("big.png"), offsetx=-4)),
    **{f"image layer with {'+'.join(axes)}": tmx(element("imagelayer", image("small.png"), offsetx=3, offsety=2,
                                                         **dict.fromkeys(axes, 1)))
       for axes in (["repeatx"], ["repeaty"], ["repeatx", "repeaty"])},
    "tile objects": tmx(LARGE, objects({"gid": 2, "x": 9, "y": 31}, {"gid": 3 | ACROSS, "x": 5, "y": 25},
                                       {"gid": 4 | DOWN, "x": 30, "y": 45, "width": 24, "height": 40},
                                       {"gid": 5, "x": 0, "y": 20, "visible": 0}, offsetx=2)),
    "tile objects in file order": tmx(LARGE, objects({"gid": 2, "x": 9, "y": 31}, {"gid": 3, "x": 5, "y": 25},
                                                     draworder="index")),
    "tile objects with an offset": tmx(tileset(element("tileoffset", x=3, y=-2), image("sheet.png")), objects(
        {"gid": 2, "x": 9, "y": 31, "width": 16, "height": 24}, {"gid": 3 | ACROSS, "x": 30, "y": 25})),
    "turned tile objects": tmx(LARGE, objects(*({"gid": 2 | flip, "x": 24, "y": 20, "rotation": degrees}
                                                for degrees, flip in ((90, 0), (180, ACROSS), (-90, DOWN))))),
    **{f"objects aligned {place}": tmx(tileset(objectalignment=place), objects(
        {"gid": 2, "x": 12, "y": 12}, {"gid": 3, "x": 30, "y": 20, "rotation": 90}))
       for place in ("topleft", "center", "bottomright")},
    "animation": tmx(tileset(image("sheet.png"), animation((5, 100), (6, 100))), layer(),
                     objects({"gid": 1, "x": 3, "y": 13})),
    "isometric": tmx(tileset(), layer(FLIPPED), orientation="isometric", tileheight=4),
    "isometric with tall tiles": tmx(LARGE, layer(), layer(SPARSE, offsety=-6), orientation="isometric", tilewidth=12,
                                     tileheight=6),
    "isometric objects": tmx(LARGE, layer(SPARSE), objects({"gid": 2, "x": 9, "y": 21}, {"gid": 3, "x": 30, "y": 14}),
                             element("imagelayer", image("small.png"), offsetx=3), orientation="isometric",
                             tilewidth=16),
    **{f"{kind} {axis} {index}": tmx(LARGE, layer([tile & ~TRANSPOSE for tile in FLIPPED]),
                                     objects({"gid": 2, "x": 9, "y": 31}), orientation=kind, tilewidth=12,
                                     tileheight=10, hexsidelength=4, staggeraxis=axis, staggerindex=index)
       for kind in ("staggered", "hexagonal") for axis in "xy" for index in ("odd", "even")},
    "hexagons of odd sizes": tmx(LARGE, layer(), orientation="hexagonal", tilewidth=13, tileheight=11, hexsidelength=5,
                                 staggeraxis="y", staggerindex="odd"),
    "hexagons turned half round": tmx(tileset(), layer([tile and tile | TRANSPOSE | TURN_120 for tile in SPARSE]),
                                      orientation="hexagonal", hexsidelength=4, staggeraxis="x", staggerindex="odd"),
    "infinite staggered": tmx(tileset(), chunks((-16, -32), (16, 0)), objects({"gid": 3, "x": -9, "y": 5}), infinite=1,
                              orientation="staggered", staggeraxis="y", staggerindex="even"),
    "a stored image": tmx(tileset(element("image", element("data", stored_picture(), encoding="base64"), format="png")),
                          layer()),
}
BLENDED = {
    "tint on soft alpha": tmx(tileset(image("soft.png")), layer(tintcolor="#ff8040")),
    "alpha": tmx(tileset(), tileset(image("soft.png"), firstgid=13), layer(), layer([tile + 12 for tile in CELLS])),
    "opacity": tmx(tileset(), layer(), layer(SPARSE, opacity=0.6)),
    "opacity of groups": tmx(tileset(), layer(), element("group", layer(SPARSE, opacity=0.8), objects(
        {"gid": 2, "x": 9, "y": 31}), element("imagelayer", image("small.png")), opacity=0.5)),
    "tint": tmx(tileset(), layer(tintcolor="#ff8040"), element(
        "group", layer(SPARSE, tintcolor="#c0ffff"), objects({"gid": 2, "x": 9, "y": 31}),
        element("imagelayer", image("small.png")), tintcolor="#80ff80")),
}


SAMPLES = MAPS | BLENDED


def distance(one, other):
    """For each pixel, how far two pictures are apart, with color weighed by alpha."""
    ours, theirs = (load(name).astype(np.int32) for name in (one, other))
    assert ours.shape == theirs.shape and theirs.any()
    for pixels in (ours, theirs):
        pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
    return np.abs(ours - theirs).max(axis=2)


def real_maps(corpus):
    """Copies them here, with all that they refer to."""
    for folder in ("tiled", "maps"):
        shutil.copytree(corpus / folder, folder, copy_function=shutil.copyfile)
    for folder in Path().glob("**/"):
        folder.chmod(0o755)
    maps = sorted(Path().rglob("*.tmx"))
    assert len(maps) >= 46
    return maps


def remove_shapes(path):
    path.write_text(re.sub(r"<object (?![^>]*gid=)[^>]*?(/>|>.*?</object>)", "", path.read_text(), flags=re.DOTALL))
