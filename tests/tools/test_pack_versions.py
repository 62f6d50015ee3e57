"""Which version a pack is, and what a C game and the player get from version 2."""

import json
from pathlib import Path

import numpy as np
import pytest
from games import make_tiles, play, write_map, write_replay
from pictures import load
from programs import ROOT, refusal, run
from tiled_samples import (CELLS, MAPS, SAMPLES, distance, element, image, layer, make_pictures, objects, real_maps,
                           tileset,
                           tmx)

WARNINGS = "-Wall -Wextra -Wconversion -pedantic -Werror"
MANY_TILES = tmx(tileset(image("big.png")), layer(range(1, 31)))


@pytest.fixture(autouse=True)
def pictures(own_folder):
    make_pictures()


@pytest.fixture(scope="module")
def draw_map(tmp_path_factory):
    program = tmp_path_factory.mktemp("c") / "draw_map"
    run(f"cc -std=c99 -O1 {WARNINGS} -o", program, f"-I{ROOT}/lib/runtime", ROOT / "samples/c/draw_map.c", "-lm")
    return program


def version_of(path):
    return json.loads(run("lvlpack info --json", path).stdout)["version"]


@pytest.mark.parametrize("text, flags, version", [
    (MAPS["groups"], "", 1), (MAPS["groups"], "--pack-version 2", 2), (MANY_TILES, "", 2),
    (MAPS["isometric"], "", 2), (MAPS["tile objects"], "", 2)])
def test_a_pack_is_version_2_when_asked_or_where_version_1_cant_hold_the_cells(text, flags, version):
    Path("a.tmx").write_text(text)
    warnings = run(f"lvlpack pack a.tmx {flags} -o a.lvp").stderr
    assert version_of("a.lvp") == version
    assert ("without --pack-version 2" in warnings) if version == 1 else not warnings


def test_version_1_is_refused_where_it_is_asked_for_and_cant_hold_the_cells():
    Path("a.tmx").write_text(MANY_TILES)
    assert "a.tmx: version 1 holds" in refusal("lvlpack pack a.tmx --pack-version 1 -o a.lvp")


def test_a_legend_with_a_code_past_15_is_kept_whole():
    kinds = [{"code": code, "symbol": chr(0x4e00 + code), "name": f"k{code}", "color": "#102030"}
             for code in range(256)]
    Path("all.json").write_text(json.dumps({"kinds": kinds}))
    Path("a.csv").write_text("0,1\n2,255\n")
    run("lvlpack pack a.csv --legend all.json -o a.lvp")
    assert json.loads(run("lvlpack info a.lvp --json").stdout)["legend"]["kinds"] == kinds
    run("lvlpack unpack a.lvp -o a.tmx")
    assert run("lvlpack convert a.tmx --format lvl -o -", text=False).stdout == b"\0\1\2\xff"


def test_only_the_layers_that_are_named_are_packed():
    Path("a.tmx").write_text(tmx(tileset(), layer(), layer(range(1, 31), name="sketch", visible=0), objects({}),
                                 element(
        "group", layer(name="roof"), layer(name="walls"), name="house")))
    run("lvlpack pack a.tmx --layer walls --layer things --pack-version 2 -o a.lvp")
    assert json.loads(run("lvlpack info a.lvp --json").stdout)["levels"][0]["layer_names"] == ["things", "house",
                                                                                               "walls"]
    run("lvlpack pack a.tmx --layer house -o b.lvp")
    assert version_of("b.lvp") == 1 and "2 layers" in run("lvlpack info b.lvp").stdout
    message = refusal("lvlpack pack a.tmx --layer Roof -o c.lvp")
    assert "no layer is named 'Roof'; there are 'ground', 'house'" in message


@pytest.mark.parametrize("flawed", [layer([99] * 30, name="sketch"), objects({"template": "gone.tx"})])
def test_a_flaw_in_a_layer_that_is_left_out_stops_nothing(flawed):
    Path("a.tmx").write_text(tmx(tileset(), layer(), flawed))
    refusal("lvlpack pack a.tmx -o a.lvp")
    assert run("lvlpack pack a.tmx --layer ground -o a.lvp").stderr == ""


@pytest.mark.parametrize("header, version", [("tests/frozen/released", 1), ("lib/runtime", 1), ("lib/runtime", 2)])
def test_a_program_of_the_first_release_prints_the_same_level(header, version):
    Path("a.tmx").write_text(tmx(tileset(), layer(), objects({"type": "door", "x": 8, "y": 16})))
    run(f"lvlpack pack a.tmx --pack-version {version} -o game.h")
    run(f"cc -std=c99 {WARNINGS} -o print_level -I.", f"-I{ROOT / header}", ROOT / "samples/c/print_level.c")
    rows = "".join(f"{tile - 1:x}" + "\n" * (index % 6 == 5) for index, tile in enumerate(CELLS))
    assert run("./print_level a").stdout == rows + "door at 1,2\n"


