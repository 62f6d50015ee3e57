"""Maps written here, one for each feature of Tiled, are drawn as Tiled's own rasterizer draws them."""

import base64
import gzip
import itertools
import json
import re
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from pictures import load, noise, save
from programs import is_sanitized, peak_megabytes, refusal, run

ACROSS, DOWN, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
FLIPS = [sum(bits) for bits in itertools.product((0, ACROSS), (0, DOWN), (0, TRANSPOSE))]
CELLS = [1 + (7 * index + index // 6) % 12 for index in range(30)]
SPARSE = [tile if index % 3 else 0 for index, tile in enumerate(reversed(CELLS))]
FLIPPED = [tile | FLIPS[index % 8] for index, tile in enumerate(CELLS)]


@pytest.fixture(autouse=True)
def pictures(own_folder):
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
}
BLENDED = {
    "alpha": tmx(tileset(), tileset(image("soft.png"), firstgid=13), layer(), layer([tile + 12 for tile in CELLS])),
    "opacity": tmx(tileset(), layer(), layer(SPARSE, opacity=0.6)),
    "opacity of groups": tmx(tileset(), layer(), element("group", layer(SPARSE, opacity=0.8), objects(
        {"gid": 2, "x": 9, "y": 31}), element("imagelayer", image("small.png")), opacity=0.5)),
    "tint": tmx(tileset(), layer(tintcolor="#ff8040"), element(
        "group", layer(SPARSE, tintcolor="#c0ffff"), objects({"gid": 2, "x": 9, "y": 31}),
        element("imagelayer", image("small.png")), tintcolor="#80ff80")),
}


def difference(path, *flags):
    """For each pixel, how far ours is from Tiled's, with color weighed by alpha."""
    run("lvlplay render", path, "-o", "ours.png", *flags)
    run("tmxrasterizer --no-smoothing", *flags, path, "tiled.png")
    ours, theirs = (load(name).astype(int) for name in ("ours.png", "tiled.png"))
    assert ours.shape == theirs.shape and theirs.any()
    for pixels in (ours, theirs):
        pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
    return np.abs(ours - theirs).max(axis=2)


@pytest.mark.parametrize("name", MAPS | BLENDED)
def test_a_map_is_drawn_as_tiled_draws_it_and_the_same_once_tiled_has_saved_it_as_json(name):
    Path("map.tmx").write_text((MAPS | BLENDED)[name])
    assert difference("map.tmx").max() <= (2 if name in BLENDED else 0)
    run("tiled --export-map json map.tmx map.tmj")
    run("lvlplay render map.tmj -o json.png")
    assert np.array_equal(load("json.png"), load("ours.png"))


def test_a_tints_alpha_is_drawn_as_tiled_draws_that_opacity():
    # Tiled 1.8 itself loses the layers below such a tint.
    Path("tint.tmx").write_text(tmx(tileset(), layer(), layer(SPARSE, tintcolor="#99ff8040")))
    Path("opacity.tmx").write_text(tmx(tileset(), layer(), layer(SPARSE, tintcolor="#ff8040", opacity=0.6)))
    assert difference("opacity.tmx").max() <= 2
    assert run("lvlplay render tint.tmx -o -", text=False).stdout == Path("ours.png").read_bytes()


@pytest.mark.parametrize("name", ["flips", "large flipped tiles", "tile objects", "image layers"])
def test_a_whole_number_scale_is_drawn_as_tiled_draws_it(name):
    Path("map.tmx").write_text(MAPS[name])
    assert not difference("map.tmx", "--scale", 3).any()


def test_a_map_of_many_strips_is_drawn_as_tiled_draws_it_on_any_number_of_threads():
    cells = (SPARSE * 400)[:110 * 100]
    Path("map.tmx").write_text(tmx(LARGE, layer(cells, width=110, height=100), objects(
        *({"gid": 2, "x": 7 * step, "y": 8 * step, "rotation": 90 * step} for step in range(100))),
        width=110, height=100))
    assert not difference("map.tmx").any()
    run("lvlplay render map.tmx -j 1 -o one.png")
    assert Path("one.png").read_bytes() == Path("ours.png").read_bytes()


def test_an_object_at_any_angle_differs_from_tiled_only_along_its_edges():
    save("flat.png", np.kron(noise(2, 2, 3), np.ones((40, 40, 1))))
    Path("map.tmx").write_text(tmx(tileset(image("flat.png"), tilewidth=80, tileheight=80),
                                   objects({"gid": 1, "x": 20, "y": 90, "rotation": 33}), width=20, height=20))
    assert np.count_nonzero(difference("map.tmx")) < 80


@pytest.mark.parametrize("ticks", [0, 9, 21, 27])
def test_the_viewer_shows_the_step_of_an_animation_that_tiled_shows_at_that_time(ticks):
    Path("map.tmx").write_text(tmx(tileset(image("sheet.png"), animation((5, 100), (6, 200), (0, 100))), layer(),
                                   objects({"gid": 1, "x": 3, "y": 13})))
    run(f"lvlplay map.tmx --headless --ticks {ticks} --window 80x70 --screenshot ours.png")
    run(f"tmxrasterizer --no-smoothing --advance-animations {ticks * 1000 // 60} map.tmx tiled.png")
    assert np.array_equal(load("ours.png")[24:64, 16:64], load("tiled.png"))


@pytest.mark.parametrize("syntax", ["tsx", "json"])
def test_a_tileset_and_a_template_in_other_folders_find_their_own_files(syntax):
    Path("art/sets").mkdir(parents=True)
    Path("art/sets/set.tsx").write_text(tileset(image("../../sheet.png")).replace(' firstgid="1"', ""))
    run(f"tiled --export-tileset {syntax} art/sets/set.tsx art/sets/saved.{syntax}")
    Path("art/post.tx").write_text(element("template", element("tileset", firstgid=1, source=f"sets/saved.{syntax}"),
                                           element("object", gid=3, width=8, height=16)))
    cells = layer([tile and tile + 12 for tile in SPARSE])
    Path("map.tmx").write_text(tmx(LARGE, element("tileset", firstgid=13, source=f"art/sets/saved.{syntax}"), cells,
                                   objects({"template": "art/post.tx", "x": 5, "y": 30})))
    # tmxrasterizer reads no templates.
    Path("plain.tmx").write_text(tmx(LARGE, tileset(firstgid=13), cells,
                                     objects({"gid": 15, "width": 8, "height": 16, "x": 5, "y": 30})))
    assert not difference("plain.tmx").any()
    assert run("lvlplay render map.tmx -o -", text=False).stdout == Path("ours.png").read_bytes()


@pytest.mark.parametrize("name", ["orthogonal-outside", "perspective_walls"])
def test_tileds_example_maps_are_drawn_as_tiled_draws_them_shapes_aside(corpus, name):
    shutil.copytree(corpus / "tiled", "maps", copy_function=shutil.copyfile)
    path = Path(f"maps/{name}.tmx")
    run("lvlplay render", path, "-o", "with-shapes.png")
    path.write_text(re.sub(r"<object (?![^>]*gid=)[^>]*?(/>|>.*?</object>)", "", path.read_text(), flags=re.DOTALL))
    assert difference(path).max() <= 2
    assert np.array_equal(load("with-shapes.png"), load("ours.png"))


def test_a_map_as_other_editors_save_it_gives_the_same_picture():
    text = MAPS["csv"]
    Path("map.tmx").write_text(text)
    run("lvlplay render map.tmx -o plain.png")
    for saved in (text.replace("\n", "\r\n").encode("utf-8-sig"), text.replace("UTF-8", "UTF-16").encode("utf-16"),
                  text.replace(",", " ,\n\t").encode(), text.replace('"sheet', '".\\sheet').encode(),
                  text.replace("<layer", "<!-- a note --><layer").encode()):
        Path("MAP é.TMX").write_bytes(saved)
        assert run("lvlplay render 'MAP é.TMX' -o -", text=False).stdout == Path("plain.png").read_bytes()


def tmj(**layer_changes):
    return json.dumps({
        "type": "map", "orientation": "orthogonal", "width": 6, "height": 5, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "sheet.png"}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": 6, "height": 5, "data": CELLS} | layer_changes]})


def base64_layer(text, compression):
    return layer(data=element("data", text, encoding="base64", compression=compression))


BAD_MAPS = {
    **{f"{kind} maps are not supported": tmx(tileset(), layer(), orientation=kind)
       for kind in ("isometric", "staggered", "hexagonal")},
    "gone.png: can't open": tmx(tileset(image("gone.png")), layer()),
    "gone.tsx: can't open": tmx(element("tileset", firstgid=1, source="gone.tsx"), layer()),
    "gone.tx: can't open": tmx(tileset(), objects({"template": "gone.tx"})),
    "layer 'ground': cell 5,4: tile id 13 is in no tileset": tmx(tileset(), layer(CELLS[:-1] + [13])),
    "cell 0,0: tile id 2 is in no tileset": tmx(COLLECTION, layer([2] * 30)),
    "tile id 99 is in no tileset": tmx(tileset(), objects({"gid": 99})),
    "layer 'ground' has data for 29 cells but 6x5 needs 30": tmx(tileset(), layer(CELLS[1:])),
    "has data for 31 cells": tmx(tileset(), layer(CELLS + [1])),
    "has data for 28 cells": tmx(tileset(), base64_layer(packed(CELLS[2:], "zlib"), "zlib")),
    "layers[0]: layer 'ground' has data for 27 cells": tmj(data=CELLS[3:]),
    "item 0 is not a whole number": tmj(data=[-1] * 30),
    "item 1 of the layer data, 'x'": tmx(tileset(), layer([1, "x"] * 15)),
    "'4294967296', is not a tile id": tmx(tileset(), layer([1 << 32] * 30)),
    "not base64": tmx(tileset(), base64_layer("!!!!", "zlib")),
    "damaged": tmx(tileset(), base64_layer(packed(CELLS, "gzip")[:-8], "gzip")),
    "compression is 'lzma'": tmx(tileset(), base64_layer("AAAA", "lzma")),
    "shows tile 12, which is past the tileset": tmx(tileset(image("sheet.png"), animation((12, 100))), layer()),
    "blend mode 'multiply'": tmx(tileset(), layer(mode="multiply")),
    "renderorder is 'sideways'": tmx(tileset(), layer(), renderorder="sideways"),
    "fill mode 'preserve-aspect-fit'": tmx(tileset(fillmode="preserve-aspect-fit"), layer()),
    "opacity is '0,5'": tmx(tileset(), layer(opacity="0,5")),
    "x is 'nan'": tmx(tileset(), objects({"x": "nan"})),
    "tilewidth is '0'": tmx(tileset(tilewidth=0), layer()),
    "expected a Tiled map but found 'tileset'": tileset(),
    "nesting is past the limit of 100": tmx("<group>" * 100_000 + "</group>" * 100_000),
    "past the limit of 100 levels": '{"layers": [' * 100_000 + "]}" * 100_000,
    "width is '4294967302'": tmx(tileset(), layer(), width=(1 << 32) + 6),
    "65536x65536 is past the limit": tmx(tileset(), layer(width=65536, height=65536)),
    "120016x16 is past the limit": tmx(tileset(), chunks((-60000, 0), (60000, 0)), infinite=1),
    "has data for 30 cells but 8192x8192 needs": tmx(tileset(), layer(width=8192, height=8192)),
    "past the limit of 32768 pixels a side": tmx(width=8192, height=8192, tilewidth=8192, tileheight=8192),
}


@pytest.mark.parametrize("cause", BAD_MAPS)
def test_a_bad_map_is_refused_with_its_name_and_the_cause(cause):
    Path("bad.tmx").write_text(BAD_MAPS[cause])
    message = refusal("lvlplay render bad.tmx -o out.png")
    assert message.startswith("lvlplay: error: bad.tmx:") and cause in message


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_that_expands_hugely_is_refused_without_expanding_it(compression):
    if compression == "zstd":
        # Blocks that each repeat one byte 128 Ki times.
        bomb = b"\x28\xb5\x2f\xfd\x00\x38" + b"\x02\x00\x10\x00" * 8191 + b"\x03\x00\x10\x00"
    else:
        bomb = COMPRESSORS[compression](bytes(1 << 26), 1)
    Path("bomb.tmx").write_text(tmx(tileset(), base64_layer(base64.b64encode(bomb).decode(), compression)))
    assert "holds more than the layer's 30 cells" in refusal("lvlplay render bomb.tmx -o out.png")
    assert is_sanitized() or peak_megabytes("sh -c '! lvlplay render bomb.tmx -o out.png'") < 32


@pytest.mark.unsanitized
def test_a_picture_of_300_megabytes_is_rendered_in_under_32():
    save("wide.png", np.kron(noise(3, 4, 3), np.ones((64, 64, 1))))
    Path("map.tmx").write_text(tmx(tileset(image("wide.png"), tilewidth=64, tileheight=64),
                                   layer(CELLS * 640, width=160, height=120),
                                   width=160, height=120, tilewidth=64, tileheight=64))
    assert peak_megabytes("lvlplay render map.tmx -j 2 -o out.png") < 32
