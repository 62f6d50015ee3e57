"""Maps written here, one for each feature of Tiled, are drawn as Tiled's own rasterizer draws them."""

import base64
import json
import resource
from pathlib import Path

import numpy as np
import pytest
from games import box_of, play, write_replay
from pictures import load, noise, save
from programs import ROOT, is_sanitized, peak_megabytes, refusal, run
from tiled_samples import (BLENDED, CELLS, COLLECTION, COMPRESSORS, LARGE, MAPS, SAMPLES, SPARSE, animation, chunks,
                           distance, element, image, layer, make_pictures, objects, packed, real_maps, remove_shapes,
                           tileset, tmx)


@pytest.fixture(autouse=True)
def pictures(own_folder):
    make_pictures()


def difference(path, *flags):
    """For each pixel, how far ours is from Tiled's, with color weighed by alpha."""
    run("lvlplay render", path, "-o", "ours.png", *flags)
    run("tmxrasterizer --no-smoothing", *flags, path, "tiled.png")
    return distance("ours.png", "tiled.png")


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "a stored image"])
def test_a_map_is_drawn_as_tiled_draws_it_and_the_same_once_tiled_has_saved_it_as_json(name):
    Path("map.tmx").write_text(SAMPLES[name])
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


def test_every_real_map_and_world_is_drawn_as_tiled_draws_it_shapes_aside(corpus):
    for path in real_maps(corpus):
        remove_shapes(path)
        assert difference(path).max() <= 2, path
    assert difference("maps/worlds/orthogonal.world").max() <= 2


def test_an_image_that_is_stored_in_the_map_is_drawn():
    Path("map.tmx").write_text(MAPS["a stored image"])
    Path("plain.tmx").write_text(MAPS["csv"])
    save("sheet.png", noise(24, 32, 3, seed=6))
    assert not difference("plain.tmx").any()
    assert run("lvlplay render map.tmx -o -", text=False).stdout == Path("ours.png").read_bytes()