def test_the_c_example_draws_every_feature_as_render_does(draw_map):
    for name, text in SAMPLES.items():
        Path("a.tmx").write_text(text)
        run("lvlpack pack a.tmx --pack-version 2 -o out/a.lvp")
        run("lvlplay render a.tmx -o render.png")
        run("", draw_map, "out/a.lvp", "c.png", "a")
        assert not distance("c.png", "render.png").any(), name


def test_the_c_example_draws_a_generated_island_as_render_does(draw_map):
    for kind in ("water", "sand", "grass"):
        run(f"tilegen texture {kind} --size 8 -o {kind}.png")
    run("tilegen water.png sand.png grass.png --variants 3 --extrude 1 -o set.png -o set.tsx")
    run("worldgen island --size 60x40 --scatter tree=5 --tileset set.tsx --pack-version 2 -o a.lvp -o a.tmx")
    run("lvlplay render a.tmx -o render.png")
    run("", draw_map, "a.lvp", "c.png")
    assert np.array_equal(load("c.png"), load("render.png"))
    assert run("lvlplay render a.lvp -o -", text=False).stdout == Path("render.png").read_bytes()


def test_the_c_example_draws_every_real_map_as_render_does(corpus, draw_map):
    for path in real_maps(corpus):
        run("lvlpack pack --pack-version 2 -o a.lvp", path)
        run("lvlplay render -o render.png", path)
        run("", draw_map, "a.lvp", "c.png")
        assert not distance("c.png", "render.png").any(), path


def test_an_image_that_changed_its_size_since_packing_is_named():
    Path("a.tmx").write_text(MAPS["csv"])
    run("lvlpack pack a.tmx --pack-version 2 -o a.lvp")
    Path("big.png").rename("sheet.png")
    assert "sheet.png: the image is 48x60 now, and was 32x24" in refusal("lvlplay render a.lvp -o a.png")


START = '<object type="start" x="64" y="16"/>'
BARRIERS = {
    "a collision layer": ('<group><layer name="Collision" width="9" height="9" visible="0"><data encoding="csv">'
                          + ",".join(["0"] * 54 + ["2"] * 27)
                          + f"</data></layer></group><objectgroup>{START}</objectgroup>", 5),
    "a solid object": (f'<objectgroup>{START}<object class="solid" y="80" width="144" height="9"/></objectgroup>', 4),
    "a turned one": (f'<objectgroup>{START}<object type="solid" x="100" y="64" width="9" height="90" rotation="90"/>'
                     "</objectgroup>", 3),
    "nothing solid": (f'<objectgroup>{START}<object type="coin" y="80" width="144" height="9"/></objectgroup>', 8),
}


@pytest.mark.parametrize("barrier", BARRIERS)
def test_a_map_and_its_pack_stop_the_hero_at_the_same_cell(barrier):
    more, row = BARRIERS[barrier]
    make_tiles(1, 2, 3, 4)
    write_map("a.tmx", np.ones((9, 9), int), more)
    run("lvlpack pack a.tmx --pack-version 2 -o a.lvp")
    play(f"a.tmx --replay {write_replay('walk', '300 up')} --record on-map.replay")
    report = play("a.lvp --replay on-map.replay")
    assert (report["x"], report["y"]) == (4, row)


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_the_hero_walks_down_the_picture_of_any_orientation_until_a_wall(orientation):
    rows = [(x + y) // 2 if orientation == "isometric" else y for y in range(9) for x in range(9)]
    size = {"width": 9, "height": 9}
    Path("a.tmx").write_text(tmx(tileset(), layer([1] * 81, **size),
                                 layer([int(row > 6) for row in rows], name="collision", **size),
                                 orientation=orientation, hexsidelength=4, staggeraxis="y", staggerindex="odd", **size))
    run("lvlpack pack a.tmx -o a.lvp")
    for path in ("a.tmx", "a.lvp"):
        report = play(f"{path} --replay {write_replay('walk', '300 up')}")
        assert (report["x"], report["y"]) == ((6, 6) if orientation == "isometric" else (4, 6))


def test_every_real_map_and_its_pack_have_the_same_open_cells(corpus):
    for path in real_maps(corpus):
        run("lvlpack pack --pack-version 2 -o a.lvp", path)
        run("lvlplay --mode walk --headless --ticks 1 --record a.replay", path)
        assert "checksum" in Path("a.replay").read_text() and play("a.lvp --replay a.replay")["ticks"] == 1


@pytest.mark.parametrize("kind, row_then, row_now", [("tmx", 8, 4), ("lvp", 2, 8)])
def test_a_walk_that_was_recorded_under_the_first_rules_ends_where_it_did(kind, row_then, row_now):
    yard = ROOT / "tests/frozen/yard-1"
    assert play(f"{yard}.{kind} --replay {yard}-on-{kind}.replay")["y"] == row_then
    play(f"{yard}.{kind} --mode walk --ticks 1 --record new.replay")
    recorded = Path("new.replay").read_text()
    assert "rules 4" in recorded
    Path("new.replay").write_text(recorded.replace("1 wait", "300 down"))
    assert play(f"{yard}.{kind} --replay new.replay")["y"] == row_now
