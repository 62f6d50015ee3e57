"""Godot 4 loads, draws and collides with our scenes. `./dev engines` installs it."""

import json
import os
import re
import shutil
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pytest
from follower import bake_scenes, follow
from godot import ON_SCREEN, godot, load_scenes
from guides import follow_guide
from overworlds import bake, save_art
from pictures import load
from programs import ROOT, run
from tile_sets import areas_of, save_flat_textures
from tiled_cells import (cells_of, cut, exported, flipped, foot_of, frame_of, frames_of, layers_of, tileset_of,
                         unlike_render)
from tiled_samples import (ACROSS, ODD_TEXTS, SAMPLES, SPARSE, animation, element, image, layer, make_pictures, objects,
                           real_maps, remove_shapes, tileset, tmx)

pytestmark = [pytest.mark.engine,
              pytest.mark.skipif(not shutil.which("godot4"), reason="godot4 is not on PATH; ./dev engines installs it")]


def unlike(path):
    return unlike_render(path, f"{path.with_suffix('.tscn')}.shot")


def check_cells(path, nodes):
    """Every cell has the pixels, the frames and the place that Tiled gives it."""
    tiled = exported(path)
    expected = [pair for pair in layers_of(tiled) if pair[0]["type"] == "tilelayer"]
    found = [node for node in nodes if node["type"] == "TileMapLayer"]
    assert len(found) == len(expected), path
    for (one, offset), node in zip(expected, found):
        cells = cells_of(one)
        assert {(x, y) for x, y, *_ in node["cells"]} == cells.keys(), path
        middles = {}
        for x, y, index, *middle in node["cells"]:
            tile = cells[x, y]
            if (tile, index) not in middles:
                middles[tile, index] = check_tile(tiled, path, tile, node["tiles"][index])
            at = np.add(foot_of(tiled, x, y), offset) + middles[tile, index]
            assert np.abs(at - middle).max() <= 0.51, (path, x, y)


def check_tile(tiled, path, tile, shown):
    """Returns where its middle is from the foot of its cell. One that is turned is left to the screenshot."""
    is_turned = tiled["orientation"] == "hexagonal" and tile >> 28 & 3
    frames = frames_of(tiled, path.parent, tile & ~(3 << 28) if is_turned else tile)
    assert len(frames) == len(shown["frames"]), (path, tile)
    for (pixels, milliseconds), (*region, lasts) in zip([] if is_turned else frames, shown["frames"]):
        ours = flipped(cut(Path(shown["image"].removeprefix("res://")), *region), *shown["flips"])
        # It may have been padded by a pixel.
        assert np.array_equal(ours[:pixels.shape[0], :pixels.shape[1]], pixels)
        assert ours.sum() == pixels.sum() and milliseconds in (None, lasts), (path, tile)
    offset = tileset_of(tiled, tile).get("tileoffset", {"x": 0, "y": 0})
    return offset["x"] + frames[0][0].shape[1] / 2, offset["y"] - frames[0][0].shape[0] / 2


def convert_and_load(paths, pictured):
    warnings = {path: run("lvlpack convert", path, "-o", path.with_suffix(".tscn")).stderr for path in paths}
    found = load_scenes([{"scene": str(path.with_suffix(".tscn"))} | ({"frame": frame_of(path)} if pictured else {})
                         for path in paths])
    return {path: found[str(path.with_suffix(".tscn"))]["nodes"] for path in paths}, warnings


def test_each_feature_of_tiled_has_its_cells_and_its_picture():
    make_pictures()
    samples = SAMPLES | {
        "frames in place": tmx(tileset(image("sheet.png"), animation((1, 50), (3, 70), (9, 90), tile=1)), layer()),
        "shared frames": tmx(tileset(image("sheet.png"), animation((0, 50), (1, 70)),
                                     animation((1, 20), (2, 30), (1, 40), tile=1)), layer())}
    for name, text in samples.items():
        Path(f"{name}.tmx").write_text(text)
    nodes, warnings = convert_and_load([Path(f"{name}.tmx") for name in samples], pictured=True)
    assert {path.stem for path, text in warnings.items() if text} == {"left-up", "right-up"}
    # Tiled tints a see-through pixel as it would look on white, and Godot as it is.
    assert {path.stem for path in nodes if not warnings[path] and unlike(path) > 0} == {"tint on soft alpha"}
    for path in nodes:
        if path.stem not in ("a stored image", "base64 zstd"):
            check_cells(path, nodes[path])