def test_a_world_of_listed_and_matched_maps_is_drawn_as_tiled_draws_it():
    for name, sample in {"a": "flips", "b": "isometric", "m_0_1": "large tiles", "m_2_1": "infinite"}.items():
        Path(name + ".tmx").write_text(MAPS[sample])
    Path("all.world").write_text(json.dumps({
        "maps": [{"fileName": "a.tmx", "x": -30, "y": 7}, {"fileName": "b.tmx", "x": 5, "y": -9}],
        "patterns": [{"regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 200, "multiplierY": 90, "offsetY": 3}]}))
    assert not difference("all.world").any()
    run("lvlplay render all.world --level 2 -o second.png")
    assert run("lvlplay render b.tmx -o -", text=False).stdout == Path("second.png").read_bytes()


def test_an_infinite_isometric_map_is_whole_where_tiled_1_8_would_cut_it_off():
    cells = layer(data=element("data", element("chunk", ",".join(["1"] * 256), x=0, y=0, width=16, height=16),
                               encoding="csv"))
    Path("infinite.tmx").write_text(tmx(tileset(), cells, orientation="isometric", infinite=1, height=99))
    Path("finite.tmx").write_text(tmx(tileset(), layer([1] * 256, width=16, height=16), orientation="isometric",
                                      width=16, height=16))
    assert not difference("finite.tmx").any()
    assert run("lvlplay render infinite.tmx -o -", text=False).stdout == Path("ours.png").read_bytes()


@pytest.mark.parametrize("mode, operator", {
    "add": "Plus", "multiply": "Multiply", "screen": "Screen", "overlay": "Overlay", "darken": "Darken",
    "lighten": "Lighten", "color-dodge": "ColorDodge", "color-burn": "ColorBurn", "hard-light": "HardLight",
    "soft-light": "SoftLight", "difference": "Difference", "exclusion": "Exclusion"}.items())
def test_a_blend_mode_mixes_tiles_and_images_as_imagemagick_does(mode, operator):
    save("top.png", np.clip(noise(24, 32, 4, seed=9), 1, 254))
    below = element("imagelayer", image("sheet.png"))
    run(f"convert sheet.png top.png -compose {operator} -composite expected.png")
    for top in (layer(range(1, 13), width=4, height=3, mode=mode), element("imagelayer", image("top.png"), mode=mode)):
        Path("map.tmx").write_text(tmx(tileset(image("top.png")), below, top, width=4, height=3))
        run("lvlplay render map.tmx -o ours.png")
        assert distance("ours.png", "expected.png").max() <= 2


def test_a_tile_that_keeps_its_proportions_is_centered_in_its_cell_or_object():
    fitting = tileset(tilewidth=4, tilerendersize="grid", fillmode="preserve-aspect-fit")
    Path("fit.tmx").write_text(tmx(fitting, layer([1] + [0] * 29),
                                   objects({"gid": 1, "y": 30, "width": 20, "height": 8})))
    Path("plain.tmx").write_text(tmx(tileset(tilewidth=4),
                                     objects({"gid": 1, "x": 2, "y": 8}, {"gid": 1, "x": 8, "y": 30})))
    assert not difference("plain.tmx").any()
    assert run("lvlplay render fit.tmx -o -", text=False).stdout == Path("ours.png").read_bytes()


@pytest.mark.parametrize("flaw", [
    tileset(image("gone.png"), firstgid=99), element("tileset", firstgid=99, source="gone.tsx"),
    layer([99] * 30, visible=0), element("imagelayer", image("gone.png"), visible=0),
    objects({"template": "gone.tx"}, visible=0), layer(mode="sideways", visible=0),
    tileset(image("sheet.png"), element("wangsets", element("wangset", element("wangtile", tileid=0, wangid="x"))),
            firstgid=99)])
def test_a_flaw_in_what_is_not_drawn_is_only_a_warning(flaw):
    Path("sound.tmx").write_text(MAPS["csv"])
    Path("flawed.tmx").write_text(tmx(tileset(), flaw, layer()))
    done = run("lvlplay render flawed.tmx -o -", text=False)
    assert done.stdout == run("lvlplay render sound.tmx -o -", text=False).stdout
    assert done.stderr.startswith(b"lvlplay: warning: flawed.tmx:")


def test_a_stray_tile_that_is_hidden_doesnt_excuse_one_that_is_drawn():
    Path("map.tmx").write_text(tmx(tileset(), objects({"gid": 99, "visible": 0}), layer([77] * 30)))
    assert "error: map.tmx: layer 'ground': cell 0,0: tile id 77" in refusal("lvlplay render map.tmx -o out.png")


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
    "an oblique map can be converted and packed, but not drawn": tmx(tileset(), layer(), orientation="oblique"),
    "orientation is 'round'": tmx(tileset(), layer(), orientation="round"),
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
    "blend mode 'melt' is unknown": tmx(tileset(), layer(mode="melt")),
    "renderorder is 'sideways'": tmx(tileset(), layer(), renderorder="sideways"),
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


@pytest.mark.unsanitized
@pytest.mark.parametrize("path", ["many-tints/tints.tmx", "one-image-many-tiles/atlas50.tmx"])
def test_memory_follows_the_tiles_and_images_that_are_used(path):
    assert peak_megabytes("lvlplay render -o out.png", ROOT / "tests/cli/maps" / path) < 64


@pytest.mark.unsanitized
def test_one_vast_object_adds_little_to_the_work_of_drawing_many_small_ones():
    small = [{"gid": 2, "x": step * 37 % 2048, "y": step * 101 % 2048} for step in range(5000)]
    counts = []
    for more in ([], [{"width": 2048, "height": 2048}]):
        Path("map.tmx").write_text(tmx(tileset(), objects(*small, *more), width=256, height=256))
        report = run("valgrind --tool=none --stats=yes lvlplay render map.tmx -j 1 -o out.png").stderr
        counts.append(int(report.partition(" event checks")[0].split()[-1].replace(",", "")))
    assert counts[1] < counts[0] * 1.2


@pytest.mark.unsanitized
def test_a_flaw_on_every_line_of_a_long_tileset_does_not_make_reading_it_quadratic():
    stale = f'<wangtile tileid="1" wangid="9,9,9,9,9,9,9,9"/>{" " * 1000}\n' * 20000
    Path("stale.tsx").write_text(f'<tileset name="a" tilewidth="8" tileheight="8"><wangsets><wangset name="a">\n{stale}'
                                 '</wangset></wangsets></tileset>')
    Path("map.tmx").write_text('<map width="1" height="1" tilewidth="8" tileheight="8">'
                               '<tileset firstgid="1" source="stale.tsx"/></map>')

    done = run("lvlpack convert map.tmx -o map.tmj", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (5, 5)))

    assert "stale.tsx:2:1: wangid is" in done.stderr and "stale.tsx:9:1: wangid is" in done.stderr


def test_in_the_viewer_a_layer_moves_by_its_parallax_and_in_a_picture_it_does_not():
    save("dot.png", [[(253, 3, 251)]])

    def column_of_dot(factor, ticks):
        dot = element("imagelayer", image("dot.png"), offsetx=410, offsety=20, parallaxx=factor)
        Path("map.tmx").write_text(tmx(dot, width=100, parallaxoriginx=400))
        replay = write_replay("view", "1 wheel 20", f"{ticks} right")
        play(f"map.tmx --window 200x100 --screenshot shot.png --replay {replay}")
        return box_of(load("shot.png", "RGB"), (253, 3, 251))[0]

    moved = {factor: column_of_dot(factor, 1) - column_of_dot(factor, 21) for factor in (0, 0.5, 1)}
    assert moved[0] == 0 and moved[1] > 30 and abs(moved[0.5] - moved[1] / 2) <= 1
    Path("map.tmx").write_text(tmx(tileset(), layer(parallaxx=0.5, parallaxy=3), parallaxoriginx=9))
    assert not difference("map.tmx").any()