def test_every_real_map_has_its_cells_and_its_picture(corpus):
    paths = real_maps(corpus)
    nodes, _ = convert_and_load(paths, pictured=False)
    for path in paths:
        # Tiled 1.8 can't export a property that refers to an object from within a class.
        path.write_text(path.read_text().replace('type="object"', 'type="int"'))
        check_cells(path, nodes[path])
        remove_shapes(path)
    convert_and_load(paths, pictured=True)
    # Sprites that lie between pixels are sampled another way.
    assert not {str(path): part for path in paths if (part := unlike(path)) > 0.002}


def test_every_level_of_ldtks_samples_has_its_picture(corpus):
    shutil.copytree(corpus / "ldtk", ".", copy_function=shutil.copyfile, dirs_exist_ok=True)
    Path().chmod(0o755)
    jobs = []
    for project in Path().glob("*.ldtk"):
        run("lvlpack convert", project, "-o", f"{project.stem}-%d.tscn")
        for number in range(1, len(json.loads(project.read_text())["levels"]) + 1):
            name = f"{project.stem}-{number}"
            run(f"lvlplay render {project} --level {number} --format png -o {name}.render")
            run(f"lvlpack convert {project} --level {number} -o {name}.tscn")
            jobs.append({"scene": f"{name}.tscn", "frame": [0, 0, *load(f"{name}.render").shape[1::-1]]})
    load_scenes(jobs)
    assert len(jobs) == 12
    assert not {job["scene"]: part for job in jobs if (part := unlike(Path(job["scene"][:-5]))) > 0}


def test_a_body_is_stopped_by_the_sea_and_by_walls_and_crosses_the_land():
    save_flat_textures()
    Path("coast.txt").write_text("0000000000\n" * 2 + "0011222100\n".replace("222", "111") * 4 + "0000000000\n" * 2)
    sets = {"chain": "water=blue.png red.png", "shapes": "water=blue.png red.png --solid water",
            "overlay": "water=blue.png red.png --overlay", "overlay-shapes": "blue.png red.png --overlay --solid blue",
            "corners": "water=blue.png red.png --layout corners --solid water"}
    for name, flags in sets.items():
        run(f"tilegen {flags} --tile 16 -o {name}.png -o {name}.tsx")
        run(f"worldgen autotile coast.txt --tileset {name}.tsx -o {name}.tscn -o {name}.tmx")
        run(f"lvlpack convert {name}.tmx -o {name}-again.tscn")
    run("worldgen autotile coast.txt -o flat.tscn -o flat.ldtk")
    run("lvlpack convert flat.ldtk -o flat-again.tscn")
    Path("room.txt").write_text("##########\n" * 2 + "##......##\n" * 4 + "##########\n" * 2)
    Path("room.csv").write_text(re.sub(r"(?<=\d)(?=\d)", ",",
                                       Path("room.txt").read_text().replace("#", "6").replace(".", "2")))
    run("lvlpack convert room.csv --legend dungeon -o dungeon.tscn")
    Path("room.csv").write_text(Path("room.csv").read_text().replace("2", "0").replace("6", "1"))
    run("lvlpack convert room.csv --legend runner -o runner.tscn")
    walks = [[80, 64, 80 + x, 64 + y] for x, y in ((30, 0), (80, 0), (-80, 0), (0, 64), (0, -64))]
    found = load_scenes([{"scene": str(path), "walks": walks} for path in Path().glob("*.tscn")])
    assert len(found) == 14
    for name, scene in found.items():
        free, east, west, south, north = scene["stops"]
        assert free > 0.99, name
        assert 36 < min(east, west) * 80 <= max(east, west) * 80 < 49, name
        assert 20 < min(south, north) * 64 <= max(south, north) * 64 < 33, name


def test_the_collision_layer_and_solid_shapes_stop_a_body_and_areas_do_not():
    make_pictures()
    half = element("tile", element("objectgroup", element("object", id=1, x=0, y=0, width=3, height=8)), id=1)
    column = [0, 0, 0, 1, 0, 0] * 5
    box = {"x": 24, "y": 0, "width": 8, "height": 40}
    maps = {
        "hidden layer": (tmx(tileset(), layer(), layer(column, name="Collision", visible=0)), 24),
        "ladder": (tmx(tileset(image("sheet.png"), element("tile", id=0, type="Ladder")),
                       layer(column, name="collision")), None),
        "plain layer": (tmx(tileset(), layer(column)), None),
        "tile shape": (tmx(tileset(image("sheet.png"), half), layer([2 * tile for tile in column])), 24),
        "flipped shape": (tmx(tileset(image("sheet.png"), half), layer([tile and 2 | ACROSS for tile in column])), 29),
        "moved and flipped": (tmx(tileset(element("tileoffset", x=2, y=0), image("sheet.png"), half),
                                  layer([tile and 2 | ACROSS for tile in column])), 31),
        "solid box": (tmx(objects(box | {"type": "solid"})), 24),
        "area": (tmx(objects(box | {"type": "door"})), None),
        "line": (tmx(element("objectgroup", element("object", element("polyline", points="0,0 0,40"), x=26, y=0),
                             name="collision")), 26),
        "sprite": (tmx(tileset(image("sheet.png"), half),
                       objects({"gid": 2 | ACROSS, "x": 20, "y": 28, "width": 16, "height": 16})), 30),
    }
    for name, (text, _) in maps.items():
        Path("map.tmx").write_text(text)
        run("lvlpack convert map.tmx -o", f"{name}.tscn")
    found = load_scenes([{"scene": f"{name}.tscn", "walks": [[0, 20, 48, 20]]} for name in maps])
    for name, (_, wall) in maps.items():
        assert found[f"{name}.tscn"]["stops"][0] * 48 == pytest.approx(wall - 1 if wall else 48, abs=0.3), name


def properties(*each):
    return element("properties", *(element("property", **one) for one in each))


def test_objects_become_the_nodes_of_their_kinds_and_properties_keep_their_types():
    make_pictures()
    typed = properties({"name": "hp", "type": "int", "value": -3}, {"name": "speed", "type": "float", "value": 2},
                       {"name": "boss", "type": "bool", "value": "true"}, {"name": "next level", "value": "cave"},
                       {"name": "glow", "type": "color", "value": "#80ff0000"},
                       {"name": "art", "type": "file", "value": "sheet.png"})
    Path("map.tmx").write_text(tmx(tileset(image("sheet.png"), animation((5, 100), (6, 200), tile=1)), element(
        "objectgroup",
        element("object", typed, id=1, name="orc", type="enemy", gid=1, x=8, y=16, width=8, height=8),
        element("object", id=2, name="orc", gid=2, x=0, y=8, width=8, height=8),
        element("object", "<point/>", id=3, name="start", x=5, y=6),
        element("object", "<ellipse/>", id=4, name="pond", x=5, y=6, width=9, height=4),
        element("object", element("polyline", points="0,0 9,9"), id=5, name="patrol", x=1, y=2),
        element("object", element("polygon", points="0,0 9,9 9,0 0,9"), id=6, name="knot", x=1, y=2),
        element("object", element("text", "Hello"), id=7, name="sign", x=1, y=2, width=30, height=9), name="things")))
    assert "cross themselves" in run("lvlpack convert map.tmx -o maps/map.tscn").stderr
    nodes = {node["path"]: node for node in load_scenes([{"scene": "maps/map.tscn"}])["maps/map.tscn"]["nodes"]}
    assert {path.removeprefix("things/"): node["type"] for path, node in nodes.items()} == {
        ".": "Node2D", "things": "Node2D", "orc": "Sprite2D", "orc 2": "AnimatedSprite2D", "start": "Marker2D",
        "pond": "Area2D", "pond/shape": "CollisionPolygon2D", "patrol": "Area2D", "patrol/shape": "CollisionShape2D",
        "patrol/path": "Path2D", "knot": "Area2D", "sign": "Node2D", "sign/label": "Label",
        **{f"knot/shape{side}": "CollisionShape2D" for side in ("", " 2", " 3", " 4")}}
    orc = nodes["things/orc"]
    assert nodes["things"]["sorts"] and orc["at"] == [12, 16] and orc["groups"] == ["enemy"]
    assert orc["meta"] == {"class": "enemy", "object_id": 1, "hp": -3, "speed": 2.0, "boss": True,
                           "art": "../sheet.png",
                           "glow": {"Color": "ff000080"}, "other_properties": {"next level": "cave"}}
    assert nodes["things/orc 2"]["frames"] == 2 and nodes["things/start"]["at"] == [5, 6]


def test_names_and_properties_stay_text():
    make_pictures()
    for number, text in enumerate(ODD_TEXTS):
        spelled = escape(text, {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"})
        own = properties({"name": "note", "value": spelled}, {"name": spelled, "value": "x"})
        sign = element("object", own, element("text", spelled), id=1, name=spelled, type=spelled, width=9, height=9)
        layers = layer(SPARSE, name=spelled), element("objectgroup", sign, name=spelled)
        Path("map.tmx").write_text(tmx(own, tileset(name=spelled), element("group", *layers, name=spelled)))
        assert run(f"lvlpack convert map.tmx -o {number}.tscn").stderr == ""
    found = load_scenes([{"scene": f"{number}.tscn"} for number in range(len(ODD_TEXTS))])
    for number, text in enumerate(ODD_TEXTS):
        root, *named, thing, label = found[f"{number}.tscn"]["nodes"]
        for node in root, thing:
            assert node["meta"]["note"] == text and node["meta"]["other_properties"] == {text: "x"}
        for node in *named, thing:
            assert node["meta"].get("original_name", node["path"].split("/")[-1]) == text
        assert len(named) == 3 and thing["groups"] == [text] and label["text"] == text


def test_a_scene_loads_with_a_quote_in_its_name_and_keeps_an_id_beside_a_property_of_that_name():
    make_pictures()
    thing = element("object", properties({"name": "object_id", "value": "mine"}), id=7, width=9, height=9)
    Path("map.tmx").write_text(tmx(tileset(), layer(), element("objectgroup", thing, name="things")))
    run("lvlpack convert map.tmx --embed -o", 'a "b".tscn')
    meta = load_scenes([{"scene": 'a "b".tscn'}])['a "b".tscn']["nodes"][-2]["meta"]
    assert meta == {"object_id": 7, "other_properties": {"object_id": "mine"}}


def test_a_folder_can_be_dropped_anywhere_and_its_terrain_is_still_terrain():
    save_flat_textures()
    run("tilegen blue.png red.png green.png -o art/set.png -o art/set.tsx")
    run("worldgen island --size 24x24 --tileset art/set.tsx --embed -o baked/island.tscn -o island.csv")
    shutil.rmtree("art")
    shutil.move("baked", "levels/first world/")
    [_, ground] = load_scenes([{"scene": "levels/first world/island.tscn"}]).popitem()[1]["nodes"][:2]
    codes = np.loadtxt("island.csv", int, delimiter=",")
    assert len(ground["cells"]) == codes.size and len(np.unique(codes)) == 3
    assert all(ground["tiles"][index]["terrain"] == codes[y, x] for x, y, index, *_ in ground["cells"])


def test_an_overworld_has_its_picture_and_a_body_crosses_its_bridge_but_not_its_river():
    save_art("--solid water")
    flags = "recipe.json --size 96x72 --land 60 --seed 10"
    world = bake(flags)
    run(f"worldgen overworld {flags} -o world.tmx -o world.tscn")
    river, road = world.filled("river"), world.filled("road")
    bridge = areas_of(river & road) == areas_of(river & road)[river & road][0]
    (top, left), (bottom, right) = np.argwhere(bridge).min(axis=0).tolist(), np.argwhere(bridge).max(axis=0).tolist()
    across, down = (left + right + 1) * 8, (top + bottom + 1) * 8
    walks = [[left * 16 - 8, down, right * 16 + 24, down], [across, top * 16 - 8, across, bottom * 16 + 24]]
    runs_across = road[top, left - 1] and road[top, right + 1]
    over = walks[0 if runs_across else 1]
    off = [across, down, across + 64 * (not runs_across), down + 64 * bool(runs_across)]
    scene = load_scenes([{"scene": "world.tscn", "frame": frame_of(Path("world.tmx")), "walks": [over, off]}])
    assert scene["world.tscn"]["stops"][0] > 0.99 and scene["world.tscn"]["stops"][1] < 0.5
    assert unlike(Path("world.tmx")) < 0.002


def test_the_sample_walks_its_hero_until_something_is_in_the_way():
    shutil.copytree(ROOT / "samples", "samples", ignore=shutil.ignore_patterns("out", "baked", ".godot"))
    run(f"make -C samples/godot -I '{ROOT}/packaging'")
    shutil.copy(ROOT / "tests/tools/godot4/play_sample.gd", "samples/godot")
    godot("--path samples/godot --import")
    printed = godot("--path samples/godot --fixed-fps 60 -s play_sample.gd", ON_SCREEN)
    start, soon, late, last = json.loads(printed.partition("FOUND ")[2].splitlines()[0])
    assert start < soon - 20 and soon < late == pytest.approx(last, abs=1) and last < 160 * 32


def steps_of_proof():
    """The way through baked/floor.tmx. A replay takes 8 ticks to cross a cell, and ends on entering the last."""
    run("lvlpack check baked/floor.tmx --legend game.json --solve --replays .")
    moves = re.findall(r"^(\d+) (left|right|up|down)$", Path("floor.replay").read_text(), re.MULTILINE)
    return [way for ticks, way in moves for _ in range(0, int(ticks), 8)]


def play_dungeon(*walks):
    Path("walks.json").write_text(json.dumps(walks))
    shutil.copy(ROOT / "tests/tools/godot4/play_dungeon.gd", ".")
    godot("--import")
    return json.loads(godot("--fixed-fps 60 -s play_dungeon.gd").partition("FOUND ")[2].splitlines()[0])


def test_the_guides_dungeon_is_won_by_its_proof_and_keeps_each_rule():
    follow_guide("docs/godot.md")
    os.chdir("dungeon")
    (won,) = play_dungeon(steps_of_proof())
    assert won["says"] == "You won" and won["doors"] == 0 and won["frames"] > 12

    Path("room.txt").write_text("#########\n####^####\n#$R.@rRR#\n####>####\n#########\n")
    run("worldgen autotile room.txt --legend game.json --tileset baked/walls.tsx -o baked/world.tscn")
    locked, spent, early, hurt, right = play_dungeon(["left"] * 3, ["right"] * 4, ["down"] * 3, ["up"],
                                                     ["right"] + ["left"] * 4 + ["right"] * 3 + ["down"])
    assert (locked["cell"], locked["doors"]) == ([3, 2], 3) and (spent["cell"], spent["doors"]) == ([6, 2], 2)
    assert (early["cell"], early["says"]) == ([4, 3], "1 to collect")
    assert hurt["says"] == "started again" and right["says"] == "You won"


def test_the_guides_dungeon_is_won_in_another_artists_tiles_and_hero(corpus):
    follow_guide("docs/godot.md")
    os.chdir("dungeon")
    shutil.rmtree("baked")
    shutil.copyfile(corpus / "village/tileset.png", "sheet.png")
    # It has 16 pixels, no pivot, and none of the sample's tags.
    shutil.copyfile(corpus / "aseprite/layers_and_tags.aseprite", "hero.aseprite")
    tiles = "floor=sheet.png@256,512,16x16 wall=sheet.png@208,432,16x16 --edge straight"
    run(f"make -I '{ROOT}/packaging'", f"TILEGEN_FLAGS={tiles}")
    (won,) = play_dungeon(steps_of_proof())
    assert won["says"] == "You won" and won["doors"] == 0 and won["frames"] == 2


def test_a_stock_character_follows_the_route_of_each_generated_level():
    bake_scenes(20)
    runs = follow(margin=5)
    assert [one["end"] for one in runs] == ["goal"] * 20
    assert 20 * sum(one["missed"] for one in runs) < sum(one["coins"] for one in runs)
